"""What is kept through an edit is always what would have been made afresh."""

import copy
import os
import random

import pytest
from PySide6.QtWidgets import QInputDialog

from behaviours.assets.problems import Report
from behaviours.trees.document import derived_ids, part_ids, walk, written_id
from runtime import open_project
from runtime.project.own_code import built_in_nodes
from studio.documents.changes import with_value
from studio.documents.selection import Subject
from studio.documents.tree_edits import InsertionPoint, TreeDraft
from studio.editors.tree.canvas import TreeCanvas
from studio.editors.tree.items import CardItem
from studio.editors.tree.layout import ARRANGEMENTS
from studio.editors.tree.shown_tree import ShownTree

GUARD = "trees/guard.json"


def unnamed_tree(rng, depth=3):
    part = {"type": "Sequence" if depth else "Wait"}
    if rng.random() < 0.3:  # Some clash with the ids that places give.
        part["id"] = rng.choice([f"n{rng.random()}", f"root.{rng.randrange(3)}.{rng.randrange(30)}"])
    if rng.random() < 0.3:
        part["decorators"] = [{"type": "Invert"}]
    return part | ({"children": [unnamed_tree(rng, depth - 1) for _ in range(3)]} if depth else {})


@pytest.mark.parametrize("seed", range(10))
def test_ids_after_edits_are_those_of_a_fresh_copy_and_no_part_changes_its_own(seed):
    rng = random.Random(seed)
    tree = {"root": unnamed_tree(rng)}
    for _ in range(25):
        draft, ids = TreeDraft(tree, built_in_nodes()), list(part_ids(tree).values())
        target = InsertionPoint(rng.choice(ids), rng.choice(["near", "before", "after", "loose"]))
        try:
            if rng.random() < 0.5:
                draft.insert([draft.renewed({"type": "Wait"})], target)
            else:
                draft.relocate([rng.choice(ids)], target)
        except ValueError:
            continue
        named = [(place, written_id(part)) for place, part in walk(draft.tree)]
        tree = draft.result()
        assert list(part_ids(tree).items()) == named == list(part_ids(copy.deepcopy(tree)).items())


def test_an_edit_leaves_other_branches_the_same_objects_though_they_have_no_ids():
    branches = [{"type": "Sequence", "children": [{"type": "Wait"}]} for _ in range(3)]
    draft = TreeDraft({"root": {"type": "Selector", "children": branches}}, built_in_nodes())
    draft.insert([draft.renewed({"type": "Wait"})], InsertionPoint("root.1"))
    after = draft.result()["root"]["children"]
    assert [old is new for old, new in zip(branches, after, strict=True)] == [True, False, True]


def test_ids_are_found_in_a_tree_far_too_deep_to_compile():
    part = {"type": "Wait"}
    for _ in range(600):
        part = {"type": "Sequence", "children": [part]}
    assert list(derived_ids({"root": part}).values())[-1] == "root" + ".0" * 600


def test_revisions_share_a_plan_only_while_all_its_sources_are_the_same():
    project = open_project("practice")
    edit = {GUARD: with_value(project.documents[GUARD], ("description",), "new")}
    plan = project.edited(edit).plan("guard", Report())
    assert project.edited(edit).plan("guard", Report()) is plan
    inner = "trees/close_in.json"
    assert project.edited(edit | {inner: None}).plan("guard", Report()) is None
    assert project.edited(edit | {inner: dict(project.documents[inner])}).plan("guard", Report()) is not plan
    assert project.plan("guard", Report()).sources[GUARD] is project.documents[GUARD]


def shown(canvas):
    cards = [
        (
            key,
            item.pos(),
            item.rect(),
            item.port,
            item.wire.pos(),
            item.wire.path(),
            item.marks,
        )
        for key, item in canvas.nodes.items()
    ]
    lines = [
        (line, line.place, canvas.tree.cards[key].is_off, canvas.tree.cards[key].priority)
        for key, line in canvas.tree.lines.items()
    ]
    return cards, lines, canvas.bounds, canvas.tree.files


def picture(item):
    """All that a card's image depends on, apart from the selection and the game."""
    card = item.card
    return list(card.lines), card.priority, card.hidden, card.is_off, card.stacked, card.cut, item.detail


@pytest.mark.parametrize("seed", range(2 + int(os.environ.get("SKULK_SEEDS", 0)) // 100))
def test_after_any_edits_the_canvas_shows_what_a_new_one_would(studio, seed, monkeypatch):
    rng, context, canvas = random.Random(seed), studio.window.context, studio.canvas
    commands, history = studio.window.trees.commands, studio.workspace.history
    monkeypatch.setattr(QInputDialog, "getText", lambda *_: (f"part{rng.randrange(99)}", True))
    fresh, repainted = TreeCanvas(ShownTree(context), context.look), set()
    fresh.fitted = False
    studio.qtbot.addWidget(fresh)
    monkeypatch.setattr(CardItem, "update", lambda item: repainted.add(item))

    def anywhere():
        relation = rng.choice(["near", "before", "after", "loose"])
        return InsertionPoint(
            rng.choice(list(canvas.tree.lines.values())).part, relation, (rng.randint(-400, 400), 50)
        )

    edits = [
        lambda: commands.add(rng.choice(["Wait", "Sequence", "Cooldown", "RunSubtree"])),
        lambda: commands.relocate(anywhere()),
        lambda: commands.shift(rng.choice([-1, 1])),
        lambda: commands.wrap("Selector"),
        lambda: canvas.arrange(rng.choice(ARRANGEMENTS)),
        lambda: canvas.zoom(rng.choice([0.5, 2])),
        studio.window.trees.extract,
        commands.duplicate,
        commands.delete,
        commands.toggle_fold,
        commands.toggle_fold,
        commands.toggle_disabled,
        history.undo,
        history.undo,
        history.redo,
    ]
    studio.run(1)
    for _ in range(40):
        line = rng.choice(list(canvas.tree.lines.values()))
        context.selection.inspect(Subject(line.file, part=line.part))
        before = {item: picture(item) for item in canvas.nodes.values()}
        repainted.clear()
        rng.choice(edits)()
        assert {
            item for item in canvas.nodes.values() if picture(item) != before.get(item, picture(item))
        } <= repainted
        fresh.tree.file, fresh.tree.opened = canvas.file, set(canvas.tree.opened)
        fresh.tree._read_again()  # It drops every card,
        fresh.format = canvas.format
        fresh._restyle()  # and every item.
        assert shown(canvas) == shown(fresh)
        assert len(canvas.scene().items()) == 2 * len(canvas.nodes) + 1  # And the pointer's sketch.
    assert history.count() > 5
