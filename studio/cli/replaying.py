"""`skulk replay` with no window."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from behaviours.assets.problems import BadInput, Report
from behaviours.trace.differences import Difference
from runtime.debugging.reading import give_code
from runtime.platform.terminal import say
from runtime.project.folder import open_project, own_code, unpack_project
from runtime.recording.recorder import Recorder
from runtime.recording.rerunning import has_same_form, replay_against, verify
from runtime.snapshots.recording import Recording
from runtime.targets.comparing import Runs
from studio.cli.explaining import opened


@contextmanager
def running_code(recording: Recording, trust: bool) -> Iterator[None]:
    """Gives the recording its own Python, if that is trusted. What that prints goes to standard error."""
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(sys.stderr):
        if trust and recording.project.code.awaits_trust:
            unpack_project(recording.project.documents, recording.project.code.sources, Path(folder))
            code = own_code(Path(folder).resolve(), trust=True)
            if errors := [problem for problem in code.problems if problem.severity == "error"]:
                raise BadInput(*errors)
            give_code(recording, code)
        yield


def verify_recording(path: Path, trust: bool) -> int:
    """The exit status: 1 if simulating it again gives something else."""
    recording = opened(path)
    with running_code(recording, trust):
        recorder, found = verify(recording)
    if found is None:
        span = f"frames {recording.first:,} to {recording.end:,}"
        say(f"{path}: {span} are the same when simulated again; state {recorder.world.state_hash()}")
        if not has_same_form(recording):
            say("Only bodies and events were compared: its saved states are in an older form.")
        return 0
    return _tell_difference(path, recording, recorder, found)


def replay_in_project(path: Path, source: str, trust: bool) -> int:
    """The exit status: 1 if the recorded input gives something else in that project."""
    recording = opened(path)
    with redirect_stdout(sys.stderr):
        project = open_project(source, trust)
        Report(project.code.problems).raise_errors()
        recorder, found = replay_against(recording, project)
    if found is None:
        say(f"{path}: frames {recording.first:,} to {recording.end:,} are the same in {source}")
        return 0
    return _tell_difference(path, recording, recorder, found)


def _tell_difference(path: Path, recording: Recording, recorder: Recorder, found: Difference) -> int:
    runs = Runs(recording, recorder.recording, recorder.world)
    comparison = runs.compare(found)
    first, *more = comparison.lines
    for line in (f"{path}: frame {comparison.frame} is the first that differs: {first}", *more):
        say(line)
    if not comparison.is_rerun and (reasons := runs.reasons(comparison)):
        print(f"\n{reasons}")
    return 1
