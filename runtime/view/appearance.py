"""The rules by which agents are dressed, posed and tinted."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.kernels.bodies import GAITS
from runtime.looks.poses import plain_name
from runtime.looks.sheet import Cue, Sheet
from runtime.plugins.discovery import classes_of
from runtime.project.archetypes import Archetype
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.colours import DARK
from runtime.view.creature_art import LOOKS
from runtime.view.figure_art import Outfit
from runtime.view.own_art import art_named, art_of, is_own, look_of
from runtime.view.poses import Posture, moving_posture, walking_posture
from runtime.view.recent_events import RecentEvents
from runtime.view.sprites import Figure
from runtime.view.symbols import archetype_number

Wholes = NDArray[np.int64]
_BEATS, _BEAT = 4, 11  # Bodies play a sheet at so many offsets, of so many frames each.
_MOVING, _RUNNING = 0.2, 1.2  # Metres a second; and times its walking speed.
Teams = Mapping[str | None, str]  # The colour of each.


class Appearance:
    """The appearance of one snapshot's agents, by their archetypes' `look` and `colour`.

    A feature refines it with a subclass in its `view` package. A scene uses the most derived one.
    """

    def __init__(self, world: Snapshot, teams: Teams, events: RecentEvents) -> None:
        self.world, self.teams, self.events = world, teams, events

    @cached_property
    def flashing(self) -> Collection[str]:
        """The agents that are white for a moment."""
        return ()

    @cached_property
    def held_poses(self) -> dict[str, tuple[str, int]]:
        return {own: held for traits in self.world.features for own, held in traits.held_poses().items()}

    def highlighted(self) -> Sequence[int]:
        """The rows of the agents whose routes are always shown."""
        return ()

    # Of a figure that is seen from above.

    def outfit(self, agent: AgentView, colour: str) -> Outfit:
        return Outfit(colour, hat_colour(agent), agent.spec.archetype.look == "knight")

    def posture(self, agent: AgentView, metres: float) -> Posture:
        """`metres` is the length of a radius."""
        return moving_posture(agent, walking_posture(agent))

    def limbs(self, agent: AgentView) -> Collection[str]:
        """Those that it acts with."""
        return ()

    def risen(self, agent: AgentView) -> float:
        """How far one whose pose is "rising" has got, from 0 to 1."""
        return 1.0

    def charge(self, agent: AgentView) -> float | None:
        """How far a drone has wound up, from 0 to 1, if it is winding up."""
        return None

    # Of a figure that stands upright, or has art of its own.

    @property
    def has_upright_crowds(self) -> bool:
        """Whether figures stay sprites among hundreds, and do not become dots."""
        return False

    @property
    def figures_key(self) -> object:
        """It changes whenever `figure` would give something else for the same archetype and teams."""
        return None

    def is_upright(self, kind: Archetype) -> bool:
        """Whether it is drawn as a sprite."""
        return kind.look not in ("person", "knight", "drone")

    def figure(self, kind: Archetype) -> Figure:
        colour = self.teams.get(kind.team, DARK.alarmed)
        if is_own(kind.look):
            return Figure(kind.look, colour, "", kind.radius, art_named(self.world.project, kind.look))
        return Figure(kind.look, kind.colour or colour, LOOKS[kind.look].weapon, kind.radius)

    def figure_for(self, entity: EntityView) -> Figure | None:
        """None if it is not drawn as a sprite."""
        if isinstance(entity, AgentView):
            return self.figure(kind) if self.is_upright(kind := entity.spec.archetype) else None
        return Figure(look_of(entity), "", "", entity.radius, art) if (art := art_of(entity)) else None

    def cue(self, entity: EntityView, sheet: Sheet) -> Cue:
        """The pose that it shows from a sheet of its own. Neighbours are out of step with each other."""
        seconds = (self.world.frame + _BEAT * (entity.row % _BEATS)) / FRAMES_A_SECOND
        if not isinstance(entity, AgentView):
            return Cue("idle", seconds)
        pose = entity.pose
        if (held := self.held_poses.get(entity.id)) and (
            sheet.own_name(plain_name(held[0])) or held[0] == "sleep"
        ):
            return Cue(plain_name(held[0]), (self.world.frame - held[1]) / FRAMES_A_SECOND)
        if pose in ("attack", "idle", "walk", "run"):
            pose = ("idle", "walk", "run")[self._paces(entity.row, entity.spec.archetype.speed)]
        if pose in ("idle", "walk") and entity.gait == "crouch":
            can_creep = sheet.own_name("sneak") or not sheet.own_name("crouch")
            pose = "sneak" if pose == "walk" and can_creep else "crouch"
        return Cue("climb" if pose == "mantle" else pose, seconds)

    def cue_states(self, rows: Wholes, speeds: NDArray[np.float64]) -> Wholes:
        """Equal for rows that have the same cue, given their walking speeds. Below 0, one has its own."""
        bodies = self.world.bodies
        states = (self._paces(rows, speeds) * len(GAITS) + bodies["gait"][rows]) * _BEATS + rows % _BEATS
        is_busy = (bodies["reeling"][rows] > 0) | (bodies["phase"][rows] > 0) | (bodies["z"][rows] != 0)
        if self.held_poses:
            is_busy |= np.isin(rows, [one.row for one in map(self.world.agents.get, self.held_poses) if one])
        return np.where(is_busy | bodies["mantling"][rows], -1 - rows, states)

    def _paces(self, rows: Wholes | int, speeds: NDArray[np.float64] | float) -> Any:
        """0 for one that is still, 1 for a walk and 2 for a run."""
        speed = np.hypot(self.world.bodies["vx"][rows], self.world.bodies["vy"][rows])
        return (speed >= _MOVING) * (1 + (speed > _RUNNING * speeds))

    def tints(self, rows: NDArray[np.int64]) -> tuple[Sequence[str], NDArray[np.int64] | int]:
        """Up to 30 colours; and for each row, the number of the one that it is washed in, or 0 for none."""
        return (), 0

    def has_own_badges(self, kind: Archetype) -> bool:
        """Whether a feature shows its health, if any figure in view is upright."""
        return False

    def remains(self) -> Figure | None:
        """What is left of a dead agent whom the level did not place, if that is not a person."""
        return None


@cache
def appearance_type() -> type[Appearance]:
    return max(classes_of("view", Appearance), key=lambda kind: len(kind.__mro__), default=Appearance)


_HATS = ("#e6e1d3", "#39414f", "#d9a441", "#7d5636", "#9aa7b8", "#4d7d5c", "#3f6fb5", "#8a4f9e")

_PLAYERS_HATS = ("#f0ece0", "#e8a33c", "#39414f", "#5fb86a", "#d9534f", "#b287f5")


def hat_colour(agent: AgentView) -> str:
    """Each of a level's players has its own. Other agents have their archetype's."""
    if agent.spec.archetype.colour:  # It is known by that, so a hat of another would mislead.
        return _HATS[0 if agent.spec.archetype.player else 1]
    if agent.spec.archetype.player:
        placed = [own for own, spec in agent.world.loaded.specs.items() if spec.archetype.player]
        return _PLAYERS_HATS[
            (placed.index(agent.id) if agent.id in placed else agent.row) % len(_PLAYERS_HATS)
        ]
    return _HATS[archetype_number(agent) % len(_HATS)]
