"""Trees made here, as XML."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from behaviours.assets.files import read_document
from behaviours.assets.library import Library
from behaviours.assets.problems import BadInput
from behaviours.btcpp.xml_export import export_xml
from behaviours.trees.catalog import worldless_nodes
from tests.support.btcpp import shape
from tests.support.trees import KEYS, key, node, stub, tree, when

MORE = {
    "mood": {"type": "enum", "values": ["calm", "wary"]},
    "foe": {"type": "actor"},
    "spot": {"type": "point"},
    "my key": {"type": "bool"},
}


def exported(root, format=None, keys=KEYS | MORE, **fields):
    library = Library({"trees/main.json": tree(root, keys, **fields), "trees/sub.json": tree(stub("s"))})
    text, notes = export_xml(library, worldless_nodes(), "main", format)
    return ElementTree.fromstring(text), [f"{note.where}: {note.message}" for note in notes]


def test_decorators_nest_as_they_do_here_and_custom_nodes_get_a_model():
    on = [node("Loop", count=2), node("TimeLimit", seconds=1.5), node("Cooldown", seconds=3), node("Invert")]
    root, notes = exported(
        stub("wave", 30, on=on, services=[node("StubService", interval=1, key="n", values=[1])])
    )
    assert [one.tag for one in root[0].iter()][1:] == [
        "Inverter",
        "Cooldown",
        "StubService",
        "Timeout",
        "Repeat",
        "Stub",
    ]
    assert root.find(".//Timeout").attrib == {"msec": "1500"}
    assert root.find(".//Stub").attrib == {"name": "wave", "seconds": "0.5", "results": "success"}
    models = {model.get("ID"): model for model in root.find("TreeNodesModel")}
    assert {own: model.tag for own, model in models.items()} == {
        "Cooldown": "Decorator",
        "Stub": "Action",
        "StubService": "Decorator",
    }
    assert models["Stub"][0].attrib == {"name": "seconds", "type": "double", "default": "0"}
    assert models["StubService"].find("output_port").get("name") == "key"
    assert "root.decorators[2]: Cooldown is written as a custom decorator, which you must supply" in notes


@pytest.mark.parametrize(
    ("condition", "code", "starts"),
    [
        (when("foe"), "foe != ''", "foe := ''"),
        (when("mood", test="unset"), "!(mood != 'calm')", "mood := 'calm'"),
        (when("x", test=">", value=key("n")), "x > n", "x := 0.0; n := 0"),
        (
            node("Check", condition="a or b and n + 1 > 2"),
            "a || (b && (n + 1) > 2)",
            "a := false; b := false; n := 0",
        ),
        (when("my key"), "my_key", "my_key := false"),
    ],
)
def test_conditions_become_scripts_whose_keys_are_set_first(condition, code, starts):
    root, _ = exported(stub("s", on=[condition]))
    assert root.find(".//ScriptCondition").get("code") == code
    assert root.find(".//RunOnce/Script").get("code") == starts


@pytest.mark.parametrize(
    ("root", "note"),
    [
        (
            node("Selector", stub("s", on=[when("a", "lower_priority")]), stub("t")),
            "root: it is written as a ReactiveFallback",
        ),
        (node("RandomSelector", stub("s")), "not at random"),
        (node("UtilitySelector", stub("s")), "not by score"),
        (node("SimpleParallel", stub("s"), stub("t"), finish="delayed"), "does not wait for the background"),
        (node("Slot", slot="special"), "what archetypes fill it with is left out"),
        (node("Wait", seconds=1, deviation=0.5), "no deviation"),
        (node("Wait", seconds=key("x")), "wants milliseconds"),
        (node("Assign", script="n = n % 2"), "scripts have no remainders"),
        (stub("s", on=[when("spot")]), "scripts have no points"),
        (stub("s", on=[when("mood", test=">", value="calm")]), "an enum's order"),
        (stub("s", on=[when("n", "self", notify="value")]), "does not start the node again"),
        (stub("s", on=[node("Loop", count=2, until="never")]), "ends with success"),
        (
            stub("s", on=[when("self.health", test="<", value=5)]),
            "keep these entries up to date: self_health",
        ),
        (node("Sequence", stub("s"), stub("t") | {"disabled": True}), "root.children[1]: it is disabled"),
        (node("RunSubtree", tree="sub", bind={"n": 3}), "only once"),
        (node("Placeholder", stands_for="Go", ports={"my port": "1"}), "is written as my_port"),
        (stub("bell\x07"), "control characters"),
    ],
)
def test_each_difference_in_meaning_is_reported(root, note):
    assert any(note in said for said in exported(root)[1])


def test_shared_keys_and_drafts_are_reported():
    notes = exported(stub("s"), keys={"alarm": {"type": "bool", "scope": "team"}}, drafts=[stub("t")])[1]
    assert any("not a team's or the world's: alarm" in note for note in notes)
    assert "drafts: nodes that are not connected are left out" in notes


def test_format_3_has_no_scripts():
    use = node("RunSubtree", tree="sub", bind={"a": key("b")}, on=[when("a")])
    root, notes = exported(node("Parallel", use, node("SetKey", key="n", value=2)), 3)
    assert "BTCPP_format" not in root.attrib
    assert root.find(".//Parallel").attrib == {"success_threshold": "-1", "failure_threshold": "1"}
    assert root.find(".//SubTreePlus").attrib == {"ID": "sub", "a": "{b}", "__autoremap": "true"}
    assert root.find(".//SetBlackboard").attrib == {"value": "2", "output_key": "n"}
    assert any("KeyTest is written as a custom condition" in note and "no scripts" in note for note in notes)


def test_names_and_comments_stay_text():
    name = '<b a="1">&amp;\n'
    root, _ = exported(stub(name) | {"comment": "a --> <b/> -"})
    assert [one.get("name") for one in root[0].iter()] == [None, name]


def test_a_tree_that_does_not_build_is_refused():
    with pytest.raises(BadInput, match="unknown node type"):
        exported(node("Nonsense"))


def test_a_watcher_is_found_through_selectors_and_subtrees():
    watched = node("Selector", stub("s"), stub("t", on=[when("a", "both")]))
    main = node("Selector", node("RunSubtree", tree="sub"), stub("u"))
    library = Library({"trees/main.json": tree(main), "trees/sub.json": tree(watched)})
    root = ElementTree.fromstring(export_xml(library, worldless_nodes(), "main")[0])
    assert root.find(".//ReactiveFallback/SubTree") is not None and root[1][0].tag == "Fallback"


def test_the_sample_of_an_imported_tree_still_gives_its_file_back():
    sample = Path(__file__).parents[2] / "samples" / "imported-1.json"
    library = Library({"trees/Main.json": read_document(sample, sample.name)})
    text, notes = export_xml(library, worldless_nodes(), "Main")
    assert (shape(text), notes) == (shape(sample.with_suffix(".xml").read_text()), [])


def test_a_subtrees_script_finds_the_key_that_each_use_gives_it():
    uses = node(
        "Sequence", node("RunSubtree", tree="sub", bind={"a": key("b")}), node("RunSubtree", tree="sub")
    )
    library = Library({"trees/main.json": tree(uses), "trees/sub.json": tree(stub("s", on=[when("a")]))})
    root = ElementTree.fromstring(export_xml(library, worldless_nodes(), "main")[0])
    assert root.find(".//RunOnce/Script").get("code") == "b := false; a := false"


def test_a_state_machine_is_exported_whole_with_a_note_on_all_that_will_not_run():
    calm = stub("calm", on=[node("Transition", to="wary", when="a")])
    root, notes = exported(node("StateMachine", calm, stub("wary", on=[node("FinalState")])))
    assert root.find(".//StateMachine").attrib == {"states": "calm;wary"}
    assert root.find(".//Transition").attrib == {"to": "wary", "when": "a"}
    assert [port.get("name") for port in root.find(".//Control[@ID='StateMachine']")][-1] == "states"
    for words in (
        "has no state machines",
        "nothing there will go to wary",
        "FinalState is written as a custom",
    ):
        assert sum(words in note for note in notes) == 1
