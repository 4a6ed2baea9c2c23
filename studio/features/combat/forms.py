"""The inspector's form for an ability."""

from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place
from runtime.features.combat.abilities import Ability
from runtime.features.combat.assets import ABILITY
from studio.features.combat.swing_preview import SwingPreview
from studio.inspector.declarations import AssetForm, with_features_rows
from studio.inspector.document_fields import Fields
from studio.inspector.rows import Editor, Form, Row
from studio.panels.context import Context


def _ability_form(context: Context, file: str, place: Place) -> Form:
    fields = Fields(context.workspace, file, ())
    usual = fields.by_field(Ability, Ability.__struct_fields__[1:])
    if fields.own.get("delivery") == "swing" and fields.own.get("aim") != "passive":
        preview = Editor("preview", preview=SwingPreview)
        usual["arc_from"].insert(0, Row(("preview",), "Preview", preview, fields.own, section="Swing"))
    rows = with_features_rows(ABILITY.folder, context, fields, usual)
    summary = "A weapon or an ability. An archetype lists those that it has. Dim values are defaults."
    return Form(asset_name(file), ABILITY.icon, "accent", summary, rows)


FORMS = (AssetForm(ABILITY.folder, _ability_form),)
TABLE_NOTES = ("Each row of weapons and of spells is an ability",)
