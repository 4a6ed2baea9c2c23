"""Finds texts in keys, expressions and scenarios that name something which the project does not have."""

from collections.abc import Collection, Iterator
from typing import Any

from behaviours.assets.kinds import TREE
from behaviours.assets.library import composed
from behaviours.assets.problems import Problem, Report, unknown
from behaviours.engine.pausing import give_way
from behaviours.keys.declarations import OWN_KEYS
from levels.level import Level
from runtime.lint.base import KnownNames, lints_of
from runtime.names.finding import Name, names_in
from runtime.names.naming import ANY_ASSET, Text, as_object
from runtime.project.asset_kinds import ASSET_KINDS, TABLES
from runtime.project.project import Project


def missing_names(project: Project, levels: Collection[Level] | None, told: Report) -> Iterator[Problem]:
    """`levels` is None if they are not all known. A place that has an error in `told` is passed over."""
    if project.library.broken or Report(project.library.problems_in_rows()).errors:
        return  # What seems to be missing may be there.
    known, places = _known_names(project, levels), {(error.file, error.place) for error in told.errors}
    for name in names_in(project):
        give_way()
        text, wanted = name.text, sorted(name.kinds.keys() - {ANY_ASSET})
        if not (text.value and wanted and known.keys() >= set(wanted) and _is_unchecked(project, name)):
            continue
        if (text.file, text.place) in places or any(
            composed(text.value) in known[kind].names for kind in wanted
        ):
            continue
        if is_live(project, text):
            _, noun, names, severity = known[wanted[0]]
            yield Problem(text.file, text.place, unknown(noun, text.value, sorted(names)), severity)


def _known_names(project: Project, levels: Collection[Level] | None) -> dict[str, KnownNames]:
    found = [KnownNames(own, kind.noun, project.library.names(own)) for own, kind in ASSET_KINDS.items()]
    # A tree may serve levels and agents that an export leaves out, so asking about these in vain is no error.
    keys = set(OWN_KEYS).union(*(as_object(one.get("keys")) for one in project.documents.values()))
    found.append(KnownNames("keys", "key", keys, "warning"))
    if levels is not None:
        found.append(KnownNames("zones", "zone", [own for level in levels for own in level.zones], "warning"))
    found += [one for lint in lints_of(project, Report()) for one in lint.known_names(levels)]
    return {
        one.kind: one._replace(
            names={name for other in found if other.kind == one.kind for name in other.names}
        )
        for one in found
    }


def _is_unchecked(project: Project, name: Name) -> bool:
    """Any other text is checked by whatever reads its field."""
    text, kinds, _ = name
    if ANY_ASSET in kinds:
        return True
    if project.library.kind_of(text.file).level_of:  # A test does not check the rows that its fields name.
        return any(text.file in kinds[table] for table in kinds.keys() & TABLES)
    return (TREE.holds(text.file) or text.place[:1] == ("missions",)) and text.span is not None


def is_live(project: Project, text: Text) -> bool:
    """Whether it is outside every draft and disabled node."""
    holder: Any = project.documents[text.file]
    for step in text.place[:-1]:
        holder = holder[step]
        if step == "drafts" or as_object(holder).get("disabled") is True:
            return False
    return True
