"""Who can use what, and who is using it, in the present and the past."""

import math
from collections.abc import Iterator, Mapping
from types import SimpleNamespace
from typing import Any, NamedTuple, cast

import numpy as np

from behaviours.angles import direction
from behaviours.assets.problems import unknown
from behaviours.assets.wording import listed
from behaviours.expressions.compiling import Expression
from behaviours.keys.mind_view import MindView
from behaviours.keys.types import Point, frozen
from levels.grid import Grid
from levels.vectors import lengths
from runtime.features.missions.game_fields import MissionState
from runtime.features.things.archetype_fields import ThingUser
from runtime.features.things.compiling import ITSELF, CompiledUse
from runtime.features.things.handling import Handling
from runtime.features.things.loading import PlacedThing, subject_of
from runtime.kernels.geometry import line_is_clear
from runtime.paths.doors import Tile
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot


class Holder(NamedTuple):
    """An agent that has one of a thing's slots. While it is only on its way there, it has not `began`."""

    agent: str
    use: str
    slot: int
    began: int | None
    ends: int | None  # The frame at which its duration is over.
    is_staying: bool  # The effects have been made.


def holders_subject(thing: str) -> str:
    return subject_of(thing, f"users@thing@{thing.replace('/', '@')}")


def carried_subject(agent: str) -> str:
    return subject_of(agent, "carries")


def holders_of(world: Snapshot, thing: str) -> list[Holder]:
    held = frozen(world.shared_value(holders_subject(thing))) or ()
    return [Holder(agent, use, *more) for agent, use, more in held]


def is_player(agent: AgentView) -> bool:
    return agent.spec.archetype.player or agent.is_possessed


def items_of(agent: AgentView) -> tuple[str, ...]:
    """A player also has all that the players carry between them."""
    held = agent.world.shared_value(carried_subject(agent.id))
    own = ThingUser.of(agent.spec.archetype).carries if held is None else tuple(held)
    return (*own, *MissionState.of(agent.world.game_state).items) if agent.spec.archetype.player else own


def tile_of(thing: PlacedThing) -> Tile:
    return math.floor(thing.placement.at[0]), math.floor(thing.placement.at[1])


def sides_of(thing: PlacedThing) -> list[Point]:
    """The middles of the tiles beside it."""
    steps = ((1, 0), (-1, 0), (0, 1), (0, -1))
    beside = ((column + dx, row + dy) for column, row in thing.tiles for dx, dy in steps)
    return [(column + 0.5, row + 0.5) for column, row in beside if (column, row) not in thing.tiles]


def rows_on(world: Snapshot, tile: Tile) -> list[int]:
    """Of the agents that overlap a tile by more than a graze."""
    bodies = world.bodies.rows
    off = (np.maximum(abs(bodies[axis] - own - 0.5) - 0.5, 0) for axis, own in zip("xy", tile, strict=True))
    is_on = lengths(*off) < bodies["radius"] - 0.05
    rows: list[int] = (is_on & bodies["present"] & bodies["collides"]).nonzero()[0].tolist()
    return rows


def is_in_reach(agent: AgentView, thing: PlacedThing, use: CompiledUse, slack: float = 0.0) -> bool:
    return is_reached_from(agent.world.grid, agent.at, thing, use, slack)


def is_reached_from(grid: Grid, at: Point, thing: PlacedThing, use: CompiledUse, slack: float = 0.0) -> bool:
    """A thing on a solid tile, such as a shut door or a lamp on a wall, is reached at that tile's edge."""
    end = thing.part_nearest(at)
    if math.dist(at, end) > use.fields.reach + slack:
        return False
    column, row = map(math.floor, end)
    if grid.solid[row, column]:
        end = min(max(at[0], column - 0.01), column + 1.01), min(max(at[1], row - 0.01), row + 1.01)
    return bool(line_is_clear(grid.solid, *at, *end))


def place_of_slot(thing: PlacedThing, use: CompiledUse, slot: int) -> tuple[Point, float] | None:
    """Where its user stands, and which way it faces; None if the use has no slots."""
    if not use.fields.slots:
        return None
    own, (x, y), (dx, dy) = use.fields.slots[slot], thing.placement.at, direction(thing.placement.facing)
    ahead, right = own.at
    return (x + ahead * dx - right * dy, y + ahead * dy + right * dx), (
        thing.placement.facing + own.facing
    ) % 360


