"""Gets ready the kernels that a project needs."""

from functools import cache, lru_cache

from runtime.kernels.modes import MOST_PLAIN_ITEMS, Background, background
from runtime.kernels.preparing import Preparation
from runtime.kernels.searching import search
from runtime.kernels.stamping import stamp_all
from runtime.plugins.discovery import modules_named
from runtime.project.project import Project
from runtime.recording.warm_up import PATH_SEARCH, kernel_steps
from runtime.snapshots.snapshot import Snapshot

# As Python, a frame takes about a tenth of a millisecond for each body,
_MOST_PLAIN_BODIES = 100
_MOST_SEARCHED_TILES = 2500  # and a search of so many tiles takes a few frames' time at worst.


@cache
def preparation() -> Preparation:
    """This process's, as the kernels are."""
    return Preparation(kernel_steps)


@lru_cache(maxsize=1)
def steps_needed(project: Project) -> frozenset[str]:
    """Those whose kernels a run of it could call. Its own Python could call any.

    A feature's step is left out if the project's files have none of the texts that it is `NEEDED_WITH`.
    """
    text = repr(project.documents)
    optional = [] if project.code.is_loaded else modules_named("warm_up")
    unused = (
        one.WORD for one in optional if not any(own in text for own in getattr(one, "NEEDED_WITH", [""]))
    )
    return frozenset(preparation().words).difference(unused)


def steps_awaited(world: Snapshot) -> frozenset[str]:
    """Those that it does not run without. A small one runs the kernels of the others as Python."""
    needed, tiles = steps_needed(world.project), world.grid.solid.size
    if len(world.bodies) > _MOST_PLAIN_BODIES or tiles > MOST_PLAIN_ITEMS:
        return needed
    slow = {one.WORD for one in modules_named("warm_up") if hasattr(one, "SLOW_AS_PYTHON")}
    return needed & (slow | {PATH_SEARCH} if tiles > _MOST_SEARCHED_TILES else slow)


def awaited_by(world: Snapshot) -> list[str]:
    """Puts its steps first, and returns those of them that are not loaded yet."""
    work = preparation()
    if work.left:
        work.urgent = steps_awaited(world)
    return work.awaited()


def while_compiling(work: Preparation) -> Background:
    slow = [kernel for one in modules_named("warm_up") for kernel in getattr(one, "SLOW_AS_PYTHON", ())]
    return Background(lambda: bool(work.left), (search, stamp_all, *slow))


def prepare_behind_window() -> None:
    """Begins on every step, since another project may be opened. This thread goes on without them."""
    work = preparation()
    work.start(work.words)
    background.set(while_compiling(work))


def waiting_words(awaited: list[str]) -> str:
    more = f" and {len(awaited) - 1} more" if len(awaited) > 1 else ""
    return f"Compiling {awaited[0]}{more}"
