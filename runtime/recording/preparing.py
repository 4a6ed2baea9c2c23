"""Gets ready the kernels that a project needs."""

from functools import cache

from behaviours.assets.wording import first_few
from runtime.kernels.geometry import cast_ray, line_is_clear, push_out
from runtime.kernels.hills import crest_between
from runtime.kernels.labelling import join_pieces, label_pieces
from runtime.kernels.modes import Background, background
from runtime.kernels.preparing import Preparation
from runtime.plugins.discovery import modules_named
from runtime.project.project import Project
from runtime.recording.pose_kernels import copy_poses
from runtime.recording.warm_up import kernel_steps

# With these a level is laid out and edited, and Why looks along a line, before anything is compiled.
PLAIN_KERNELS = (push_out, label_pieces, join_pieces, copy_poses, cast_ray, line_is_clear, crest_between)


@cache
def preparation() -> Preparation:
    """This process's, as the kernels are."""
    return Preparation(kernel_steps)


def steps_needed(project: Project) -> set[str]:
    """Those whose kernels a run of it could call. Its own Python could call any.

    A feature's step is left out if the project's files have none of the texts that it is `NEEDED_WITH`.
    """
    text = repr(project.documents)
    optional = [] if project.code.is_loaded else modules_named("warm_up")
    unused = (
        one.WORD for one in optional if not any(own in text for own in getattr(one, "NEEDED_WITH", [""]))
    )
    return set(preparation().words).difference(unused)


def prepare_behind_window() -> None:
    """Begins on every step, since another project may be opened. This thread goes on without them."""
    work = preparation()
    work.start(work.words)
    background.set(Background(lambda: bool(work.left), PLAIN_KERNELS))


def waiting_words(awaited: list[str]) -> str:
    return f"Compiling {first_few(awaited)}"
