"""One run of one level."""

import gc
import hashlib
from collections import deque
from collections.abc import Iterable, Iterator
from time import perf_counter

import msgspec

from behaviours.assets.files import Document
from behaviours.assets.problems import BadInput, Report
from behaviours.custom.guarding import NodeError
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.engine import Engine
from behaviours.engine.events import Event
from behaviours.keys.types import Point
from levels.level import Level
from levels.match import RoundSeed
from levels.vectors import lengths
from runtime.project.loading import LoadedLevel, load_level
from runtime.project.project import Project
from runtime.rpg.system import Rpg
from runtime.world import gaits, missions, population, rounds, rules, saving
from runtime.world.bodies import STEERED, Bodies
from runtime.world.combat import breaking, pickups, stagger
from runtime.world.combat.acting import Acting
from runtime.world.combat.missiles import Missiles
from runtime.world.commands import Command
from runtime.world.entities import Agent, Entity
from runtime.world.game_state import GameState
from runtime.world.kernels.feeling import stir_all
from runtime.world.movement import Movement
from runtime.world.node_commands import NodeCommands
from runtime.world.paths.navigator import Navigator
from runtime.world.paths.planner import Planner
from runtime.world.senses import memory, suspicion
from runtime.world.senses.feeling import feel_touches
from runtime.world.senses.sight import Seeing
from runtime.world.surroundings import Surroundings

SYSTEMS = ("commands", "senses", "trees", "paths", "movement", "combat")
SHOWN_FRAMES = 240  # How long an event that is drawn stays at hand.
_SWEEP = 1000  # Log entries.
_SLOW = 6  # Frames between looks at pickups, doors and missions.


