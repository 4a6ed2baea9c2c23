"""Finds a scenario's agents, stubs, inputs and facts. It reads the raw file, errors and all."""

import copy
from collections.abc import Collection, Iterator

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.trees.document import members
from runtime.project.project import Project
from runtime.scenarios.assets import SCENARIO


def placed_in(scenario: Document) -> Iterator[tuple[Place, Document]]:
    """The agents that it places, changes or spawns."""
    yield from ((("agents", index), agent) for index, agent in members(scenario, "agents"))
    for index, one in members(scenario, "inputs"):
        if isinstance(one.get("fields"), dict):
            yield ("inputs", index, "fields"), one["fields"]


def items_in(scenario: Document) -> Iterator[tuple[Place, Document]]:
    """Its stubs, inputs and facts."""
    for group in ("stubs", "inputs"):
        yield from (((group, index), one) for index, one in members(scenario, group))
    for index, expectation in members(scenario, "expect"):
        yield from ((("expect", index, "that", step), fact) for step, fact in members(expectation, "that"))


def with_nodes_moved(project: Project, old: str, new: str, nodes: Collection[str]) -> dict[str, Document]:
    """The scenarios that change when these nodes go from one tree to another."""
    changes = {}
    for file in (file for file in project.documents if SCENARIO.holds(file)):
        scenario = copy.deepcopy(project.documents[file])
        for _, item in items_in(scenario):
            if item.get("tree") == old and str(item.get("node")) in nodes:
                item["tree"], changes[file] = new, scenario
    return changes
