"""Adding, removing and reordering a query's tests. Each is one undo step."""

from typing import Any

from behaviours.assets import limits
from runtime.features.queries.assets import QUERY
from runtime.features.queries.document import point_test_types
from studio.documents.changes import ABSENT, with_value
from studio.documents.selection import Subject
from studio.panels.context import Context


def open_query(context: Context) -> str:
    """The file of the query that is selected, or ""."""
    subject = context.selection.subject
    is_query = subject and QUERY.holds(subject.file)
    return (
        subject.file if subject and is_query and subject.file in context.workspace.project.documents else ""
    )


def listed_tests(context: Context) -> list[Any]:
    """The open query's tests, as its file has them."""
    tests = context.workspace.document(file).get("tests") if (file := open_query(context)) else None
    return list(tests) if isinstance(tests, list) else []


def selected_test(context: Context) -> int | None:
    place = context.selection.subject.place if context.selection.subject else ()
    index = place[1] if place[:1] == ("tests",) and len(place) > 1 else None
    return index if isinstance(index, int) and index < len(listed_tests(context)) else None


class QueryCommands:
    """The undoable edits to the open query's tests."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def why_no_query(self) -> str:
        return "" if open_query(self._context) else "select a query in the project first"

    def why_no_room(self) -> str:
        is_full = len(listed_tests(self._context)) >= limits.QUERY_TESTS
        return self.why_no_query() or (f"a query has at most {limits.QUERY_TESTS} tests" if is_full else "")

    def why_no_test(self) -> str:
        return "select a test of a query first" if selected_test(self._context) is None else ""

    def why_not_move(self, by: int) -> str:
        index = selected_test(self._context)
        if index is not None and not 0 <= index + by < len(listed_tests(self._context)):
            return f"it is the {'first' if by < 0 else 'last'} test"
        return self.why_no_test()

    def add(self, kind: str) -> None:
        """After the selected test, or else last."""
        tests, index = listed_tests(self._context), selected_test(self._context)
        index = len(tests) if index is None else index + 1
        tests.insert(
            index,
            {"type": kind, "purpose": point_test_types(self._context.workspace.project)[kind]().purpose},
        )
        self._commit("Add test", tests, index)

    def duplicate(self) -> None:
        if (index := selected_test(self._context)) is not None:
            tests = listed_tests(self._context)
            tests.insert(index, tests[index])
            self._commit("Duplicate test", tests, index + 1)

    def delete(self) -> None:
        if (index := selected_test(self._context)) is not None:
            tests = listed_tests(self._context)
            del tests[index]
            self._commit("Delete test", tests, min(index, len(tests) - 1))

    def move(self, by: int) -> None:
        if (index := selected_test(self._context)) is not None:
            tests = listed_tests(self._context)
            tests.insert(index + by, tests.pop(index))
            self._commit("Move test", tests, index + by)

    def toggle(self) -> None:
        tests, index = listed_tests(self._context), selected_test(self._context)
        if index is not None and isinstance(tests[index], dict):
            is_off = tests[index].get("enabled") is False
            tests[index] = with_value(tests[index], ("enabled",), ABSENT if is_off else False)
            self._commit("Enable test" if is_off else "Disable test", tests, index)

    def _commit(self, title: str, tests: list[Any], selected: int) -> None:
        file = open_query(self._context)
        self._context.workspace.set_value(title, file, ("tests",), tests)
        self._context.selection.inspect(Subject(file, ("tests", selected) if selected >= 0 else ()))
