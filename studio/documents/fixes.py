"""The edits that mend a problem, which Problems offers as buttons."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from behaviours.assets.problems import DUPLICATE_ID, Problem
from runtime.project.media import Changes
from runtime.project.project import Project
from studio.documents.duplicate_ids import without_duplicates


class Fix(NamedTuple):
    """One way to mend a problem. It is made as one undo step, which has its title."""

    title: str
    changes: Callable[[], Changes]  # Called on the click. It raises `ValueError` if it cannot be done.


def _of_duplicate_id(project: Project, problem: Problem) -> Iterable[Fix]:
    if problem.code == DUPLICATE_ID:
        yield Fix("Give duplicates new ids", partial(without_duplicates, project, problem.file))


# Each is asked about every listed problem, so it must be quick to offer nothing.
FIXERS: list[Callable[[Project, Problem], Iterable[Fix]]] = [_of_duplicate_id]


def fixes_for(project: Project, problem: Problem) -> list[Fix]:
    return [fix for fixer in FIXERS for fix in fixer(project, problem)]
