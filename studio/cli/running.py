"""`skulk run` and `skulk check`."""

import json
import shutil
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, NoReturn

import msgspec
from rich.table import Table

from behaviours.assets import limits
from behaviours.assets.problems import BadInput, Problem
from behaviours.assets.replacing import replacing
from behaviours.custom.guarding import NodeError
from behaviours.engine.clock import frames
from behaviours.keys.types import shown
from behaviours.trace.files import TraceWriter
from runtime.lint.checking import check_project
from runtime.platform.terminal import one_line, say
from runtime.project.folder import open_project
from runtime.recording.files import files_refused, header_of
from runtime.recording.preparing import preparation, steps_awaited, steps_needed
from runtime.recording.recorder import MEGABYTE, Recorder
from runtime.world.garbage import pause_collections
from runtime.world.headless import run_headless
from runtime.world.world import World
from studio.cli.compiling import compiling_meanwhile, wait_for
from studio.cli.messages import console_on, tell
from studio.cli.shell import command_line
from studio.outputs.kinds import RECORDING
from studio.outputs.rule import Output, check_outputs, unfinished_path

_CAP = 128 * MEGABYTE  # Of what is kept in memory; the file has it all.
_MOST_PLAIN_FRAMES = frames(60)


def run_level(
    source: str,
    level: str | None,
    seconds: float | None,
    seed: int,
    as_json: bool,
    trust: bool,
    record: Path | None = None,
    force: bool = False,
) -> None:
    pause_collections()
    if record:
        check_outputs([Output(record, RECORDING)], [Path(source)], force)
    with redirect_stdout(sys.stderr):
        project = open_project(source, trust)
        problems = check_project(project, running=[level] if level else [])
    if errors := [problem for problem in problems if problem.severity == "error"]:
        raise BadInput(*errors)
    name = project.level_name(level)
    tell(problems)
    with compiling_meanwhile(project):
        with redirect_stdout(sys.stderr):  # What the project's own nodes print must not spoil the result.
            world = World(project, name, seed)
            if seconds is None:
                seconds = 1e9 if world.level.match else 10.0
            count = frames(seconds)
            # The JSON's times are of compiled steps, and a long run ends sooner if every core compiles first.
            wait_for(steps_needed(project) if as_json or count > _MOST_PLAIN_FRAMES else steps_awaited(world))
            is_timed = not preparation().left
            try:
                result = _recorded(world, count, record) if record else run_headless(world, count)
            except NodeError as error:
                _stop(world, error, "run it again with --record FILE")
        tell([warning for warning in world.engine.warnings.problems if warning not in problems])
        if as_json:
            # Through msgspec first, which turns a NaN into null and so keeps the output strict JSON.
            print(json.dumps(msgspec.json.decode(msgspec.json.encode(result))))
        else:
            _print_summary(result, name, is_timed)


def _recorded(world: World, count: int, path: Path) -> dict[str, Any]:
    """A run that ends early is recorded too, but beside any earlier recording and not in its place."""
    draft = unfinished_path(path)
    try:
        result = _record_to(draft, world, count, str(path))
    except NodeError as error:
        _stop(world, error, command_line("skulk", "replay", draft))
    except BadInput:
        if draft != path:
            draft.unlink(missing_ok=True)
        raise
    else:
        if draft != path:
            with replacing(path) as copy:
                shutil.copyfile(draft, copy)
            draft.unlink()
        return result
    finally:
        if draft != path and draft.exists():
            say(f"{path} is kept as it was. This run is in {draft}.")


def _record_to(path: Path, world: World, count: int, name: str) -> dict[str, Any]:
    """The file is finished even if a node raises an exception or the user interrupts."""
    tell(files_refused(world.project))
    recorder = Recorder(world, _CAP)
    writer = TraceWriter(path, header_of(recorder.recording), name)
    recorder.on_packed = writer.add
    try:
        return run_headless(world, count, recorder.step)
    except KeyboardInterrupt:
        recorder.on_packed = None  # The world may be half-way through a frame.
        raise
    finally:
        if recorder.on_packed:
            writer.add(recorder.recording.chunks[-1])
        writer.close(world.state_hash() if recorder.on_packed else "")
        if writer.is_full:
            message = (
                f"only the start of the run is in it: a recording holds {limits.UNPACKED_BYTES >> 20} MB"
            )
            tell([Problem(name, (), message, "warning")])


def _stop(world: World, error: NodeError, advice: str) -> NoReturn:
    tell(error.problems)
    say(f"It stopped after frame {world.frame - 1:,}. To look back: {advice}", file=sys.stderr)
    sys.exit(2)


def _print_summary(result: dict[str, Any], level: str, is_timed: bool) -> None:
    table = Table("agent", "at", "walked", "running", "last failure", box=None)
    for name, agent in result["agents"].items():
        at, walked = shown([round(value, 1) for value in agent["at"]]), f"{agent['walked']:.1f} m"
        cells = name, at, walked, " > ".join(agent["running"]), agent["last_failure"] or ""
        table.add_row(*map(one_line, cells))
    pace = f"{result['step_ms']['mean']:.3f} ms a step" if is_timed else "not yet compiled"
    say(f"{level}: {result['frames']} frames, {pace}, state {result['state_hash']}")
    console_on(sys.stdout).print(table)
