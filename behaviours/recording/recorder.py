"""Fills chunks from an engine, frame by frame."""

from behaviours.engine.engine import Engine
from behaviours.engine.events import Record
from behaviours.engine.pausing import PAUSES
from behaviours.recording.drafts import Draft
from behaviours.recording.state_watcher import StateWatcher
from behaviours.trace.checkpoints import Packing
from behaviours.trace.chunks import CHUNK_FRAMES, OpenChunk, PackedChunk
from behaviours.trace.state_blocks import StateBlock

# Looking back reads an agent's events since the last saved state, and going on runs those frames again. So
# state is saved after this many frames, or sooner after `checkpoint_entries` log entries for each agent.
CHECKPOINT_FRAMES = 3600


class RecorderBase:
    """The base of recorders. It takes an engine's events and its nodes' state, and plans saved states.

    A subclass adds the bodies and the rest, and decides when a chunk ends and where it goes.
    """

    checkpoint_entries = 220

    def __init__(self, engine: Engine, states: StateWatcher, chunk: OpenChunk) -> None:
        self._engine, self._states, self._chunk = engine, states, chunk
        self._state_at = engine.frame, engine.log.end
        self._draft: Draft | None = None  # Of a coming chunk's saved state.

    def _catch_up(self, thought: list[str] | None = None) -> None:
        """After a frame, with those who had a pass in it; or after commands."""
        chunk, first = self._chunk, self._chunk.end_event
        is_ahead = chunk.next_event > first
        chunk.add(self._entries_from(chunk.next_event))
        self._note_states(can_wait=is_ahead)
        if self._draft:
            self._draft.note(self._entries_from(first), thought)

    def _entries_from(self, number: int) -> list[Record | str]:
        log = self._engine.log
        return log.records[number - log.dropped :]

    def _pack_ahead(self, frames_left: int) -> None:
        """In the middle of a frame, does as much as can be done of what `_add_frame` will need."""
        self._chunk.pack_ahead(self._entries_from(self._chunk.next_event))
        if self._draft and not PAUSES.get():  # A window must not look in while bodies move.
            self._draft.work(frames_left)

    def _note_states(self, can_wait: bool = False) -> None:
        chunk = self._chunk
        chunk.state_block = chunk.state_block or StateBlock()
        if changes := self._states.take():
            chunk.state_block.add(changes, can_wait)

    def _add_frame(self, frames_left: int) -> None:
        """Takes the frame that has just run. The draft is to be finished after so many more."""
        chunk = self._chunk
        chunk.end += 1
        chunk.starts.append(self._engine.log.end)
        chunk.moved.append(0)
        self._catch_up(self._engine.thought)
        if self._draft:
            self._draft.work(frames_left)

    def _finish_draft(self) -> Packing:
        assert self._draft is not None
        state, self._draft = self._draft.finish(), None
        self._state_at = self._engine.frame, self._engine.log.end
        self._states.restate()
        return state

    def _open_after(self, packed: PackedChunk, state: Packing, rows: int, still: bytes) -> OpenChunk:
        layout, engine = self._chunk.layout, self._engine
        chunk = self._chunk = OpenChunk(
            layout, engine.frame, engine.log.end, state, len(packed.moves) * 9 // 8
        )
        chunk.rows, chunk.still = rows, still
        self._note_states()
        return chunk

    def _is_state_due(self, first: int, agents: int) -> bool:
        """Whether the second from that frame is to be followed by a saved state."""
        frame, event = self._state_at
        is_busy = self._engine.log.end - event > self.checkpoint_entries * max(20, agents)
        return is_busy or first + CHUNK_FRAMES - frame >= CHECKPOINT_FRAMES
