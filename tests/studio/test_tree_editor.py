"""The tree canvas, by mouse and keys."""

import json
import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog

from runtime import open_project
from tests.support.designer import LEFT, PLAIN, SHIFT

GUARD = "trees/guard.json"
CORNER = QPoint(12, 12)


def children(studio, own, group="children", file=GUARD):
    return [part["id"] for part in studio.part(own, file).get(group, [])]


def said(studio):
    return studio.window.statusBar().currentMessage()


def selected(studio):
    return list(studio.window.context.selection.subject.parts)


def test_a_card_is_dragged_before_a_sibling_or_into_another_parent_but_not_into_itself(studio):
    at = studio.canvas.position_of
    studio.drag_on_canvas(at("rest"), at("next") - QPoint(0, 12))
    assert children(studio, "patrol") == ["rest", "next", "walk"]
    studio.drag_on_canvas(at("rest"), at("guard"))
    assert children(studio, "guard") == ["chase", "search", "calm", "rest"]
    studio.drag_on_canvas(at("calm"), at("walk"))
    assert said(studio) == "Move nodes: a node cannot go inside itself."


def test_a_decorator_is_reordered_and_moved_to_another_node(studio):
    at = studio.canvas.position_of
    studio.drag_on_canvas(at("forget"), at("lost") - QPoint(0, 4))
    assert children(studio, "search", "decorators") == ["forget", "lost", "searching"]
    studio.drag_on_canvas(at("forget"), at("rest"))
    assert children(studio, "rest", "decorators") == ["forget"]


def test_a_wire_dropped_on_empty_canvas_adds_a_child(studio):
    studio.drag_on_canvas(studio.canvas.mapFromScene(studio.canvas.nodes["guard"].port), CORNER)
    studio.pick("stub")
    assert children(studio, "guard")[-1] == studio.added("stub")


def test_a_draft_does_not_run_survives_another_tab_and_can_be_connected_again(studio):
    studio.drag_on_canvas(studio.canvas.position_of("rest"), CORNER)
    assert "rest" not in studio.world.agents["north"].mind.parts
    studio.click_asset("trees/spin.json")
    studio.click_asset(GUARD)
    assert studio.canvas.tree.cards["rest"].is_off
    studio.drag_on_canvas(studio.canvas.position_of("rest"), studio.canvas.position_of("patrol"))
    assert not studio.workspace.unsaved


def test_a_box_selects_several_and_one_edit_changes_them_all(studio):
    at = studio.canvas.position_of
    studio.drag_on_canvas(QPoint(studio.canvas.width() - 2, at("rest").y() + 40), at("walk"))
    assert selected(studio) == ["walk", "rest"]
    studio.fill("Comment", "tune me")
    assert [studio.part(own)["comment"] for own in ("walk", "rest")] == ["tune me"] * 2
    studio.press("Ctrl+Z")
    assert not studio.workspace.unsaved


def test_a_duplicate_shares_nothing_with_its_original(studio):
    studio.click_node("rest")
    studio.press("Ctrl+D")
    studio.fill("Seconds", "9")
    assert [studio.part(own)["params"]["seconds"] for own in children(studio, "patrol")[-2:]] == [0.75, 9]


def test_nodes_are_cut_and_pasted_into_another_project_with_their_keys(studio, open_studio):
    studio.click_node("answer")
    studio.press("Ctrl+X")
    assert children(studio, "calm") == ["patrol"]
    other = open_studio("blank")
    other.click_node("top")
    other.press("Ctrl+V")
    tree = other.workspace.document("trees/walker.json")
    assert (tree["root"]["children"][1]["name"], tree["keys"]["shout"]["type"], other.session.trouble) == (
        "Answer",
        "trigger",
        "",
    )


def test_a_subtree_use_is_pasted_and_other_text_is_refused(studio):
    studio.click_node("spots")
    studio.press("Ctrl+C")
    studio.press("Ctrl+V")
    assert f"{studio.added('search')}/visit" in studio.world.agents["north"].mind.parts
    QApplication.clipboard().setText("hello")
    studio.press("Ctrl+V")
    assert said(studio).startswith("Paste: the clipboard: line 1, column 1: not valid JSON")


def test_changing_a_type_keeps_the_children_or_says_why_not(studio):
    studio.click_node("patrol")
    studio.add("parallel", keys="Ctrl+T")
    assert (studio.part("patrol")["type"], children(studio, "patrol")) == (
        "Parallel",
        ["next", "walk", "rest"],
    )
    studio.add("wait", keys="Ctrl+T")
    assert said(studio) == "Change type: Wait cannot keep its 3 children."


