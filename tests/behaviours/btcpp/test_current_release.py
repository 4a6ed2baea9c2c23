"""Worked cases of what BehaviorTree.CPP 4.10 does, where the bindings' 4.8 differs or cannot be asked."""

from xml.etree import ElementTree

import pytest

from behaviours.assets.library import Library
from behaviours.btcpp.xml_export import export_xml
from behaviours.trees.catalog import worldless_nodes
from tests.support.btcpp import Brought, file_of, run_here, shape
from tests.support.trees import compiled, key, node, stub, tree, when


def started(plan, frames=1):
    return [line.split()[2] for line in run_here(plan, frames) if " start " in line]


def asking(script, test):
    asked = f'<Fallback><Sequence><ScriptCondition code="{test}"/><Yes/></Sequence><No/></Fallback>'
    return f'<Sequence><Script code="{script}"/>{asked}</Sequence>'


def switching(script, case):
    switch = f'<Switch2 variable="{{v}}" case_1="{case}" case_2="7"><Yes/><No/><No/></Switch2>'
    return f'<Sequence><Script code="{script}"/>{switch}</Sequence>'


def sub(body):
    return f'<BehaviorTree ID="Sub">{body}</BehaviorTree>'


LOOP = '<LoopInt queue="{q}" value="{i}"><Yes/></LoopInt>'
TWICE = f'<Sequence><Repeat num_cycles="2">{LOOP}</Repeat><No/></Sequence>'
ANSWERS = [
    (asking("a := true; b := false; c := false", "a || b && c"), "Yes"),
    (asking("a := true; b := false; c := false", "(a || b) && c"), "No"),
    (asking("a := true; b := false; c := false", "b && c || a"), "Yes"),
    (asking("a := b := 2", "a == 2 && b == 2"), "Yes"),
    (asking("a := 1; b := 1; a += b += (c := 3)", "a == 5 && b == 4 && c == 3"), "Yes"),
    (asking("a := 1 b := 2", "b == 2"), "Yes"),
    (asking("s := 'é'", "s == 'é'"), "Yes"),
    (asking("a := 0.1; a += 0.2", "a == 0.3"), "Yes"),
    (asking("a := 0.1; a += 0.2", "a != 0.3"), "No"),
    (asking("a := 0.1; a += 0.2", "a <= 0.3"), "No"),
    (asking("a := 0.3000001", "0.3 == a == '0.3'"), "Yes"),
    (asking("a := 0.3000002", "a == 0.3"), "No"),
    (switching("v := 0.1 + 0.2", "0.3"), "Yes"),
    (switching("v := 0.3000004", "0.3"), "Yes"),
    (switching("v := '0.3000004'", "0.3"), "No"),
    (switching("v := '0.30000004'", "0.3"), "Yes"),
    *((switching("v := 10", case), "No") for case in ("10 m", "1_0", "+10", " 10")),
]


@pytest.mark.parametrize(("body", "answer"), ANSWERS)
def test_scripts_and_switches_answer_as_they_do_there(tmp_path, body, answer):
    brought = Brought(tmp_path, file_of(body))
    assert started(brought.plan()) == [answer]
    assert (shape(brought.export()), brought.differences) == (shape(file_of(body)), [])
    brought.forget_spelling()
    assert started(Brought(tmp_path, brought.export()).plan()) == [answer]


@pytest.mark.parametrize("more", ["", "; n := v + 1"])
@pytest.mark.parametrize(("colour", "answer"), [("RED", "Yes"), ("BLUE", "No")])
def test_a_switch_takes_a_case_for_the_constant_of_that_name(tmp_path, colour, answer, more):
    text = file_of(switching(f"v := RED; v := BLUE; v := {colour}{more}", "RED"))
    assert started(Brought(tmp_path, text).plan()) == [answer]


def test_constants_differ_even_if_they_are_assigned_to_one_key(tmp_path):
    brought = Brought(tmp_path, file_of(asking("state := IDLE; state := BUSY", "state == IDLE")))
    assert started(brought.plan()) == ["No"] and brought.said("made-up values: IDLE, BUSY")


