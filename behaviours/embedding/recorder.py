"""Records a runner, and hands the chunks to files and sockets."""

from collections.abc import Mapping, Sequence
from time import perf_counter

import msgspec

from behaviours.assets.files import FORMAT, Document
from behaviours.custom.stand_ins import declarations_of
from behaviours.embedding.agents import Agent
from behaviours.embedding.commands import Command
from behaviours.embedding.extensions import Extension
from behaviours.embedding.hosting import HostedEngine
from behaviours.embedding.own_nodes import parts_for_viewing
from behaviours.embedding.revisions import Revisions
from behaviours.embedding.roll import Roll
from behaviours.embedding.view import View
from behaviours.engine.mind import Mind
from behaviours.recording.drafts import Draft
from behaviours.recording.recorder import RecorderBase
from behaviours.recording.sampling import SamplingWatcher
from behaviours.release import RELEASE
from behaviours.trace import tree_events
from behaviours.trace.checkpoints import Packing, as_json
from behaviours.trace.chunks import CHUNK_FRAMES, Change, Layout, Newcomer, OpenChunk
from behaviours.trace.event_blocks import FlatEventBlock
from behaviours.trace.header import Declarations, Header
from behaviours.trace.shapes import REPORTED, ShapeChange
from behaviours.trace.sinks import Sink

LAYOUT = Layout(REPORTED, ("trees", "recording"), FlatEventBlock)
_MOST_WAITING = 1000  # Log entries. Taking a few frames' at once costs less than taking each frame's.
_JSON = msgspec.json.Encoder(enc_hook=str)


class RunnerRecorder(RecorderBase):
    """The recorder of a runner. It keeps no chunk: each goes to all its sinks as it ends."""

    _engine: HostedEngine
    checkpoint_entries = 1000  # Nothing is run again from its saved states, so they can be further apart.

    def __init__(
        self,
        engine: HostedEngine,
        agents: Mapping[str, Agent],
        revisions: Revisions,
        view: View,
        extensions: Sequence[Extension],
    ) -> None:
        chunk = OpenChunk(LAYOUT, engine.frame, engine.log.end, Packing())
        super().__init__(engine, SamplingWatcher(engine), chunk)
        self.sinks: list[Sink] = []
        self._agents, self._revisions, self._view, self._extensions = agents, revisions, view, extensions
        view.is_watched = True
        self._roll = Roll(view, self._newcomer)
        self._documents = revisions.documents  # As last noted.
        self._header = self._make_header()
        self._shapes: list[ShapeChange] = []  # Of the open chunk.
        self._second = engine.frame  # Saved states are planned by the second, wherever chunks end.
        self._began = self._spent = 0.0

    def subscribe(self, sink: Sink) -> None:
        self._catch_up()
        self._draft = _RunnerDraft(self)
        self._next_chunk(with_state=True)
        sink.begin(self._header)
        self.sinks.append(sink)
        self._next_chunk()

    def unsubscribe(self, sink: Sink) -> None:
        if sink in self.sinks:
            try:
                if self._engine.is_stepping:  # An interruption, such as Ctrl+C, has cut a frame short.
                    self._engine.next_frame()
                    self.end_frame()
                    super()._catch_up()
                    self._next_chunk()
                else:
                    self.flush()
            finally:
                self.sinks.remove(sink)
                sink.end()

    def stop(self) -> None:
        self._engine.observer, self._view.is_watched = None, False
        self._view.drop_debug_shapes()

    def flush(self) -> None:
        self._catch_up()
        chunk = self._chunk
        has_run = chunk.end > chunk.first or chunk.end_event > chunk.starts[0]
        if has_run or chunk.moves or self._shapes or chunk.notes.changes or chunk.node_states or chunk.state:
            self._next_chunk()

    def focus_on(self, agent: str) -> None:
        if found := self._agents.get(agent):
            self._states.focus = found._mind

    def note_command(self, command: Command) -> None:
        self._chunk.notes.commands.append((self._engine.frame, msgspec.to_builtins(command, enc_hook=str)))
        self._catch_up()

    def begin_frame(self) -> None:
        start, log = perf_counter(), self._engine.log
        if self._extensions or not self._is_quiet():
            if not self._states.can_wait():
                self._note_states()
            self._note_reports(asking=True)
        self._chunk.ready.append(log.dropped + len(log.records))
        self._began = perf_counter()
        self._spent += self._began - start

    def end_frame(self) -> None:
        chunk, frame, log, start = self._chunk, self._engine.frame, self._engine.log, perf_counter()
        if len(chunk.ready) < len(chunk.starts):
            return
        end_event = log.dropped + len(log.records)
        if self._view.has_debug_shapes:
            self._view.present(by_nodes=True)
        if self._draft is None and end_event - chunk.end_event <= _MOST_WAITING and self._is_quiet():
            chunk.end += 1
            chunk.starts.append(end_event)
            chunk.moved.append(len(chunk.moves))
        else:
            self._add_frame(self._second + CHUNK_FRAMES - frame)
        end = perf_counter()
        chunk.timings.extend((start - self._began, self._spent + end - start))
        self._spent = 0.0
        if frame - self._second >= CHUNK_FRAMES:
            self._second = frame
            super()._catch_up(self._engine.thought)
            self._next_chunk(with_state=self._draft is not None)
            if self._is_state_due(frame, len(self._agents)):
                self._draft = _RunnerDraft(self)
            self._spent = perf_counter() - end

    def _is_quiet(self) -> bool:
        """Whether there is nothing to note but events and built-in nodes' state, which can wait."""
        view = self._view
        if view.has_moved or view.turnover or view.changed or self._revisions.made is not self._documents:
            return False
        return self._states.can_wait()

    def _catch_up(self, thought: list[str] | None = None) -> None:
        is_behind = self._engine.log.end - self._chunk.end_event > _MOST_WAITING
        if thought is None or self._draft or is_behind or not self._states.can_wait():
            super()._catch_up(thought)
        self._note_reports(asking=thought is None)

    def _note_reports(self, asking: bool) -> None:
        chunk, view, frame = self._chunk, self._view, self._engine.frame
        if asking:
            for extension in self._extensions:
                extension.report()
        documents = self._revisions.documents
        if view.has_moved or view.turnover or documents is not self._documents:
            self._note_bodies(documents)
        chunk.moved[-1] = len(chunk.moves)
        if view.changed:
            self._shapes += [(frame, *group, shapes) for group, shapes in view.changed.items()]
            view.changed = {}

    def _note_bodies(self, documents: dict[str, Document]) -> None:
        chunk, newcomers = self._chunk, self._roll.newcomers()
        if newcomers or documents is not self._documents:
            edits = _changes(self._documents, documents) if documents is not self._documents else {}
            chunk.notes.changes.append(Change(self._engine.frame, edits, None, newcomers))
            self._documents = documents
        if moves := self._roll.moves():
            chunk.add_moves(moves)
        chunk.rows = len(self._roll.entries)

    def _next_chunk(self, with_state: bool = False) -> None:
        if self._shapes:
            self._chunk.shapes, self._shapes = msgspec.msgpack.encode(self._shapes), []
        packed, state = self._chunk.packed(), Packing()
        if with_state:
            self._roll.drop_the_gone()
            state = self._finish_draft()
            groups = self._view.groups.items()
            self._shapes = [(self._engine.frame, own, *one) for own, named in groups for one in named.items()]
        self._open_after(packed, state, len(self._roll.entries), self._roll.still())
        for sink in list(self.sinks):
            sink.add(packed)

    def _newcomer(self, own: str) -> Newcomer:
        if (agent := self._agents.get(own)) is None:
            more = {name: value for one in self._extensions for name, value in one.described(own).items()}
            return Newcomer(own, {"team": self._view.teams[own]} | more, False)
        mind = agent._mind
        # These are set with no event, so only the list of entities can say what they start as.
        given = {
            label: key.value
            for label, key in mind.keys.items()
            if label.startswith("self.") and key.written is None and key.value != key.spec.default
        }
        fields = self._revisions.fields_of(agent._tree)
        return Newcomer(own, fields | {"team": mind.team, "own_values": given}, True)

    def _make_header(self) -> Header:
        parts = (part for tree in self._revisions.latest.values() for part in tree._plan.parts.values())
        used = {part.cls.__name__: part.cls for part in parts if not part.cls.is_own}
        events = [*tree_events.EVENTS, *(kind for one in self._extensions for kind in one.events)]
        built_in = Declarations(declarations_of(used), {}, events)
        return Header(release=RELEASE, seed=self._engine.seed, documents=self._documents, built_in=built_in)


