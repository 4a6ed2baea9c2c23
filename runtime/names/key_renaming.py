"""Renames a key all through a project."""

import copy
from typing import Any

from behaviours.assets.files import Document
from behaviours.assets.kinds import BLACKBOARD, TREE
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Report, quoted
from behaviours.custom.client_keys import paths_of_clients
from behaviours.custom.clients import key_name
from behaviours.custom.plain import PlainTask
from behaviours.engine.engine import Engine
from behaviours.keys.declarations import name_fault
from behaviours.trees.renaming import with_key_renamed
from runtime.features.queries.assets import QUERY
from runtime.features.queries.document import with_query_key_renamed
from runtime.features.rpg.options import MASTER
from runtime.features.rpg.project_fields import RpgField
from runtime.names.asset_renaming import with_texts_replaced
from runtime.names.references import reach_of_key, texts_naming_key
from runtime.project.asset_kinds import ARCHETYPE
from runtime.project.project import Project
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.mentions import Reach, with_scenario_key_renamed


def rename_key(project: Project, declaring: str, old: str, new: str) -> dict[str, Document]:
    """The files that change. `declaring` is a file that declares the key.

    Raises `ValueError` if the new name cannot be used.
    """
    if fault := name_fault(new):
        raise ValueError(fault)
    if old == MASTER and RpgField.of(project.settings(Report())).rpg:
        raise ValueError(f"The RPG finds a minion's key {quoted(MASTER)} by that name, so it must keep it.")
    before, reach = project, reach_of_key(project, declaring, old)
    if "." in old and (node := _node_with_path(project, old, reach)):
        raise ValueError(f"The Python of {node} uses /{old.replace('.', '/')}. Change it there first.")
    changes = with_texts_replaced(project, texts_naming_key(project, old, reach), new)
    project = project.edited(changes)
    for file in sorted(
        {file for file, _ in reach} & project.documents.keys(), key=lambda one: (one != declaring, one)
    ):
        document = project.documents[file]
        if TREE.holds(file) or BLACKBOARD.holds(file):
            if new != old and isinstance(document.get("keys"), dict) and new in document["keys"]:
                raise ValueError(f"{file} has a key called {quoted(new)} already")
            changes[file] = with_key_renamed(document, old, new, project.catalog)
        elif QUERY.holds(file):
            changes[file] = with_query_key_renamed(document, old, new)
        elif ARCHETYPE.holds(file):
            changes[file] = _in_agent(project, document, old, new)
        elif isinstance(agents := document.get("agents"), list):
            changes[file] = document | {
                "agents": [
                    _in_agent(project, agent, old, new) if (file, ("agents", index)) in reach else agent
                    for index, agent in enumerate(agents)
                ]
            }
    for file, document in project.documents.items():
        if SCENARIO.holds(file):
            changes[file] = with_scenario_key_renamed(project, document, old, new, reach)
    return {file: document for file, document in changes.items() if document != before.documents[file]}


def _node_with_path(project: Project, key: str, reach: Reach) -> str:
    """A py_trees behaviour that uses the key through a namespace. It would go on with a value of its own."""
    for file in sorted(file for file, _ in reach if TREE.holds(file)):
        plan = project.plan(asset_name(file), Report())
        if plan and any(issubclass(part.cls, PlainTask) for part in plan.parts.values()):
            for task in Engine().add("any", plan).parts.values():
                if isinstance(task, PlainTask) and key in map(key_name, paths_of_clients(task)):
                    return task.behaviour.__name__
    return ""


def _in_agent(project: Project, fields: Any, old: str, new: str) -> Any:
    if not isinstance(fields, dict):
        return fields
    fields = copy.deepcopy(fields)
    if isinstance(fields.get("keys"), dict):
        fields["keys"] = {new if name == old else name: value for name, value in fields["keys"].items()}
    for sense in map(fields.get, project.senses):
        if isinstance(sense, dict) and isinstance(sense.get("writes"), dict):
            sense["writes"] = {field: new if name == old else name for field, name in sense["writes"].items()}
    return fields
