"""The inspector's form for a look."""

from collections.abc import Iterator
from functools import partial

from behaviours.assets.annotations import SHEETS
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place
from behaviours.assets.wording import titled
from runtime.looks.assets import LOOK
from runtime.looks.document import LookFile
from runtime.looks.poses import POSES, is_known, pose_and_direction
from runtime.looks.sheet import Sheet
from runtime.names.naming import as_object
from runtime.project.media import kind_of
from runtime.view.own_art import art_named
from studio.inspector.declarations import AssetForm
from studio.inspector.document_fields import Fields
from studio.inspector.rows import Editor, Form, Row, choice
from studio.panels.context import Context

_SUMMARY = "A look. Give its name to the Look of an archetype, an agent or a thing."
_DRAWING = ("picture", "view", "height", "anchor", "faces", "mirror", "scaling", "shadow", "ring")
_SPEED = Editor("number", "fps", 0.1, 60)


def look_form(context: Context, file: str, place: Place) -> Form:
    fields, art = Fields(context.workspace, file, ()), art_named(context.workspace.project, asset_name(file))
    rows = list(fields.rows(LookFile, _DRAWING))
    if kind_of(str(fields.own.get("picture"))) != SHEETS or "frame_size" in fields.own:
        rows.append(Row(("grid",), "Grid", Editor("heading")))
        rows += fields.rows(LookFile, ["frame_size", "margin", "spacing", "speed"])
    if len(art.sheet.frames) > 1:
        rows += [*_other_animations(fields, art.sheet), *_speed_rows(fields, art.sheet)]
    return Form(asset_name(file), LOOK.icon, "accent", _SUMMARY, rows)


def _speed_rows(fields: Fields, sheet: Sheet) -> Iterator[Row]:
    yield Row(("speeds",), "Speed of each pose", Editor("heading"))
    speeds = fields.inside("speeds")
    for pose in dict.fromkeys((*sheet.clips, *speeds.own)):
        clip = next(iter(sheet.clips.get(pose, {}).values()), None)
        usual = round(len(clip.frames) / clip.seconds, 1) if clip else None
        yield speeds.row(pose, _SPEED, usual, "Frames a second, in every direction.")


def _other_animations(fields: Fields, sheet: Sheet) -> Iterator[Row]:
    """Each can be made one of the game's poses."""
    poses = as_object(fields.own.get("poses"))
    others = [name for name in sheet.clips if not is_known(name) and not isinstance(poses.get(name), str)]
    if others:
        yield Row(("poses",), "Other animations", Editor("heading"))

    def assign(name: str, old: str | None, new: str | None) -> None:
        kept = {pose: given for pose, given in poses.items() if pose != old}
        fields.set("poses", kept | ({new: name} if new else {}))

    for name in others:
        given = (
            pose for pose, one in poses.items() if isinstance(one, str) and pose_and_direction(one)[0] == name
        )
        pose, editor = next(given, None), choice(POSES, nullable=True)
        yield Row(
            ("poses", name),
            titled(name),
            editor,
            pose,
            partial(assign, name, pose),
            "The pose that it shows.",
        )


LOOK_FORMS = (AssetForm(LOOK.folder, look_form, shows_problem=lambda problem, subject: True),)
