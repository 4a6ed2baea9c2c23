"""The inspector's form for an ability, and the abilities in an archetype's form."""

from collections.abc import Iterator

from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place
from runtime.features.combat.abilities import ONLY_FOR, Ability
from runtime.features.combat.assets import ABILITY
from runtime.project.asset_kinds import ARCHETYPE
from studio.features.combat.swing_preview import SwingPreview
from studio.inspector.declarations import AssetForm, FieldRows, with_features_rows
from studio.inspector.document_fields import Fields
from studio.inspector.rows import Editor, Form, Row, choice
from studio.panels.context import Context

_OF_ANY = ("title", "description", "icon", "aim")
_OF_PASSIVE = ("armour", "visibility")


def _ability_form(context: Context, file: str, place: Place) -> Form:
    fields = Fields(context.workspace, file, ())
    is_passive, delivery = fields.own.get("aim") == "passive", fields.own.get("delivery", "direct")
    names = [
        name
        for name in Ability.__struct_fields__[1:]
        if (name in _OF_ANY or (name in _OF_PASSIVE) == is_passive)
        and (name not in ONLY_FOR or delivery in ONLY_FOR[name])
    ]
    rows = with_features_rows(ABILITY.folder, context, fields, fields.by_field(Ability, names))
    if delivery == "swing" and not is_passive:
        rows.insert(0, Row(("preview",), "Preview", Editor("preview", preview=SwingPreview), fields.own))
    summary = "A weapon or an ability. An archetype lists those that it has. Dim values are defaults."
    return Form(asset_name(file), ABILITY.icon, "accent", summary, rows)


def _abilities_rows(context: Context, fields: Fields, usual: list[Row]) -> Iterator[Row]:
    own = (fields.inherited | fields.own).get("abilities")
    has = own if isinstance(own, list) else []

    def add(name: str) -> None:
        fields.set("abilities", [*has, name])

    yield from usual
    if others := [name for name in fields.workspace.project.library.names("abilities") if name not in has]:
        tip = "One of the project's weapons and abilities."
        yield Row((*fields.place, "add ability"), "Add ability", choice(others), None, add, tip, "dim")


FORMS = (AssetForm(ABILITY.folder, _ability_form),)
ROWS = (FieldRows(ARCHETYPE.folder, "abilities", _abilities_rows, after="health"),)
TABLE_NOTES = ("Each row of weapons and of spells is an ability",)
