"""`skulk replay --find`."""

import sys
from pathlib import Path

from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

from behaviours.assets.problems import BadInput, Problem, unknown
from behaviours.expressions.tokens import ExpressionError
from behaviours.trace.words import seconds
from runtime.debugging.event_index import EventIndex
from runtime.debugging.search import ANYONE, Search
from runtime.kernels.modes import uncompiled
from runtime.platform.terminal import guard_streams, say
from studio.cli.explaining import opened
from studio.cli.messages import console_on
from studio.cli.replaying import running_code


@uncompiled()
def find_frames(path: Path, source: str, agent: str, trust: bool) -> int:
    """Lists the stretches in which the expression holds. The exit status is 1 if there are none."""
    recording, file = opened(path), str(path)
    with running_code(recording, trust):
        if agent and agent not in (known := EventIndex(recording).snapshot_at(recording.latest).ids):
            raise BadInput(Problem(file, ("--agent",), unknown("agent", agent, known)))
        try:
            search = Search(recording, source, agent)
        except ExpressionError as error:
            raise BadInput(Problem(file, ("--find",), str(error))) from None
        is_whole = _read(search)
    if search.error:
        raise BadInput(Problem(file, ("--find",), search.error))
    span = f"frames {recording.first:,} to {search.frame - 1:,}"
    if first := search.after(-1):
        agents = ", ".join(search.agents_at(first.start))
        say(f"It first holds at frame {first.start} ({seconds(first.start)}), for {agents}.")
    else:
        say(f"It never holds for {agent or 'any agent'} in {span}.")
    matches = ((one.start, own, one[-1]) for own, found in search.found.items() for one in found)
    for start, own, last in sorted(matches):
        if own != ANYONE:
            say(f"{own}: frames {start} to {last} ({seconds(start)} to {seconds(last)})")
    if not is_whole:
        say(f"Stopped after {span}, of {recording.end:,}.", file=sys.stderr)
        return 130
    return 0 if first else 1


def _read(search: Search) -> bool:
    """Returns whether it got to the end, and was not stopped by Ctrl+C."""
    console, recording = console_on(sys.stderr), search.recording
    columns = BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    try:
        with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
            guard_streams()  # The bar has put its own in their place, until it ends.
            task = bar.add_task("frames", total=recording.end - recording.first)
            while not search.is_done:
                search.read()
                bar.update(task, completed=search.frame - recording.first)
    except KeyboardInterrupt:
        return False
    return True
