"""Plays a game as a person would, with mouse and key events, in the player's window or the studio's view."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from runtime import open_project
from runtime.features.orders.player.hud_parts import portraits_in
from runtime.project.project import Project
from tests.support.designer import LEFT, PLAIN
from tests.support.worlds import room

SQUAD = (
    {"id": "scout", "archetype": "scout", "at": [4.5, 6.5]},
    {"id": "runner", "archetype": "scout", "at": [4.5, 8.5]},
    {"id": "rifleman", "archetype": "rifleman", "at": [4.5, 10.5]},
)
SENTRY = {"id": "sentry", "archetype": "guard", "at": [12.5, 6.5], "facing": 0}


def yard(agents=(*SQUAD, SENTRY), edits=None, **level):
    """The courtyard's assets in a bare room, so that a change to its level breaks no test."""
    objective = {"text": "Clear the yard.", "defeat": "guards", "survive": "intruders"}
    fields = {"format": 1, "tiles": room(26, 16), "agents": list(agents), "objective": objective} | level
    assets = {
        name: one
        for name, one in open_project("courtyard").documents.items()
        if not name.startswith("levels/")
    }
    return Project({**assets, "levels/courtyard.json": fields, **(edits or {})})


def field(example, agents, **level):
    """An example's assets in a bare room."""
    project = open_project(example)
    documents = {name: one for name, one in project.documents.items() if not name.startswith("levels/")}
    file = project.library.file("levels", project.level_name(None))
    return Project({**documents, file: {"format": 1, "tiles": room(60, 40), "agents": agents} | level})


class Gamer:
    def __init__(self, widget, game):
        self.widget, self.game, self.controls = widget, game, widget.controls

    @property
    def world(self):
        return self.game.snapshot

    @property
    def selected(self):
        return [unit.id for unit in self.controls.player.selection.selected]

    @property
    def notices(self):
        return self.controls.player.notices.showing

    @property
    def layout(self):
        self.widget.repaint()
        return self.controls.hud.layout

    @property
    def portraits(self):
        return portraits_in(self.layout)

    @property
    def aim(self):
        return self.controls.controller.aim(self.controls.is_on_hud)

    @property
    def buttons(self):
        return {button.title: button for _, button in self.layout.buttons}

    def key_of(self, title):
        return self.controls.controller.keys.label(self.buttons[title].action)

    def run(self, seconds):
        self.game.step(round(seconds * 60))

    def live(self, seconds):
        """Frame by frame, so that the controls see each."""
        for _ in range(round(seconds * 60)):
            self.game.step()

    def pixel(self, place):
        """Of a point, or of the agent with that id."""
        point = self.world.agents[place].at if isinstance(place, str) else place
        return self.widget.camera.to_screen(point).toPoint()

    def press(self, *keys):
        for key in keys:
            QTest.keySequence(self.widget, QKeySequence(key))

    def hover(self, place):
        QTest.mouseMove(self.widget, self.pixel(place) + QPoint(1, 0))
        QTest.mouseMove(self.widget, self.pixel(place))
        self.widget.repaint()

    def click(self, place, button=LEFT, modifier=PLAIN):
        self.widget.repaint()
        QTest.mouseClick(self.widget, button, modifier, self.pixel(place))

    def drag(self, start, end, button=LEFT, modifier=PLAIN):
        start, end = self.pixel(start), self.pixel(end)
        QTest.mousePress(self.widget, button, modifier, start)
        QTest.mouseMove(self.widget, end)
        self.widget.repaint()
        QTest.mouseRelease(self.widget, button, modifier, end)

    def click_button(self, title):
        box = next(box for box, button in self.layout.buttons if button.title == title)
        QTest.mouseClick(self.widget, LEFT, PLAIN, box.center().toPoint())

    def click_portrait(self, own, modifier=PLAIN):
        box = self.portraits[own]
        QTest.mouseClick(self.widget, Qt.MouseButton.LeftButton, modifier, box.center().toPoint())
