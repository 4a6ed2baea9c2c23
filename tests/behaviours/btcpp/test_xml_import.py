"""Small files, one for each quirk."""

import os
from xml.etree import ElementTree

import pytest

from behaviours.assets.problems import BadInput
from behaviours.btcpp.xml_import import import_xml
from behaviours.trees.catalog import worldless_nodes
from behaviours.trees.renaming import with_key_renamed
from tests.support.btcpp import Brought, file_of, run_here, shape


@pytest.fixture
def bring(tmp_path):
    """Imports a file, which must export as it was, in strict XML."""

    def bring_(body, more="", format=4):
        text = body if "<root" in body else file_of(body, more, format)
        brought = Brought(tmp_path, text)
        assert shape(brought.export()) == shape(text)
        assert brought.differences == []
        ElementTree.fromstring(brought.export())
        return brought

    return bring_


def types(part):
    return [part["type"], *(one for child in part.get("children", ()) for one in types(child))]


def test_both_ways_of_writing_a_node_give_the_same(bring):
    short = bring('<Repeat num_cycles="2"><Go to="{goal}" speed="3"/></Repeat>')
    long = bring('<Decorator num_cycles="2" ID="Repeat"><Action to="{goal}" ID="Go" speed="3"/></Decorator>')
    short.forget_spelling(), long.forget_spelling()
    assert short.root == long.root
    assert short.root["children"][0]["params"] == {
        "stands_for": "Go",
        "ports": {"to": {"key": "goal"}, "speed": "3"},
    }


def test_skulks_own_nodes_are_used_where_they_do_the_same(bring):
    brought = bring(
        '<Fallback><Inverter name="not"><ForceSuccess><Sleep msec="1500"/></ForceSuccess></Inverter>'
        '<Parallel success_count="-2" failure_count="2"><A/><B/><C/></Parallel><Sequence><A _skipIf="x"/><B/></Sequence>'
        '<Inverter><Sequence><A _skipIf="x"/></Sequence></Inverter></Fallback>'
    )
    wait, parallel, sequence, inverter = brought.root["children"]
    assert (brought.root["type"], wait["params"], sequence["type"]) == (
        "Selector",
        {"seconds": 1.5},
        "Sequence",
    )
    assert wait["decorators"] == [{"type": "Invert", "name": "not"}, {"type": "ForceSuccess"}]
    assert (parallel["type"], parallel["params"]) == ("Parallel", {"successes": 2, "failures": 2})
    assert types(inverter) == ["ChangeResult", "SkippingSequence", "Placeholder"]


def test_placeholders_keep_children_and_can_be_stepped_through(bring):
    brought = bring(
        '<Pipeline><Rate hz="1"><Plan/></Rate><Recovery><Follow name="go"/><Clear/></Recovery></Pipeline>'
    )
    assert run_here(brought.plan(), 1) == ["0 start Plan", "0 success Plan", "0 start go", "0 success go"]
    assert len(brought.said("became a placeholder")) == 6
    assert brought.said("Recovery became a placeholder that runs its children as a selector")


def test_what_strict_parsers_refuse_is_read(bring):
    brought = bring('<!------->\n<A _while="a && b < 2" text=\'say "hi" & go\'/>')
    assert brought.root["decorators"] == [{"type": "While", "params": {"condition": "a and b < 2"}}]
    assert brought.root["params"]["ports"] == {"text": 'say "hi" & go'}


def test_entities_are_never_expanded(tmp_path):
    (tmp_path / "secret").write_text("hidden")
    declared = f'<!DOCTYPE root [<!ENTITY a "xxxx"><!ENTITY b SYSTEM "{tmp_path / "secret"}">]>'
    brought = Brought(tmp_path, declared + file_of('<A one="&a;" two="&b;" three="&lt;&#65;&amp;a;"/>'))
    assert brought.root["params"]["ports"] == {"one": "&a;", "two": "&b;", "three": "<A&a;"}
    assert brought.said("entities that it declares stay as text")


