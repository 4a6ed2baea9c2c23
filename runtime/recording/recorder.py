"""Steps a world and records it. The world knows nothing of this."""

from collections.abc import Callable

import msgspec

from behaviours.custom.guarding import NodeError
from behaviours.engine.pausing import work_clock
from behaviours.recording.recorder import RecorderBase
from behaviours.recording.state_watcher import StateWatcher
from behaviours.trace.checkpoints import Packing
from behaviours.trace.chunks import CHUNK_FRAMES, Change, Chunk, Layout, Newcomer, OpenChunk, PackedChunk
from runtime.kernels.body_table import POSE
from runtime.plugins.discovery import feature_of
from runtime.recording.drafts import WorldDraft, checkpoint_of
from runtime.recording.poses import Poses
from runtime.snapshots.recording import Recording
from runtime.world.command import Command
from runtime.world.entities import Agent
from runtime.world.world import SYSTEMS, World

TIMED = (*SYSTEMS, "recording", "drawing", "panels")
LAYOUT = Layout(POSE, TIMED)
MEGABYTE = 1 << 20
DEFAULT_CAP = 300 * MEGABYTE


class Recorder(RecorderBase):
    """The driver that steps a world and adds each frame to a recording.

    Give it `recording` to go on with one, in a world restored to the state of its last, open chunk.
    """

    def __init__(self, world: World, cap: int = DEFAULT_CAP, recording: Recording | None = None) -> None:
        self.world = world
        self.cap = cap  # In bytes. The oldest part goes first; the latest saved state is always kept.
        self.on_packed: Callable[[PackedChunk], None] | None = None
        states = StateWatcher(world.engine)
        states.restate(built_in_too=recording is not None)  # Its chunk may lack earlier changes.
        if recording is None:
            chunk = OpenChunk(
                LAYOUT, world.frame, world.log.first_in(world.frame), Packing(checkpoint_of(world))
            )
            recording = Recording(world.first_project, world.level_name, world.engine.seed, [chunk])
        last = recording.chunks[-1]
        assert isinstance(last, OpenChunk)
        super().__init__(world.engine, states, last)
        self.recording = recording
        self._commands, self._rows = world.commands_applied, len(world.ids)
        self._project, self._tiles, self._game_state = world.project, world.changed_tiles, world.game_state
        self._held = recording.size - last.size
        self._since_state = 0  # Bytes.
        self._owed = 0.0  # The time that finishing a chunk took, which is charged to the frame after.
        self._ahead = 0.0  # What it has spent while bodies moved, which the world counts as movement.
        self._poses = Poses(world.bodies)
        self._packing: Packing | None = None  # Of this chunk's, until it counts towards the cap.
        self._spent: list[Chunk] = []  # Dropped, and let go one to a frame, since that too takes time.
        if not last.still:
            last.still = self._poses.table.tobytes()
        self._note_features()
        self._catch_up()
        self._plan_state()

    @property
    def size(self) -> int:
        return self._held + self._chunk.size

    def send(self, command: Command) -> None:
        """Applies a command now, at the start of the coming frame."""
        self.world.send(command)
        self.world.apply_commands()
        self._catch_up()

    def step(self) -> None:
        """Runs and records a frame. Like `World.step`, it raises `NodeError` once the frame is complete."""
        world, chunk, commanded = self.world, self._chunk, 0.0
        if world.pending:
            start = work_clock()
            world.apply_commands()
            commanded = work_clock() - start
        if world.commands_applied != self._commands:
            self._catch_up()
        chunk.ready.append(world.log.end)
        world.while_moving = self._work_ahead
        try:
            world.step()
        except NodeError:
            self._end_frame(commanded)
            raise
        finally:
            world.while_moving = None
        self._end_frame(commanded)

    @property
    def _frames_left(self) -> int:
        """In the chunk, after the one that is running."""
        return self._chunk.first + CHUNK_FRAMES - self._chunk.end - 1

    def _work_ahead(self) -> None:
        start = work_clock()
        self._pack_ahead(self._frames_left)
        self._clear_up()
        self._ahead = work_clock() - start

    def _clear_up(self) -> None:
        """Once a frame, does a little of what the end of a chunk has left."""
        if self._packing and not self._packing.work():
            self._packing = None
            self.keep_within(self.cap)
        elif self._spent:
            self._spent.pop()

    def _end_frame(self, commanded: float) -> None:
        chunk, start = self._chunk, work_clock()
        self._add_frame(self._frames_left)
        if not self._ahead:
            self._clear_up()
        chunk.timings.extend(self.world.timings)
        chunk.timings.extend((work_clock() - start + self._owed, 0.0, 0.0))
        chunk.timings[-len(TIMED)] += commanded
        if ahead := self._ahead:
            self._ahead = 0.0
            self.charge("movement", -ahead)
            self.charge("recording", ahead)
        self._owed = self._next_chunk() if chunk.end - chunk.first == CHUNK_FRAMES else 0.0

    def focus_on(self, agent: str) -> None:
        """From now on, the progress of that agent's own nodes is recorded however large the crowd."""
        found = self.world.agents.get(agent)
        if found and found.mind is not self._states.focus:
            self._states.focus = found.mind
            self._note_states()

    def charge(self, work: str, seconds: float) -> None:
        """Adds to the latest frame's time for one of `TIMED`, such as a window's "drawing" or "panels"."""
        if timings := self._chunk.timings:
            timings[TIMED.index(work) - len(TIMED)] += seconds

    def keep_within(self, cap: int) -> None:
        self.cap = cap
        while self.size > cap and (dropped := self.recording.drop_oldest()):
            self._held -= sum(chunk.size for chunk in dropped)
            self._spent = dropped

    def _catch_up(self, thought: list[str] | None = None) -> None:
        world, chunk = self.world, self._chunk
        super()._catch_up(thought)
        if fresh := world.commands_applied - self._commands:
            self._commands = world.commands_applied
            applied = world.history[-fresh:]
            chunk.notes.commands += [
                (frame, msgspec.to_builtins(one, enc_hook=str)) for frame, one in applied
            ]
        rows = len(world.ids)
        is_relaid = world.project is not self._project or world.changed_tiles is not self._tiles
        if is_relaid or rows != self._rows or world.game_state is not self._game_state:
            self._note_change()
        chunk.add_moves(self._poses.moves())
        chunk.rows = rows

    def _note_change(self) -> None:
        world = self.world
        change = Change(world.frame, self._project.changes_to(world.project.documents))
        if world.changed_tiles is not self._tiles:
            change.tiles = [(column, row, symbol) for (column, row), symbol in world.changed_tiles.items()]
        if world.game_state is not self._game_state:
            self._game_state = change.game_state = world.game_state
        if change.documents:
            made = (one for one in world.entities.values() if one.source != one.id and one.row < self._rows)
            change.sources = [(one.row, one.source) for one in made]
        for own_id in world.ids[self._rows :]:
            entity = world.entities.get(own_id)
            source = entity.source if entity else None
            change.newcomers.append(Newcomer(own_id, source, isinstance(entity, Agent)))
        self._project, self._tiles, self._rows = world.project, world.changed_tiles, len(world.ids)
        self._chunk.notes.changes.append(change)
        if change.documents:
            self._note_features()

    def _note_features(self) -> None:
        self.recording.features.update(filter(None, (feature_of(type(one)) for one in self.world.features)))

    def _next_chunk(self) -> float:
        start = work_clock()
        packed = self.recording.chunks[-1] = self._chunk.packed()
        self._held += packed.size
        self._since_state += packed.size - len(packed.state)
        state = Packing()
        if self._draft:
            state = self._packing = self._finish_draft()
            self._since_state = 0
        self.recording.chunks.append(
            self._open_after(packed, state, packed.rows, self._poses.table.tobytes())
        )
        self._plan_state()
        self.keep_within(self.cap)
        if self.on_packed:
            self.on_packed(packed)
        return work_clock() - start

    def _plan_state(self) -> None:
        """Starts on a saved state, if the next chunk is to have one."""
        is_due = self._is_state_due(self._chunk.first, len(self.world.agents))
        self._draft = WorldDraft(self.world) if is_due or self._since_state > self.cap // 4 else None
