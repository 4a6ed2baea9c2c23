"""Steps agents from a game's own loop."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from behaviours.assets.files import Document
from behaviours.assets.problems import BadInput, Problem, Report, quoted, unknown
from behaviours.embedding import saving
from behaviours.embedding.agents import Agent
from behaviours.embedding.commands import WriteKey, read_command
from behaviours.embedding.extensions import Extension
from behaviours.embedding.hosting import HostedEngine
from behaviours.embedding.loading import Tree
from behaviours.embedding.own_nodes import carry_attributes
from behaviours.embedding.reloading import Reloader
from behaviours.embedding.revisions import Revisions
from behaviours.embedding.view import View
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.editing import change_tree
from behaviours.engine.events import Event
from behaviours.engine.plan import TreePlan
from behaviours.wire.addresses import LOOPBACK, USUAL_PORT

if TYPE_CHECKING:
    from behaviours.embedding.recorder import RunnerRecorder
    from behaviours.trace.sinks import Sink
    from behaviours.wire.listener import Listener

_LOG = logging.getLogger("behaviours")
_MOST_PLACES = 1000
_MOST_LONG_TIMES = 5


class Runner:
    """Any number of agents, who share the team and world keys and one clock of 60 frames a second."""

    def __init__(self, seed: int = 0, reload: bool = False) -> None:
        """With `reload`, a tree takes up each change to its files."""
        self._engine = HostedEngine(seed)
        self._agents: dict[str, Agent] = {}
        self._revisions = Revisions(follows_files=reload)
        self._reloader = Reloader(self._revisions, self._reload, self._tell) if reload else None
        self._recorder: RunnerRecorder | None = None
        self._listener: Listener | None = None
        self._owed = 0.0  # The part of a frame that `advance` has still to run.
        self._held = 0.0  # The seconds for which a debugger has paused it since then, which are not owed.
        self._long_times = 0  # How many times running `advance` has been given one.
        self._logged: set[object] = set()
        self.view = View(self._engine)
        self.extensions: list[Extension] = []
        self.on_problem: Callable[[Problem], None] = self._log_once

    @property
    def frame(self) -> int:
        """How many frames have run."""
        return self._engine.frame

    @property
    def agents(self) -> Mapping[str, Agent]:
        """By id, in the order of their turns."""
        return self._agents

    def add(self, id: str, tree: Tree, host: Any = None, team: str = "") -> Agent:
        """`host` is your own object for the agent, which its nodes get from `host_of`."""
        self._check_between_frames()
        if id in self._agents:
            raise ValueError(f"there is an agent called {quoted(id)} already")
        taken = self._revisions.take(tree)
        self._engine.log.add_for(id, "spawn", id)
        agent = self._enter(id, taken, self._revisions.latest[taken]._plan, host, team)
        self._report_faults()
        return agent

    def remove(self, agent: Agent) -> None:
        """Aborts what it is doing, and drops it."""
        self._check_between_frames()
        if not isinstance(agent, Agent):
            raise TypeError(f"expected an agent, such as `runner.agents[id]`, got {agent!r}")
        if self._agents.get(agent.id) is not agent:
            raise ValueError(f"the agent {quoted(agent.id)} is not in this runner")
        self._engine.remove(agent._mind)
        self._engine.log.add_for(agent.id, "gone", agent.id)
        self._leave(agent)
        self._report_faults()

    def step(self, frames: int = 1) -> None:
        """An exception in one of your nodes fails that node, and goes to `on_problem`."""
        if isinstance(frames, float):
            raise TypeError(f"expected a whole number of frames, got {frames}; `advance` takes seconds")
        self._check_between_frames()
        if self._reloader:
            self._reloader.poll()
        if self._recorder and self.view.has_debug_shapes:
            self.view.present(by_nodes=False)
        if self._listener and not frames:
            self._held += self._listener.serve()
        for _ in range(frames):
            if self._listener:
                self._held += self._listener.serve()
            self._run_frame()

    def advance(self, seconds: float, at_most: float = 1.0) -> None:
        """Runs the whole frames that have come due, for a loop that has a pace of its own.

        A time longer than `at_most` was a pause, or a machine's sleep, and only so much of it is run.
        """
        if not 0 <= seconds < 1e9:
            raise ValueError(f"expected a time from 0 to 1e9 s, got {seconds}")
        seconds, self._held = seconds - self._held, 0.0
        self._long_times = self._long_times + 1 if seconds > max(at_most, 1) else 0
        if self._long_times == _MOST_LONG_TIMES:
            message = f"it keeps being given more than a second, such as {seconds:.3g}. "
            message += "It takes seconds, not milliseconds; or else the game cannot keep up"
            self._tell(Problem("advance", (), message, "warning"))
        self._owed += max(0.0, min(seconds, at_most)) * FRAMES_A_SECOND
        due = int(self._owed + 1e-6)
        self._owed -= due
        self.step(due)

    def events(self, agent: str | None = None) -> Iterator[Event]:
        """The latest events, oldest first."""
        return self._engine.log.since(0, agent)

    def save(self) -> Document:
        """The whole state as data that `json` can write. Hosts are your game's to save."""
        self._check_between_frames()
        state = saving.save(self)
        warnings, self._engine.warnings = self._engine.warnings, Report()
        for warning in warnings.problems:
            self._tell(warning)
        return state

    def restore(
        self, state: Document, trees: Iterable[Tree] = (), hosts: Mapping[str, Any] | None = None
    ) -> None:
        """Goes to a saved state, with its agents and no others. Raises `BadInput`, having changed nothing.

        `trees` and `hosts` are for agents that this runner does not have. No task is aborted or started.
        """
        self._check_between_frames()
        restoring = saving.Restoring(self, state, trees, hosts or {})
        # A trace only goes forwards, so each that is being recorded ends here, and another begins.
        sinks = list(self._recorder.sinks) if self._recorder else []
        for sink in sinks:
            self.unsubscribe(sink)
        try:
            warnings = restoring.run()
        finally:
            for sink in sinks:
                self.subscribe(sink)
        for warning in warnings:
            self._tell(warning)
        self._report_faults()

    def record(self, path: str | os.PathLike[str]) -> ExitStack:
        """Writes a file that `skulk replay` opens, from now to the end of the `with`, or until `close()`."""
        from behaviours.trace.sinks import FileSink  # With numpy, which nothing else here waits for.

        sink = FileSink(Path(path), self._tell)
        for other in self._recorder.sinks if self._recorder else ():
            if isinstance(other, FileSink) and other.path.resolve() == sink.path.resolve():
                raise BadInput(Problem(str(path), (), "it is being recorded to already"))
        self.subscribe(sink)
        (recording := ExitStack()).callback(self.unsubscribe, sink)
        return recording

    def listen(
        self,
        port: int = USUAL_PORT,
        host: str = LOOPBACK,
        token: str = "",
        while_paused: Callable[[], object] | None = None,
    ) -> "Listener":
        """Lets `skulk attach` debug this game. Raises `BadInput` if it cannot.

        A pause holds up `step`, which calls `while_paused` meanwhile. Beyond loopback it needs a `token`.
        """
        from behaviours.wire.listener import Listener

        if not isinstance(port, int):
            raise TypeError(f"expected a whole number as the port, got {port!r}")
        if not (while_paused is None or callable(while_paused)):
            raise TypeError(f"expected a function as `while_paused`, got {while_paused!r}")
        if self._listener:
            self._listener.close()
        self._listener = Listener(self, host, port, token, while_paused)
        return self._listener

    # The rest is for debuggers.

    def apply(self, command: Document) -> str:
        """Carries out one of `commands.py`, given as data. Returns why it was rejected, or ""."""
        self._check_between_frames()
        try:
            read = read_command(command)
        except ValueError as error:
            return str(error)
        log, name, reason = self._engine.log, type(read).__name__, ""
        whose = read.agent if isinstance(read, WriteKey) and read.agent in self._agents else ""
        log.writer = number = log.add_for(whose, "command", name)
        try:
            self._poke(read) if isinstance(read, WriteKey) else self._edit(read.documents, number)
        except (BadInput, ValueError) as error:
            log.add("reject", name, reason := str(error))
        log.writer = None
        if self._recorder:
            self._record(partial(self._recorder.note_command, read))
        self._report_faults()
        return reason

    def subscribe(self, sink: "Sink") -> None:
        """Gives it a header and a chunk with the whole state at once, and then each chunk as it ends."""
        from behaviours.embedding.recorder import RunnerRecorder

        self._check_between_frames()
        recorder = self._recorder or RunnerRecorder(
            self._engine, self._agents, self._revisions, self.view, self.extensions
        )
        try:
            recorder.subscribe(sink)
        finally:
            self._keep(recorder)

    def unsubscribe(self, sink: "Sink") -> None:
        """It gets the rest of what has happened first."""
        if recorder := self._recorder:
            try:
                recorder.unsubscribe(sink)
            finally:
                self._keep(recorder)

    def flush(self) -> None:
        """Ends the open chunk now, if anything has happened in it. It may have no frames, as in a pause."""
        self._check_between_frames()
        if self._recorder:
            self._record(self._recorder.flush)

    def focus_on(self, agent: str) -> None:
        """From now on, the attributes of that agent's own nodes are recorded however large the crowd."""
        if self._recorder:
            self._recorder.focus_on(agent)

    def _keep(self, recorder: "RunnerRecorder") -> None:
        self._recorder = recorder if recorder.sinks else None
        if not recorder.sinks:
            recorder.stop()

    def _enter(
        self, id: str, taken: Tree, plan: TreePlan, host: Any, team: str, handle: Agent | None = None
    ) -> Agent:
        """The game's `handle` on an agent of that id stays good."""
        self._engine.hosts[id] = host
        mind = self._engine.add(id, plan, team)
        mind.keys["self"].value, mind.keys["self.team"].value = id, team
        agent = self._agents[id] = handle or Agent(mind, taken)
        agent._take(mind, taken)
        self.view.enter(id)
        return agent

    def _tree_with(self, fields: Document) -> Tree | None:
        """For a restore: the tree that has these `fields`, if a subclass can make one."""
        return None

    def _leave(self, agent: Agent) -> None:
        del self._agents[agent.id], self._engine.hosts[agent.id]
        self.view.leave(agent.id)
        for extension in self.extensions:
            extension.removed(agent)

    def _record(self, work: Callable[[], None]) -> None:
        """A game that would run unrecorded must not fall over because someone is watching it."""
        try:
            work()
        except UnicodeError as error:  # Half of a surrogate pair, in a key or a node's reason.
            if recorder := self._recorder:
                sinks, recorder.sinks = recorder.sinks, []
                self._keep(recorder)
                for sink in sinks:
                    sink.end()
            self._tell(Problem("the recording", (), f"it has ended, at text that cannot be stored: {error}"))

    def _run_frame(self) -> None:
        engine, recorder = self._engine, self._recorder
        if recorder:
            self._record(recorder.begin_frame)
        engine.is_stepping = True
        for extension in self.extensions:
            extension.before_trees()
        engine.think()
        for extension in self.extensions:
            extension.after_trees()
        engine.next_frame()
        engine.is_stepping = False
        if self._recorder:
            self._record(self._recorder.end_frame)
        if engine.faults:
            self._report_faults()

    def _poke(self, poke: WriteKey) -> None:
        if poke.agent not in self._agents:
            raise ValueError(unknown("agent", poke.agent, self._agents))
        agent = self._agents[poke.agent]
        if poke.key not in (declared := list(agent.keys)):
            raise ValueError(unknown("key", poke.key, declared))
        agent._mind.keys[poke.key].set(poke.value)

    def _edit(self, documents: Mapping[str, Document | None], command: int | None = None) -> None:
        """Raises `BadInput`, having changed nothing, if a tree would no longer build."""
        revisions = self._revisions
        before = dict(revisions.latest)
        revisions.edit(documents, {agent._tree for agent in self._agents.values()})
        self._engine.name_hosts()
        cause = self._engine.log.add_for("", "revise", ", ".join(documents), None, command)
        for agent in self._agents.values():
            if (tree := revisions.latest[agent._tree]) is not before[agent._tree]:
                self._change_tree(agent, tree, cause)

    def _change_tree(self, agent: Agent, tree: Tree, cause: int) -> None:
        if not tree._plan.same_as(agent._mind.plan):
            old = agent._mind.parts
            change_tree(agent._mind, tree._plan, cause)
            carry_attributes(old, agent._mind.parts)
        for extension in self.extensions:
            extension.edited(agent, tree, cause)

    def _reload(self, documents: Mapping[str, Document]) -> None:
        known = set(self._warnings())
        self._edit(documents)
        self._logged.clear()
        for warning in self._warnings():
            if warning not in known:
                self._tell(warning)
        self._report_faults()

    def _warnings(self) -> list[Problem]:
        return list(dict.fromkeys(one for tree in self._revisions.latest.values() for one in tree.warnings))

    def _tell(self, problem: Problem) -> None:
        self.on_problem(problem)

    def _report_faults(self) -> None:
        faults, self._engine.faults = self._engine.faults, []
        for fault in faults:
            self.on_problem(fault)

    def _log_once(self, problem: Problem) -> None:
        """A node that raises in every frame, for each of a crowd, would flood the terminal."""
        same = (problem.file, problem.place) if problem.traceback else problem
        if same not in self._logged:
            if len(self._logged) == _MOST_PLACES:
                self._logged.clear()
            self._logged.add(same)
            level = logging.ERROR if problem.severity == "error" else logging.WARNING
            _LOG.log(level, "%s", f"{problem}\n{problem.traceback}".rstrip())

    def _check_between_frames(self) -> None:
        if self._engine.is_stepping:
            advice = "from a node, note what is wanted, and do it after `step`"
            raise RuntimeError(f"a frame is under way, or an interruption cut one short; {advice}")