def test_an_old_groot_file(bring):
    brought = bring(
        '<Root><SequenceStar><RetryUntilSuccesful num_attempts="2"><Condition ID="Open"/></RetryUntilSuccesful>'
        '<Parallel threshold="1"><A/><B/></Parallel>'
        '<BlackboardCheckInt value_A="{n}" value_B="3" return_on_mismatch="SUCCESS"><A/></BlackboardCheckInt></SequenceStar></Root>',
        format=3,
    )
    retry, parallel, check = brought.root["children"]
    assert (retry["type"], retry["children"][0]["params"]["category"]) == (
        "RetryUntilSuccessful",
        "condition",
    )
    assert parallel["params"] == {"successes": 1, "failures": 2}
    assert check["params"] == {"retests": True, "otherwise": "success", "condition": "n == 3"}
    newer = brought.export(4)
    assert 'BTCPP_format="4"' in newer and "<Root>" not in newer and 'success_count="1"' in newer
    assert "it is written as SequenceWithMemory, which runs as if pauses were true" in brought.differences


@pytest.mark.parametrize(
    ("use", "params"),
    [
        ('<SubTree ID="Sub" to="goal"/>', {"bind": {"to": {"key": "goal"}}, "isolated": True}),
        (
            '<SubTree ID="Sub"><remap internal="to" external="goal"/></SubTree>',
            {"bind": {"to": {"key": "goal"}}, "isolated": True},
        ),
        ('<SubTree ID="Sub" __shared_blackboard="true"/>', {}),
        ('<SubTreePlus ID="Sub" to="goal"/>', {"bind": {"to": "goal"}, "isolated": True}),
        ('<SubTreePlus ID="Sub" to="{goal}" __autoremap="1"/>', {"bind": {"to": {"key": "goal"}}}),
        ("<Sub/>", {"isolated": True}),
    ],
)
def test_format_3s_subtrees(bring, use, params):
    brought = bring(use, '<BehaviorTree ID="Sub"><Go to="{to}"/></BehaviorTree>', 3)
    assert brought.root["params"] == {"tree": "Sub"} | params


@pytest.mark.parametrize(("format", "port"), [(3, {"key": "goal"}), (4, "${goal}")])
def test_a_dollar_names_a_key_only_in_format_3(bring, format, port):
    assert bring('<Go to="${goal}"/>', format=format).root["params"]["ports"] == {"to": port}


def test_what_is_lost_is_reported_before_the_programs_own_nodes(tmp_path):
    (tmp_path / "a.xml").write_text(file_of('<Sequence><Go/>\n<SubTree ID="Gone"/></Sequence>', "", 4))
    notes = import_xml(tmp_path / "a.xml").notes
    assert [note.message.partition(" became")[0] for note in notes] == ["the subtree Gone", "Go"]


def test_an_at_sign_reaches_the_top_tree_through_any_subtree(bring):
    more = '<BehaviorTree ID="A"><SubTree ID="B"/></BehaviorTree><BehaviorTree ID="B"><Script code="@n := 4; n := 5"/></BehaviorTree>'
    brought = bring('<Sequence><SubTree ID="A"/><Go _skipIf="n != 4"/></Sequence>', more)
    assert "0 start Go" in run_here(brought.plan(), 1)


def test_keys_get_types_from_their_uses(bring):
    brought = bring(
        """<Sequence _while="on"><Script code="n := 1; word := 'a'; copy := word; state = IDLE"/><Go speed="{v}" to="{a/b}" who="{self}"/>
        <LoopInt queue="{todo}" value="{item}"><SetBlackboard output_key="on" value="1"/></LoopInt></Sequence>""",
        '<TreeNodesModel><Action ID="Go"><input_port name="speed" type="double">m/s</input_port></Action></TreeNodesModel>',
    )
    assert {name: fields["type"] for name, fields in brought.main["keys"].items()} == {
        "on": "bool",
        "n": "float",
        "word": "string",
        "copy": "string",
        "state": "float",
        "IDLE": "float",
        "v": "float",
        "a_b": "string",
        "my_self": "string",
        "todo": "list",
        "item": "int",
    }


def test_constants_get_different_values(bring):
    brought = bring('<Sequence><A _skipIf="mode != RUN"/><B _skipIf="mode != STOP"/></Sequence>')
    assert [fields["default"] for fields in brought.main["keys"].values()] == [0, 1, 2]
    assert brought.said("made-up values: RUN, STOP") and brought.said(
        "nothing that runs here sets these keys"
    )


