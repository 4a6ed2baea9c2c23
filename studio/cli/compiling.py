"""Has a command wait for the kernels that its project needs, and say so."""

import sys
from collections.abc import Callable
from functools import cache

from runtime.platform.terminal import guard_streams, say
from runtime.project.project import Project
from runtime.recording.preparing import preparation, steps_needed, waiting_words
from studio.cli.messages import console_on

NOTICE = "Compiling the simulation. Only the first run is slow."


def compile_for(project: Project, stopped: Callable[[], bool] = bool) -> None:
    """Before any worker is started, or each would compile them all for itself."""
    from runtime.kernels.pipeline import listeners

    listeners.add(_say_so)  # A command's own kernels, such as a sneak's, are compiled as they are met.
    work = preparation()
    work.urgent = steps_needed(project)
    work.start(work.urgent)
    if not work.awaited():
        return
    work.hurry()
    _say_so()
    with console_on(sys.stderr).status("") as status:
        guard_streams()  # The spinner has put its own in their place, until it ends.
        while (awaited := work.awaited()) and not stopped():
            status.update(waiting_words(awaited))
            work.wait(0.2)


@cache
def _say_so() -> None:
    say(NOTICE, file=sys.stderr)