class UserView:
    """What a use's expressions take for a mind: the thing's keys, and its user's.

    Those in `writable` are live keys, and the rest are only read.
    """

    def __init__(self, agent: AgentView, thing: PlacedThing, writable: Mapping[str, Any] = {}) -> None:
        self.body, self.id, self.keys = agent, agent.id, self
        self.frame = self.now = agent.world.frame
        self._thing, self._writable = thing, writable

    @property
    def dice(self) -> Any:
        return cast(Any, self.body).dice

    def __getitem__(self, label: str) -> Any:
        return self._writable.get(label) or SimpleNamespace(value=frozen(self._value_of(label)))

    def run(self, expression: Expression) -> Any:
        return expression.run(cast(MindView, self))

    def _value_of(self, label: str) -> Any:
        agent, thing = self.body, self._thing
        if label in thing.keys:
            return agent.world.shared_value(subject_of(thing.id, label))
        if label == ITSELF.label:
            return thing.id
        if (spec := thing.kind.user_keys.get(label)) is None:
            return agent.id if label == "self" else agent.own_values().get(label)
        if spec.scope != "agent":
            return agent.world.shared_value(spec.subject(agent.team or ""))
        own = agent.spec.plan.keys.get(label) if agent.spec.plan else None
        return agent.value_of(label) if own and own.kind == spec.kind else spec.default


def why_not_offered(agent: AgentView, thing: PlacedThing, use: CompiledUse) -> str:
    fields = use.fields
    if (handling := Handling.find(agent.world)) and (reason := handling.why_unusable(thing.id)):
        return reason
    if fields.who != "anyone" and (fields.who == "players") != is_player(agent):
        return f"it is only for {fields.who}"
    if fields.user_tags and set(fields.user_tags).isdisjoint(agent.tags):
        return f"it is only for those tagged {listed(list(fields.user_tags), 'or')}"
    if use.when and not UserView(agent, thing).run(use.when):
        return f"{use.when} is false"
    return ""


def why_refused(agent: AgentView, thing: PlacedThing, use: CompiledUse) -> str:
    """Of a use that is offered."""
    if use.requires and not UserView(agent, thing).run(use.requires):
        return use.fields.refusal or f"{use.requires} is false"
    if use.fields.takes:
        item = agent.world.shared_value(subject_of(thing.id, use.fields.takes))
        return "" if not item or item in items_of(agent) else f"it needs the {item}"
    return ""


def why_not(agent: AgentView, thing: PlacedThing, use: CompiledUse) -> str:
    """Why the agent cannot do it, wherever it stands and whoever else is there; or ""."""
    return why_not_offered(agent, thing, use) or why_refused(agent, thing, use)


def rivals_for(agent: AgentView, thing: PlacedThing, use: CompiledUse) -> list[Holder]:
    """The others who have its slots. No one who is still on the way keeps a player waiting."""
    return [
        one
        for one in holders_of(agent.world, thing.id)
        if one.use == use.name and one.agent != agent.id and not (one.began is None and is_player(agent))
    ]


def why_taken(agent: AgentView, thing: PlacedThing, use: CompiledUse) -> str:
    rivals = rivals_for(agent, thing, use)
    if len(rivals) < max(1, len(use.fields.slots)):
        return ""
    return f"it is taken by {listed([one.agent for one in rivals], 'and')}"


def uses_called(thing: PlacedThing, name: str) -> list[CompiledUse]:
    """With no name, all of them."""
    return [use for use in thing.kind.uses.values() if name in ("", use.name)]


def choose_use(
    agent: AgentView, thing: PlacedThing, name: str, by_hand: bool = False
) -> tuple[CompiledUse | None, str]:
    """The use of that name, or else the first that is offered; and why it cannot be done now, or "".

    `by_hand` is for a command, which has no node to run a use's tree, and must not skip it.
    """
    if name and name not in thing.kind.uses:
        return None, unknown("use", name, thing.kind.uses)
    reason = "it has no uses"
    for use in uses_called(thing, name):
        if by_hand and use.fields.tree:
            reason = f"it runs the tree {use.fields.tree}, which only a Use Thing node can do"
        elif not (reason := why_not_offered(agent, thing, use)):
            return use, why_refused(agent, thing, use) or why_taken(agent, thing, use)
    return None, reason if name or not thing.kind.uses else "none of its uses applies"


def things_near(
    world: Snapshot, placed: Mapping[str, PlacedThing], at: Point, reach: float
) -> Iterator[PlacedThing]:
    """The usable ones, nearest first."""
    bodies = world.bodies.rows
    gaps = lengths(bodies["x"] - at[0], bodies["y"] - at[1])
    rows = (bodies["present"] & ~bodies["collides"] & (gaps <= reach)).nonzero()[0]
    for row in rows[np.argsort(gaps[rows], kind="stable")].tolist():
        if thing := placed.get(world.ids[row]):
            yield thing
