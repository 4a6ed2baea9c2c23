"""Gives each agent a pass on the frames when it has a reason for one."""

from collections.abc import Mapping
from heapq import heappop, heappush
from typing import Any

from msgspec.structs import replace

from behaviours.assets.problems import Problem, Report
from behaviours.engine.clock import NEVER
from behaviours.engine.events import EventLog
from behaviours.engine.key_users import KeyUsers
from behaviours.engine.mind import Mind, load_keys, save_keys
from behaviours.engine.node import RUNNING
from behaviours.engine.pausing import PAUSES
from behaviours.engine.plan import EVERY_KEY, TreePlan
from behaviours.engine.state_changes import StateObserver
from behaviours.keys.declarations import KeySpec
from behaviours.keys.values import Key

_BEFORE_TREES = -1
_AFTER_TREES = NEVER


class Engine:
    """All the agents' trees, their shared keys and the event log.

    With `every_frame` no agent sleeps, and with `retesting` no condition's test is skipped. They are there
    to prove that the results are the same.
    """

    def __init__(self, seed: int = 0, every_frame: bool = False, retesting: bool = False) -> None:
        self.seed = seed
        self.frame = 0
        self.log = EventLog()
        self.minds: dict[int, Mind] = {}
        self.thought: list[str] = []  # The agents that had a pass in the latest frame.
        # From the project's own Python: what it has raised, for the caller to take; what it cannot save.
        self.faults: list[Problem] = []
        self.blocking: set[tuple[str, str]] = set()  # Each file and address: see `Condition.note_blocking`.
        self.warnings = Report()
        self.observer: StateObserver | None = None
        # Objects that a node may hold and that are another's to save: by name, and their names by `id`.
        self.outsiders: dict[str, object] = {}
        self.outsider_names: dict[int, str] = {}
        self._every_frame = every_frame
        self._retesting = retesting
        self._shared: dict[str, Key] = {}
        self.kept: set[Key] = set()  # Shared keys that are saved though no tree declares them.
        self.key_users = KeyUsers()
        self._due: dict[int, set[int]] = {}
        self._queue: list[int] = []
        self._turn = _BEFORE_TREES
        self._next_index = 0

    @property
    def passes(self) -> int:
        return len(self.thought)

    def add(self, agent: str, plan: TreePlan, team: str = "", body: Any = None, index: int = -1) -> Mind:
        """Adds an agent. Agents take their turns by `index`; by default it goes after all the others."""
        index = self._next_index if index < 0 else index
        self._next_index = max(self._next_index, index + 1)
        mind = self.minds[index] = Mind(self, index, agent, team, plan, body)
        self.wake(mind)
        return mind

    def remove(self, mind: Mind) -> None:
        """Aborts what the agent is doing, and drops it."""
        self._stop(mind)
        self.forget(mind)

    def suspend(self, mind: Mind, suspended: bool, cause: int | None = None) -> None:
        """Aborts the agent's tree and keeps it stopped, or lets it start again from the root.

        With no `cause`, that is because a player takes it over or gives it back.
        """
        if suspended != mind.suspended:
            kind, cause = ("possess", self.log.end - 1) if cause is None else ("suspend", cause)
            self.log.add_for(mind.id, kind, mind.id, suspended, cause)
            self._stop(mind)
            mind.suspended, mind.idle = suspended, False
            self.wake(mind)

    def _stop(self, mind: Mind) -> None:
        if mind.root.status is RUNNING:
            mind.frame = self.frame
            self.log.turn_to(mind.id)
            writer = self.log.writer
            mind.step.abort()
            self.log.writer = writer

    def forget(self, mind: Mind) -> None:
        """Drops an agent as if it had never been."""
        self.schedule(mind, NEVER)
        mind.unsubscribe()
        del self.minds[mind.index]

    def shared_key(self, spec: KeySpec, team: str) -> Key:
        """A team or world key. All its declarations agree, so a different one is an edit."""
        return self.key_called(spec.subject(team), spec)

    def key_called(self, subject: str, spec: KeySpec) -> Key:
        """The shared key that events call this, which is made if there is none."""
        name = subject.removeprefix("/")
        key = self._shared.get(name)
        if key is None:
            key = self._shared[name] = Key(replace(spec, label=spec.name), self.log, f"/{name}")
        elif (key.spec.kind, key.spec.default, key.spec.expires) != (spec.kind, spec.default, spec.expires):
            key.redeclare(replace(spec, label=spec.name))
        return key

    def shared_value(self, subject: str) -> Any:
        """A team or world key's value, by what events call it; None if no tree has that key."""
        key = self._shared.get(subject.removeprefix("/"))
        return key.value if key else None

    def minds_holding(self, entity: str) -> list[Mind]:
        """Those that have its id in a key other than `self`, in the order of their turns."""
        return sorted(self.key_users.minds_holding(entity, self.minds.values()), key=lambda mind: mind.index)

    def step(self) -> None:
        """Runs a frame that has nothing in it but trees."""
        self.think()
        self.next_frame()

    def think(self) -> None:
        """Gives a pass to each agent that is due, in the order they were created."""
        frame, minds, due = self.frame, self.minds, self._due
        soonest = frame + 1
        every_frame, retesting = self._every_frame, self._retesting
        queue = self._queue = sorted(due.pop(frame, ()))
        thought = self.thought = []
        pauses = PAUSES.get()
        while queue:
            if pauses:
                pauses.offer()
            self._turn = index = heappop(queue)
            mind = minds.get(index)
            if mind is None:
                continue
            thought.append(mind.id)
            if retesting:
                mind.changed = EVERY_KEY
            wake = mind.think(frame)
            if wake < soonest or every_frame:
                wake = soonest
            mind.due = wake
            if wake in due:
                due[wake].add(index)
            elif wake != NEVER:
                due[wake] = {index}
        self._turn = _AFTER_TREES
        self.log.writer = None

    def next_frame(self) -> None:
        self.frame += 1
        self._turn = _BEFORE_TREES
        self.log.next_frame()

    def is_thinking(self, mind: Mind) -> bool:
        return mind.index == self._turn

    def resume_turn(self) -> None:
        """After an event was logged for another: the events that follow are again those of whoever thinks."""
        if mind := self.minds.get(self._turn):
            self.log.turn_to(mind.id)

    def wake(self, mind: Mind) -> None:
        """Brings the agent's next pass forward: to this frame if its turn is still to come."""
        if mind.index == self._turn:
            mind.next_wake = 0
        elif mind.index < self._turn:
            self.schedule(mind, self.frame + 1)
        elif self._turn == _BEFORE_TREES:
            self.schedule(mind, self.frame)
        elif mind.due != self.frame:
            self.schedule(mind, NEVER)
            mind.due = self.frame
            heappush(self._queue, mind.index)

    def schedule(self, mind: Mind, frame: int) -> None:
        due = self._due
        if waiting := due.get(mind.due):
            waiting.discard(mind.index)
            if not waiting:
                del due[mind.due]
        mind.due = frame
        if frame in due:
            due[frame].add(mind.index)
        elif frame != NEVER:
            due[frame] = {mind.index}

    def save(self) -> dict[str, Any]:
        """The state between two frames, as data."""
        minds = {self.minds[index].id: self.minds[index].save() for index in sorted(self.minds)}
        return self.save_shared() | {"minds": minds}

    def save_shared(self) -> dict[str, Any]:
        return {"frame": self.frame, "events": self.log.end, "shared": save_keys(self._shared_in_use())}

    def load(self, data: Mapping[str, Any]) -> None:
        """Puts saved state into the same agents, with the same trees. No node is built."""
        self.frame = data["frame"]
        self._turn = _BEFORE_TREES
        self.log.rewind(self.frame, data["events"])
        self._shared = self._shared_in_use()
        load_keys(self._shared, data["shared"])
        for mind in self.minds.values():
            mind.load(data["minds"][mind.id])

    def drop_unused_keys(self) -> None:
        """Forgets the shared keys that no agent declares any more."""
        for name in sorted(name for name, key in self._shared.items() if not self._is_in_use(key)):
            self.log.add_for("", "reset", self._shared.pop(name).subject)

    def _shared_in_use(self) -> dict[str, Key]:
        return {name: key for name, key in sorted(self._shared.items()) if self._is_in_use(key)}

    def _is_in_use(self, key: Key) -> bool:
        return key in self.kept or self.key_users.is_used(key)
