"""What a project's own Python declares appears in the inspector, with no code in the studio."""

import pytest
from PySide6.QtWidgets import QInputDialog, QMessageBox

from studio.documents.selection import Subject
from tests.support.extending import add_code, add_examples, edit
from tests.support.trees import node, stub, tree

TREE, ARCHETYPE, QUERY = "trees/errand.json", "archetypes/dog.json", "queries/spot.json"
SCENARIO = "scenarios/bell.json"
TASTE = '''
from typing import Literal

class Taste(Sense):
    """Tastes the air."""

    side: Literal["up-wind", "down-wind"] = param("up-wind", doc="Which air.")
    reach: float = param(2.0, doc="How far.", title="Tastes from", only_if={"side": "down-wind"})
    of_team: str = param("", doc="Whose taste.", among="teams")
    strength: Key = key_param(doc="How strong.", types=("enum",), values=("faint", "strong"))
    flavour: Key = key_param(doc="What of.", types=("enum",))

class Among(YesOrNo):
    """Whether it is in one of these columns."""

    columns: list[int] = []

    def value(self, asker, point):
        return int(point[0]) in self.columns
'''


@pytest.fixture
def extended(open_studio, starter, answer):
    add_examples(starter, "smell", "curfew", "muffling", "mud", "steps")
    add_code(starter, TASTE)
    check = node("Check", condition="true") | {"id": "check"}
    edit(starter, TREE, **tree(stub("wade", on=[check]), {"goal": {"type": "point"}}))
    edit(starter, ARCHETYPE, format=1, tree="errand")
    edit(starter, QUERY, format=1, generator={"type": "grid"}, tests=[{"type": "distance"}])
    answer(QMessageBox.StandardButton.Yes)
    studio = open_studio(starter)
    studio.window.files.greet()
    return studio


def inspect(studio, file, *place, part=""):
    studio.window.context.selection.inspect(Subject(file, place, part))


def errors(studio):
    studio.workspace.check()
    return [problem for problem in studio.workspace.problems if problem.severity == "error"]


def test_an_own_sense_is_switched_on_set_and_given_a_new_key_of_its_type(extended, monkeypatch):
    monkeypatch.setattr(QInputDialog, "getText", lambda *_: ("quarry", True))
    inspect(extended, ARCHETYPE)
    extended.click(extended.inspector.button("Smell"))
    extended.fill("Range", "4")
    extended.choose("Scent at", "goal")
    extended.choose("Whose", "New actor key…")
    extended.click(extended.inspector.button("Taste"))
    extended.choose("Side", "down-wind")
    dog = extended.workspace.document(ARCHETYPE)
    assert dog["smell"] == {"range": 4, "writes": {"scent_at": "goal", "whose": "quarry"}}
    assert dog["taste"] == {"side": "down-wind"}
    assert extended.workspace.document(TREE)["keys"]["quarry"] == {"type": "actor"}
    assert errors(extended) == []


def test_an_own_sense_says_when_a_setting_applies_what_it_names_and_what_its_keys_hold(extended, monkeypatch):
    typed = iter(["strength", "flavour", "sweet, sour"])
    monkeypatch.setattr(QInputDialog, "getText", lambda *_: (next(typed), True))
    inspect(extended, ARCHETYPE)
    extended.click(extended.inspector.button("Taste"))
    assert "Tastes from" not in [row.label for row in extended.inspector.form.rows]
    extended.choose("Side", "down-wind")
    extended.fill("Tastes from", "3")
    extended.choose("Of team", "thieves")
    for field in ("Strength", "Flavour"):
        extended.choose(field, "New enum key…")
    keys = extended.workspace.document(TREE)["keys"]
    assert [keys[name]["values"] for name in ("strength", "flavour")] == [
        ["faint", "strong"],
        ["sweet", "sour"],
    ]
    assert errors(extended) == []


def test_an_own_rule_is_a_section_of_the_settings_that_is_switched_on_and_off(extended):
    inspect(extended, "project.json")
    extended.click(extended.inspector.button("Curfew"))
    extended.fill("Every", "20")
    assert extended.workspace.document("project.json")["curfew"] == {"every": 20}
    extended.click(extended.inspector.button("Curfew"))
    assert "curfew" not in extended.workspace.document("project.json")


def test_an_expression_is_completed_and_checked_with_own_and_features_functions(extended):
    inspect(extended, TREE, part="check")
    extended.fill("Condition", "in_m", enter=False)
    field = extended.inspector.field("Condition")
    assert field.completer.currentCompletion() == "in_mud("
    for source, marks in (("in_mud(goal) and mission_done('x')", 0), ("in_mud(1)", 1)):
        field.setPlainText(source)
        assert len(field.extraSelections()) == marks, source


def test_a_query_offers_own_generators_and_tests_with_their_fields(extended):
    inspect(extended, QUERY, "generator")
    extended.choose("Type", "corners")
    inspect(extended, QUERY, "tests", 0)
    extended.choose("Type", "among")
    extended.fill("Columns", "[20, 21]")
    query = extended.workspace.document(QUERY)
    assert query["generator"]["type"] == "Corners"
    assert query["tests"] == [{"type": "Among", "columns": [20, 21]}]
    assert errors(extended) == []


def test_an_own_command_is_an_input_of_a_scenario(extended):
    extended.workspace.edit("Add", {SCENARIO: {"format": 1, "seconds": 5}})
    extended.window.context.open(SCENARIO)
    extended.window.scenario_editor.commands.add_expectation("dead")
    extended.window.scenario_editor.commands.add_input("Jump")
    extended.choose("Type", "Muffle bell")
    extended.fill("Seconds", "3")
    [muffle] = extended.workspace.document(SCENARIO)["inputs"]
    assert (muffle["type"], muffle["seconds"]) == ("MuffleBell", 3)
    assert errors(extended) == []
