"""The states of the studio in which its actions are timed, such as with a branch or a whole level selected."""

import json
from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from behaviours.assets.library import asset_name
from behaviours.trees.document import walk
from runtime.names.key_renaming import rename_key
from studio.documents.selection import Subject
from studio.documents.tree_edits import place_of
from tests.benchmarks import estate

_FILES_TO_OPEN = {
    "import": "*.xml",
    "import_media": "project/art/dog.png",
    "open_recording": "*.skulkrec",
    "replay": "*.skulkrec",
    "open": "project",
}


class Setting:
    """The window, with the largest of each kind of thing in its project."""

    def __init__(self, window, scratch, size):
        self.window, self.context, self._scratch = window, window.context, scratch
        self.workspace, self.session = window.context.workspace, window.context.session
        self.level = estate.LEVEL if size else "levels/grounds.json"
        self.tree = estate.TREE if size else "trees/servant.json"
        self.machine = estate.MACHINE if size else "trees/guard.json"
        self.guard = "guard_0" if size else "wat"
        self.scenario = "scenarios/part_0/round_0.json" if size else "scenarios/watchman.json"
        self.query = "queries/part_0/spot_0.json" if size else "queries/dark_corner.json"

    def file_for(self, action):
        pattern = _FILES_TO_OPEN.get(action.partition(" › ")[2])
        return next(self._scratch.glob(pattern), None) if pattern else None

    def tidy(self):
        """Takes back what an action did that undo does not."""
        self.window.world.view.use_tool(None)
        self.context.level.open_all()
        for name in ("stop_scenarios", "clear_route", "clear_breakpoints"):
            self.window.commands[name].trigger()
        if self.context.look.theme.name != "dark":
            self.window.commands["dark"].trigger()
        if self.window.arranger.filling or self.window.arranger.windows:
            self.window.arranger.reset()
        if self.workspace.project.folder != (own := (self._scratch / "project").resolve()):
            self.window.files.open(str(own))

    def state(self):
        """While it stays the same, the window is still in the same situation."""
        arranger, world, selection = self.window.arranger, self.session.snapshot, self.context.selection
        shown = arranger.layout, self.window.trees.isVisible(), self.window.world.isVisible()
        return selection.subject, selection.agent, shown, world and (world.frame, world.level.file)

    def show(self, layout, file, *place, part=""):
        if self.window.arranger.layout != layout:
            self.window.arranger.use(layout)
        if file != self.scenario and (
            self.session.debug_run or self.session.snapshot.level.file != self.level
        ):
            self.session.open_level(asset_name(self.level))
        if not self.session.run.is_live:
            self.session.seek_present()
        self.context.open(file)
        if place or part:
            self.context.selection.inspect(Subject(file, place, part))

    def first(self, file, test):
        return next(part["id"] for _, part in walk(self.workspace.document(file)) if test(part))

    def child(self, file, index):
        return self.workspace.document(file)["root"]["children"][index]["id"]

    def select_all(self):
        self.show("build", self.level)
        self.window.world.view.commands.select_all()

    def select_cells(self):
        self.show("design", "tables/lines.csv")
        self.window.tables.view.selectColumn(2)

    def look_back(self):
        self.show("debug", self.machine, part=self.child(self.machine, 1))
        self.context.selection.watch(self.guard)
        if (frame := self.session.snapshot.frame) < 30:
            self.session.step(30 - frame)
        self.session.seek_frame(20)

    def change(self, value, *place):
        """As the inspector does."""
        file, subject = self.context.selection.subject.file, self.context.selection.subject
        start = place_of(self.workspace.document(file), subject.part) if subject.part else subject.place
        self.workspace.set_value("Change", file, (*start, *place), value)

    def change_cell(self):
        model = self.window.tables.model
        model.setData(model.index(3, 2), "Changed.")

    def rename_key(self):
        changes = rename_key(self.workspace.project, "blackboards/household.json", "alertness", "wariness")
        self.workspace.edit("Rename key", changes)

    def click_world(self):
        QTest.mouseClick(
            self.window.world.view, Qt.MouseButton.LeftButton, pos=self.window.world.view.rect().center()
        )

    def hover_world(self):
        QTest.mouseMove(self.window.world.view, self.window.world.view.rect().center() + QPoint(9, 9))

    def change_on_disk(self):
        path = self.workspace.project.folder / self.query
        path.write_text(json.dumps(self.workspace.document(self.query) | {"description": "Changed."}))
        self.window.files.outside.take_from_disk()

    def edit_and(self, then):
        self.change("Edited.", "description")
        then()


