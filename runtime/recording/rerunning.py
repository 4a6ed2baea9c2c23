"""Simulates a recording again from one of its saved states."""

import json
from collections import deque
from contextlib import suppress

import msgspec

from behaviours.assets.problems import BadInput, Problem
from behaviours.custom.guarding import NodeError
from behaviours.trace.checkpoints import Checkpoint, Packing
from behaviours.trace.chunks import OpenChunk
from behaviours.trace.differences import Difference, difference_at
from runtime.project.project import Project
from runtime.recording.drafts import checkpoint_of
from runtime.recording.recorder import LAYOUT, MEGABYTE, Recorder
from runtime.snapshots.recording import Recording
from runtime.world.command import Command, read_command
from runtime.world.world import World

# The commands that are still to be sent, each with its frame.
Cues = deque[tuple[int, Command]]


def cues_of(recording: Recording, first: int) -> Cues:
    try:
        return deque(
            (frame, read_command(data, recording.project)) for frame, data in recording.commands(first)
        )
    except (ValueError, msgspec.ValidationError) as error:
        raise BadInput(Problem("", (), f"the recording has a command that cannot be run: {error}")) from None


def check_runnable(project: Project) -> None:
    if project.code.why_not_run:
        raise BadInput(Problem("", (), project.code.why_not_run))


def reopened(recording: Recording, index: int, cap: int, world: World | None = None) -> Recorder:
    """A recorder at the saved state of a chunk. Its recording shares the chunks before that one."""
    check_runnable(recording.project)
    world = world or World(recording.project, recording.level, recording.seed)
    old, state = recording.chunks[index], recording.state(index)
    world.restore(state.whole())
    chunk = OpenChunk(LAYOUT, old.first, old.starts[0], Packing(old.state))
    chunk.add(old.event_block().entries(state.world["trees"]["events"] - old.starts[0]))
    going_on = Recording(
        recording.project, recording.level, recording.seed, [*recording.chunks[:index], chunk]
    )
    going_on.features |= recording.features
    return Recorder(world, cap, going_on)


def send_due(recorder: Recorder, cues: Cues) -> None:
    while cues and cues[0][0] <= recorder.world.frame:
        recorder.send(cues.popleft()[1])


def verify(recording: Recording) -> tuple[Recorder, Difference | None]:
    """Simulates all of it again, as far as the first frame that differs in its bodies, events or state."""
    check_runnable(recording.project)
    cap = 64 * MEGABYTE
    if recording.first == 0 and recording.state(0).world["commands"] == 0:
        recorder = Recorder(World(recording.project, recording.level, recording.seed), cap)
    else:
        recorder = reopened(recording, 0, cap)
    world, cues = recorder.world, cues_of(recording, recording.first)
    states = {chunk.first: chunk.state for chunk in recording.chunks if chunk.state}
    while True:
        frame = world.frame
        if frame in states and _canonical(checkpoint_of(world)) != _canonical(states[frame]):
            return recorder, Difference(frame)
        send_due(recorder, cues)
        if frame == recording.end:
            break
        with suppress(NodeError):
            recorder.step()
        if found := difference_at(recording, recorder.recording, frame):
            return recorder, found
    unlike = recording.final_hash not in ("", world.state_hash())
    found = difference_at(recording, recorder.recording, frame, has_run=False)
    return recorder, found or (Difference(frame) if unlike else None)


def _canonical(state: bytes) -> str:
    return json.dumps(Checkpoint(state).whole(), sort_keys=True)
