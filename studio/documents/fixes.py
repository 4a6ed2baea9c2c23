"""The edits that mend a problem, which Problems offers as buttons."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from behaviours.assets.kinds import TREE
from behaviours.assets.problems import DUPLICATE_ID, MISSPELT, Problem, quoted
from behaviours.assets.suggesting import spellings_of
from runtime.project.media import Changes
from runtime.project.project import Project
from studio.documents.changes import ABSENT, value_at, with_value
from studio.documents.duplicate_ids import without_duplicates


class Fix(NamedTuple):
    """One way to mend a problem. It is made as one undo step, which has its title."""

    title: str
    changes: Callable[[], Changes]  # Called on the click. It raises `ValueError` if it cannot be done.


def _of_duplicate_id(project: Project, problem: Problem) -> Iterable[Fix]:
    if problem.code == DUPLICATE_ID:
        yield Fix("Give duplicates new ids", partial(without_duplicates, project, problem.file))


def _of_unknown_parameter(project: Project, problem: Problem) -> Iterable[Fix]:
    """The inspector has no row for one, so it could not be mended there."""
    if problem.code != MISSPELT or not TREE.holds(problem.file):
        return
    file, holder, old = problem.file, problem.place[:-1], str(problem.place[-1])
    tree = project.documents.get(file, {})
    params, cls = value_at(tree, holder), project.catalog.get(str(value_at(tree, (*holder[:-1], "type"))))
    if not (cls and isinstance(params, dict) and old in params):
        return
    if new := spellings_of(tuple(name for name in cls.params if name not in params)).nearest(old):
        renamed = {new if name == old else name: value for name, value in params.items()}
        yield Fix(f"Change it to {quoted(new)}", lambda: {file: with_value(tree, holder, renamed)})
    yield Fix("Delete the parameter", lambda: {file: with_value(tree, problem.place, ABSENT)})


# Each is asked about every listed problem, so it must be quick to offer nothing.
FIXERS: list[Callable[[Project, Problem], Iterable[Fix]]] = [_of_duplicate_id, _of_unknown_parameter]


def fixes_for(project: Project, problem: Problem) -> list[Fix]:
    return [fix for fixer in FIXERS for fix in fixer(project, problem)]