def test_a_placeholders_ports_become_the_parameters_of_its_new_type(studio):
    ports = {"goal": {"key": "target"}, "within": "1.5", "partial": "true", "server": "base"}
    held = {"type": "Placeholder", "id": "held", "params": {"stands_for": "Drive", "ports": ports}}
    studio.workspace.set_value(
        "Import", "trees/guard.json", ("root", "children", 2, "children", 1, "children", 2), held
    )
    studio.click_node("held")
    studio.add("MoveTo", keys="Ctrl+T")
    assert studio.part("held")["params"] == {"goal": {"key": "target"}, "within": 1.5, "partial": True}


def test_siblings_are_wrapped_and_extracted_and_the_guard_walks_as_before(studio, monkeypatch):
    studio.click_node("next")
    studio.click_node("walk", SHIFT)
    studio.add("sequence", keys="Ctrl+G")
    assert children(studio, studio.added("sequence")) == ["next", "walk"]
    monkeypatch.setattr(QInputDialog, "getText", lambda *_: ("leg", True))
    studio.press("Ctrl+E")
    assert studio.workspace.document("trees/leg.json")["keys"] == {"waypoint": {"type": "point"}}
    studio.run(3)
    assert studio.world.agents["north"].walked > 2
    assert studio.keys_shown()["waypoint"] == "(18.5, 1.5)"


def test_a_subtree_opened_in_place_is_lit_edited_and_undone(studio):
    studio.click_node("close_in")
    studio.press("Ctrl+.")
    studio.click_node("close_in/stand_over")
    studio.fill("Seconds", "3")
    studio.add("stub")
    assert children(studio, "grab", file="trees/close_in.json")[-1] == studio.added(
        "stub", "trees/close_in.json"
    )
    assert (studio.window.trees.file, list(studio.workspace.unsaved)) == (GUARD, ["trees/close_in.json"])
    studio.click_world(studio.world.agents["gate"].at)
    studio.click_world((14.5, 19.5), Qt.MouseButton.RightButton)
    studio.run(3)
    assert "close_in/grab" in studio.lit()
    for _ in range(2):
        studio.press("Ctrl+Z")
    assert not studio.workspace.unsaved


def test_a_slot_opens_in_place_on_the_watched_agents_tree_and_follows_it(studio):
    context, slot = studio.window.context, "spots/look"
    context.pick(studio.world.agents["gate"])
    for own in ("spots", slot):
        studio.click_node(own)
        studio.press("Ctrl+.")
    assert (studio.window.trees.file, list(studio.workspace.unsaved)) == (GUARD, [])
    own_child = studio.canvas.nodes[slot].card.children[-1].node.key
    assert f"{slot}/spin" in studio.canvas.nodes
    assert studio.canvas.nodes[own_child].card.is_off

    context.pick(studio.world.agents["north"])
    assert f"{slot}/spin" not in studio.canvas.nodes
    assert not studio.canvas.nodes[own_child].card.is_off
    studio.workspace.set_value("Fill", "archetypes/guard.json", ("slots", "look"), "spin")
    assert f"{slot}/spin" in studio.canvas.nodes

    context.selection.watch(None)
    assert f"{slot}/spin" in studio.canvas.nodes, "every archetype that fills it agrees"
    studio.click_node(slot)
    studio.press("Ctrl+.")
    assert f"{slot}/spin" not in studio.canvas.nodes


def test_a_disabled_node_does_not_run_and_a_folded_one_hides_its_children(studio):
    studio.click_node("walk")
    studio.press("Ctrl+/")
    studio.run(2)
    assert studio.world.agents["north"].walked == 0
    QTest.mouseDClick(studio.canvas.viewport(), LEFT, PLAIN, studio.canvas.position_of("patrol"))
    assert ("walk" in studio.canvas.nodes, studio.canvas.tree.cards["patrol"].hidden) == (False, 3)


@pytest.mark.parametrize(
    "condition, aborted",
    [
        ("lost", {"calm", "answer", "patrol", "next", "walk", "rest"}),
        ("heard", {"patrol", "next", "walk", "rest"}),
        ("in_earshot", set()),
    ],
)
def test_selecting_a_condition_rings_what_it_can_abort(studio, condition, aborted):
    studio.click_node(condition)
    assert {key for key, item in studio.canvas.nodes.items() if item.marks.ring} == aborted


