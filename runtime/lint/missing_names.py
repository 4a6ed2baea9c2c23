"""Finds texts in keys, expressions and scenarios that name something which the project does not have."""

from collections.abc import Collection, Iterator
from typing import Any

from behaviours.assets.kinds import TREE
from behaviours.assets.library import composed, singular
from behaviours.assets.problems import Problem, Report, unknown
from behaviours.keys.declarations import OWN_KEYS
from levels.level import Level
from runtime.features.combat.tables import WEAPONS
from runtime.features.rpg.character import ATTACK, FLASKS
from runtime.features.rpg.rules import rules_of
from runtime.names.finding import as_object, names_in
from runtime.names.flow import ANY_ASSET, Text
from runtime.project.asset_kinds import ASSET_KINDS
from runtime.project.project import Project
from runtime.scenarios.assets import SCENARIO

# A tree may serve levels and agents that an export leaves out, so it is no error to ask about these in vain.
_OPTIONAL = {"zones", "missions", "keys"}
_ROWS = {"talents", "items", "stats"}


def missing_names(project: Project, levels: Collection[Level] | None, told: Report) -> Iterator[Problem]:
    """`levels` is None if they are not all known. A place that has an error in `told` is passed over."""
    tables = Report()
    project.library.rows(WEAPONS, tables)
    if project.library.broken or tables.errors:  # What seems to be missing may be there.
        return
    known, places = _known_names(project, levels), {(error.file, error.place) for error in told.errors}
    for text, kinds, _ in names_in(project):
        wanted = sorted(kinds.keys() - {ANY_ASSET})
        if not (text.value and wanted and known.keys() >= set(wanted) and _is_unchecked(text, kinds)):
            continue
        if (text.file, text.place) in places or any(composed(text.value) in known[kind] for kind in wanted):
            continue
        if is_live(project, text):
            what = "status" if wanted[0] == "statuses" else singular(wanted[0])
            message = unknown(what, text.value, sorted(known[wanted[0]]))
            yield Problem(text.file, text.place, message, "warning" if wanted[0] in _OPTIONAL else "error")


def _known_names(project: Project, levels: Collection[Level] | None) -> dict[str, set[str]]:
    known = {kind: set(project.library.names(kind)) for kind in ASSET_KINDS}
    known["keys"] = set(OWN_KEYS).union(*(as_object(one.get("keys")) for one in project.documents.values()))
    if levels is not None:
        known["zones"] = {zone for level in levels for zone in level.zones}
        known["missions"] = {mission for level in levels for mission in level.missions}
    if rules := rules_of(project, Report()):
        known["abilities"] |= {ATTACK, *FLASKS}
        known |= {table: set(getattr(rules, table)) for table in ("statuses", *_ROWS)}
    return known


def _is_unchecked(text: Text, kinds: Collection[str]) -> bool:
    """Any other text is checked by whatever reads its field."""
    if SCENARIO.holds(text.file):
        return ANY_ASSET in kinds or not _ROWS.isdisjoint(kinds)
    return ANY_ASSET in kinds or (TREE.holds(text.file) and text.span is not None)


def is_live(project: Project, text: Text) -> bool:
    """Whether it is outside every draft and disabled node."""
    holder: Any = project.documents[text.file]
    for step in text.place[:-1]:
        holder = holder[step]
        if step == "drafts" or as_object(holder).get("disabled") is True:
            return False
    return True
