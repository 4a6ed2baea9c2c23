"""`skulk attach`."""

import sys
from contextlib import closing, suppress
from pathlib import Path
from time import monotonic, sleep

from behaviours.assets.problems import Problem
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.wire.messages import ENDED
from runtime.platform.terminal import say
from runtime.player.display import start_qt
from runtime.project.folder import open_project
from runtime.recording.files import save_recording
from runtime.recording.recorder import DEFAULT_CAP
from runtime.targets.attached import AttachedTarget
from runtime.targets.connections import CONNECTIONS
from studio.cli.messages import tell
from studio.outputs.kinds import RECORDING
from studio.outputs.rule import Output, check_outputs

ENDLESS = 1e9  # Seconds.
_BETWEEN_POLLS = 0.005


def attach_studio(kind: str, address: str, token: str, source: str | None) -> int:
    project = None if source is None else open_project(source)
    if (app := start_qt()) is None:
        return 2
    from studio.window.starting import run_studio

    return run_studio(app, project, None, attaching=(kind, address, token))


def record_program(kind: str, address: str, token: str, path: Path, seconds: float, force: bool) -> None:
    """What has arrived is saved however it ends."""
    check_outputs([Output(path, RECORDING)], [], force)
    with closing(CONNECTIONS[kind].connect(address, token)) as target:
        recording, began = target.recording, target.recording.first
        with suppress(KeyboardInterrupt):
            _follow(target, seconds)
        ending = target.ending or (
            "the program began another run" if target.recording is not recording else ""
        )
    first = save_recording(path, recording, "")
    if ending and not (ending == ENDED and seconds == ENDLESS):
        tell([Problem(target.name, (), f"the recording ends early: {ending}", "warning")])
    if first != began:
        tell([Problem(str(path), (), "only the end of the run fits in it", "warning")])
    say(f"Recorded frames {first:,} to {recording.end:,} of {target.name} in {path}")


def _follow(target: AttachedTarget, seconds: float) -> None:
    """By its clock or by ours, whichever is first, so that a program which stands still is not waited for."""
    recording, until = target.recording, monotonic() + seconds
    last = recording.first + seconds * FRAMES_A_SECOND
    while (
        recording.end < last and monotonic() < until and not target.ending and target.recording is recording
    ):
        sleep(_BETWEEN_POLLS)
        target.poll()
        target.keep_within(DEFAULT_CAP)
        while target.notices:
            say(target.notices.pop(0), file=sys.stderr)
