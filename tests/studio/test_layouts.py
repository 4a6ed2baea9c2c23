"""The three layouts, filling the window, floating, and what must fit."""

import re
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QToolButton, QToolTip

from runtime.debugging.breakpoints import Breakpoint
from runtime.debugging.reading import read_recording
from runtime.features.senses.commands import MakeNoise
from runtime.world.commands import GoTo
from studio.look.widgets import ShortLabel
from studio.window.banner import Banner
from tests.support.designer import LEFT, PLAIN

SAMPLES = Path(__file__).parents[1] / "samples"


def in_view(studio):
    QApplication.processEvents()
    return {title for title, panel in studio.window.arranger.panels.items() if panel.widget.isVisible()}


def places(studio):
    window, panels = studio.window, studio.window.arranger.panels
    return {
        title: (
            panels[title].widget.mapTo(window, panels[title].widget.rect().topLeft()),
            panels[title].widget.size(),
        )
        for title in in_view(studio)
    }


def really_click(widget):
    """Through its window, as the system's clicks come."""
    top = widget.window()
    QTest.mouseClick(top.windowHandle(), LEFT, PLAIN, widget.mapTo(top, widget.rect().center()))


def test_each_layout_is_a_key_away_and_gives_its_room_to_its_job(open_studio):
    studio = open_studio(layout=None)
    window = studio.window
    assert in_view(studio) == {"Project", "Nodes", "Editor", "World", "Inspector"}
    assert window.trees.width() > 1.5 * window.world.width() and window.trees.height() > 600
    QTest.qWait(5)
    for button in window.world.findChildren(QToolButton):
        assert (
            not (button.isVisible() and button.property("chip"))
            or button.width() >= button.sizeHint().width()
        )
    studio.press("Alt+2")
    assert {"Editor", "Frame stats", "Timeline"}.isdisjoint(in_view(studio)) and window.world.width() > 750
    assert window.inspector.height() > 590
    studio.click_tool("layout debug")
    assert in_view(studio) >= {"Editor", "World", "Blackboard", "Why", "Timeline", "Frame stats"}
    assert window.inspector.height() > 590 and window.size().toTuple() == (1366, 740)
    assert [window.commands[f"layout {name}"].isChecked() for name in ("design", "build", "debug")] == [
        False,
        False,
        True,
    ]


def test_each_layout_keeps_its_own_changes_until_it_is_reset(open_studio):
    studio = open_studio(layout=None)
    window, usual = studio.window, places(studio)
    window.commands["panel Why"].trigger()
    window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, window.arranger.docks["nodes"])
    changed = places(studio)
    studio.press("Alt+3")
    window.commands["panel Frame stats"].trigger()
    studio.press("Alt+1")
    assert places(studio) == changed != usual
    studio.press("Alt+3")
    studio.press("Shift+Space")
    window.close()
    studio = open_studio(layout=None)
    assert "Timeline" in in_view(studio) and "Frame stats" not in in_view(studio)
    studio.press("Alt+1")
    assert places(studio) == changed
    studio.press("Alt+0")
    assert places(studio) == usual


@pytest.mark.parametrize(
    "sample, has_why", [("studio-settings-0.ini", False), ("studio-settings-1.ini", True)]
)
def test_stored_settings_open_to_a_whole_window(open_studio, tmp_path, sample, has_why):
    """The first is from before there were layouts, with the inspector closed and a dock afloat."""
    shutil.copy(SAMPLES / sample, tmp_path / "settings.ini")
    studio = open_studio(layout=None)
    assert in_view(studio) - {"Why"} == {"Project", "Nodes", "Editor", "World", "Inspector"}
    assert ("Why" in in_view(studio)) == has_why and studio.window.context.look.theme.name == "light"


@pytest.mark.parametrize(
    "text",
    [
        "nonsense",
        '"{\\"format\\": 9}"',
        '"{\\"current\\": \\"x\\", \\"changes\\": {\\"design\\": {\\"docks\\": \\"AAAA\\", \\"floating\\": {\\"Gone\\": \\"\\"}}}}"',
    ],
)
def test_damaged_layouts_give_the_usual_ones(open_studio, tmp_path, text):
    (tmp_path / "settings.ini").write_text(f"[General]\nlayouts={text}\n")
    assert in_view(open_studio(layout=None)) == {"Project", "Nodes", "Editor", "World", "Inspector"}


