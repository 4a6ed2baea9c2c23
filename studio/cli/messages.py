"""Problems on standard error, and the console that progress bars and tables are drawn on."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, TextIO

from behaviours.assets.problems import Problem
from runtime.platform.terminal import say, unguarded

if TYPE_CHECKING:
    from rich.console import Console

_MOST = 50


def tell(problems: Sequence[Problem], stream: TextIO | None = None) -> None:
    stream = stream or sys.stderr
    for problem in problems[:_MOST]:
        say(f"{problem.severity}: {problem}", file=stream)
        if problem.traceback:
            say(*(f"  {line}" for line in problem.traceback.split("\n")), file=stream)
    if len(problems) > _MOST:
        say(f"… and {len(problems) - _MOST:,} more", file=stream)


def console_on(stream: TextIO) -> "Console":
    """It takes no text for markup."""
    from rich.console import Console  # Most commands only tell of problems.

    return Console(file=unguarded(stream), markup=False, emoji=False, highlight=False)