class _RunnerDraft(Draft):
    """A runner's state for a trace, which is enough to view it by. Only the game could go on from there."""

    def __init__(self, recorder: RunnerRecorder) -> None:
        super().__init__(recorder._engine, recorder._agents)
        self._recorder = recorder

    def _find(self, own: str) -> tuple[str, Mind | None] | None:
        agent = self._recorder._agents.get(own)
        return None if agent is None else (own, agent._mind)

    def _fields_of(self, agent: str) -> object:
        fields: Document = {}
        for one in self._recorder._extensions:
            fields |= one.recorded(agent)
        return fields

    def _own_of(self, mind: Mind) -> object:
        """Without the keys that are as they started, and what only running it would need."""
        keys = {
            label: key.save()
            for label, key in mind.keys.items()
            if (key.written is not None or key.value is not key.spec.default) and key.spec.scope == "agent"
        }
        return {"keys": keys, "consumed": mind.consumed}

    def _parts_of(self, mind: Mind) -> bytes:
        return _JSON.encode(parts_for_viewing(mind))

    def _packing(self) -> Packing:
        recorder = self._recorder
        outline = {
            "format": FORMAT,
            "edits": _changes(recorder._header.documents, recorder._documents),
            "trees": self._engine.save_shared(),
            "roll": [(one.id, one.source, one.is_agent) for one in recorder._roll.entries],
        }
        fields: object = as_json(outline), {}, self._agents, self._nodes, msgspec.msgpack.encode({})
        return Packing(msgspec.msgpack.encode(fields))


def _changes(old: Mapping[str, Document], new: Mapping[str, Document]) -> dict[str, Document | None]:
    return {file: new.get(file) for file in sorted({*old, *new}) if old.get(file) != new.get(file)}
