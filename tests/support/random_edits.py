"""Edits of every kind but a tree's, made at random with the mouse and keys."""

from functools import partial

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog, QMessageBox

from runtime.view.patrol_routes import PatrolRoutes
from studio.documents.selection import Subject
from studio.editors.world.installed import TOOLS
from tests.support.designer import LEFT, PLAIN

_GROUPS = ("agents", "things", "zones")
_ON_SELECTION = ("Right", "Shift+R", "Shift+H", "Ctrl+Shift+Up", "Shift+X", "Ctrl+D", "Ctrl+C Ctrl+V Shift+L")


class RandomEdits:
    def __init__(self, studio, rng, monkeypatch):
        self._studio, self._rng = studio, rng
        self._selection = studio.window.context.selection
        monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: (self._name(), True))
        monkeypatch.setattr(QMessageBox, "exec", lambda _: QMessageBox.StandardButton.Yes)

    def shuffled(self):
        """Each kind once. What is placed comes before what needs it, and is otherwise in any order."""
        making = [partial(self._use, tool) for tool in TOOLS if tool.edits]
        making += [self._insert_waypoint, self._add_key, self._resize]
        changing = [partial(self._move, group) for group in (*_GROUPS, "patrols")]
        changing += [partial(self._rename, kind) for kind in ("trees", "archetypes", "levels")]
        changing += [self._rename_key, self._retype_key, self._change_archetype, self._toggle_sight]
        changing += [partial(self._press_on, "things", "Ctrl+D"), self._override]
        removing = [partial(self._press_on, group, "Del") for group in (*_GROUPS, "patrols")]
        changing += [partial(self._on_box, keys) for keys in _ON_SELECTION]
        changing += [self._drag_box, self._add_tile]
        for stage in ([self._keep_stamp], making, changing, [*removing, self._delete_key], [self._cut_box]):
            yield from self._rng.sample(stage, len(stage))

    def _name(self):
        return f"née {self._rng.randrange(10**6)}"

    def _point(self):
        grid = self._studio.world.grid
        return self._rng.randrange(1, grid.columns - 1) + 0.5, self._rng.randrange(1, grid.rows - 1) + 0.5

    def _tool(self, key):
        self._studio.view.setFocus()
        self._studio.type(key)

    def _asset(self, kind):
        files = [file for file in self._studio.workspace.project.documents if file.startswith(f"{kind}/")]
        self._studio.click_asset(file := self._rng.choice(sorted(files)))
        return self._studio.workspace.document(file)

    def _select(self, group):
        """Selects one of a group, and returns where it is."""
        world = self._studio.world
        level = self._studio.workspace.document(world.level.file)
        if group == "patrols":
            name = self._rng.choice(list(level[group]))
            index = self._rng.randrange(len(points := level[group][name]["points"]))
            self._selection.inspect(Subject(world.level.file, (group, name, "points", index)))
            walkers = (agent for agent in world.agents.values() if agent.placement.patrol == name)
            self._selection.watch(next((agent.id for agent in walkers), None))
            return points[index]
        index = self._rng.randrange(len(level[group]))
        self._selection.inspect(Subject(world.level.file, (group, index)))
        placed = level[group][index]
        if group != "agents":
            return placed["at"]
        self._selection.watch(placed["id"])
        return world.agents[placed["id"]].at

    def look_with_each_tool(self):
        """Those that say that they edit nothing."""
        for tool in TOOLS:
            if not tool.edits:
                self._use(tool)

    def _use(self, tool):
        self._select("agents")
        self._tool(tool.key.lower())
        assert self._studio.view.tool is tool
        if options := list(tool.options(self._studio.world)):
            is_gentle = "mud" in options  # Walls would soon leave no room for the other edits.
            self._studio.pick_option("mud" if is_gentle else self._rng.choice(options))
        self._studio.drag(self._point(), self._point())

    def _box(self):
        """Selects a good part of the level, and returns a point in that."""
        self._tool("v")
        self._selection.inspect(None)
        x, y = self._rng.randrange(4), self._rng.randrange(3)
        self._studio.drag((x + 0.1, y + 0.1), (x + self._rng.uniform(8, 12), y + self._rng.uniform(7, 10)))
        return x + 0.9, y + 0.9

    def _on_box(self, keys):
        self._box()
        for one in keys.split():
            self._studio.press(one)
        if self._studio.view.tool:
            self._studio.click_world(self._point())

    def _drag_box(self):
        self._studio.drag(self._box(), self._point())

    def _cut_box(self):
        self._on_box("Ctrl+X")

    def _keep_stamp(self):
        self._on_box("Shift+K")

    def _add_tile(self):
        self._tool("v")
        self._studio.press("Shift+N")

    def _insert_waypoint(self):
        self._select("patrols")
        self._tool("v")
        world = self._studio.world
        leg = self._rng.choice(PatrolRoutes().legs(world, "beat"))
        share = self._rng.uniform(0.3, 0.7)
        at = [a + (b - a) * share for a, b in zip(*leg.corners[:2], strict=True)]
        QTest.mouseDClick(self._studio.view, LEFT, PLAIN, self._studio.pixel(at))

    def _move(self, group):
        at = self._select(group)
        self._tool("v")
        self._studio.drag(at, self._point())

    def _press_on(self, group, keys):
        self._select(group)
        self._studio.view.setFocus()
        self._studio.press(keys)

    def _resize(self):
        self._asset("levels")
        self._studio.fill(self._rng.choice(["Columns", "Rows"]), str(self._rng.randint(15, 24)))

    def _rename(self, kind):
        self._asset(kind)
        self._studio.press("F2")

    def _add_key(self):
        self._asset("trees")
        self._studio.fill("New key", f"key{self._rng.randrange(99)}")

    def _rename_key(self):
        self._studio.edit_key(self._some_key(), "Name", f"other key {self._rng.randrange(99)}")

    def _retype_key(self):
        self._studio.edit_key(self._some_key(), "Type", self._rng.choice(["int", "enum", "list", "trigger"]))

    def _delete_key(self):
        self._studio.delete_key(self._some_key())

    def _some_key(self):
        return self._rng.choice(list(self._asset("trees")["keys"]))

    def _change_archetype(self):
        self._asset("archetypes")
        self._studio.fill("Speed", f"{self._rng.uniform(1, 5):.1f}")

    def _toggle_sight(self):
        self._asset("archetypes")
        self._studio.inspector.button("Sight").click()

    def _override(self):
        self._select("agents")
        self._studio.fill("Speed", f"{self._rng.uniform(1, 5):.1f}")
