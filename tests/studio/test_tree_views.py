"""The graph at each level of detail, the outline, and following the running branch."""

import itertools
import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QFontMetricsF, QPainter, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from studio.editors.tree import following
from studio.editors.tree.layout import BRIEF, FULL, NAMES
from studio.editors.tree.pointer import NODE_MIME
from tests.benchmarks.editing import FILE, big_tree
from tests.support.designer import LEFT, PLAIN, RIGHT, SHIFT
from tests.support.trees import node


def children(studio, own, group="children"):
    return [part["id"] for part in studio.part(own).get(group, [])]


def selected(studio):
    return list(studio.window.context.selection.subject.parts)


def click(view, key, modifier=PLAIN, button=LEFT):
    view.reveal(view.tree.cards[key])
    view.setFocus()
    QTest.mouseClick(view.viewport(), button, modifier, view.position_of(key))


def drag(view, start, end):
    view.setFocus()
    QTest.mousePress(view.viewport(), LEFT, PLAIN, start)
    QTest.mouseMove(view.viewport(), end)
    QTest.mouseRelease(view.viewport(), LEFT, PLAIN, end)


def wheel(view, notches, at=None):
    at = QPointF(at or view.rect().center())
    turn = QPoint(0, 120 * notches)
    event = QWheelEvent(
        at, at, QPoint(), turn, Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(view.viewport(), event)


def shows_what_runs(view):
    return view.seen.contains(view.box_of(view.tree.running()[0]))


def drawn_text(view):
    """Each text that painting the view draws, with its size and its box on the screen. Icons are left out."""
    texts, draw = [], QPainter.drawText

    def note(painter, box, flags, text):
        font, transform = painter.font(), painter.worldTransform()
        if "Material" not in font.family():
            ink = QFontMetricsF(font).boundingRect(QRectF(box), int(flags), text)
            ink.adjust(0, 2, 0, -2)  # Its line's spacing.
            texts.append((text, font.pixelSize() * transform.m11(), transform.mapRect(ink)))
        draw(painter, box, flags, text)

    items = list(getattr(view, "nodes", {}).values())
    modes = [item.cacheMode() for item in items]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(QPainter, "drawText", note)
        for item in items:
            item.setCacheMode(item.CacheMode.NoCache)
        view.viewport().grab()
    for item, mode in zip(items, modes, strict=True):
        item.setCacheMode(mode)
    return texts


def assert_legible(view):
    """No text is small or on another, and every card in view has its name and its number."""
    texts = drawn_text(view)
    assert min(size for _, size, _ in texts) >= 10
    assert not [(a[0], b[0]) for a, b in itertools.combinations(texts, 2) if a[2].intersects(b[2])]
    for card in view.cards_in(view.seen):
        if view.seen.contains(box := view.box_of(card)):
            around = view.viewportTransform().mapRect(box.adjusted(0, -2, 2, 0))
            own = {text: size for text, size, at in texts if around.contains(at.center())}
            assert own.get(card.node.title, 0) >= 11, (view, own)
            assert not card.priority or str(card.priority) in own


@pytest.fixture
def studio(open_studio):
    return open_studio(layout="design")


@pytest.fixture
def outline(studio):
    studio.press("Ctrl+Shift+O")
    QApplication.processEvents()
    return studio.window.trees.outline


def test_a_guard_of_forty_nodes_can_be_read_while_it_runs(open_studio, qtbot):
    studio = open_studio("courtyard", layout=None)
    trees = studio.window.trees
    for use in [line for line in trees.tree.lines.values() if line.subtree in ("patrol", "search", "flee")]:
        click(studio.canvas, use.key)
        studio.press("Ctrl+.")
    assert len(trees.tree.nodes) >= 40
    studio.window.context.selection.inspect(None)
    for theme, size in (("dark", (1366, 740)), ("light", (1920, 1050))):
        studio.window.context.look.use(theme)
        studio.window.resize(*size)
        for keys in ("Ctrl+Shift+G", "Ctrl+Shift+O", "Ctrl+Shift+B"):
            studio.press(keys)
            studio.run(0.5)
            for view in (view for view in trees.views if view.isVisible()):
                qtbot.waitUntil(lambda view=view: shows_what_runs(view))
                assert "/" in view.tree.running()[0].node.key
                assert_legible(view)
    studio.press("Ctrl+Shift+G")
    studio.press("Ctrl+0")
    assert studio.canvas.shows_all and len(studio.canvas.nodes) == len(trees.tree.nodes)


def test_the_guard_can_be_read_at_twice_the_scale():
    test = f"{__file__}::{test_a_guard_of_forty_nodes_can_be_read_while_it_runs.__name__}"
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", test]
    done = subprocess.run(command, env=os.environ | {"QT_SCALE_FACTOR": "2"}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_at_every_level_a_tree_is_legible_and_can_be_clicked_dragged_and_stopped(studio):
    canvas = studio.canvas
    studio.run(1)
    for _ in range(4):
        wheel(canvas, 1)
    for detail in (FULL, BRIEF, NAMES):
        for _ in range(8):
            if canvas.format.detail is not detail:
                wheel(canvas, -1)
        assert canvas.format.detail is detail
        assert_legible(canvas)
        for key in canvas.tree.lines:
            canvas.reveal(canvas.tree.cards[key])
            assert canvas.line_at(canvas.position_of(key)).key == key
        click(canvas, "heard")
        studio.press("F9")
        assert canvas.nodes["answer"].marks.stops == (("heard", True),)
        studio.press("F9")
        canvas.reveal(canvas.tree.cards["next"])
        canvas.reveal(canvas.tree.cards["rest"])
        top = canvas.mapFromScene(canvas.tree.cards["next"].box.topLeft()) + QPoint(40, 2)
        drag(canvas, canvas.position_of("rest"), top)
        assert children(studio, "patrol") == ["rest", "next", "walk"]
        studio.press("Ctrl+Z")


def test_a_fit_picks_the_arrangement_that_suits_the_shape_of_the_view(studio):
    canvas, chosen = studio.canvas, []
    for size in ((900, 600), (1700, 150), (240, 900)):
        canvas.resize(*size)
        assert canvas.shows_all
        chosen.append((canvas.format.detail is FULL, canvas.format.arrangement))
        assert (canvas.bounds.width() > canvas.bounds.height()) == (size[0] > size[1])
    assert chosen == [(True, "columns"), (False, "wrapped"), (True, "wrapped")]


def test_a_draft_never_covers_the_tree(studio):
    draft = node("Wait", id="spare") | {"position": [0, 100]}
    studio.workspace.set_value("Draft", "trees/guard.json", ("drafts",), [draft])
    for notches in (4, 4, -4, -4, -4):
        wheel(studio.canvas, notches)
        box = studio.canvas.tree.cards["spare"].box
        assert [card.node.key for card in studio.canvas.cards_in(box)] == ["spare"]


def test_two_thousand_nodes_fit_as_named_branches_and_the_outline_paints_only_what_changes(open_studio):
    studio = open_studio("blank", layout="design")
    canvas, outline = studio.canvas, studio.window.trees.outline
    studio.workspace.edit("Grow", {FILE: big_tree(studio.workspace.document(FILE)["keys"])})
    studio.press("Ctrl+0")
    assert canvas.shows_all and [item.card.cut for item in canvas.nodes.values()] == [0] + [99] * 20
    assert_legible(canvas)
    QTest.mouseDClick(canvas.viewport(), LEFT, PLAIN, canvas.position_of("b19"))
    assert canvas.rect().contains(canvas.position_of("g19.0")) and len(canvas.cards) == 2001
    studio.press("Ctrl+Shift+O")
    QApplication.processEvents()
    studio.press("End")
    assert selected(studio) == ["w19.8.9"] and outline.rect().contains(outline.position_of("w19.8.9"))
    QApplication.processEvents()
    with pytest.MonkeyPatch.context() as patch:
        painted = []
        patch.setattr(outline, "_paint_row", lambda painter, card, marks: painted.append(card.node.key))
        studio.window.context.session.advanced.emit()
        QApplication.processEvents()
        assert painted == []
        outline.viewport().grab()
        assert 5 < len(painted) < 50


def test_the_outline_shares_the_selection_and_takes_the_editing_keys(studio, outline):
    assert not studio.canvas.isVisible()
    click(outline, "rest")
    studio.fill("Comment", "from the outline")
    click(outline, "next")
    click(outline, "rest", SHIFT)
    assert selected(studio) == ["rest", "walk", "next"]
    studio.press("Shift+Up")
    assert selected(studio) == ["walk", "next"]
    studio.press("Ctrl+G")
    studio.pick("then")
    assert outline.hasFocus() and children(studio, "patrol") == [studio.added("sequence"), "rest"]
    for keys in ("Ctrl+D", "Ctrl+X", "Ctrl+V", "Ctrl+/", "Tab"):
        studio.press(keys)
    studio.pick("shout")
    added = studio.part("patrol")["children"][-1]
    assert (added["disabled"], added["children"][-1]["type"]) == (True, "MakeNoise")
    studio.press("Ctrl+F")
    studio.type("last_seen\r")
    assert outline.rect().contains(outline.position_of("shout")) and selected(studio) == ["shout"]
    click(outline, "heard", button=RIGHT)
    menu = QApplication.activePopupWidget()
    assert selected(studio) == ["heard"] and studio.window.commands["delete"] in menu.actions()
    menu.close()


def test_rows_and_chips_are_dragged_and_a_type_is_dropped_from_the_palette(studio, outline):
    at = outline.position_of
    drag(outline, at("rest"), at("next") - QPoint(0, 8))
    assert children(studio, "patrol") == ["rest", "next", "walk"]
    drag(outline, at("forget"), at("lost") - QPoint(4, 0))
    assert children(studio, "search", "decorators") == ["forget", "lost", "searching"]
    data, copy = QMimeData(), Qt.DropAction.CopyAction
    data.setData(NODE_MIME, b"Stub")
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(outline.viewport(), kind(QPointF(at("patrol")), copy, data, LEFT, PLAIN))
    assert children(studio, "patrol")[-1] == studio.added("stub")
    drag(outline, at("rest"), at(studio.added("stub")) + QPoint(0, 36))
    assert studio.workspace.document("trees/guard.json")["drafts"][0]["id"] == "rest"
    assert "Drafts, which do not run" in [text for text, _, _ in drawn_text(outline)]
    drag(outline, at("rest"), at("guard"))
    assert children(studio, "guard")[-1] == "rest"


def test_a_rows_arrow_or_the_keys_fold_it_and_open_a_subtree_in_place(studio, outline):
    click(outline, "spots")
    corner = outline.box_of(outline.tree.cards["spots"]).topLeft()
    QTest.mouseClick(outline.viewport(), LEFT, PLAIN, outline.mapFromScene(corner) + QPoint(-8, 10))
    assert "spots/look" in outline.tree.nodes and not studio.workspace.unsaved
    click(outline, "patrol")
    studio.press("Left")
    assert studio.part("patrol")["folded"] and "+3" in [text for text, _, _ in drawn_text(outline)]
    reached = [
        studio.press(key) or selected(studio)[0] for key in ("Right", "Down", "Left", "Up", "Right", "Home")
    ]
    assert reached == ["patrol", "next", "patrol", "answer", "heard", "guard"]


@pytest.mark.parametrize("keys", ["Ctrl+Shift+G", "Ctrl+Shift+O"])
def test_a_node_is_renamed_in_place_as_one_step_unless_that_is_escaped(studio, keys):
    studio.press(keys)
    QApplication.processEvents()
    view = studio.window.trees.view
    click(view, "rest")
    for ending, name in (("Return", "Take a <b>reather"), ("Escape", "Never")):
        studio.press("F2")
        field = QApplication.focusWidget()
        assert isinstance(field, QLineEdit) and field.geometry().contains(view.position_of("rest"))
        studio.type(name)
        studio.press(ending)
        assert (studio.part("rest")["name"], studio.workspace.history.count()) == ("Take a <b>reather", 1)
        assert view.hasFocus() and selected(studio) == ["rest"]


def test_the_views_and_following_are_remembered(studio, open_studio):
    assert studio.window.commands["follow"].isChecked()
    studio.press("Ctrl+Shift+B")
    studio.press("Ctrl+Shift+L")
    again = open_studio().window
    assert (
        again.trees.canvas.isVisible()
        and again.trees.outline.isVisible()
        and not again.commands["follow"].isChecked()
    )


@pytest.fixture
def close_up(chased):
    """So near that the patrol and the chase cannot both be seen."""
    while chased.canvas.scale_now < 1.7:
        wheel(chased.canvas, 1)
    return chased.canvas


def test_a_scrub_glides_to_what_was_running_unless_following_is_off(chased, close_up, qtbot):
    for frame, branch in ((20, "calm"), (120, "chase")):
        chased.session.seek_frame(frame)
        assert close_up.tree.running()[0].path()[1].node.key == branch
        assert frame == 20 or not shows_what_runs(close_up), "it does not jump"
        qtbot.waitUntil(lambda: shows_what_runs(close_up))
    chased.press("Ctrl+Shift+L")
    chased.session.seek_frame(20)
    seen = close_up.seen
    qtbot.wait(150)
    assert close_up.seen == seen and not shows_what_runs(close_up)


def test_while_it_plays_the_view_waits_for_a_user_who_has_panned(chased, close_up, qtbot, monkeypatch):
    session, now = chased.session, [following.monotonic()]
    monkeypatch.setattr(following, "monotonic", lambda: now[0])
    session.seek_frame(100)
    QTest.mousePress(close_up.viewport(), RIGHT, PLAIN, QPoint(5, 5))
    QTest.mouseMove(close_up.viewport(), QPoint(3000, 3000))
    QTest.mouseRelease(close_up.viewport(), RIGHT, PLAIN, QPoint(3000, 3000))
    seen = close_up.seen
    session.play()
    qtbot.waitUntil(lambda: session.run.moment.frame > 125)
    assert close_up.seen == seen
    now[0] += following.HOLD + 1
    qtbot.waitUntil(lambda: shows_what_runs(close_up))