def test_a_subtrees_constants_are_numbers_if_they_spell_them(tmp_path):
    text = file_of('<SubTree ID="Sub" x="1" y="1.0"/>', sub(asking("z := 0", "x == y")))
    assert started(Brought(tmp_path, text).plan()) == ["Yes"]
    assert Brought(tmp_path, text.replace("x == y", "x == 'a'")).said('x="1" is text here, but a number')


@pytest.mark.parametrize(
    "text",
    [
        file_of('<SubTree ID="Sub" q="1;2"/>', sub(TWICE)),
        file_of(f"""<Sequence><Script code="q := '1;2'"/>{TWICE}</Sequence>"""),
        file_of(
            '<SubTree ID="Sub" q="1;2"/>', sub(TWICE.replace("<Yes/>", '<SubTree ID="Y" r="{q}"/>'))
        ).replace("</root>", '<BehaviorTree ID="Y"><Yes/></BehaviorTree></root>'),
    ],
)
def test_a_loop_copies_a_list_that_is_given_as_text(tmp_path, text):
    assert started(Brought(tmp_path, text).plan(), 5) == ["Yes"] * 4 + ["No"]


def test_a_loop_keeps_its_copy_when_the_key_changes(tmp_path):
    loop = LOOP.replace("<Yes/>", """<Sequence><Yes/><Script code="q := '7;8;9'"/></Sequence>""")
    text = file_of('<SubTree ID="Sub" q="1;2"/>', sub(f"<Sequence>{loop}<No/></Sequence>"))
    assert started(Brought(tmp_path, text).plan(), 3) == ["Yes", "Yes", "No"]


@pytest.mark.parametrize(("cpp", "copies"), [("std::vector&lt;int&gt;", True), ("SharedQueue", False)])
def test_a_loop_copies_a_vector_and_uses_up_a_queue(tmp_path, cpp, copies):
    model = (
        f'<TreeNodesModel><Action ID="Plan"><output_port name="to" type="{cpp}"/></Action></TreeNodesModel>'
    )
    brought = Brought(tmp_path, file_of(f'<Sequence><Plan to="{{q}}"/>{LOOP}</Sequence>', model))
    assert brought.root["children"][1]["params"].get("copies", False) == copies
    assert bool(brought.said("uses up q")) != copies


@pytest.mark.parametrize(
    ("body", "note", "harmless"),
    [
        ('<A _skipIf="a || b && c"/>', "4.8 read them from left to right", '<A _skipIf="a || (b && c)"/>'),
        ('<A _skipIf="a / b > 1"/>', "divides by 0", '<A _skipIf="a / 2 > 1"/>'),
        (asking("a := 1; a += 0.5", "1"), "may give a fraction to a", asking("a := 1.0; a += 0.5", "1")),
        (asking("a := 2", "a"), "other than 0 or 1", asking("a := 0; a = 1", "a")),
        (asking("s := 'x'", "s"), "tests text", asking("s := 'x'", "s != ''")),
        ("""<A _skipIf='s == "x"'/>""", "4.10 refuses", """<A _skipIf="s == 'x'"/>"""),
        (asking("a := (b := 2) + 1", "1"), "in the middle of a calculation", asking("a := (b := 2)", "1")),
        (switching("v := 1", "RED"), "never matches", switching("v := 1", "1")),
        (switching("v := 'a'", ""), "case_1 is empty", switching("v := 'a'", "b")),
        ('<Sleep msec="5"/>', "game time", "<A/>"),
        (
            '<Sequence _onHalted="a := 1"><A _skipIf="b"/></Sequence>',
            "leaves it running",
            '<Sequence _onHalted="a := 1"><A _skipIf="b"/><B/></Sequence>',
        ),
        (
            '<Precondition if="a"><A/></Precondition>',
            "tested again here",
            '<Precondition if="a"><AlwaysSuccess/></Precondition>',
        ),
        (
            "<IfThenElse><A/><B/></IfThenElse>",
            "starts afresh",
            '<IfThenElse><Condition ID="A"/><B/></IfThenElse>',
        ),
        (
            f'<Sequence><SetBlackboard output_key="q" value="1;2"/>{LOOP}</Sequence>',
            "set it in a script",
            f"""<Sequence><Script code="q := '1;2'"/>{LOOP}</Sequence>""",
        ),
    ],
)
def test_a_difference_is_reported_only_where_it_applies(tmp_path, body, note, harmless):
    assert Brought(tmp_path, file_of(body)).said(note)
    assert not Brought(tmp_path, file_of(harmless)).said(note)


