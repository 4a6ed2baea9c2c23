"""One run of one level."""

import gc
import hashlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from behaviours.assets.files import Document
from behaviours.assets.problems import BadInput, Report
from behaviours.custom.guarding import NodeError
from behaviours.engine.engine import Engine
from behaviours.engine.events import Event
from behaviours.engine.pausing import offer_pause, work_clock
from behaviours.keys.mentions import Mentions
from behaviours.keys.types import Point
from behaviours.projects.placements import Patrol
from levels.rounds import RoundSeed
from runtime.kernels.modes import unless_compiling
from runtime.paths.hurdles import hurdling_mesh
from runtime.platform.collector import without_collecting
from runtime.platform.cores import is_worth_a_thread
from runtime.plugins.discovery import declared
from runtime.project.loading import LoadedLevel, load_level
from runtime.project.project import Project
from runtime.snapshots.entities import ThingView
from runtime.snapshots.snapshot import SHOWN_FRAMES, Snapshot
from runtime.world import population, saving
from runtime.world.command import Command, carry_out, read_command
from runtime.world.entities import Agent
from runtime.world.feature import Feature, scheduled
from runtime.world.movement import Movement
from runtime.world.neighbourhood import Neighbourhood
from runtime.world.node_commands import NodeCommands

SYSTEMS = ("commands", "senses", "trees", "paths", "movement", "rules")
_SWEEP = 1000  # Log entries.


