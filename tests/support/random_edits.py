"""Edits of every kind but a tree's, made at random with the mouse and keys."""

from functools import partial

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog, QMessageBox

from runtime.view.patrol_routes import PatrolRoutes
from studio.documents.selection import Subject
from tests.support.designer import LEFT, PLAIN

_GROUPS = {"agents": "g", "things": "m", "zones": "z"}  # With the key of the tool that places one.


class RandomEdits:
    def __init__(self, studio, rng, monkeypatch):
        self._studio, self._rng = studio, rng
        self._selection = studio.window.context.selection
        monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: (self._name(), True))
        monkeypatch.setattr(QMessageBox, "exec", lambda _: QMessageBox.StandardButton.Yes)

    def shuffled(self):
        """Each kind once. What is placed comes before what needs it, and is otherwise in any order."""
        making = [partial(self._paint, key) for key in "blrfe"]
        making += [partial(self._place, key) for key in _GROUPS.values()]
        making += [self._add_waypoint, self._insert_waypoint, self._add_key, self._resize]
        changing = [partial(self._move, group) for group in (*_GROUPS, "patrols")]
        changing += [partial(self._rename, kind) for kind in ("trees", "archetypes", "levels")]
        changing += [self._rename_key, self._retype_key, self._change_archetype, self._toggle_sight]
        changing += [partial(self._press_on, "things", "Ctrl+D"), self._override]
        removing = [partial(self._press_on, group, "Del") for group in (*_GROUPS, "patrols")]
        for stage in (making, changing, [*removing, self._delete_key]):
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

    def _paint(self, key):
        self._tool(key)
        if key != "e":
            self._studio.pick_option(self._rng.choice(["mud", "mud", "crate"] if key in "bl" else ["mud"]))
        self._studio.drag(self._point(), self._point())

    def _place(self, key):
        self._tool(key)
        self._studio.drag(self._point(), self._point())

    def _add_waypoint(self):
        self._select("agents")
        self._tool("p")
        self._studio.click_world(self._point())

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
        self._asset("trees")
        self._studio.fill("Name", f"other key {self._rng.randrange(99)}")

    def _retype_key(self):
        self._asset("trees")
        self._studio.choose("Type", self._rng.choice(["int", "enum", "list", "trigger"]), last=True)

    def _delete_key(self):
        self._studio.inspector.button(self._rng.choice(list(self._asset("trees")["keys"]))).click()

    def _change_archetype(self):
        self._asset("archetypes")
        self._studio.fill("Speed", f"{self._rng.uniform(1, 5):.1f}")

    def _toggle_sight(self):
        self._studio.inspector.button(
            "Sight" if self._asset("archetypes").get("sight") else "No sight"
        ).click()

    def _override(self):
        self._select("agents")
        self._studio.fill("Speed", f"{self._rng.uniform(1, 5):.1f}")
