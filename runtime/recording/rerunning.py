"""Simulates a recording again from one of its saved states."""

import json
from collections import deque
from collections.abc import Iterable
from contextlib import suppress

import msgspec

from behaviours.assets.files import Document
from behaviours.assets.problems import BadInput, Problem
from behaviours.custom.guarding import NodeError
from behaviours.trace.checkpoints import Checkpoint, Packing
from behaviours.trace.chunks import Chunk, OpenChunk
from behaviours.trace.differences import Difference, difference_at
from runtime.project.project import Project
from runtime.recording.drafts import checkpoint_of
from runtime.recording.recorder import LAYOUT, MEGABYTE, Recorder
from runtime.snapshots.recording import Recording
from runtime.world.command import Command, read_command
from runtime.world.commands import EditAssets
from runtime.world.world import World

# The commands that are still to be sent, each with its frame.
Cues = deque[tuple[int, Command]]
_CAP = 64 * MEGABYTE


def cues_of(recording: Recording, first: int) -> Cues:
    return _read(recording.commands(first), recording.project)


def _read(commands: Iterable[tuple[int, Document]], project: Project) -> Cues:
    try:
        return deque((frame, read_command(data, project)) for frame, data in commands)
    except (ValueError, msgspec.ValidationError) as error:
        raise BadInput(Problem("", (), f"the recording has a command that cannot be run: {error}")) from None


def recorded_ids(recording: Recording, index: int) -> dict[int, str]:
    """By row, the ids that are not the level's of what it placed after the saved state of a chunk.

    Only an older release gave such ids. Its commands name them, and an agent's dice follow from its id.
    """
    changes = (change for chunk in recording.chunks[index:] for change in recording.notes(chunk).changes)
    newcomers = (one for change in changes for one in change.newcomers)
    rows = enumerate(newcomers, len(recording.state(index).world["roll"]))
    return {row: one.id for row, one in rows if not isinstance(one.source, dict) and one.id != one.source}


def check_runnable(project: Project) -> None:
    if project.code.why_not_run:
        raise BadInput(Problem("", (), project.code.why_not_run))


def reopened(recording: Recording, index: int, cap: int, world: World | None = None) -> Recorder:
    """A recorder at the saved state of a chunk. Its recording shares the chunks before that one."""
    check_runnable(recording.project)
    world = world or World(recording.project, recording.level, recording.seed)
    old, state = recording.chunks[index], recording.state(index)
    world.restore(state.whole())
    world.recorded_ids = recorded_ids(recording, index)
    chunk = OpenChunk(LAYOUT, old.first, old.starts[0], Packing(old.state))
    chunk.add(old.event_block().entries(state.world["trees"]["events"] - old.starts[0]))
    chunk.notes.is_jump = recording.notes(old).is_jump
    return Recorder(world, cap, continuation(recording, [*recording.chunks[:index], chunk]))


def continuation(recording: Recording, chunks: list[Chunk]) -> Recording:
    going_on = Recording(recording.project, recording.level, recording.seed, chunks)
    going_on.features |= recording.features
    return going_on


def restarted(
    recording: Recording, project: Project, later: Iterable[tuple[int, Command]] = ()
) -> tuple[World, Cues]:
    """Another project's world at the start of a recording, and the input and pokes that were recorded.

    `later` are commands that were still to come. If it starts from a saved state, the project's files
    come in there as an edit does.
    """
    check_runnable(project)
    if recording.level is None:
        raise BadInput(Problem("", (), "the recording has no level to run"))
    cues = _read([*recording.commands(recording.first), *msgspec.to_builtins(list(later))], project)
    cues = deque(cue for cue in cues if not isinstance(cue[1], EditAssets))
    world = World(project, recording.level, recording.seed)
    world.recorded_ids = recorded_ids(recording, 0)
    if not _starts_afresh(recording):
        state = recording.state(0).whole()
        recorded = {**project.documents, **recording.project.edited(state["edits"]).documents}
        world.restore(state | {"edits": project.changes_to(recorded)})
        if changes := world.project.changes_to(project.documents):
            cues.appendleft((world.frame, EditAssets(changes)))
    return world, cues


def _starts_afresh(recording: Recording) -> bool:
    return recording.first == 0 and recording.state(0).world["commands"] == 0


def send_due(recorder: Recorder, cues: Cues) -> None:
    while cues and cues[0][0] <= recorder.world.frame:
        recorder.send(cues.popleft()[1])


def verify(recording: Recording) -> tuple[Recorder, Difference | None]:
    """Simulates all of it again, as far as the first frame that differs in its bodies, events or state."""
    check_runnable(recording.project)
    if _starts_afresh(recording):
        recorder = Recorder(World(recording.project, recording.level, recording.seed), _CAP)
        recorder.world.recorded_ids = recorded_ids(recording, 0)
    else:
        recorder = reopened(recording, 0, _CAP)
    world, cues = recorder.world, cues_of(recording, recording.first)
    states = {chunk.first: chunk.state for chunk in recording.chunks if chunk.state}
    while True:
        frame = world.frame
        if frame in states and recording.notes(recording.chunk_at(frame)).is_jump:
            if recording.divergence_before(frame):
                return recorder, Difference(frame)
            # Only the events' numbers jump: the part before is of a release that logged other events.
            recorder = reopened(recording, recording.index_of(frame), _CAP, world)
        elif (
            frame in states
            and has_same_form(recording)
            and _canonical(checkpoint_of(world)) != _canonical(states[frame])
        ):
            return recorder, Difference(frame)
        send_due(recorder, cues)
        if frame == recording.end:
            break
        with suppress(NodeError):
            recorder.step()
        if found := difference_at(recording, recorder.recording, frame):
            return recorder, found
    unlike = has_same_form(recording) and recording.final_hash not in ("", world.state_hash())
    found = difference_at(recording, recorder.recording, frame, has_run=False)
    return recorder, found or (Difference(frame) if unlike else None)


def has_same_form(recording: Recording) -> bool:
    """Whether its saved states can be compared with new ones. Those from before nodes' states hold less."""
    return recording.chunks[0].node_states is not None


def replay_against(recording: Recording, project: Project) -> tuple[Recorder, Difference | None]:
    """Plays its input in another project, as far as the first frame that differs in its bodies or events."""
    world, cues = restarted(recording, project)
    recorder = Recorder(world, _CAP)
    for frame in range(recording.first, recording.end + 1):
        send_due(recorder, cues)
        if has_run := frame < recording.end:
            with suppress(NodeError):  # It is an event, and so a difference if it is new.
                recorder.step()
        if found := difference_at(recording, recorder.recording, frame, has_run, commands=False):
            return recorder, found
    return recorder, None


def _canonical(state: bytes) -> str:
    return json.dumps(msgspec.to_builtins(Checkpoint(state).whole()), sort_keys=True)