@pytest.mark.parametrize(
    ("script", "expression"),
    [
        ("!a == b", "(not a) == b"),
        ("1 < n <= 0x10", "1 < n and n <= 16"),
        ("a || b && c", "a or b and c"),
        ("-(n - 1) * 2 > '3'", "-(n - 1) * 2 > 3"),
        ("(n > 1) + 1 == 2", "(n > 1 ? 1 : 0) + 1 == 2"),
        ("in &&\n none", "`in` and `none`"),
    ],
)
def test_scripts_keep_their_meaning(bring, script, expression):
    assert bring(f'<ScriptCondition code="{script}"/>').root["params"] == {"condition": expression}


@pytest.mark.parametrize(
    ("body", "note"),
    [
        ('<SubTree ID="Gone" a="{b}" _autoremap="true"/>', "the subtree Gone became a placeholder"),
        ('<SubTree ID="Main"/>', "it would include itself"),
        ('<Script code="a := b | 1"/>', "no bitwise operators"),
        ("<Script code=\"a := 'x' .. b\"/>", "cannot join texts"),
        ("<Script code=\"a := 1; a := 'x'\"/>", 'expected a number, got "x"'),
        (f'<Script code="a := {"(" * 500}1{")" * 500}"/>', "past the limit"),
        ('<A _skipIf="a +"/>', '_skipIf="a +" is kept for export, but not run: expected a value'),
        ('<A _post="a == 1"/>', "assigns nothing"),
        ("<A _skipIf=\"a == '&#9;'\"/>", "scripts cannot hold the text"),
        ('<A _mine="1"/>', "the attribute _mine means nothing here"),
        ("<Inverter><A/><B/></Inverter>", "it cannot have 2 children"),
        ("<Repeat><A/></Repeat>", "it needs the port num_cycles"),
        ('<Timeout msec="soon"><A/></Timeout>', 'msec="soon" cannot be used'),
        ('<Sleep msec="-1"/>', "negative"),
        ('<Sequence colour="red"><A/></Sequence>', "Sequence has no port colour"),
        ('<UnsetBlackboard key="a"/>', "a key cannot be removed here"),
        ("<A/><B/>", "only the first node of Main runs"),
        ("", "the tree Main is empty"),
    ],
)
def test_what_cannot_run_is_reported_and_kept(bring, body, note):
    assert bring(body).said(note)


def test_includes_are_followed_from_their_own_folder_and_only_once(tmp_path):
    (tmp_path / "parts").mkdir()
    model = '<TreeNodesModel><Action ID="Go"/></TreeNodesModel>'
    inner = f'<root><include path="../Project.btproj"/><BehaviorTree ID="Inner"><Go/></BehaviorTree>{model}</root>'
    (tmp_path / "parts" / "inner.xml").write_text(inner)
    outer = '<root><include path="inner.xml"/><BehaviorTree ID="Outer"><SubTree ID="Inner"/></BehaviorTree></root>'
    (tmp_path / "parts" / "outer.xml").write_text(outer)
    (tmp_path / "broken.xml").write_text("<root><a></root>")
    paths = (r"parts\outer.xml", "parts/inner.xml", "gone.xml", "broken.xml", "parts")
    includes = (
        "".join(f'<include path="{path}"/>' for path in paths) + '<include ros_pkg="nav" path="n.xml"/>'
    )
    (tmp_path / "Project.btproj").write_text(
        f'<root BTCPP_format="4" project_name="P">{includes}{model}</root>'
    )
    brought = Brought(tmp_path / "Project.btproj")
    assert list(brought.documents) == ["trees/Outer.json", "trees/Inner.json"]
    for cause in ("does not exist", "expected </a>", "expected a file", 'ROS package "nav"'):
        assert brought.said(cause)
    root = ElementTree.fromstring(brought.export())
    assert [child.tag for child in root] == [
        "BehaviorTree",
        "TreeNodesModel",
        "BehaviorTree",
        *["include"] * 4,
    ]
    assert root.attrib == {"BTCPP_format": "4", "project_name": "P", "main_tree_to_execute": "Outer"}


