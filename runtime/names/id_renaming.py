"""Follows the new id of something in a level, such as an agent or a zone, into the files that name it."""

from collections import defaultdict
from functools import lru_cache

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.trees.document import members
from runtime.names.asset_renaming import with_texts_replaced
from runtime.names.finding import names_in, texts_naming
from runtime.names.naming import ENTITIES, Text, as_object
from runtime.project.asset_kinds import ASSET_KINDS, LEVEL, is_like_a_level
from runtime.project.project import Project

_ENTITIES = ("agents", "things")


def follow_id(project: Project, level: str, group: str, old: str, new: str) -> dict[str, Document]:
    """The files that change, the level among them if one of its agents starts with a key that holds the id.

    It follows the id for all of `linked_places`, whose own `id` fields are for the caller to change.
    """
    levels = {level, *linked_places(project, level, group, old)}
    others = _places_of(project, group, old).keys() - levels
    used = files_used(project, levels) if others else project.documents

    def means_it(file: str) -> bool:
        if level_of := project.library.kind_of(file).level_of:
            return level_of(project, project.documents[file]) in levels
        return file in (levels if is_like_a_level(file) else used)

    texts = (text for text in texts_naming_id(project, group, old) if means_it(text.file))
    return with_texts_replaced(project, texts, new)


def linked_places(project: Project, level: str, group: str, own: str) -> dict[str, Place]:
    """Where other levels have that id, if a tree or an archetype that they share with this one names it."""
    waiting = {file: place for file, place in _places_of(project, group, own).items() if file != level}
    naming = {text.file for text in texts_naming_id(project, group, own)} if waiting else set()
    uses = {file: files_used(project, {file}) & naming for file in (level, *waiting) if naming}
    linked: dict[str, Place] = {}
    shared = uses.get(level, set())
    while joining := [file for file in waiting if not shared.isdisjoint(uses.get(file, ()))]:
        linked |= {file: waiting.pop(file) for file in joining}
        shared = shared.union(*(uses[file] for file in joining))
    return linked


def texts_naming_id(project: Project, group: str, own: str) -> list[Text]:
    return texts_naming(project, ENTITIES if group in _ENTITIES else group, own)


def _places_of(project: Project, group: str, own: str) -> dict[str, Place]:
    if group == "patrols":
        levels = filter(LEVEL.holds, project.documents)
        return {file: (group, own) for file in levels if own in as_object(project.documents[file].get(group))}
    return {
        file: (kind, index)
        for file, document in project.documents.items()
        if LEVEL.holds(file)
        for kind in (_ENTITIES if group in _ENTITIES else (group,))
        for index, one in members(document, kind)
        if one.get("id") == own
    }


def files_used(project: Project, levels: set[str]) -> set[str]:
    """Those levels, their scenarios, and every asset that they name, however indirectly."""
    named = _files_named(project)
    found = levels | {
        file
        for file, document in project.documents.items()
        if (level_of := project.library.kind_of(file).level_of) and level_of(project, document) in levels
    }
    used: set[str] = set()
    while found:
        used |= found
        found = {inner for file in found for inner in named.get(file, ())} - used
    return used


@lru_cache(1)
def _files_named(project: Project) -> dict[str, set[str]]:
    named = defaultdict(set)
    for text, kinds, _ in names_in(project):
        for kind in kinds.keys() & ASSET_KINDS.keys() - {LEVEL.folder}:
            named[text.file].add(project.library.file(kind, text.value))
    return named


def follow_scenario_id(project: Project, scenario: str, old: str, new: str) -> dict[str, Document]:
    """For an agent that a scenario places, which only that scenario can name."""
    texts = texts_naming(project, ENTITIES, old)
    return with_texts_replaced(project, (text for text in texts if text.file == scenario), new)