class World(Snapshot):
    """The simulation of one level.

    The same project, seed and commands give the same state. Raises `BadInput` if the level has errors.
    """

    entities: dict[str, Agent | ThingView]
    agents: dict[str, Agent]
    out_of_play: dict[str, Agent]
    features: Sequence[Feature]

    @without_collecting()
    def __init__(self, project: Project, level: str | None = None, seed: int = 0) -> None:
        report, level = Report(), project.level_name(level)
        loaded = load_level(project, level, report, RoundSeed(seed))
        report.raise_errors()
        assert loaded is not None
        super().__init__(project, loaded, level)
        self.first_project = project
        self.engine = Engine(seed)
        self.log = self.engine.log
        self.movement = Movement(self)
        self._neighbourhood = Neighbourhood(self.bodies)
        self.shown: deque[Event] = deque()  # The latest events that a view draws: see `show`.
        self._swept = 0
        # Work for while another core moves a crowd. It may read anything but the bodies, and change nothing.
        self.while_moving: Callable[[], None] | None = None
        self.history: list[tuple[int, Command]] = []  # Each command applied, with its frame.
        self.commands_applied = 0
        self.node_commands = NodeCommands(self)
        self.timings = (0.0,) * len(SYSTEMS)  # The seconds that each system took in the latest step.
        self.pending: dict[int, list[Command]] = {}
        self._is_busy = True  # A command that comes meanwhile is a node's.
        self.unstored: list[Callable[[], None]] = []  # To be called before the state is next looked at.
        # By row, for running an older release's recording again: its ids, like `crate~7`, for what came back.
        self.recorded_ids: dict[int, str] = {}
        self.clear_entities()
        self.adopt(project, loaded)
        self.begin()
        self._store()
        self._is_busy = False

    def begin(self) -> None:
        # Now if it can, and not in the first frame that needs a path. The agents reuse the memory it took.
        with unless_compiling():
            for radius in sorted({spec.archetype.radius for spec in self.loaded.specs.values()}):
                self.navigator.mesh(radius).prepare()
            for clears in sorted({spec.archetype.clears for spec in self.loaded.specs.values()} - {0.0}):
                hurdling_mesh(self.navigator, clears).prepare()
        population.add_placed(self)

    @property
    def frame(self) -> int:
        return self.engine.frame

    @property
    def is_busy(self) -> bool:
        """It is in the middle of a frame, a command or a restore."""
        return self._is_busy

    @property
    def patrols(self) -> dict[str, Patrol]:
        return self.level.patrols

    @property
    def seed(self) -> int:
        return self.engine.seed

    @property
    def recent(self) -> Iterable[Event]:
        return self.shown

    def logged(self, number: int) -> Event | None:
        return self.log.get(number)

    def shared_value(self, subject: str) -> Any:
        return self.engine.shared_value(subject)

    def send(self, command: Command | Document, frame: int | None = None) -> None:
        """Queues a command for the start of a frame: by default, the next to run.

        It can be given as data, with its class's name as its "type".
        """
        if not isinstance(command, Command):
            command = read_command(command, self.project)
        soonest = self.frame + self._is_busy
        frame = soonest if frame is None else frame
        if frame < self.frame:
            raise ValueError(f"frame {frame} has passed; the world is at frame {self.frame}")
        if self._is_busy:
            self.node_commands.add(command, max(frame, soonest))
        else:
            self.pending.setdefault(frame, []).append(command)

    def apply_commands(self) -> None:
        """Applies the coming frame's commands now, so that a paused world shows them. `step` also does."""
        for command in self.pending.pop(self.frame, ()):
            self.history.append((self.frame, command))
            self.commands_applied += 1
            self.log.writer = self.log.add_for(command.agent_id, "command", type(command).__name__)
            self._is_busy = True
            try:
                carry_out(command, self)
            except (BadInput, ValueError) as error:
                self.log.add("reject", type(command).__name__, str(error))
            finally:
                self.log.writer = None
                self._store()
                self._is_busy = False

    def step(self, frames: int = 1) -> None:
        """Raises `NodeError` after a frame in which the project's own Python raised an exception."""
        for _ in range(frames):
            try:
                self._run_frame()
            finally:
                self._is_busy = False
            if faults := self.engine.faults:
                self.engine.faults = []
                raise NodeError(*faults)

    def _run_frame(self) -> None:
        start = work_clock()
        if self.pending:
            self.apply_commands()
        self._is_busy = True
        self.node_commands.apply()
        commanded = work_clock()
        offer_pause()
        self.movement.rouse()
        self._run(self._senses)
        sensed = work_clock()
        self.engine.think()
        decided = work_clock()
        offer_pause()
        self.movement.plan_paths()
        planned = work_clock()
        offer_pause()
        if self.while_moving and is_worth_a_thread(len(self.bodies)):
            self.movement.move(self._use_the_wait)
        else:
            self._tidy()
            self.movement.move()
        moved = work_clock()
        self._run(self._rules)
        offer_pause(is_last=True)
        if self.unstored:
            self._store()
        while self.shown and self.shown[0].frame <= self.frame - SHOWN_FRAMES:
            self.shown.popleft()
        self.engine.next_frame()
        end = work_clock()
        self.timings = (
            commanded - start,
            sensed - commanded,
            decided - sensed,
            planned - decided,
            moved - planned,
            end - moved,
        )

    def _run(self, systems: list[tuple[Callable[[], None], int]]) -> None:
        frame = self.engine.frame
        for run, period in systems:
            if frame % period == 0:
                offer_pause()
                run()

    def _store(self) -> None:
        while self.unstored:
            self.unstored.pop()()

    def _use_the_wait(self) -> None:
        assert self.while_moving is not None
        self.while_moving()
        self._tidy()

    def _tidy(self) -> None:
        """The log frees as many objects as it makes, so Python would let young ones pile up, then stall."""
        self.log.make_room()
        if abs(self.log.end - self._swept) > _SWEEP and gc.isenabled():
            self._swept = self.log.end
            gc.collect(0)  # Each collection stops tracking one more level of nested tuples.
            gc.collect(1)

    def events(self, agent: str | None = None) -> Iterator[Event]:
        """The events that are still held, oldest first."""
        return self.log.since(0, agent)

    @without_collecting()
    def save(self) -> Document:
        """The whole state as data that `json` can write. Commands still to come are no part of it."""
        return saving.save(self)

    @without_collecting()
    def restore(self, state: Document) -> None:
        """Goes to a state saved from any run of this project and level, and drops the commands to come."""
        self._is_busy = True
        self.unstored.clear()
        try:
            saving.restore(self, state)
            self._store()
        finally:
            self._is_busy = False

    def state_hash(self) -> str:
        return hashlib.blake2b(msgspec.json.encode(self.save(), order="sorted"), digest_size=16).hexdigest()

    # The rest is for the world's own systems.

    def show(self, kind: str, subject: str, detail: object, cause: int | None) -> int:
        """Logs an event of the world at large, such as a noise, and keeps it at hand for drawing."""
        number = self.log.add_for("", kind, subject, detail, cause)
        self.shown.append(Event(number, self.frame, "", kind, subject, detail, cause))
        return number

    def update_state(self, **fields: object) -> None:
        """Changes how the game stands."""
        self.game_state = msgspec.structs.replace(self.game_state, **fields)

    def end(self, outcome: str) -> None:
        """Ends the game, unless it has ended already."""
        if self.outcome is None:
            self.update_state(outcome=str(outcome))
            self.show("outcome", str(outcome), None, None)
            self.engine.resume_turn()

    def agents_near(self, point: Point, reach: float) -> list[Agent]:
        """Centre to centre, in the order they were created."""
        return [self.agent_in(row) for row in self.rows_near(point, reach)]

    def _rows_round(self, point: Point, reach: float) -> NDArray[np.integer[Any]]:
        # Between frames it is only looked at, which must not wait for a kernel.
        rows = self._neighbourhood.rows_round(point, reach) if self._is_busy else None
        return super()._rows_round(point, reach) if rows is None else rows

    def knowers_of(self, entity: str) -> list[Agent]:
        """Any whose orders or senses hold it, in the order they were created."""
        others = (self.entities.get(self.ids[row]) for row in sorted(self.knowers.holders_of(entity)))
        return [other for other in others if isinstance(other, Agent)]

    def _known_to(self, row: int) -> list[str]:
        if not isinstance(agent := self.entities.get(self.ids[row]), Agent):
            return []
        known = self.movement.goals_of(agent)
        for feature in self._keepers:
            known += feature.known_to(agent)
        return known

    def within_call(self, teller: Agent) -> Iterable[Agent]:
        return self.agents.values()

    def feature_types(self) -> Sequence[type[Feature]]:
        return [*declared("systems", "FEATURES"), *self.project.own(Feature)]

    def adopt(self, project: Project, loaded: LoadedLevel) -> None:
        super().adopt(project, loaded)
        self._senses, self._rules = scheduled(self.features, "senses"), scheduled(self.features, "rules")
        self._keepers = [one for one in self.features if type(one).known_to is not Feature.known_to]

    def clear_entities(self) -> None:
        self.entities, self.agents, self.out_of_play, self.ids = {}, {}, {}, []
        self.used_ids: set[str] = set()
        # By row, those that have never left play. In a crowd, finding one by its id takes far longer.
        self._agent_rows: list[Agent | None] = []
        self.knowers = Mentions(self._known_to)

    def add_entity(self, entity: Agent | ThingView) -> None:
        self.entities[entity.id] = entity
        self.ids.append(entity.id)
        self.used_ids.add(entity.id)
        self._agent_rows.append(None)
        if isinstance(entity, Agent):
            self.agents[entity.id] = self._agent_rows[entity.row] = entity

    def remove_entity(self, entity: Agent | ThingView) -> None:
        del self.entities[entity.id]
        self._agent_rows[entity.row] = None
        self.agents.pop(entity.id, None)
        self.out_of_play.pop(entity.id, None)

    def agent_in(self, row: int) -> Agent:
        return self._agent_rows[row] or self.agents.get(self.ids[row]) or self.out_of_play[self.ids[row]]

    def rewind_history(self, applied: int) -> None:
        del self.history[max(0, len(self.history) - max(0, self.commands_applied - applied)) :]
        self.commands_applied = applied
        self.pending.clear()
