"""A make-believe agent that runs the open query, with stand-ins for its keys and its enemies."""

import math

from PySide6.QtCore import QObject, Signal

from behaviours.assets.library import asset_name
from behaviours.assets.problems import Report
from behaviours.engine.dice import Dice
from behaviours.engine.plan import PartPlan
from behaviours.keys.types import Point
from runtime.features.queries.contexts import MOST_PLACES, Asker, places_in
from runtime.features.queries.document import Query
from runtime.features.queries.findings import Findings
from runtime.features.queries.loading import query_of
from runtime.features.queries.nodes.run_query import RunQuery
from runtime.features.queries.point_tests.random import Random
from runtime.features.queries.running import run_query
from runtime.features.senses.perceiving import known_enemies
from runtime.snapshots.snapshot import Snapshot
from studio.features.queries.commands import open_query
from studio.panels.context import Context

# What can be dragged: the probe, its facing, a key by its name, or an enemy by its number.
Pin = tuple[str, str | int]
PROBE: Pin = ("probe", 0)
FACING: Pin = ("facing", 0)
_USUAL_RADIUS = 0.3
_FIRST_GAP = 6.0  # Metres from the probe to a new stand-in.


class Probe(QObject):
    """A dummy agent that runs the open query, to preview its results.

    It has the watched agent's size and team, and follows it whenever the run is paused. What is dragged
    stays where it was put, until the run stops at a breakpoint. Nothing about it is saved or undone.
    """

    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.facing = 0.0
        self.enemies = 1
        self.marked: int | None = None  # The point that was clicked in the editor's table.
        self._places: dict[Pin, Point] = {}
        self._dragged: set[Pin] = set()
        self._items: dict[str, list[Pin]] = {}  # By a list key.
        self._are_enemies_chosen = False
        self._followed: object = None  # The agent, moment and query that its places were taken from.
        self._level = ""
        self._rolls = 0
        self._found: tuple[object, Findings] | None = None
        context.workspace.opened.connect(self.reset)
        context.session.stopped.connect(self._on_stop)
        for signal in (context.workspace.changed, context.selection.subject_changed):
            signal.connect(self._unmark)

    @property
    def query(self) -> Query | None:
        """The open query, unless it has errors."""
        file = open_query(self._context)
        return query_of(self._context.workspace.project, asset_name(file), Report()) if file else None

    def pins(self) -> dict[Pin, Point]:
        """The probe, and the stand-ins that the open query needs."""
        world, query = self._context.session.snapshot, self.query
        if world is None or query is None:
            return {}
        if self._level != world.level_name:
            self._level, self._places, self._dragged = world.level_name, {}, set()
            self._items = {}
        self._follow_agent(query)
        wanted: list[Pin] = [PROBE]
        for name in dict.fromkeys(name for _, name in query.key_contexts()):
            wanted += [("key", name), *self._more_pins(name, world)]
        if self.uses_enemies:
            wanted += [("enemy", number) for number in range(self.enemies)]
        for pin in wanted:
            if pin not in self._places:
                self._places[pin] = self._first_place(pin, world)
        return {pin: self._places[pin] for pin in wanted}

    def _more_pins(self, key: str, world: Snapshot) -> list[Pin]:
        """For the items of a list after its first."""
        if key not in self._items:
            more = enumerate(places_in(self._value_of(key), world)[1:MOST_PLACES], 1)
            items: dict[Pin, Point] = {("key", f"{key}[{index}]"): at for index, at in more}
            self._items[key], self._places = list(items), items | self._places
        return self._items[key]

    def _value_of(self, key: str) -> object:
        agent, caller = self._context.agent, self.caller()
        spec = caller.scope.get(key) if caller else None  # A subtree may bind it.
        return agent.value_of(spec.label if spec else key) if agent else None

    @property
    def uses_enemies(self) -> bool:
        query = self.query
        return query is not None and any(context == "enemies" for _, context in query.contexts())

    def findings(self) -> Findings | None:
        run, query, pins, agent = self._context.session.run, self.query, self.pins(), self._context.agent
        if run is None or query is None:
            return None
        world = run.snapshot
        own, team, radius = (agent.id, agent.team, agent.radius) if agent else ("", None, _USUAL_RADIUS)
        inputs = (
            query.document,
            query.file,
            run.recording,
            run.moment,
            world.loaded,
            own,
            pins,
            self.facing,
            self._rolls,
        )
        if self._found is None or self._found[0] != inputs:
            enemies = [at for (kind, _), at in pins.items() if kind == "enemy"]
            keys = {
                name: tuple(pins[pin] for pin in (("key", name), *self._items[name]))
                for _, name in query.key_contexts()
            }
            dice = Dice(self._rolls, "probe")
            asker = Asker(
                world, own, team, pins[PROBE], self.facing, radius, enemies, keys, world.shared_value, dice
            )
            if any(query.expressions()) and (mind := run.tree_snapshot(own)):
                asker.mind, asker.scope = mind, caller.scope if (caller := self.caller()) else mind.plan.keys
            self._found = inputs, run_query(query, asker)
        return self._found[1]

    def move(self, pin: Pin, to: Point) -> None:
        self._dragged.add(pin)
        if pin == FACING:
            x, y = self._places[PROBE]
            self.facing = math.degrees(math.atan2(to[1] - y, to[0] - x))
        elif world := self._context.session.snapshot:
            x, y = (
                min(max(to[0], 0.0), world.grid.columns - 0.01),
                min(max(to[1], 0.0), world.grid.rows - 0.01),
            )
            self._places[pin] = x, y
        self.mark(None)

    def mark(self, point: int | None) -> None:
        self.marked = point
        self.changed.emit()

    def why_not_roll(self) -> str:
        query = self.query
        uses_dice = query and (
            query.fields.pick == "near_best" or any(isinstance(test, Random) for test in query.tests.values())
        )
        return "" if uses_dice else "no query that uses chance is open"

    def roll(self) -> None:
        self._rolls += 1
        self.changed.emit()

    def add_enemies(self, count: int) -> None:
        self.enemies, self._are_enemies_chosen = min(max(self.enemies + count, 0), MOST_PLACES), True
        self.changed.emit()

    def reset(self) -> None:
        """Takes its place, its keys and its enemies from the watched agent, as far as that has them."""
        self._places, self._dragged, self._are_enemies_chosen, self._followed = {}, set(), False, None
        self._items = {}
        self.mark(None)

    def caller(self) -> PartPlan | None:
        """The watched agent's node that runs the open query: the one stopped at, if that is one."""
        agent, name = self._context.agent, asset_name(open_query(self._context))
        if agent is None or agent.spec.plan is None:
            return None

        def query_run_by(part: PartPlan) -> object:
            return agent.value_of(part.bound["query"][1]) if "query" in part.bound else part.values["query"]

        parts, event = agent.spec.plan.parts.values(), self._context.session.event_reached
        callers = [part for part in parts if part.cls is RunQuery and query_run_by(part) == name]
        return min(callers, key=lambda part: not event or part.address != event.subject, default=None)

    def _on_stop(self) -> None:
        if self._context.session.hit:
            self.reset()

    def _follow_agent(self, query: Query) -> None:
        """In play it holds still, so that it can be grabbed."""
        session, agent = self._context.session, self._context.agent
        followed = agent and agent.id, session.run and session.run.moment, query.file
        if followed == self._followed or (self._followed and (session.playing or agent is None)):
            return
        self._followed, self.marked, self._items = followed, None, {}
        self._places = {pin: at for pin, at in self._places.items() if pin in self._dragged}
        if not self._are_enemies_chosen:
            self.enemies = min(max(1, len(known_enemies(agent))), MOST_PLACES) if agent else 1

    def _unmark(self) -> None:
        self.marked = None

    def _first_place(self, pin: Pin, world: Snapshot) -> Point:
        agent, (kind, name) = self._context.agent, pin
        if pin == PROBE:
            if FACING not in self._dragged:
                self.facing = agent.facing if agent else 0.0
            middle = world.grid.columns / 2, world.grid.rows / 2
            return agent.at if agent else world.navigator.free_place(middle, _USUAL_RADIUS)
        value: object = None
        if agent and kind == "enemy":
            value = dict(enumerate(known_enemies(agent))).get(int(name))
        elif agent:
            value = self._value_of(str(name))
        if places := places_in(value, world):
            return places[0]
        (x, y), grid = self._places[PROBE], world.grid
        angle = math.atan2(grid.rows / 2 - y, grid.columns / 2 - x) + 0.7 * (len(self._places) - 1)
        x, y = x + _FIRST_GAP * math.cos(angle), y + _FIRST_GAP * math.sin(angle)
        inside = min(max(x, 0.0), grid.columns), min(max(y, 0.0), grid.rows)
        return world.navigator.free_place(inside, _USUAL_RADIUS)


class PinDrag:
    """A drag of the probe or of one of its stand-ins.

    Escape puts it back.
    """

    def __init__(self, probe: Probe, pin: Pin, start: Point) -> None:
        self._probe, self._pin, self._start = probe, pin, start

    def move(self, to: Point) -> None:
        self._probe.move(self._pin, to)

    def cancel(self) -> None:
        self.move(self._start)

    def finish(self) -> None:
        """The move has been made already, and is no edit."""
