"""Random edits of a state machine keep its transitions right."""

import json
import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog

from behaviours.trees.document import part_ids, walk
from runtime import open_project
from runtime.project.own_code import built_in_nodes
from studio.documents.machines import is_state, stray_transitions
from studio.documents.selection import Subject
from studio.documents.tree_edits import InsertionPoint, TreeDraft, is_node
from tests.support.moods import FILE, KEYS, guard, problems, user_of_machine
from tests.support.trees import problems_of, tree


@pytest.fixture
def user(open_studio):
    return user_of_machine(open_studio)


@pytest.mark.parametrize("seed", range(2))
def test_any_run_of_edits_keeps_transitions_right_and_undoes_and_saves(user, seed, tmp_path, monkeypatch):
    studio, rng = user.studio, random.Random(seed)
    workspace, trees = studio.workspace, studio.window.trees
    workspace.history.clear()
    start = json.dumps(workspace.project.documents, sort_keys=True)
    monkeypatch.setattr(QInputDialog, "getText", lambda *_: (f"part{rng.randrange(999)}", True))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "saved"))
    keys = ["Ctrl+C", "Ctrl+X", "Ctrl+V", "Ctrl+D", "Ctrl+D", "Ctrl+E", "Ctrl+U", "Ctrl+/", "Ctrl+.", "Del"]
    keys += ["Return", "Alt+Up", "N", "Home", "L", "Ctrl+Left", "Ctrl+Z"]
    moved = set()
    for _ in range(50):
        if trees.file != FILE or rng.random() < 0.15:
            trees.open_tree(FILE)
            trees.tree.show_tree(FILE, rng.choice(["", "top", "top"]))
        view, roll = trees.drawn, rng.random()
        lines = [one for one in view.tree.lines.values() if view is not user.graph or view.shows(one)]
        chosen = [line.part for line in rng.sample(lines, min(rng.randint(1, 2), len(lines)))]
        view.setFocus()
        studio.window.context.selection.inspect(Subject.of_parts(FILE, chosen))
        if roll < 0.3:
            at, end = (view.position_of(rng.choice(lines).key) for _ in range(2))
            QTest.mousePress(
                view.viewport(), Qt.MouseButton.LeftButton, pos=at + QPoint(0, rng.choice([0, 24]))
            )
            QTest.mouseMove(view.viewport(), end)
            QTest.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=end)
        elif roll < 0.5:
            studio.press(rng.choice(["Tab", "Ctrl+T", "Ctrl+G"]))
            studio.pick(rng.choice(["state machine", "seq", "wait"]))
        else:
            studio.press(rng.choice(keys))
        if popup := QApplication.activePopupWidget():
            popup.close()
        studio.refocus()
        document = workspace.document(FILE)
        astray = {part_ids(document)[place] for place in stray_transitions(document)}
        assert astray <= {*trees.commands.parts, *moved}  # Only one that was itself moved.
        moved |= astray
    trees.setFocus()
    end, steps = dict(workspace.project.documents), workspace.history.index()
    assert steps > 10 and not [one for one in problems(user, "error") if "duplicate id" in one]
    workspace.history.setIndex(0)
    assert json.dumps(workspace.project.documents, sort_keys=True) == start
    workspace.history.setIndex(steps)
    studio.click_tool("save")
    assert open_project(tmp_path / "saved").documents[FILE] == end[FILE]


@pytest.mark.parametrize("seed", range(30))
def test_after_any_edits_to_its_nodes_a_machine_compiles_and_keeps_the_arrows_that_can_be_kept(seed):
    rng, document = random.Random(seed), tree(guard(), KEYS)

    def arrows(document):
        """Where each transition of a state leads, by its id."""
        ids = part_ids(document)
        return {
            ids[place]: one["params"]["to"]
            for place, one in walk(document)
            if one["type"] == "Transition" and is_state(document, place[:-2])
        }

    for _ in range(12):
        draft, before = TreeDraft(document, built_in_nodes()), arrows(document)
        nodes = [own for place, own in part_ids(document).items() if is_node(place)]
        chosen = rng.sample(nodes, min(rng.randint(1, 2), len(nodes)))
        target = InsertionPoint(rng.choice(nodes), rng.choice(["near", "before", "after", "loose"]))
        kind, edit = {"type": rng.choice(["StateMachine", "Sequence"])}, rng.randrange(6)
        try:
            if edit == 0:
                draft.remove(chosen[:1])
            elif edit == 1:
                draft.relocate(chosen, target)
            elif edit == 2:
                draft.wrap(chosen, draft.renewed(kind))
            elif edit == 3:
                draft.retype(chosen[0], kind)
            else:
                draft.insert(draft.copies(draft.parts(chosen)), target)
        except ValueError:
            continue
        document = draft.result()
        assert not [one for one in problems_of(document) if "not a state" in one or "unknown state" in one]
        if edit > 3 or (edit == 2 and len(chosen) == 1 and kind["type"] == "Sequence"):
            assert before.items() <= arrows(document).items()
