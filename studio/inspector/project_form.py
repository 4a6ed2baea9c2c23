"""The form of the project as a whole: its name, and how its teams regard each other."""

from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any, get_args

from behaviours.assets.problems import Report
from runtime.features.rpg.options import RpgOptions
from runtime.features.rpg.project_fields import RpgField
from runtime.project import settings
from runtime.project.asset_kinds import ARCHETYPE, LEVEL
from runtime.project.project import Project
from runtime.project.settings import Attitude
from studio.documents.changes import ABSENT
from studio.documents.workspace import Workspace
from studio.inspector.asset_forms import Fields
from studio.inspector.rows import Button, Editor, Form, Row, choice

_MOST_TEAMS = 12  # Each pair is a row.


def project_form(workspace: Workspace) -> Form:
    project, fields = workspace.project, Fields(workspace, settings.FILE, ())
    known = project.settings(Report())

    def regard(pair: tuple[str, str], attitude: str) -> None:
        listed = fields.own.get("attitudes")
        others = [one for one in (listed if isinstance(listed, list) else ()) if not _is_about(one, pair)]
        others += [{"teams": list(pair), "attitude": attitude}] * (attitude != "hostile")
        workspace.set_value("Change attitude", settings.FILE, ("attitudes",), others or ABSENT)

    rows = [
        *fields.rows(settings.Settings, ["name", "description", "credits"]),
        *(
            replace(row, editor=replace(row.editor, wide=True))
            for row in fields.rows(settings.Settings, ["include"])
        ),
        _id_row(fields, known.id),
        Row(("attitudes",), "Teams", Editor("heading")),
    ]
    teams = sorted({*_teams_of(project), *(team for one in known.attitudes for team in one.teams)})
    for pair in combinations(teams[:_MOST_TEAMS], 2):
        editor = Editor("choice", options=choice(get_args(Attitude)).options, wide=True)
        rows.append(
            Row(
                ("attitudes", *pair), " and ".join(pair), editor, known.attitude(*pair), partial(regard, pair)
            )
        )
    switch = fields.switch("rpg")
    rows.append(replace(switch, label="RPG rules" if RpgField.of(known).rpg else "No RPG rules"))
    rows += fields.inside("rpg").rows(RpgOptions) if isinstance(fields.own.get("rpg"), dict) else ()
    summary = "Teams are hostile unless you say otherwise. An archetype names its team."
    return Form(project.name, "cog", "accent", summary, rows)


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