def exported(trees, name="main"):
    library = Library({f"trees/{own}.json": document for own, document in trees.items()})
    text, notes = export_xml(library, worldless_nodes(), name)
    return text, [note.message for note in notes]


def task(name, **more):
    return node("Placeholder", name=name, stands_for=name, **more)


@pytest.mark.parametrize(
    ("name", "own"),
    [
        ("take cover", "take_cover_2"),
        ("guard.v2", "guard_v2"),
        ("root", "root_tree"),
        ("Root", "Root_tree"),
        ("Sleep", "Sleep_tree"),
        ("Yes", "Yes_tree"),
        ("größe", "größe"),
    ],
)
def test_a_tree_is_exported_under_an_id_that_loads_and_comes_back(tmp_path, name, own):
    uses = node("Sequence", node("RunSubtree", tree=name), node("RunSubtree", tree="take_cover"))
    trees = {"main": tree(uses), name: tree(task("Yes")), "take_cover": tree(task("No"))}
    text, notes = exported(trees)
    assert [one.get("ID") for one in ElementTree.fromstring(text).iter("SubTree")] == [own, "take_cover"]
    assert any(f"is written as {own}" in note for note in notes) == (name != own)
    back = Brought(tmp_path, text)
    assert f"trees/{own}.json" in back.documents and started(back.plan()) == ["Yes", "No"]
    alone = ElementTree.fromstring(exported(trees, name)[0])
    assert alone.get("main_tree_to_execute") == alone[0].get("ID") == own.removesuffix("_2")


def test_uses_of_subtrees_are_exported_with_names_that_differ():
    uses = [node("RunSubtree", name=name, tree="sub") for name in ("Look", "Look", "Look 2", "Look")]
    main = tree(node("Sequence", uses[0], node("Selector", *uses[1:])))
    root = ElementTree.fromstring(exported({"main": main, "sub": tree(stub("s"))})[0])
    assert [one.get("name") for one in root.iter("SubTree")] == ["Look", "Look 3", "Look 2", "Look 4"]


def test_nodes_and_ports_are_exported_in_a_form_that_loads():
    pausing = node("SkippingSequence", task("A"), pauses=True)
    root = node("ReactiveSequence", task("Root"), task("a.b", ports={"x.y": "1"}), pausing, pausing)
    written = ElementTree.fromstring(exported({"main": tree(root)})[0])[0][0]
    assert [one.tag for one in written] == ["Sequence", "Sequence", "AsyncSequence", "Sequence"]
    assert written[1][0].attrib == {"ID": "a.b", "x_y": "1"}


@pytest.mark.parametrize(
    ("condition", "answer"),
    [("x + 0.2 == 0.3", "No"), ("x + 0.2 != 0.3", "Yes"), ("near(x + 0.2, 0.3)", "Yes"), ("x == 0.1", "Yes")],
)
def test_an_export_keeps_equality_exact_and_near_near(tmp_path, condition, answer):
    asks = node("Selector", task("Yes", on=[node("Check", condition=condition)]), task("No"))
    document = tree(asks, {"x": {"type": "float", "default": 0.1}})
    text, notes = exported({"main": document})
    assert not notes
    assert started(compiled(document)) == started(Brought(tmp_path, text).plan()) == [answer]


def test_scripts_and_values_are_exported_as_4_10_reads_them():
    keys = {"größe": {"type": "int"}, "x": {"type": "float"}, "on": {"type": "bool"}, "s": {"type": "string"}}
    use = node("RunSubtree", tree="sub", bind={"x": 1, "on": True, "größe": key("größe")}, on=[when("größe")])
    root = node("Sequence", use, node("SetKey", key="s", value="go"), node("Assign", script='s = "it\'s"'))
    text, notes = exported({"main": tree(root, keys), "sub": tree(stub("s"), keys)})
    written = ElementTree.fromstring(text)
    assert written.find(".//ScriptCondition").get("code") == "gru00f6u00dfe != 0"
    assert [written.find(".//SubTree").get(port) for port in ("x", "on")] == ["1.0", "1"]
    assert "s := 'go'" in [one.get("code") for one in written.iter("Script")]
    assert any("scripts cannot hold the text" in note for note in notes)
