"""Follows the new id of a level's agent, thing, zone or mission into the files that name it."""

from behaviours.assets.files import Document
from behaviours.trees.document import members
from runtime.project.name_flow import ENTITIES
from runtime.project.name_renaming import with_texts_replaced
from runtime.project.names import texts_naming
from runtime.project.project import Project
from runtime.scenarios.mentions import level_file_of

_ENTITIES = ("agents", "things")


def follow_id(project: Project, level: str, group: str, old: str, new: str) -> dict[str, Document]:
    """The files that change, the level among them if one of its agents starts with a key that holds the id.

    Trees and archetypes serve every level, so they are left alone while another has that id too.
    """
    alike = _ENTITIES if group in _ENTITIES else (group,)
    is_shared = any(
        one.get("id") == old
        for file, document in project.documents.items()
        if file.startswith("levels/") and file != level
        for kind in alike
        for _, one in members(document, kind)
    )

    def means_it(file: str) -> bool:
        if file.startswith("scenarios/"):
            return level_file_of(project, project.documents[file]) == level
        return file == level if file.startswith("levels/") else not is_shared

    texts = texts_naming(project, ENTITIES if group in _ENTITIES else group, old)
    return with_texts_replaced(project, (text for text in texts if means_it(text.file)), new)


def follow_scenario_id(project: Project, scenario: str, old: str, new: str) -> dict[str, Document]:
    """For an agent that a scenario places, which only that scenario can name."""
    texts = texts_naming(project, ENTITIES, old)
    return with_texts_replaced(project, (text for text in texts if text.file == scenario), new)
