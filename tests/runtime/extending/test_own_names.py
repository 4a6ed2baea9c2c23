"""A project's own Python may have had a name before a built-in did, and keeps it."""

import pytest

from behaviours.assets import reserved_names
from levels.document import Placement
from runtime.lint.checking import check_project
from runtime.project.archetypes import ArchetypeFile
from runtime.project.own_code import built_in_functions, built_in_nodes
from runtime.project.settings import Settings
from runtime.snapshots.event_kinds import BUILT_IN_KINDS
from runtime.world.command import built_in_commands
from tests.support.extending import add_code, comes_back_the_same, edit, world_in
from tests.support.trees import node, tree


def class_name(section):
    return section.title().replace("_", "")


def newer(names, reserved):
    return sorted(set(names) - reserved)


def test_own_nodes_functions_and_commands_can_have_every_newer_name(starter):
    nodes = newer(built_in_nodes(), reserved_names.NODE_TYPES)
    functions = newer(built_in_functions(), reserved_names.FUNCTION_NAMES)
    code = [f"class {name}(Task):\n    def update(self): return Status.SUCCESS" for name in nodes]
    code += [f"@expression_function\ndef {name}() -> int: return 1" for name in functions]
    add_code(starter, "\n".join(code))
    commands = newer(built_in_commands(), reserved_names.COMMANDS)
    own = [
        f"class {name}(Command, frozen=True):\n    def apply(self, world): world.end('{name}')"
        for name in commands
    ]
    (starter / "nodes/commands.py").write_text("\n".join(["from runtime import Command", *own]))
    counting = node("Assign", script="; ".join(f"n += {name}()" for name in functions))
    root = node("Sequence", *map(node, nodes), counting, node("Wait", seconds=9))
    edit(starter, "trees/errand.json", **tree(root, {"n": {"type": "int"}, "goal": {"type": "point"}}))
    assert {"Say", "hour", "KnockOut"} <= {*nodes, *functions, *commands}
    world = world_in(starter)
    assert [one for one in check_project(world.project) if one.severity == "error"] == []
    world.send({"type": "KnockOut"})
    world.step(2)
    assert (world.agents["thief"].keys["n"], world.outcome) == (len(functions), "KnockOut")


@pytest.mark.parametrize(("base", "file"), [("Rule", "project.json"), ("Sense", "archetypes/runner.json")])
def test_own_rules_and_senses_can_have_the_name_of_every_newer_field_and_event(starter, base, file):
    fields = (*ArchetypeFile.__struct_fields__, *Placement.__struct_fields__, *Settings.__struct_fields__)
    names = newer((*fields, *BUILT_IN_KINDS), reserved_names.SECTIONS)
    body = "    size: int = param(1, doc='')\n    @system('rules')\n    def go(self): self.announce('mine')"
    add_code(starter, "\n".join(f"class {class_name(name)}({base}):\n{body}" for name in names))
    edit(starter, file, **{name: {"size": 2} for name in names})
    assert {"team_search", "evidence", "bodies_stay", "said"} <= set(names)
    world = world_in(starter)
    assert [one for one in check_project(world.project) if one.severity == "error"] == []
    world.step()
    assert len({one.kind for one in world.events() if one.subject == "mine"}) == len(names)
    assert comes_back_the_same(world, 5)