def test_whatever_opens_something_hidden_ends_with_it_in_view(open_studio):
    studio = open_studio(layout="build")
    window = studio.window
    studio.click_asset("trees/search.json")
    assert studio.canvas.isVisible() and studio.canvas.file == "trees/search.json"
    studio.click_asset("trees/guard.json")
    studio.click_node("patrol")
    studio.add("sequence")
    studio.press("Alt+2")
    studio.press("Ctrl+Shift+M")
    assert "Problems" in in_view(studio) and window.arranger.layout == "build"
    window.arranger.fill("Problems")
    studio.click_row(window.problems, window.problems.topLevelItem(0))
    assert studio.canvas.isVisible()
    window.arranger.fill("Editor")
    window.commands["Brush"].trigger()
    assert studio.view.isVisible()
    window.arranger.fill("Project")
    studio.click_asset("archetypes/guard.json")
    assert studio.inspector.isVisible()
    studio.press("Alt+2")
    studio.press("Ctrl+1")
    assert studio.canvas.hasFocus()
    studio.press("Alt+2")
    studio.press("Ctrl+Z")
    assert studio.canvas.isVisible()
    window.recordings.view(read_recording(SAMPLES / "recording-2.skulkrec"), "sample")
    assert "Timeline" in in_view(studio)


def test_a_breakpoint_stop_while_building_goes_to_the_debugger(open_studio):
    studio = open_studio(layout="build")
    studio.window.context.breakpoints.toggle(Breakpoint("entry", "chase", "trees/guard.json"))
    studio.session.send(GoTo("scout", (14.5, 19.5)))
    studio.run(5)
    assert studio.session.hit and in_view(studio) >= {"Editor", "Why"}


def test_any_panel_fills_the_window_and_comes_back(studio):
    window, arranger = studio.window, studio.window.arranger
    for title, panel in arranger.panels.items():
        if arranger.has(title):
            window.bring_up(panel.widget)
            before = places(studio)
            really_click(
                dock.tabs.parentWidget()
                if (dock := arranger.docks.get(panel.dock)) and len(dock.panels) == 1
                else panel.widget
            )
            studio.press("Ctrl+Shift+Space")
            assert in_view(studio) == {title} and panel.widget.width() > 1350 and panel.widget.height() > 590
            studio.press("Ctrl+Shift+Space")
            assert places(studio) == before


@pytest.mark.parametrize("title", ["World", "Editor", "Log"])
def test_a_panel_floats_with_the_shortcuts_and_goes_back_when_closed(studio, qtbot, title):
    window, arranger = studio.window, studio.window.arranger
    widget = arranger.panels[title].widget
    window.go_to_panel(widget)
    before = places(studio)
    studio.press("Ctrl+Shift+D")
    own = widget.window()
    assert own is not window and QTest.qWaitForWindowActive(own)
    QTest.keyClick(own.windowHandle(), Qt.Key.Key_F10)
    assert studio.world.frame == 1
    own.close()
    assert widget.window() is window and places(studio) == before


def test_a_floating_panel_is_remembered_and_comes_back_when_its_screen_goes(open_studio):
    window = open_studio().window
    window.arranger.set_floating("Why")
    window.why.window().move(5000, 200)
    window.close()
    assert not window.why.isVisible()
    window = open_studio().window
    own = window.why.window()
    assert own is not window and window.screen().geometry().intersects(own.geometry())
    own.move(5000, 200)
    QApplication.instance().screenRemoved.emit(window.screen())
    QApplication.processEvents()
    assert window.why.window() is window and window.why.isVisible()


def test_a_game_that_is_played_here_keeps_f1_and_shift_space(open_studio):
    studio = open_studio("courtyard")
    studio.window.commands["Play here"].trigger()
    studio.view.setFocus()
    studio.press("F1")
    assert studio.view.controls.player.shows_help and not studio.window.manual.isVisible()
    studio.press("Shift+Space")
    assert not studio.window.arranger.filling


def test_every_menu_fits_a_small_screen(studio):
    heights = {menu.title(): menu.sizeHint().height() for menu in studio.window.menuBar().findChildren(QMenu)}
    assert len(heights) > 12 and {title: height for title, height in heights.items() if height > 680} == {}


def test_the_toolbar_makes_room_for_its_banner(studio):
    bar = studio.window.run_bar
    for text, action in (
        ("Frame 12,345 differs from the old run", "to_difference"),
        ("Looking back 12.5 s", "resume"),
        ("The same as the old run so far · replaying input", "old_run"),
    ):
        bar._show_banner(Banner(text, "", action))
        QApplication.processEvents()
        assert bar.banner.contentsRect().width() >= bar.banner.fontMetrics().horizontalAdvance(text)
        assert not bar.findChild(QToolButton, "qt_toolbar_ext_button").isVisible()


