"""`skulk attach`."""

import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from time import monotonic, sleep

from behaviours.assets.problems import BadInput, Problem
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.trace.sinks import FileSink
from behaviours.wire.messages import ENDED
from runtime.platform.terminal import say
from runtime.player.display import start_qt
from runtime.project.folder import open_project
from runtime.recording.preparing import prepare_behind_window
from runtime.targets.attached import AttachedTarget
from runtime.targets.connections import CONNECTIONS
from runtime.targets.filing import Filing
from studio.cli.interrupts import ctrl_c
from studio.cli.messages import tell
from studio.outputs.kinds import RECORDING
from studio.outputs.rule import Output, check_outputs

ENDLESS = 1e9  # Seconds.
_BETWEEN_POLLS = 0.005


def attach_studio(kind: str, address: str, token: str, source: str | None, trust: bool) -> int:
    project = None if source is None else open_project(source, trust)
    if (app := start_qt()) is None:
        return 2
    prepare_behind_window()
    from studio.window.starting import run_studio

    return run_studio(app, project, None, attaching=(kind, address, token))


def record_program(kind: str, address: str, token: str, path: Path, seconds: float, force: bool) -> None:
    """Each second is written as it ends, so a kill loses only the last. Each later run has its own file."""
    check_outputs([Output(path, RECORDING)], [], force)
    sink = FileSink(path, _tell_or_raise, is_checked=True)
    # An interruption in the middle of a message could leave half a frame in the last chunk.
    with closing(CONNECTIONS[kind].connect(address, token)) as target, ctrl_c() as is_stopped:
        until, frames = monotonic() + seconds, seconds * FRAMES_A_SECOND
        while True:
            filing = Filing(recording := target.recording, sink)
            try:
                _follow(target, filing, frames, lambda: is_stopped() or sink.is_full or monotonic() >= until)
            finally:
                filing.finish()
            shown = path if path.absolute() == sink.path else path.with_name(sink.path.name)
            say(f"Recorded frames {filing.first:,} to {sink.last_frame:,} of {target.name} in {shown}")
            frames -= recording.end - filing.first
            if target.recording is recording or frames <= 0 or sink.is_full:
                break
        if target.ending and not (target.ending == ENDED and seconds == ENDLESS):
            tell([Problem(target.name, (), f"the recording ends early: {target.ending}", "warning")])


def _follow(target: AttachedTarget, filing: Filing, frames: float, is_over: Callable[[], bool]) -> None:
    """By its clock or by ours, whichever is first, so that a program which stands still is not waited for."""
    recording, last = filing.recording, filing.first + frames
    while recording.end < last and not (is_over() or target.ending) and target.recording is recording:
        sleep(_BETWEEN_POLLS)
        target.poll()
        filing.catch_up()
        if target.recording is recording:
            target.keep_within(0)
        while target.notices:
            say(target.notices.pop(0), file=sys.stderr)


def _tell_or_raise(problem: Problem) -> None:
    if problem.severity == "error":
        raise BadInput(problem)
    tell([problem])
