"""Edits of an agent's levels of alert, which the enum key that shows them follows."""

import re
from collections.abc import Iterator

from behaviours.assets.files import Document
from behaviours.assets.problems import Place, Report
from behaviours.projects.archetypes import merged
from behaviours.senses.suspicion_settings import LEVELS, Suspicion
from runtime.names.asset_renaming import follow_name
from runtime.names.references import key_mentions
from runtime.project.project import Project
from studio.documents.changes import as_typed, value_at, with_value
from studio.inspector.document_fields import Fields
from studio.inspector.new_key import ask_name


def name_all(settings: Fields, meter: Suspicion) -> None:
    """Starts from the three that it has."""
    alert = {"at": meter.alert_at, "calm_after": meter.calm_after, "falls_to": "idle"}
    levels = {"idle": {"at": 0}, "suspicious": {"at": as_typed(meter.alert_at / 20, 4)}, "alert": alert}
    own = {name: value for name, value in settings.own.items() if name not in ("alert_at", "calm_after")}
    settings.workspace.set_value(
        "Name the levels of alert", settings.file, settings.place, own | {"levels": levels}
    )


def add(settings: Fields, meter: Suspicion) -> None:
    """The new one is the highest."""
    name, project = ask_name("New level of alert", "Name:"), settings.workspace.project
    if not name or name in meter.written_choices():
        return
    level = {"at": as_typed(meter.ladder[-1].at + 1)}
    edits: list[tuple[str, Place, object]] = [(settings.file, (*settings.place, "levels", name), level)]
    if (enum := _enum_of(settings)) and name not in (values := settings.keys[enum[1]].type.values):
        edits.append((enum[0], ("keys", enum[1], "values"), [*values, name]))
    settings.workspace.edit("Add level of alert", _edited(project, {}, edits))


def rename(settings: Fields, old: str, new: str) -> None:
    """In every archetype that has one of that name, since they may share a tree."""
    project = settings.workspace.project
    changes = follow_name(project, LEVELS, old, new)
    if (enum := _enum_of(settings)) and new not in settings.keys[enum[1]].type.values:
        changes = _edited(project, changes, list(_choice_renamed(project.edited(changes), *enum, old, new)))
    settings.workspace.edit("Rename level of alert", changes)


def _edited(
    project: Project, changes: dict[str, Document], edits: list[tuple[str, Place, object]]
) -> dict[str, Document]:
    for file, place, value in edits:
        changes[file] = with_value(changes.get(file, project.documents[file]), place, value)
    return changes


def _enum_of(settings: Fields) -> tuple[str, str] | None:
    """The file that lists the values of the key that gets its level, and that key."""
    project, key = (
        settings.workspace.project,
        value_at(merged(settings.inherited, settings.own), ("writes", "state")),
    )
    if not isinstance(key, str) or key not in settings.keys:
        return None
    tree = project.documents[settings.tree]
    boards = project.library.lineage("blackboards", str(tree.get("blackboard")), "", (), Report())
    listing = (
        file
        for file, one in reversed([*boards, (settings.tree, tree)])
        if value_at(one, ("keys", key, "values"))
    )
    return next(((file, key) for file in listing), None)


def _choice_renamed(
    project: Project, declaring: str, key: str, old: str, new: str
) -> Iterator[tuple[str, Place, object]]:
    """In the key's declarations, what it is given or compared with, and expressions that read it."""
    mentions = key_mentions(project, declaring, key)
    places: list[tuple[str, Place]] = [
        (file, ("keys", key, field))
        for file in {declaring, *(one.file for one in mentions)}
        for field in ("values", "default")
    ]
    for file, place, _ in mentions:
        raw = value_at(project.documents[file], place)
        if isinstance(raw, str) and raw not in (key, old):
            yield (
                file,
                place,
                re.sub(f"(['\"]){re.escape(old)}\\1", lambda found: found[1] + new + found[1], raw),
            )
        else:
            places.append((file, place if raw == old and raw != key else (*place[:-1], "value")))
    for file, place in places:
        raw = value_at(project.documents[file], place)
        if raw == old:
            yield file, place, new
        elif isinstance(raw, list) and old in raw:
            yield file, place, [new if one == old else one for one in raw]
