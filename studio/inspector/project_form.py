"""The form of the project as a whole: its name, how its teams regard each other, and its optional rules."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any, get_args

from behaviours.assets.problems import Place, Report
from behaviours.projects.attitudes import Attitude
from runtime.project import settings
from runtime.project.asset_kinds import ARCHETYPE, ASSET_KINDS, LEVEL
from runtime.project.project import Project
from studio.documents.changes import ABSENT
from studio.inspector.declarations import with_features_rows
from studio.inspector.document_fields import Fields, optional_structs
from studio.inspector.rows import Button, Editor, Form, Row, choice
from studio.panels.context import Context

_MOST_TEAMS = 12  # Each pair is a row.
_WITHOUT_A_ROW = ("format", "start_level", "attitudes")


def project_form(context: Context, file: str, place: Place) -> Form:
    project, fields = context.workspace.project, Fields(context.workspace, file, ())
    known, plain = project.settings(Report()), fields.by_field(project.settings_type)
    usual = {name: plain[name] for name in ("name", "description", "credits")}
    files = Editor("names", wide=True, more=partial(_other_files, project), new="Another path or pattern…")
    usual |= fields.by_field(project.settings_type, ["include"], {"include": files})
    usual["id"] = [_id_row(fields, known.id)]
    usual |= {name: rows for name, rows in plain.items() if name not in (*usual, *_WITHOUT_A_ROW)}
    usual["sounds"][0] = replace(usual["sounds"][0], editor=Editor("choice", more=_effects))
    usual["attitudes"] = list(_team_rows(fields, known))
    usual |= {
        name: fields.section(name, own) for name, own in optional_structs(project.settings_type).items()
    }
    summary = "Teams are hostile unless you say otherwise. An archetype names its team."
    return Form(project.name, "cog", "accent", summary, with_features_rows(file, context, fields, usual))


def _team_rows(fields: Fields, known: settings.Settings) -> Iterator[Row]:
    def regard(pair: tuple[str, str], attitude: str) -> None:
        listed = fields.own.get("attitudes")
        others = [one for one in listed if not _is_about(one, pair)] if isinstance(listed, list) else []
        if attitude != "hostile":
            others.append({"teams": list(pair), "attitude": attitude})
        fields.workspace.set_value("Change attitude", fields.file, ("attitudes",), others or ABSENT)

    yield Row(("attitudes",), "How teams regard each other", Editor("heading"), field="attitudes")
    teams = sorted(
        {*_teams_of(fields.workspace.project), *(team for one in known.attitudes for team in one.teams)}
    )
    editor = replace(choice(get_args(Attitude)), wide=True)
    for pair in combinations(teams[:_MOST_TEAMS], 2):
        yield Row(
            ("attitudes", *pair), " and ".join(pair), editor, known.attitude(*pair), partial(regard, pair)
        )


def _effects() -> list[str]:
    from runtime.player.sound.soundtrack import EFFECTS  # Here, so that the studio starts without the player.

    return sorted(EFFECTS)


def _other_files(project: Project) -> list[str]:
    """What its folder holds besides the assets, which are packed anyway."""
    names = (path.name for path in project.folder.glob("[!._]*")) if project.folder else ()
    return sorted(name for name in names if name not in (*ASSET_KINDS, settings.FILE))


def _id_row(fields: Fields, given: str) -> Row:
    [row] = fields.rows(settings.Settings, ["id"])
    tip = "Make this another game, with saves of its own" if given else "Give it an id. Its saves are kept"
    button = Button(
        "call-split" if given else "plus", tip, lambda: fields.set("id", settings.new_id(bool(given)))
    )
    return replace(row, editor=replace(row.editor, wide=True), button=button)


def _teams_of(project: Project) -> set[str]:
    holders: list[Any] = []
    for file, document in project.documents.items():
        if ARCHETYPE.holds(file):
            holders.append(document if "extends" in document else {"team": "agents"} | document)
        elif LEVEL.holds(file) and isinstance(agents := document.get("agents"), list):
            holders += agents
    return {one["team"] for one in holders if isinstance(one, dict) and isinstance(one.get("team"), str)}


def _is_about(relation: object, pair: tuple[str, str]) -> bool:
    return isinstance(relation, dict) and relation.get("teams") in (list(pair), list(pair[::-1]))
