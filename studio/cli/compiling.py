"""Has a command wait for the kernels that its project needs, and say so."""

import sys
from collections.abc import Callable

from runtime.platform.terminal import guard_streams, say
from runtime.project.project import Project
from runtime.recording.preparing import preparation, steps_needed, waiting_words
from studio.cli.messages import console_on


def compile_for(project: Project, stopped: Callable[[], bool] = bool) -> None:
    """Before any worker is started, or each would compile them all for itself."""
    work = preparation()
    work.urgent = steps_needed(project)
    work.start(work.urgent)
    if not work.awaited():
        return
    work.hurry()
    say("Compiling the simulation. Only the first run is slow.", file=sys.stderr)
    with console_on(sys.stderr).status("") as status:
        guard_streams()  # The spinner has put its own in their place, until it ends.
        while (awaited := work.awaited()) and not stopped():
            status.update(waiting_words(awaited))
            work.wait(0.2)
