"""The inspector's forms for a query, its generator and its tests, made from their structs."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from behaviours.assets.fields import type_info, unwrapped
from behaviours.assets.kinds import TREE
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place, Report
from behaviours.assets.wording import titled
from behaviours.keys.declarations import OWN_KEYS, KeySpec
from behaviours.trees.compiler import declared_keys
from runtime.features.queries.assets import QUERY
from runtime.features.queries.contexts import NAMED, KeyContext, holds_places
from runtime.features.queries.document import QueryFields, generator_types, point_test_types, read_piece
from runtime.features.queries.expressions import CANDIDATE, compile_for_candidates
from runtime.features.queries.pieces import Piece, context_fields
from runtime.features.queries.point_tests.expression import ExpressionTest
from runtime.features.queries.testing import Measured, PointTest
from runtime.names.naming import as_object
from runtime.names.references import asset_mentions
from runtime.project.project import Project
from studio.documents.changes import ABSENT, as_typed, value_at
from studio.features.senses.forms import expression_editor
from studio.inspector.declarations import AssetForm, first_steps
from studio.inspector.document_fields import Fields
from studio.inspector.rows import Editor, Form, Row
from studio.panels.context import Context

# A test's own fields come first, and then those that all tests have, in this order.
_LAST = ("purpose", "min", "max", "prefer", "weight", "curve", "shape", "curve_over", "enabled")
_USUAL_SPAN = {"m": 10, "°": 180}


def _query_form(context: Context, file: str, place: Place) -> Form:
    fields, names = Fields(context.workspace, file, ()), ["description", "pick", "within"]
    summary = "An environment query. Run Query runs it."
    return Form(asset_name(file), QUERY.icon, "accent", summary, list(fields.rows(QueryFields, names)))


def _generator_form(context: Context, file: str, place: Place) -> Form:
    return _piece_form(
        Fields(context.workspace, file, place),
        generator_types(context.workspace.project),
        "Generator",
        "dots-grid",
    )


def _test_form(context: Context, file: str, place: Place) -> Form:
    workspace = context.workspace
    if len(place) != 2 or value_at(workspace.document(file), place, ABSENT) is ABSENT:
        return _query_form(context, file, ())
    title = f"Test {int(place[1]) + 1}"
    return _piece_form(
        Fields(workspace, file, place), point_test_types(workspace.project), title, "filter-variant"
    )


def _piece_form(fields: Fields, types: Mapping[str, type[Piece]], title: str, icon: str) -> Form:
    name = fields.own.get("type")
    kind = types.get(name) if isinstance(name, str) else None
    editor = Editor("choice", options=tuple((titled(one).lower(), one) for one in types))
    rows = [Row((*fields.place, "type"), "Type", editor, name, partial(_retype, fields, kind, types))]
    if kind is None:
        return Form(title, icon, "accent", "Choose its type.", rows)
    return Form(title, icon, "accent", kind.summary(), [*rows, *_rows(fields, kind)])


def _retype(fields: Fields, old: type[Piece] | None, types: Mapping[str, type[Piece]], name: str) -> None:
    """Drops the fields that only the old type has."""
    gone = _names(old) - _names(types[name]) if old else set()
    kept = {field: value for field, value in fields.own.items() if field not in gone}
    fields.workspace.set_value("Change type", fields.file, fields.place, kept | {"type": name})


def _names(kind: type[Piece]) -> set[str]:
    return {field.encode_name for field in msgspec.structs.fields(kind)}


def _rows(fields: Fields, kind: type[Piece]) -> Iterator[Row]:
    piece = read_piece(fields.own, {kind.type_name(): kind}, fields.file, fields.place, Report())
    idle = piece.idle_fields() if isinstance(piece, PointTest) else set()
    declared = sorted(
        msgspec.structs.fields(kind), key=lambda one: _LAST.index(one.name) if one.name in _LAST else -1
    )
    editors = {"curve": Editor("curve", shape=str(fields.own.get("shape", "linear")))}
    keys = _callers_keys(fields.workspace.project, fields.file)
    for field in (field for field in declared if field.encode_name in context_fields(kind)):
        editors[field.name] = _context_editor(keys, field.type)
    if kind is ExpressionTest:
        editors["expression"] = _expression_editor(fields, keys)
    named = (one.key for _, one in piece.contexts() if isinstance(one, KeyContext)) if piece else ()
    if any(name in keys and keys[name].type.of for name in named):
        idle -= {"combine", "needs"}  # A list has several places.
    for field in declared:
        for row in fields.rows(kind, [field.name], editors):
            if field.name in idle:
                yield from fields.without_effect(
                    row, "This has no effect, as the test stands.", field.default
                )
            elif issubclass(kind, Measured) and field.name in ("min", "max"):
                yield replace(row, editor=replace(row.editor, unit=kind.unit))
            elif isinstance(piece, Measured) and field.name == "curve_over":
                yield replace(row, commit=partial(_put_curve_over, fields, piece), button=None)
            else:
                yield row


def _put_curve_over(fields: Fields, test: Measured, over: str) -> None:
    """Moves the curve's points with it, so that the curve means much the same as before."""
    low = test.min or 0.0
    furthest = (
        max((x for x, _ in test.curve), default=0) if over == "scale" else _USUAL_SPAN.get(test.unit, 1)
    )
    span = max((max(furthest, low + 1) if test.max is None else test.max) - low, 0.1)
    worst, step = (low, span) if test.prefer == "more" else (low + span, -span)
    moved = {
        as_typed(worst + x * step if over == "value" else (x - worst) / step, 3): y for x, y in test.curve
    }
    changes = {"curve_over": over, "curve": [[x, as_typed(moved[x], 9)] for x in sorted(moved)]}
    fields.workspace.set_value("Change curve over", fields.file, fields.place, fields.own | changes)


def _callers_keys(project: Project, file: str) -> dict[str, KeySpec]:
    """Those of the trees that run the query; while none does, those of every tree."""
    callers = {asset_name(one.file) for one in asset_mentions(project, file) if TREE.holds(one.file)}
    trees = sorted(callers) or project.library.names("trees")
    return {name: spec for tree in trees for name, spec in declared_keys(project.library, tree).items()}


def _context_editor(keys: Mapping[str, KeySpec], annotation: Any) -> Editor:
    _, is_optional, notes = unwrapped(type_info(annotation))
    names = {name for name, spec in keys.items() if holds_places(spec) and not spec.is_trigger}
    options: list[tuple[str, Any]] = [(notes["context"], None)] if is_optional else []
    options += [(name, name) for name in NAMED]
    options += [
        (f"key: {name}", {"key": name}) for name in (*sorted(names - {"self", "self.home"}), "self.home")
    ]
    return Editor("choice", options=tuple(options), is_checked=True)


def _expression_editor(fields: Fields, keys: Mapping[str, KeySpec]) -> Editor:
    project, scope = fields.workspace.project, {**keys, **OWN_KEYS}
    generator = as_object(fields.workspace.document(fields.file).get("generator"))
    kind = generator_types(project).get(str(generator.get("type")))
    of_entities = bool(kind and kind.gives_entities)
    check = partial(compile_for_candidates, scope=scope, functions=project.functions, of_entities=of_entities)
    return expression_editor(check, (CANDIDATE, *scope), project.functions)


FORMS = (
    AssetForm(QUERY.folder, _query_form),
    AssetForm(QUERY.folder, _generator_form, "generator", first_steps(1)),
    AssetForm(QUERY.folder, _test_form, "tests", first_steps(2)),
)
