"""The rows of the senses in an archetype's form, where they are not the usual ones."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

import msgspec

from behaviours.assets.ids import NewIds
from behaviours.expressions.tokens import ExpressionError, spelled
from behaviours.keys.declarations import OWN_KEYS
from behaviours.keys.types import ValueType
from behaviours.senses.choosing import GIVEN, compile_score
from behaviours.senses.sight_settings import Cone
from behaviours.senses.suspicion_settings import ANY_NOISE, AlertLevel, NoiseEffect, Suspicion
from runtime.project.asset_kinds import ARCHETYPE
from studio.features.senses import level_edits
from studio.features.senses.cone_preview import ConePreview
from studio.inspector.agent_forms import sense_rows, starting_settings
from studio.inspector.declarations import FieldRows
from studio.inspector.document_fields import Fields, summary_of_struct
from studio.inspector.entries import entry_adder, entry_names, entry_rows
from studio.inspector.names import name_picker
from studio.inspector.new_key import offering_new_key, without_new_key
from studio.inspector.rows import Editor, Row, choice
from studio.panels.context import Context


def _sight_rows(context: Context, fields: Fields, usual: list[Row]) -> Iterator[Row]:
    rows = sense_rows(fields, "sight", ConePreview, {"choose": _score_editor(fields)})
    yield from rows
    if len(rows) == 1:
        return
    cones = fields.inside("sight").inside("cones")
    free = next((name for name in ("peripheral", "behind") if name not in entry_names(cones)), "")
    start = {"turn": 180, "half_angle": 45} if free == "behind" else {"rate": 0.5}
    yield entry_adder(
        cones, "Add a cone", Cone, lambda: cones.set(free or NewIds(entry_names(cones)).like("cone"), start)
    )
    for name in entry_names(cones):
        yield from entry_rows(cones, name, f"Cone: {name}", Cone, partial(_rename_cone, cones, name))


def _score_editor(fields: Fields) -> Editor:
    keys, functions = {**fields.keys, **OWN_KEYS, **GIVEN}, fields.workspace.project.functions
    return expression_editor(
        lambda source: source and compile_score(source, keys, functions), keys, functions
    )


def expression_editor(
    check: Callable[[str], object], keys: Iterable[str], functions: Iterable[str]
) -> Editor:
    """`check` raises `ExpressionError`."""

    def fault(source: str) -> ExpressionError | None:
        try:
            check(source)
        except ExpressionError as error:
            return error
        return None

    offered = (*map(spelled, keys), *(f"{name}(" for name in functions))
    return Editor("code", options=tuple((word, "") for word in offered), fault=fault)


def _rename_cone(cones: Fields, old: str, new: str) -> None:
    if old in cones.inherited:
        raise ValueError("Rename it in the archetype that it comes from.")
    renamed = {new if name == old else name: value for name, value in cones.own.items()}
    cones.workspace.set_value("Rename cone", cones.file, cones.place, renamed)


def _suspicion_rows(context: Context, fields: Fields, usual: list[Row]) -> Iterator[Row]:
    settings, meter = fields.inside("suspicion"), Suspicion()
    levels, noises = settings.inside("levels"), settings.inside("noises")
    order = entry_names(levels)
    with suppress(msgspec.ValidationError):  # The form says what is wrong.
        meter = msgspec.convert(starting_settings(fields, "suspicion"), Suspicion)
        order = [name for name in meter.written_choices() if name in order]
    names = meter.written_choices()
    rows = sense_rows(fields, "suspicion", editors={"alerted_to": choice(names, True)})
    for row in rows:
        if row.field == "writes.state":  # A new enum gets the levels' names.
            row = replace(row, editor=without_new_key(row.editor))
            row = offering_new_key(
                row, fields.workspace, fields.tree, [ValueType("enum", names)], "alertness"
            )
        yield row
    if len(rows) == 1:
        return
    picker = name_picker(fields.workspace.project, fields.file, "noises")
    picker = replace(picker, options=(("any other noise", ANY_NOISE),), prompt="Choose a kind…")
    tip = summary_of_struct(NoiseEffect)
    yield Row(
        noises.place, "Stirred by a noise", picker, None, partial(_add_noise, noises), tip, field="noises"
    )
    if order:
        yield entry_adder(
            levels, "Add a level of alert", AlertLevel, partial(level_edits.add, settings, meter)
        )
    else:
        yield entry_adder(
            levels, "Name the levels of alert", AlertLevel, partial(level_edits.name_all, settings, meter)
        )
    for name in order:
        below = names[: names.index(name)] if name in names else names
        editors = {"falls_to": choice(below, True), "floor": choice((*below[1:], name), True)}
        shown = () if below else ("at", "shown_as", "colour")  # The lowest has nothing to calm down to.
        rename = partial(level_edits.rename, settings, name)
        yield from entry_rows(levels, name, f"Level: {name}", AlertLevel, rename, editors, shown)
    for kind in entry_names(noises):
        title = "Any other noise" if kind == ANY_NOISE else f"Noise: {kind}"
        yield from entry_rows(noises, kind, title, NoiseEffect, None, {"up_to": choice(names[1:], True)})


def _add_noise(noises: Fields, kind: str) -> None:
    if kind not in entry_names(noises):
        noises.set(kind, {})


ROWS = (
    FieldRows(ARCHETYPE.folder, "sight", _sight_rows),
    FieldRows(ARCHETYPE.folder, "suspicion", _suspicion_rows),
    FieldRows(ARCHETYPE.folder, "sprint_noise", after="sprint_pace"),
)
