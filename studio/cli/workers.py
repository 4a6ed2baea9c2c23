"""The workers that `--jobs` and `--scheduler` ask for."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from behaviours.assets.problems import Problem
from runtime.project.project import Project
from runtime.scenarios.cluster import Cluster
from runtime.scenarios.pools import WorkerPool
from runtime.scenarios.processes import Processes
from studio.cli.compiling import compile_for
from studio.cli.messages import tell


@contextmanager
def pool_for(
    project: Project, stopped: Callable[[], bool], processes: int, scheduler: str | None, apart: bool = False
) -> Iterator[WorkerPool | None]:
    """None if the work is for this process, which it never is if it must be done `apart`."""
    if processes and scheduler is None:
        compile_for(project, stopped)
    if scheduler is not None:
        with closing(Cluster(scheduler)) as cluster:
            if not cluster.count:
                tell([Problem("", (), "the scheduler has no workers yet; waiting for one", "warning")])
            yield cluster
    elif processes > 1 or apart:
        with closing(Processes(processes)) as pool:
            yield pool
    else:
        yield None