class World:
    """The simulation of one level.

    The same project, seed and commands give the same state. Raises `BadInput` if the level has errors.
    """

    def __init__(self, project: Project, level: str | None = None, seed: int = 0) -> None:
        report = Report()
        self.level_name = project.level_name(level)
        loaded = load_level(project, self.level_name, report, RoundSeed(seed))
        report.raise_errors()
        assert loaded is not None
        self.first_project = project
        self.engine = Engine(seed)
        self.log = self.engine.log
        self.bodies = Bodies()
        self.movement = Movement(self)
        self.seeing = Seeing(self)
        self.acting = Acting(self)
        self.missiles = Missiles(self)
        self.game_state = GameState()
        self.rpg: Rpg | None = None
        self.adopt(project, loaded)
        self.breaking: dict[tuple[int, int], str] = {}  # Tiles that have been hit in this frame.
        self.shown: deque[Event] = deque()  # The latest events that a view draws: see `show`.
        self.systems_used: set[str] = set()  # A system that no agent has had costs nothing.
        self._swept = 0
        self._sides: dict[str, int] = {}
        self.history: list[tuple[int, Command]] = []  # Each command applied, with its frame.
        self.commands_applied = 0
        self.node_commands = NodeCommands(self)
        self.timings = (0.0,) * len(SYSTEMS)  # The seconds that each system took in the latest step.
        self.pending: dict[int, list[Command]] = {}
        self.planner = Planner(loaded.level)
        self.grid = self.navigator.grid
        self.changed_tiles: dict[tuple[int, int], str] = {}
        self.clear_entities()
        self._is_busy = True  # A command that comes meanwhile is a node's.
        self.begin()
        self._is_busy = False

    def begin(self) -> None:
        self.populate()
        for radius in sorted({spec.archetype.radius for spec in self.loaded.specs.values()}):
            _ = self.navigator.mesh(radius).landmarks  # Now, and not in the first frame that needs a path.

    @property
    def frame(self) -> int:
        """The frame that the next step runs, which is also how many have run."""
        return self.engine.frame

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
        return RoundSeed(self.engine.seed, self.game_state.round)

    @property
    def unlocked(self) -> tuple[str, ...]:
        return self.game_state.unlocked

    @property
    def hour(self) -> float:
        return day.hour(self.frame / FRAMES_A_SECOND) if (day := self.level.daylight) else 12.0

    @property
    def light(self) -> float:
        """From 0 at night to 1 by day."""
        return day.light(self.frame / FRAMES_A_SECOND) if (day := self.level.daylight) else 1.0

    @property
    def sight_scale(self) -> float:
        """What the light does to every sight range."""
        return 1 - (1 - day.night_sight) * (1 - self.light) if (day := self.level.daylight) else 1.0

    @property
    def recent(self) -> Iterable[Event]:
        """The events of the last few seconds that `show` logged, oldest first."""
        return self.shown

    def send(self, command: Command, frame: int | None = None) -> None:
        """Queues a command for the start of a frame: by default, the next to run."""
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
            self.log.add_for(getattr(command, "agent", ""), "command", type(command).__name__)
            self._is_busy = True
            try:
                command.apply(self)
            except (BadInput, ValueError) as error:
                self.log.add("reject", type(command).__name__, str(error))
            finally:
                self._is_busy = False

    def step(self, frames: int = 1) -> None:
        """Raises `NodeError` after a frame in which one of the project's own nodes raised an exception."""
        for _ in range(frames):
            try:
                self._run_frame()
            finally:
                self._is_busy = False
            if faults := self.engine.faults:
                self.engine.faults = []
                raise NodeError(*faults)

    def _run_frame(self) -> None:
        start = perf_counter()
        self.apply_commands()
        self._is_busy = True
        self.node_commands.apply()
        commanded = perf_counter()
        self._sense()
        sensed = perf_counter()
        self.engine.think()
        decided = perf_counter()
        self.movement.plan_paths()
        planned = perf_counter()
        self.movement.move()
        moved = perf_counter()
        self._fight_and_judge()
        self.engine.next_frame()
        self._sweep()
        end = perf_counter()
        self.timings = (
            commanded - start,
            sensed - commanded,
            decided - sensed,
            planned - decided,
            moved - planned,
            end - moved,
        )

    def _sweep(self) -> None:
        """The log frees as many objects as it makes, so Python would let young ones pile up, then stall."""
        if abs(self.log.end - self._swept) > _SWEEP and gc.isenabled():
            self._swept = self.log.end
            gc.collect(0)  # Each collection stops tracking one more level of nested tuples.
            gc.collect(1)

    def _sense(self) -> None:
        self.movement.rouse()
        self.seeing.look()
        if "touch" in self.systems_used:
            feel_touches(self)
        if "suspicion" in self.systems_used:
            suspicion.report(self, stir_all(self.bodies.rows).tolist())
        if "memory" in self.systems_used:
            memory.forget_what_is_old(self)

    def _fight_and_judge(self) -> None:
        frame, shown = self.frame, self.shown
        if "reeling" in self.systems_used:
            stagger.recover(self)
        if self.acting.acts:
            self.acting.go_on()
        self.missiles.fly()
        if self.rpg:
            self.rpg.step()
        if self.breaking:
            breaking.clear_rubble(self)
        if frame % gaits.STRIDE == 0:
            gaits.make_footsteps(self)
        if frame % _SLOW == 0 and self.level.things:
            pickups.collect(self)
        if frame % _SLOW == 0 and self.level.zones:
            rules.work_doors(self)
        if frame % _SLOW == 0 and self.level.missions:
            missions.follow(self)
        if self.level.objective or self.level.missions:
            rules.judge(self)
        if self.level.match:
            rounds.referee(self, self.level.match)
        while shown and shown[0].frame <= frame - SHOWN_FRAMES:
            shown.popleft()

    def events(self, agent: str | None = None) -> Iterator[Event]:
        """The events that are still held, oldest first."""
        return self.log.since(0, agent)

    def save(self) -> Document:
        """The whole state as data that `json` can write. Commands still to come are no part of it."""
        return saving.save(self)

    def restore(self, state: Document) -> None:
        """Goes to a state saved from any run of this project and level, and drops the commands to come."""
        self._is_busy = True
        try:
            saving.restore(self, state)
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

    def surroundings_of(self, agent: Agent) -> Surroundings:
        return Surroundings(agent)

    def side_of(self, team: str) -> int:
        return self._sides.setdefault(team, len(self._sides))

    def agents_near(self, point: Point, reach: float) -> list[Agent]:
        """Centre to centre, in the order they were created."""
        bodies = self.bodies.rows
        near = (
            bodies["present"]
            & bodies["collides"]
            & (lengths(bodies["x"] - point[0], bodies["y"] - point[1]) <= reach)
        )
        return [self.agent_in(row) for row in near.nonzero()[0].tolist()]

    def adopt(self, project: Project, loaded: LoadedLevel) -> None:
        self.project, self.loaded = project, loaded
        if self.rpg and loaded.rules:
            self.rpg.adopt(loaded.rules)
        else:
            self.rpg = Rpg(self, loaded.rules) if loaded.rules else None

    def lay_tiles(self, changes: dict[tuple[int, int], str]) -> None:
        """Makes the grid the level's, with these tiles changed."""
        if not self.planner.fits(self.level):
            self.planner = Planner(self.level)
        elif changes == self.changed_tiles:
            return
        self.changed_tiles = changes
        self.planner.lay(changes)
        self.grid = self.navigator.grid

    def populate(self, skipping: Level | None = None) -> None:
        """Adds what the level places, apart from what an earlier revision of it did."""
        for own_id, placed in self.level.agents.items():
            if not (skipping and own_id in skipping.agents):
                population.add_agent(self, own_id, placed.placement, self.loaded.specs[own_id])
        for own_id, thing in self.level.things.items():
            if not (skipping and own_id in skipping.things):
                population.add_thing(self, thing)

    def clear_entities(self) -> None:
        self.entities: dict[str, Entity] = {}
        self.agents: dict[str, Agent] = {}
        self.ids: list[str] = []  # By row, those that have gone included.
        self.used_ids: set[str] = set()

    def add_entity(self, entity: Entity) -> None:
        self.entities[entity.id] = entity
        self.ids.append(entity.id)
        self.used_ids.add(entity.id)
        if isinstance(entity, Agent):
            self.agents[entity.id] = entity

    def remove_entity(self, entity: Entity) -> None:
        del self.entities[entity.id]
        self.agents.pop(entity.id, None)

    def is_steered(self, agent: str) -> bool:
        return agent in self.agents and bool(self.bodies["moving"][self.agents[agent].row] == STEERED)

    def agent_in(self, row: int) -> Agent:
        return self.agents[self.ids[row]]

    def rewind_history(self, applied: int) -> None:
        del self.history[max(0, len(self.history) - max(0, self.commands_applied - applied)) :]
        self.commands_applied = applied
        self.pending.clear()