def test_looking_back_is_not_cut_short_in_a_narrow_window(studio):
    bar = studio.window.run_bar
    studio.run(2)
    studio.session.seek_frame(20)
    for width, has_clock in ((1100, True), (1000, False), (1366, True)):
        studio.window.resize(width, 700)
        QApplication.processEvents()
        assert bar.width() == width and bar.banner.width() >= bar.banner.sizeHint().width()
        assert bar.button.isVisible() and bar.clock.isVisible() == has_clock
    assert bar.button.text() == "Resume from here"


def test_why_keeps_a_number_with_its_unit_at_any_width(chased):
    chased.why()
    document = chased.window.why.document().clone()
    assert re.search(r"\d m\b", document.toPlainText())
    for width in range(150, 330, 3):
        document.setTextWidth(width)
        document.size()
        for block in map(document.findBlockByNumber, range(document.blockCount())):
            for line in map(block.layout().lineAt, range(1, block.lineCount())):
                assert not re.match(r"\d (m|s)\b", block.text()[line.textStart() - 2 :])


def test_the_project_is_searched_by_name_and_kind_from_the_keyboard(studio):
    browser = studio.window.browser

    def listed():
        return [file for file, item in browser.assets.items() if not item.isHidden()]

    studio.press("Ctrl+Shift+E")
    studio.type("GUA")
    assert listed() == ["trees/guard.json", "archetypes/guard.json", "blackboards/guard.json"]
    for keys in ("Down", "Down", "Down", "Up", "Return"):
        studio.press(keys)
    assert studio.window.context.selection.subject.file == "archetypes/guard.json"
    studio.type(" black")
    studio.press("Return")
    assert [studio.window.context.selection.subject.file] == listed() == ["blackboards/guard.json"]
    studio.window.context.open("trees/spin.json")
    assert listed() == list(browser.assets)


def test_a_long_row_of_senses_wraps(studio):
    table = studio.bring_up("senses").table
    studio.click_world(studio.world.agents["gate"].at)
    studio.session.send(MakeNoise(studio.world.agents["gate"].at, kind="the clatter of a dropped bucket"))
    studio.run(0.2)
    QTest.qWait(5)
    assert table.texts()[0][0].startswith("the clatter of a dropped bucket at")
    assert table.visualRect(table.model().index(0, 0)).height() >= 2 * table.fontMetrics().height()


def test_a_floating_side_panel_is_a_tool_window_which_stays_in_front(studio):
    arranger = studio.window.arranger
    for title, kind in (("Why", Qt.WindowType.Tool), ("World", Qt.WindowType.Window)):
        arranger.set_floating(title)
        assert arranger.windows[title].windowType() == kind


def test_floating_a_panel_leaves_the_docks_clicks_with_the_main_window(studio):
    arranger = studio.window.arranger
    arranger.set_floating("Why")
    assert [name for name, dock in arranger.docks.items() if dock.windowHandle()] == []


def test_a_long_remark_above_the_tree_gives_way_to_the_tabs_and_is_whole_in_its_tooltip(studio):
    studio.window.context.selection.watch("scout")
    studio.window.context.open("trees/search.json")
    QApplication.processEvents()
    tabs = studio.window.trees.tabs
    assert tabs.count() > 1 and tabs.width() >= tabs.sizeHint().width()
    remark = tabs.parent().findChild(ShortLabel)
    QApplication.sendEvent(remark, QHelpEvent(QEvent.Type.ToolTip, QPoint(), remark.mapToGlobal(QPoint())))
    assert "scout does not run this tree" in QToolTip.text()


def test_the_lists_rows_keep_their_height_when_they_are_filled_again(open_studio):
    studio = open_studio(layout=None)
    listings = studio.window.browser, studio.window.nodes.types

    def heights():
        QApplication.processEvents()
        return [one.visualItemRect(one.topLevelItem(1)).height() for one in listings]

    at_start = heights()
    studio.window.files.open("blank")
    assert heights() == at_start


def test_searching_a_floating_inspector_gives_its_window_the_keys(studio):
    window = studio.window
    window.arranger.set_floating("Inspector")
    studio.qtbot.waitUntil(lambda: QApplication.activeWindow() is window.inspector.window())
    window.go_to_panel(studio.view)
    studio.qtbot.waitUntil(studio.view.hasFocus)
    studio.press("Ctrl+Shift+I")
    studio.qtbot.waitUntil(window.inspector.search.hasFocus, timeout=2000)
