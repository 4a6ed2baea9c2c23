"""Simulates a recording again from one of its saved states, and finds where two runs part."""

import json
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

import msgspec
import numpy as np

from behaviours.assets.problems import BadInput, Problem
from behaviours.custom.guarding import NodeError
from behaviours.custom.stand_ins import StandIn
from behaviours.engine.events import Event
from runtime.project.project import Project
from runtime.recording.checkpoints import Checkpoint, Packing, checkpoint_of
from runtime.recording.chunks import OpenChunk
from runtime.recording.recorder import MEGABYTE, Recorder
from runtime.recording.recording import Recording
from runtime.world.command import Command, read_command
from runtime.world.world import World

# The commands that are still to be sent, each with its frame.
Cues = deque[tuple[int, Command]]

# These say what was done to a run, or keep the log's own books; they are not how it behaved.
_NOT_BEHAVIOUR = frozenset({"command", "reject", "revise", "edit", "forget", "reset", "note"})
_PLACED = ("present", "x", "y", "facing", "health")


class Difference(NamedTuple):
    """The first events that differ, or else the row of the first body that does."""

    frame: int
    old: Event | None = None
    new: Event | None = None
    row: int | None = None


def cues_of(recording: Recording, first: int) -> Cues:
    try:
        return deque(
            (frame, read_command(data, recording.project)) for frame, data in recording.commands(first)
        )
    except (ValueError, msgspec.ValidationError) as error:
        raise BadInput(Problem("", (), f"the recording has a command that cannot be run: {error}")) from None


def check_runnable(project: Project) -> None:
    own = [name for name, cls in project.code.nodes.items() if issubclass(cls, StandIn)]
    if own:
        message = f"running it again needs its own Python nodes ({', '.join(own[:4])}), which are not trusted"
        raise BadInput(Problem("", (), f"{message}; pass --trust, or see File › Trust"))


def reopened(recording: Recording, index: int, cap: int, world: World | None = None) -> Recorder:
    """A recorder at the saved state of a chunk. Its recording shares the chunks before that one."""
    check_runnable(recording.project)
    world = world or World(recording.project, recording.level, recording.seed)
    old, state = recording.chunks[index], recording.state(index)
    world.restore(state.whole())
    chunk = OpenChunk(old.first, old.starts[0], Packing(old.state))
    chunk.add(old.event_block().entries(state.world["trees"]["events"] - old.starts[0]))
    going_on = Recording(
        recording.project, recording.level, recording.seed, [*recording.chunks[:index], chunk]
    )
    return Recorder(world, cap, going_on)


def send_due(recorder: Recorder, cues: Cues) -> None:
    while cues and cues[0][0] <= recorder.world.frame:
        recorder.send(cues.popleft()[1])


def difference_at(
    old: Recording, new: Recording, frame: int, has_run: bool = True, commands: bool = True
) -> Difference | None:
    """In where the bodies are at its start, or in what happened in it; with `commands`, theirs too."""
    before, now = old.pose(frame), new.pose(frame)
    count = max(len(before["x"]), len(now["x"]))
    tables = [np.zeros((len(_PLACED), count), np.float32) for _ in range(2)]
    for table, pose in zip(tables, (before, now), strict=True):
        table[:, : len(pose["x"])] = [pose[name] * pose["present"] for name in _PLACED]
    if len(rows := (tables[0] != tables[1]).any(axis=0).nonzero()[0]):
        return Difference(frame, row=int(rows[0]))
    for was, is_now in (
        zip_longest(*(_behaviour(one, frame, commands) for one in (old, new))) if has_run else ()
    ):
        if was is None or is_now is None or _gist(was) != _gist(is_now):
            return Difference(frame, was, is_now)
    return None


def verify(recording: Recording) -> tuple[Recorder, Difference | None]:
    """Simulates all of it again, as far as the first frame that differs in its bodies, events or state."""
    cap = 64 * MEGABYTE
    if recording.first == 0 and recording.state(0).world["commands"] == 0:
        check_runnable(recording.project)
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


def _behaviour(recording: Recording, frame: int, commands: bool) -> Iterable[Event]:
    start = recording.first_in(frame) if commands else recording.start_of(frame).event
    events = recording.events(start, recording.first_in(frame + 1))
    return (event for event in events if event.kind not in _NOT_BEHAVIOUR)


def _gist(event: Event) -> tuple[str, ...]:
    """Without numbers, which an extra event shifts. As text, so that a NaN equals itself."""
    return event.agent, event.kind, event.subject, repr(event.detail)


def _canonical(state: bytes) -> str:
    return json.dumps(Checkpoint(state).whole(), sort_keys=True)