def test_arrow_keys_reach_every_line(studio):
    reached = set()
    studio.window.commands["arrange columns"].trigger()
    studio.click_node("guard")
    for keys in (
        ["Down"] * 6 + ["Right", "Up", "Up", "Up"] + ["Down"] * 6 + ["Right"] + ["Down"] * 8 + ["Up"] * 12
    ):
        studio.press(keys)
        reached |= set(selected(studio))
    assert reached == set(studio.canvas.tree.lines)


def test_search_goes_from_match_to_match_and_the_minimap_shows_when_zoomed(studio):
    studio.press("Ctrl+F")
    studio.type("LAST_seen")
    visited = [studio.press("Return") or selected(studio)[0] for _ in range(5)]
    assert visited == ["shout", "lost", "give_up", "answer", "shout"]
    minimap = studio.window.trees.minimap
    assert not minimap.isVisible()
    studio.canvas.zoom(3)
    studio.click(minimap, QPoint(120, 76))
    assert minimap.isVisible()
    assert studio.canvas.rect().contains(studio.canvas.position_of("rest"))


def test_an_expression_field_completes_key_names_and_underlines_its_error(studio):
    studio.click_node("in_earshot")
    studio.fill("Condition", "1 < 2 and pat", enter=False)
    field = studio.inspector.field("Condition")
    assert field.extraSelections()[0].cursor.selectedText() == "pat"
    QTest.keyClick(field.completer.popup(), Qt.Key.Key_Tab)
    assert (field.toPlainText(), field.extraSelections()) == ("1 < 2 and patience", [])


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_canvas_edits_undoes_redoes_and_survives_saving(studio, seed, tmp_path, monkeypatch):
    rng, workspace = random.Random(seed), studio.workspace
    start = json.dumps(workspace.project.documents, sort_keys=True)
    monkeypatch.setattr(QInputDialog, "getText", lambda *_: (f"part{rng.randrange(99)}", True))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "saved"))
    for _ in range(50):
        lines = list(studio.canvas.tree.lines)
        for modifier in (PLAIN, SHIFT)[: rng.randint(1, 2)]:
            studio.click_node(rng.choice(lines), modifier)
        roll = rng.random()
        if roll < 0.25:
            end = rng.choice(
                [CORNER, studio.canvas.position_of(rng.choice(lines)) + QPoint(0, rng.randint(-12, 12))]
            )
            studio.drag_on_canvas(studio.canvas.position_of(rng.choice(lines)), end)
        elif roll < 0.45 and selected(studio):
            studio.add(rng.choice(["s", "e", "l"]), keys=rng.choice(["Tab", "Ctrl+T", "Ctrl+G"]))
        else:
            studio.press(
                rng.choice(
                    ["Ctrl+C", "Ctrl+X", "Ctrl+V", "Ctrl+D", "Ctrl+E", "Ctrl+U", "Ctrl+/", "Ctrl+.", "Del"]
                )
            )
        if popup := QApplication.activePopupWidget():
            popup.close()
        studio.run(0.05)
    end, steps = dict(workspace.project.documents), workspace.history.count()
    assert steps > 10
    assert not [
        problem for problem in (workspace.check() or workspace.problems) if "duplicate id" in problem.message
    ]
    workspace.history.setIndex(0)
    assert json.dumps(workspace.project.documents, sort_keys=True) == start
    workspace.history.setIndex(steps)
    studio.click_tool("save")
    saved = open_project(tmp_path / "saved").documents
    own_id = {"id": saved["project.json"]["id"]}  # A copy of an example is given one.
    assert saved == end | {"project.json": end["project.json"] | own_id}


def test_several_nodes_are_pasted_after_the_last_of_them(studio):
    studio.click_node("walk")
    studio.click_node("next", SHIFT)
    studio.press("Ctrl+C")
    studio.press("Ctrl+V")
    assert children(studio, "patrol") == [
        "next",
        "walk",
        studio.added("next_waypoint"),
        studio.added("move_to"),
        "rest",
    ]


def test_a_tree_that_opened_in_a_cramped_canvas_fills_the_room_it_then_gets(studio):
    size, zoom = studio.canvas.size(), studio.canvas.transform().m11()
    studio.canvas.resize(120, 120)
    studio.canvas.tree.show_tree(GUARD)
    studio.canvas.resize(size)
    assert studio.canvas.transform().m11() == pytest.approx(zoom)
    assert zoom > 0.5
