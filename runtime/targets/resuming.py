"""Brings a world to a recorded frame, and goes on recording there. The frames before it stay as recorded."""

import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

from behaviours.custom.guarding import NodeError
from behaviours.trace.checkpoints import Packing
from behaviours.trace.chunks import OpenChunk, cut_short
from behaviours.trace.differences import are_identical
from runtime.recording.drafts import checkpoint_of
from runtime.recording.recorder import LAYOUT, Recorder
from runtime.recording.rerunning import Cues, continuation, cues_of, reopened, send_due
from runtime.snapshots.recording import Recording
from runtime.targets.comparing import Comparison, compare_rerun
from runtime.world.world import World

# Is told how many frames have been run, of how many, and cancels by returning False.
Progress = Callable[[int, int], bool]


class Resumed(NamedTuple):
    """A recorder at the start of a frame, with that frame's commands applied."""

    recorder: Recorder
    cues: Cues
    divergence: Comparison | None  # How the frames on the way ran differently, if they did.


class Cancelled(Exception):
    """The user has stopped the frames from being run."""


def resumed(old: Recording, frame: int, cap: int, world: World | None, progress: Progress) -> Resumed:
    """`world` is one of the same project and level, to be used again. Raises `Cancelled` or `BadInput`."""
    rerun, cues = _run_again(old, frame, frame, world, progress)
    world, first = rerun.world, old.chunks[old.checkpoint(frame)].first
    divergence = None
    if frame > first:
        divergence = compare_rerun(old, rerun.recording, world)
        # Keys and nodes name their causes by events' numbers. From the first event that is not the recorded
        # one, those must be numbers that the recording lacks, or Why would name the wrong events.
        exact = _exact_until(old, rerun.recording, first)
        is_jump = divergence is not None or exact < frame
        if exact < frame:
            rerun, cues = _run_again(old, frame, exact, world, progress)
            if _exact_until(old, rerun.recording, first) < exact:
                cues = _run_again(old, frame, first, world, progress)[1]
        rerun = _joined(old, world, is_jump, divergence)
    rerun.cap = cap
    send_due(rerun, cues)
    return Resumed(rerun, cues, divergence)


def _run_again(
    old: Recording, frame: int, recorded_until: int, world: World | None, progress: Progress
) -> tuple[Recorder, Cues]:
    index = old.checkpoint(frame)
    first = old.chunks[index].first
    cues, recorder = cues_of(old, first), reopened(old, index, sys.maxsize, world)
    world = recorder.world
    for now in range(first, frame):
        if not progress(now - first, frame - first):
            raise Cancelled
        if now == recorded_until:
            world.log.rewind(now, old.first_in(frame))
        driver = recorder if now < recorded_until else world
        while cues and cues[0][0] <= now:
            driver.send(cues.popleft()[1])
        with suppress(NodeError):  # It was reported when it first happened.
            driver.step()
    return recorder, cues


def _exact_until(old: Recording, rerun: Recording, first: int) -> int:
    """The first frame whose events are not the recorded ones, down to their numbers."""
    for chunk in rerun.chunks[rerun.index_of(first) :]:
        for frame in () if are_identical(old.chunk_at(chunk.first), chunk) else range(chunk.first, chunk.end):
            spans = [(one.first_in(frame), one.first_in(frame + 1)) for one in (old, rerun)]
            pairs = zip_longest(old.events(*spans[0]), rerun.events(*spans[1]))
            if spans[0] != spans[1] or any(was != now and repr(was) != repr(now) for was, now in pairs):
                return frame
    return rerun.end


def _joined(old: Recording, world: World, is_jump: bool, divergence: Comparison | None) -> Recorder:
    """The old chunks up to the world's frame, and then a new one that starts with its saved state."""
    frame, start, index = world.frame, world.log.end, old.index_of(world.frame - 1)
    if divergence:
        world.log.add_for(divergence.agent, "diverged", f"{divergence.frame:,}", " ".join(divergence.lines))
    chunk = OpenChunk(LAYOUT, frame, start, Packing(checkpoint_of(world)))
    chunk.notes.is_jump = is_jump
    chunks = [*old.chunks[:index], cut_short(old.chunks[index], frame, start), chunk]
    return Recorder(world, sys.maxsize, continuation(old, chunks))
