"""One frame of a run, for whatever only looks at it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from behaviours.bodies.interface import Dulled
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from behaviours.keys.types import Point
from levels.daylight import Daylight
from levels.grid import Obstacle
from levels.level import Level
from levels.rounds import RoundSeed
from levels.vectors import lengths
from runtime.kernels.bodies import STEERED
from runtime.kernels.body_table import Bodies
from runtime.kernels.discs import NO_DISCS, fixed_discs
from runtime.paths.mesh import Points
from runtime.paths.navigator import Navigator
from runtime.paths.planner import Planner
from runtime.plugins.discovery import declared
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.snapshots.atmosphere import CLEAR, Air, Atmosphere
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.game_state import GameState
from runtime.snapshots.reported import Reported
from runtime.snapshots.traits import Traits

SHOWN_FRAMES = 240  # How long an event that is drawn stays at hand.
_NOON = Daylight(12.0, 0.0)


class Snapshot:
    """The base of what drawing, the panels and Why read: one frame of a run, with no way to change it.

    A `World` is the snapshot of its own present frame, so that looking at a live crowd copies nothing.
    """

    entities: Mapping[str, EntityView]
    agents: Mapping[str, AgentView]
    out_of_play: Mapping[str, AgentView] = {}  # The agents that are entities only, such as the dead.
    ids: list[str]  # By row, those that have gone included. One that came back has another row.
    has_level = True  # Without one, `level` is a blank.
    is_complete = True  # It has its level and all its features, so it answers as the run's own world did.

    def __init__(self, project: Project, loaded: LoadedLevel, level_name: str) -> None:
        self.project, self.loaded, self.level_name = project, loaded, level_name
        self.bodies = Bodies()
        self.game_state = GameState()
        self.planner = Planner(loaded.level)
        self.grid = self.navigator.grid
        self.changed_tiles: dict[tuple[int, int], str] = {}
        self.features: Sequence[Traits] = ()
        self.feature_by_type: Mapping[type, Traits] = {}  # By its class, and by each base of that.
        self.has_had_fixed = False
        self.dulled: dict[str, Dulled] = {}  # By agent.
        self._fixed: tuple[int, Points] | None = None
        self._sides: dict[str, int] = {}

    @property
    def frame(self) -> int:
        """The frame that the next step runs, which is also how many have run."""
        raise NotImplementedError

    @property
    def seed(self) -> int:
        raise NotImplementedError

    @property
    def recent(self) -> Iterable[Event]:
        """The events of the world at large in the last few seconds, oldest first."""
        raise NotImplementedError

    def logged(self, number: int) -> Event | None:
        """The event of that number, unless it is no longer held."""
        raise NotImplementedError

    def recent_of(self, agent: str) -> Sequence[Event]:
        """The same of one agent, if the frame is recorded. A live one has the state that they led to."""
        return ()

    @property
    def reported(self) -> Reported | None:
        """What there is to draw of another program, which has no level."""
        return None

    def has_place(self, entity: EntityView) -> bool:
        """Another program need not say where its agents are."""
        return self.has_level or (self.reported is not None and entity.row in self.reported.rows)

    @property
    def teams(self) -> set[str]:
        """Those that have an agent."""
        rows = self.bodies.rows
        counts = np.bincount(rows["side"][rows["present"] & rows["collides"]], minlength=len(self._sides))
        return {team for team, side in self._sides.items() if counts[side]}

    @property
    def level(self) -> Level:
        return self.loaded.level

    @property
    def navigator(self) -> Navigator:
        return self.planner.navigator

    @property
    def outcome(self) -> str | None:
        """None until the game has ended."""
        return self.game_state.outcome

    @property
    def round_seed(self) -> RoundSeed:
        return RoundSeed(self.seed, self.game_state.round)

    @property
    def hour(self) -> float:
        return self.hour_at(self.frame)

    def hour_at(self, frame: int) -> float:
        """If the clock is not set again by then. With no daylight, it stands at noon."""
        day, seconds = self._day_at(frame)
        return day.hour(seconds)

    def _day_at(self, frame: int) -> tuple[Daylight, float]:
        day, since = self.level.daylight or _NOON, 0
        if hour_set := self.game_state.hour_set:
            day, since = replace(day, start=hour_set[0]), hour_set[1]
        return day, (frame - since) / FRAMES_A_SECOND

    @property
    def light(self) -> float:
        """From 0 at night to 1 by day."""
        if self.level.daylight is None:
            return 1.0
        day, seconds = self._day_at(self.frame)
        return day.light(seconds)

    @property
    def air(self) -> Air:
        return self.air_at(self.frame)

    def air_at(self, frame: int) -> Air:
        atmosphere = Atmosphere.find(self)
        return atmosphere.air_at(frame) if atmosphere else CLEAR

    def carry_of(self, loudness: float) -> float:
        """How far a noise that is made now carries in the open."""
        share = self.air.hearing
        return loudness if share == 1 else round(loudness * share, 6)

    def side_of(self, team: str) -> int:
        return self._sides.setdefault(team, len(self._sides))

    def lay_tiles(self, changes: dict[tuple[int, int], str]) -> None:
        """Makes the grid the level's, with these tiles changed."""
        if not self.planner.fits(self.level):
            obstacles, self.planner = self.planner.obstacles, Planner(self.level)
            self.planner.obstacles = obstacles
        elif changes == self.changed_tiles:
            return
        self.changed_tiles = changes
        self.planner.lay(changes)
        self.grid = self.navigator.grid

    def lay_obstacles(self, obstacles: Mapping[tuple[int, int], Obstacle | None]) -> None:
        """Puts these on their tiles, or with None takes away what is there."""
        known = self.planner.obstacles
        if changes := {tile: one for tile, one in obstacles.items() if one != known.get(tile)}:
            self.planner.obstruct(changes)
            self.grid = self.navigator.grid

    @property
    def fixed(self) -> Points:
        """The discs of the agents that cannot be moved, as they were when this frame first asked."""
        if not self.has_had_fixed:
            return NO_DISCS
        if self._fixed is None or self._fixed[0] != self.frame:
            self._fixed = self.frame, fixed_discs(self.bodies.rows)
        return self._fixed[1]

    def rows_near(self, point: Point, reach: float) -> list[int]:
        """Of the agents within reach, centre to centre, in the order they were created."""
        bodies, band = self.bodies, self._rows_round(point, reach)
        is_near = lengths(bodies["x"][band] - point[0], bodies["y"][band] - point[1]) <= reach
        rows: list[int] = band[bodies["present"][band] & bodies["collides"][band] & is_near].tolist()
        return rows

    def _rows_round(self, point: Point, reach: float) -> NDArray[np.integer[Any]]:
        """At least those within reach, in order. It reads only one column."""
        return np.flatnonzero(abs(self.bodies.rows["y"] - point[1]) <= reach + 1)

    def agents_near(self, point: Point, reach: float) -> Sequence[AgentView]:
        return [self.agent_in(row) for row in self.rows_near(point, reach)]

    def is_steered(self, agent: str) -> bool:
        return agent in self.agents and bool(self.bodies["moving"][self.agents[agent].row] == STEERED)

    def shared_value(self, subject: str) -> Any:
        """A team or world key's value, by what events call it; None if no tree has that key."""
        raise NotImplementedError

    def last_write(self, subject: str) -> int | None:
        """The number of the event that last changed such a key, if the frame is recorded and one has."""
        return None

    def agent_in(self, row: int) -> AgentView:
        return self.agents.get(self.ids[row]) or self.out_of_play[self.ids[row]]

    # The rest is for whatever makes the snapshot.

    def sort_agents(self) -> None:
        """After one has gone out of play, or come back."""
        everyone = [one for one in self.entities.values() if isinstance(one, AgentView)]
        self.agents = {one.id: one for one in everyone if not one.out_of_play}
        self.out_of_play = {one.id: one for one in everyone if one.out_of_play}

    def forget_fixed(self) -> None:
        self._fixed = None

    def feature_types(self) -> Sequence[type[Traits]]:
        return [*declared("traits", "TRAITS"), *self.project.own(Traits)]

    def adopt(self, project: Project, loaded: LoadedLevel) -> None:
        """Takes on a revision of the project, with the features that its level wants."""
        self.project, self.loaded = project, loaded
        old = {type(one): one for one in self.features}
        wanted = [kind for kind in self.feature_types() if kind.is_wanted(project, loaded)]
        self.features = [old.pop(kind) if kind in old else kind(self) for kind in wanted]
        self.feature_by_type = {base: one for one in self.features for base in type(one).__mro__}
        for dropped in old.values():
            dropped.drop()
        for one in self.features:
            one.adopt()
