"""The other files that name an id which both sides of a merge added, and so might mean either."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from behaviours.assets.clashes import Clash, Step
from behaviours.assets.files import Document
from behaviours.assets.kinds import TREE
from behaviours.assets.library import asset_name
from behaviours.assets.problems import BadInput, Place
from runtime.names.asset_renaming import with_texts_replaced
from runtime.names.id_renaming import follow_id, texts_naming_id
from runtime.names.naming import Text
from runtime.project.asset_kinds import LEVEL
from runtime.project.project import Project
from runtime.scenarios.assets import SCENARIO
from runtime.versioning.git import Repository
from runtime.versioning.merge_state import branches_bringing
from runtime.versioning.nodes import NODES
from studio.documents.merge_ids import NewId


def clashes_over_uses(folder: Path, file: str, theirs: bytes, ids: Sequence[NewId]) -> list[Clash]:
    """git gives a driver one file, so the rest of theirs is looked for in the repository."""
    if not (TREE.holds(file) or LEVEL.holds(file)):
        return []
    with suppress(BadInput):  # It is not in git, so there are only the three files to go by.
        repository = Repository(folder)
        branches = [
            (repository.project_at(repository.merge_base("HEAD", tip).id), repository.project_at(tip))
            for tip in branches_bringing(repository, theirs)
        ]
        ours, clashes = repository.project_at(), []
        for one in ids:
            files = {
                own
                for base, tip in branches
                for own in _files_naming(tip, file, one)
                if tip.documents[own] != base.documents.get(own)
            }
            if files:
                clashes.append(_clash(one, files, files & _files_naming(ours, file, one)))
        return clashes
    return []


def meaning_theirs(project: Project, file: str, clash: Clash) -> dict[str, Document]:
    """The other files, changed to name what theirs added."""
    group, old, new = clash.ours[0].at[0], clash.ours[0].at[-1], clash.theirs[0].at[-1]
    files = set(map(project.library.file_like, clash.uses or ()))
    texts = (text for text in _texts(project, file, group, old) if text.file in files)
    return with_texts_replaced(project, texts, new)


def _clash(one: NewId, files: set[str], of_both: set[str]) -> Clash:
    why = f"both sides added it, and theirs is now “{one.new}”; theirs names it in {', '.join(sorted(files))}"
    if of_both:
        why += f". So does ours in {', '.join(sorted(of_both))}, which you must look through yourself"
    group = NODES if one.group == "nodes" else one.group
    ours, theirs = ((Step((group, own)),) for own in (one.old, one.new))
    return Clash(f"uses of “{one.old}”", why, ours, theirs, uses=tuple(sorted(files - of_both)))


def _files_naming(project: Project, file: str, one: NewId) -> set[str]:
    file = project.library.file_like(file)
    if one.group == "nodes":
        return {text.file for text in _texts(project, file, NODES, one.old)}
    return follow_id(project, file, one.group, one.old, one.new).keys() - {file}


def _texts(project: Project, file: str, group: str, own: str) -> Iterator[Text]:
    if group != NODES:
        yield from texts_naming_id(project, group, own)
        return
    for scenario in filter(SCENARIO.holds, project.documents):
        for place in _naming_node(project.documents[scenario], asset_name(file), own, ()):
            yield Text(scenario, place, own)


def _naming_node(value: Any, tree: str, own: str, place: Place) -> Iterator[Place]:
    if isinstance(value, dict) and value.get("node") == own and value.get("tree") in (None, "", tree):
        yield *place, "node"
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _naming_node(inner, tree, own, (*place, step))
