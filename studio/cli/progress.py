"""A bar on the terminal for a command's runs."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from runtime.platform.terminal import guard_streams
from studio.cli.messages import console_on

_LOG_SECONDS = 5  # Between lines of progress when there is no terminal to draw a bar on.


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int, str], None]]:
    """Gives a function to be told how many runs are done, and a few words on how they went."""
    console, logged = console_on(sys.stderr), monotonic()
    columns = BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}"), TimeRemainingColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        guard_streams()  # The bar has put its own in their place, until it ends.
        task = bar.add_task("runs", total=total)

        def show(done: int, words: str) -> None:
            nonlocal logged
            bar.update(task, completed=done, description=f"runs, {words}")
            if not console.is_terminal and monotonic() - logged > _LOG_SECONDS:
                logged = monotonic()
                print(f"{done:,} of {total:,} runs, {words}", file=sys.stderr, flush=True)

        yield show