class Situation(NamedTuple):
    """A state of the window.

    It tries the actions whose names start as one of `actions` does. With `again`, those are timed here even
    if they have been elsewhere. `steps` are what a user does there without an action.
    """

    title: str
    enter: Callable[[Setting], object]
    actions: tuple[str, ...] = ()
    again: bool = False
    steps: Mapping[str, Callable[[Setting], object]] = {}

    def name_for(self, action):
        if not action.startswith(self.actions):
            return ""
        return f"{action}, with {self.title}" if self.again else action


def _describe(what):
    return {f"Change {what}": lambda at: at.change("Changed.", "description")}


def _asset(title, file, *actions):
    def enter(at):
        at.show("design", file)

    return Situation(title, enter, (*_ON_ASSETS, *actions), True, _describe(title))


_ON_ASSETS = "Project › rename", "Project › duplicate", "Project › delete_asset"
_ON_PARTS = tuple(
    f"Level › {name}" for name in ("cut_", "copy_", "paste_", "delete_placed", "Move left", "Rot")
)
_ON_NODES = tuple(f"Edit › {name}" for name in ("cut", "copy", "paste", "duplicate", "delete", "disable"))
SITUATIONS = (
    Situation(
        "a branch",
        lambda at: at.show("design", at.tree, part=at.child(at.tree, 1)),
        ("Edit", "View › tree", "View › arrange", "View › zoom", "File › export ", "Debug › break"),
        steps={
            "Rename a node": lambda at: at.change("Linger", "name"),
            "Check after an edit of a tree": lambda at: at.change("Linger", "name"),
        },
    ),
    Situation("a tree", lambda at: at.show("design", at.tree), _ON_ASSETS, True, _describe("a tree")),
    Situation(
        "a state",
        lambda at: at.show("design", at.machine, part=at.child(at.machine, 1)),
        ("Edit", "Debug › break"),
        steps={"Rename a state": lambda at: at.change("Linger", "name")},
    ),
    Situation(
        "an arrow",
        lambda at: at.show(
            "design", at.machine, part=at.first(at.machine, lambda one: one["type"] == "Transition")
        ),
        ("Edit",),
        steps={"Change a transition": lambda at: at.change(7, "params", "after")},
    ),
    Situation(
        "one state", lambda at: at.show("design", at.machine, part=at.child(at.machine, 2)), _ON_NODES, True
    ),
    Situation(
        "an agent",
        lambda at: at.show("build", at.level, "agents", 1),
        ("Level",),
        steps={
            "Turn an agent": lambda at: at.change(45, "facing"),
            "Check after an edit of a level": lambda at: at.change(45, "facing"),
            "Click in the world": Setting.click_world,
            "Point in the world": Setting.hover_world,
        },
    ),
    Situation(
        "a thing",
        lambda at: at.show("build", at.level, "things", 2),
        steps={"Turn a thing": lambda at: at.change(90, "facing")},
    ),
    Situation("a whole level", Setting.select_all, _ON_PARTS, True),
    Situation("all of a level", Setting.select_all, ("Level",)),
    Situation("a level", lambda at: at.show("build", at.level), _ON_ASSETS, True, _describe("a level")),
    Situation(
        "a mission",
        lambda at: at.show("design", at.level, "missions", 1),
        ("Level",),
        steps={"Change a mission": lambda at: at.change("Changed", "title")},
    ),
    Situation(
        "a query's test",
        lambda at: at.show("design", at.query, "tests", 1),
        ("Query",),
        steps={"Change a query": lambda at: at.change(2, "weight"), "Reload a file": Setting.change_on_disk},
    ),
    Situation("a query's first test", lambda at: at.show("design", at.query, "tests", 0), ("Query",)),
    Situation(
        "a table's column", Setting.select_cells, ("TableView",), steps={"Change a cell": Setting.change_cell}
    ),
    _asset("an archetype", "archetypes/guard.json"),
    Situation(
        "a blackboard",
        lambda at: at.show("design", "blackboards/household.json"),
        _ON_ASSETS,
        True,
        _describe("a blackboard") | {"Rename a key": Setting.rename_key},
    ),
    _asset("an ability", "abilities/sword.json"),
    _asset("a kind of thing", "things/lamp.json"),
    Situation(
        "a look", lambda at: at.show("design", "looks/guard.json"), ("Project",), steps=_describe("a look")
    ),
    Situation("a picture", lambda at: at.show("design", "art/tiles.png"), ("Project › set_up_look",)),
    Situation(
        "a scenario",
        lambda at: at.show("design", at.scenario, "expect", 0),
        ("Test",),
        steps={"Change a scenario": lambda at: at.change("eventually", "when")},
    ),
    Situation("the past", Setting.look_back, ("Debug", "Run", "Test", "View", "File › save_recording")),
    Situation(
        "the settings",
        lambda at: at.show("design", "project.json"),
        ("",),
        steps={
            "Change the settings": lambda at: at.change("Changed.", "description"),
            "Save an edit": lambda at: at.edit_and(at.window.files.save),
        },
    ),
)
