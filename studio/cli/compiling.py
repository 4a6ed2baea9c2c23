"""Has a command wait for the kernels that its project needs, and say so."""

import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cache

from runtime.kernels.modes import going_on_beside
from runtime.platform.terminal import guard_streams, say
from runtime.project.project import Project
from runtime.recording.preparing import preparation, steps_needed, waiting_words, while_compiling
from studio.cli.messages import console_on

NOTICE = "Compiling the simulation. Only the first run is slow."
FINISHING = "Compiling the simulation for the next run. Ctrl+C skips this."


def compile_for(project: Project, stopped: Callable[[], bool] = bool) -> None:
    """Before any worker is started, or each would compile them all for itself."""
    _begin(project)
    wait_for(steps_needed(project), stopped)


@contextmanager
def compiling_meanwhile(project: Project) -> Iterator[None]:
    """Kernels that are not cached run as Python. The rest of the wait for them comes after the result."""
    _begin(project)
    with going_on_beside(while_compiling(work := preparation())):
        yield
    if work.left:
        sys.stdout.flush()
        with suppress(KeyboardInterrupt):
            wait_for(work.left, notice=FINISHING)


def wait_for(words: Collection[str], stopped: Callable[[], bool] = bool, notice: str = NOTICE) -> None:
    work = preparation()
    work.urgent = words
    if not work.awaited():
        return
    work.hurry()
    _say_once(notice)
    with console_on(sys.stderr).status("") as status:
        guard_streams()  # The spinner has put its own in their place, until it ends.
        while (awaited := work.awaited()) and not stopped():
            status.update(waiting_words(awaited))
            work.wait(0.2)


def _begin(project: Project) -> None:
    from runtime.kernels.pipeline import listeners

    listeners.add(_say_so)  # A command's own kernels, such as a sneak's, are compiled as they are met.
    preparation().start(steps_needed(project))


def _say_so() -> None:
    _say_once(NOTICE)


@cache
def _say_once(notice: str) -> None:
    say(notice, file=sys.stderr)