def test_trees_get_names_that_are_free_and_can_be_files(tmp_path):
    ids = ("../up", "con", "MAIN", "树" * 200)
    text = file_of(
        '<SubTree ID="../up"/>', "".join(f'<BehaviorTree ID="{own}"><A/></BehaviorTree>' for own in ids)
    )
    brought = Brought(tmp_path, text, taken=["main"])
    names = ["Main_2", "_up", "con_tree", "MAIN_3", "树" * 40]
    assert list(brought.documents) == [f"trees/{name}.json" for name in names]
    assert shape(brought.export()) == shape(text.replace("../up", "___up"))


def test_text_that_is_not_utf8_is_read_with_a_note(tmp_path):
    (tmp_path / "old.xml").write_bytes(file_of("\n<!-- café --><A/>").encode("latin-1"))
    assert Brought(tmp_path / "old.xml").said("line 2: some characters are not UTF-8")


def doubling(levels):
    return "".join(
        f'<BehaviorTree ID="T{at}"><Sequence>{f"<T{at + 1}/>" * 2}</Sequence></BehaviorTree>'
        for at in range(levels)
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has no tag"),
        ("<map/>", "starts with <root>, but this has <map>"),
        ('<root><TreeNodesModel><Action ID="A"/></TreeNodesModel></root>', "only node models"),
        ("<root>\n<BehaviorTree><A></BehaviorTree></root>", "line 2: expected </A>"),
        (file_of("<A/>").encode("utf-16").decode("latin-1"), "not UTF-8"),
        (file_of("<Inverter>" * 200 + "<A/>" + "</Inverter>" * 200), "limit of 100 levels"),
        (file_of(f"<Sequence>{'<A/>' * 20_001}</Sequence>"), "limit of 20,000 nodes"),
        (file_of(f'<Script code="{"a := 1; " * 130_000}"/>'), "limit of 1,000,000 characters"),
        (file_of("<T0/>", doubling(40)), "limit of 20,000 nodes, counted with its subtrees"),
        (file_of("<T0/>", doubling(900)), "limit of 100 levels"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_files_are_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "bad.xml").write_bytes(text.encode("latin-1"))
    with pytest.raises(BadInput, match=f"bad.xml: .*{cause}"):
        import_xml(tmp_path / "bad.xml")


def test_a_file_past_the_limit_is_not_read(tmp_path):
    (tmp_path / "big.xml").touch()
    os.truncate(tmp_path / "big.xml", 65 << 20)
    with pytest.raises(BadInput, match="limit of 64 MB"):
        import_xml(tmp_path / "big.xml")


def test_an_edit_changes_only_what_was_edited(bring):
    brought = bring('<!-- why --><Action to="{goal}" _while="a&&b" ID="Go" speed="1.50" _description="x"/>')
    brought.root["params"]["ports"]["speed"] = "2"
    assert (
        '<!-- why -->\n    <Action to="{goal}" _while="a&amp;&amp;b" ID="Go" speed="2" _description="x"/>'
        in brought.export()
    )
    for old, new in (("goal", "to"), ("to", "spot"), ("a", "c")):
        brought.documents["trees/Main.json"] = with_key_renamed(
            brought.documents["trees/Main.json"], old, new, worldless_nodes()
        )
    assert '<Action to="{spot}" _while="c &amp;&amp; b" ID="Go"' in brought.export()


def test_a_node_that_was_reworded_is_written_afresh_after_an_edit(bring):
    brought = bring('<UnsetBlackboard key="a" _description="x"/>')
    brought.root["params"]["value"] = "new"
    assert '<SetBlackboard _description="x" value="new" output_key="a"/>' in brought.export()


def test_a_subtree_exports_alone_with_its_models_and_a_renamed_tree_by_its_new_name(bring):
    models = '<TreeNodesModel><Action ID="Go"/><Action ID="Stay"/></TreeNodesModel>'
    brought = bring(
        '<Sequence><Stay/><SubTree ID="Sub"/></Sequence>',
        f'<BehaviorTree ID="Sub"><Go/></BehaviorTree>{models}',
    )
    assert [one.get("ID", one.tag) for one in ElementTree.fromstring(brought.export(name="Sub")).iter()] == [
        *("root", "Sub", "Go", "TreeNodesModel", "Go")
    ]
    brought.documents["trees/Top.json"] = brought.documents.pop("trees/Main.json")
    root = ElementTree.fromstring(brought.export(name="Top"))
    assert root.get("main_tree_to_execute") == root[0].get("ID") == "Top"
