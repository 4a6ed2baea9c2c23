"""A query's file, and the checked query that it compiles to."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Mapping
from functools import lru_cache, reduce
from itertools import chain
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
from msgspec import Meta

from behaviours.assets import limits
from behaviours.assets.annotations import labelled, only_if
from behaviours.assets.fields import read_struct
from behaviours.assets.files import Document
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place, Report, quoted, unknown
from behaviours.engine.declaring import bound_key
from runtime.features.queries.contexts import NAMED, KeyContext, QueryContext
from runtime.features.queries.expressions import CANDIDATE, keys_named
from runtime.features.queries.generating import Generator, too_many
from runtime.features.queries.pieces import P, context_fields, piece_types
from runtime.features.queries.testing import PointTest

if TYPE_CHECKING:
    from runtime.project.project import Project


def generator_types(project: Project | None = None) -> dict[str, type[Generator]]:
    """By the name that files use. With no project, the built-in ones."""
    return piece_types("generators", Generator, project)


def point_test_types(project: Project | None = None) -> dict[str, type[PointTest]]:
    return piece_types("point_tests", PointTest, project)


class QueryFields(msgspec.Struct, frozen=True, kw_only=True):
    """A query's own settings: all of its file but its generator and its tests."""

    format: float = 1
    description: Annotated[str, Meta(description="A note for other designers.")] = ""
    pick: Annotated[
        Literal["best", "near_best"],
        Meta(description="The best point, and of equals the nearest; or one at random near the best."),
        labelled("Picks", choices={"best": "the best point", "near_best": "any near the best"}),
    ] = "best"
    within: Annotated[
        float,
        Meta(ge=0, le=1, description="The share of the best score that a point may lack."),
        labelled("Near means within"),
        only_if(pick="near_best"),
    ] = 0.1


class Query(msgspec.Struct, frozen=True, eq=False):
    """A checked environment query: its settings, its generator and its tests."""

    file: str
    document: Document
    fields: QueryFields
    generator: Generator
    tests: dict[int, PointTest]  # Those that are enabled, by their place in the file.

    @property
    def name(self) -> str:
        return asset_name(self.file)

    def contexts(self) -> Iterator[tuple[Place, QueryContext]]:
        yield from ((("generator", name), context) for name, context in self.generator.contexts())
        for index, test in self.tests.items():
            yield from ((("tests", index, name), context) for name, context in test.contexts())

    def key_contexts(self) -> Iterator[tuple[Place, str]]:
        return ((place, one.key) for place, one in self.contexts() if isinstance(one, KeyContext))

    def expressions(self) -> Iterator[tuple[Place, str]]:
        for index, test in self.tests.items():
            yield from ((("tests", index, name), source) for name, source in test.expressions().items())

    def keys_read(self) -> list[str]:
        named = (sorted(keys_named(source) - {CANDIDATE}) for _, source in self.expressions())
        return [*(name for _, name in self.key_contexts()), *chain(*named)]


def file_struct(project: Project | None = None) -> type[msgspec.Struct]:
    """The whole file as one struct, for its schema."""
    return _struct_of(tuple(generator_types(project).values()), tuple(point_test_types(project).values()))


@lru_cache(16)  # What is worked out from a struct is kept by its class, so each file must not have a new one.
def _struct_of(generator_kinds: tuple[type, ...], test_kinds: tuple[type, ...]) -> type[msgspec.Struct]:
    generators: Any = reduce(operator.or_, generator_kinds)
    tests: Any = reduce(operator.or_, test_kinds)
    fields: list[Any] = [("generator", generators), ("tests", tuple[tests, ...], ())]
    return msgspec.defstruct("QueryFile", fields, bases=(QueryFields,), frozen=True, kw_only=True)


def read_query(project: Project | None, document: Document, file: str, report: Report) -> Query | None:
    """The query, or None after an error."""
    found, note = Report(), project.library.note_on_unknown_types if project else ""
    fields = read_struct(document, QueryFields, file, (), found, also=("generator", "tests"))
    generator = None
    if "generator" not in document:
        found.error(file, (), 'the field "generator" is missing')
    else:
        generator = read_piece(
            document["generator"], generator_types(project), file, ("generator",), found, note
        )
    if generator and (fault := too_many(generator.size())):
        found.error(file, ("generator",), fault)
    listed, tests = document.get("tests", []), {}
    if not isinstance(listed, list):
        found.error(file, ("tests",), f"expected a list, got {quoted(listed)}")
    elif len(listed) > limits.QUERY_TESTS:
        found.error(file, ("tests",), f"there are {len(listed):,}, past the limit of {limits.QUERY_TESTS}")
    else:
        for index, raw in enumerate(listed):
            if (
                test := read_piece(raw, point_test_types(project), file, ("tests", index), found, note)
            ) and test.enabled:
                tests[index] = test
    report.add(*found.problems)
    return (
        Query(file, document, fields, generator, tests) if fields and generator and not found.errors else None
    )


def read_piece(
    raw: object, types: Mapping[str, type[P]], file: str, place: Place, report: Report, note: str = ""
) -> P | None:
    """A generator or a test, or None if it cannot be read. One whose fields conflict is still given.

    `note` follows the error for a type that is unknown.
    """
    if not isinstance(raw, dict):
        report.error(file, place, f"expected an object, got {quoted(raw)}")
        return None
    if "type" not in raw:
        report.error(file, place, f'the field "type" is missing; expected one of {", ".join(types)}')
        return None
    name = raw["type"]
    if not isinstance(name, str) or name not in types:
        what = "generator" if place[0] == "generator" else "test"
        report.error(file, (*place, "type"), unknown(what, str(name), types) + note)
        return None
    faults = {
        field: fault for field in context_fields(types[name]) if (fault := _context_fault(raw.get(field)))
    }
    for field, fault in faults.items():
        report.error(file, (*place, field), fault)
    rest = {field: value for field, value in raw.items() if field not in faults}
    piece = read_struct(rest, types[name], file, place, report, also=("type",))
    if piece:
        for field, cause in piece.faults():
            report.error(file, (*place, field), cause)
    return piece


def _context_fault(raw: object) -> str:
    if raw is None or raw in NAMED or bound_key(raw) is not None:
        return ""
    if isinstance(raw, str):
        return f'{unknown("context", raw, NAMED)} (for a key, write {{"key": {quoted(raw)}}})'
    return f'expected "self", "allies", "enemies" or {{"key": NAME}}, got {quoted(raw)}'


def keys_in(document: Document) -> Iterator[tuple[Place, str]]:
    """Each key that a file names, even if it has errors."""
    tests = document.get("tests")
    pieces: list[tuple[Place, Any]] = [(("generator",), document.get("generator"))]
    pieces += [
        (("tests", index), test) for index, test in enumerate(tests if isinstance(tests, list) else ())
    ]
    for place, piece in pieces:
        if isinstance(piece, dict):
            for field, value in piece.items():
                if (key := bound_key(value)) is not None:
                    yield (*place, field), key
            if piece.get("type") == "expression" and isinstance(source := piece.get("expression"), str):
                yield from (((*place, "expression"), key) for key in sorted(keys_named(source) - {CANDIDATE}))
