"""What the HUD shows of the objective and the missions."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from runtime.features.missions.game_fields import MissionState
from runtime.features.missions.player import contest_bars, objective, quests
from runtime.features.missions.player.objective import ObjectiveProgress
from runtime.features.missions.progress import quest_log
from runtime.player.controls.buttons import HudButton
from runtime.player.drawing import panels
from runtime.player.drawing.panels import DIM, TEXT, clock_of
from runtime.player.drawing.zooming import stamp
from runtime.player.hud.part import COLUMN, Ending, HudLayout, HudPart, Line
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import Camera
from runtime.view.colours import DARK
from runtime.view.viewport import Viewport

_MOST_PLACES, _MOST_BARS = 20, 3


class ObjectivePanel(HudPart):
    """The panel that says what to do, with the clock and a count of enemies."""

    order = 10

    def progress(self, world: Snapshot) -> ObjectiveProgress:
        clock, enemies = clock_of(world.frame), None
        if world.level.daylight:
            hour = f"{int(world.hour):02}:{int(world.hour * 6 % 6)}0"
            clock = f"{'Day' if world.light > 0.5 else 'Night'}, {hour}"
        if (goal := world.level.objective) and goal.defeat:
            team = [agent for agent in world.agents.values() if agent.team == goal.defeat]
            enemies = goal.defeat, len(team), max(part.alarm_among(world, team) for part in self.parts)
        alarms = (part.named_alarm(world, enemies[0] if enemies else None) for part in self.parts)
        alarm = next(filter(None, alarms), None)
        return ObjectiveProgress(objective.objective_text(world), clock, enemies, alarm)

    def lay_out(self, world: Snapshot, layout: HudLayout) -> None:
        self._progress = self.progress(world)
        if layout.is_roomy:
            box = QRectF(layout.room.left(), layout.top, COLUMN, self._progress.height(COLUMN))
            layout.top = box.bottom() + 8
        else:
            box = QRectF(layout.right - 77, layout.room.top(), 74, layout.row_height)
            layout.right = box.left()
        layout.boxes["objective"] = box

    def add_labels(self, view: Viewport, layout: HudLayout, zoom: float) -> None:
        world = view.world
        if world.level.missions and (selected := self.player.selection.selected):
            start = selected[0].at
            if place := quests.next_place(world, start):
                quests.draw_pointer(view, start, place, zoom)

    def paint(self, painter: QPainter, world: Snapshot, layout: HudLayout, camera: Camera) -> None:
        draw = objective.draw_objective if layout.is_roomy else objective.draw_small_objective
        stamp(painter, layout.boxes["objective"], draw, self._progress)

    def paint_tip(
        self, painter: QPainter, world: Snapshot, layout: HudLayout, pointer: QPointF, is_on_hud: bool
    ) -> None:
        if not layout.is_roomy and (box := layout.boxes["objective"]).contains(pointer):
            panels.draw_tip(
                painter, layout.view, box, [("Objective", TEXT), (objective.objective_text(world), DIM)]
            )

    def word_ending(self, world: Snapshot, ending: Ending) -> None:
        if missions := world.level.missions:
            ending.facts.append(f"Missions {len(MissionState.of(world.game_state).done)} of {len(missions)}")
        elif world.outcome != "won" and (enemies := self.progress(world).enemies):
            ending.facts[1:] = [f"{enemies[0].capitalize()} left: {enemies[1]}"]


class QuestPanels(HudPart):
    """The tracker of open missions, or the quest log in its place, and the missions' places on the map."""

    order = 20
    first = 0  # The mission at the top of the log.
    _next = 0  # The first that did not fit under it, or 0.

    def corner_buttons(self, world: Snapshot) -> list[HudButton]:
        if not world.level.missions:
            return []
        tip = "What is to do, and what is done."
        return [HudButton("Quest log", "script-text", "quest_log", tip, self._turn_page, self.is_open)]

    def lay_out(self, world: Snapshot, layout: HudLayout) -> None:
        self._lines = quests.lines_of(world)
        if self.is_open and self._lines:
            room = QRectF(layout.room)
            room.setTop(layout.top if layout.is_roomy else room.top() + layout.row_height + 4)
            room.setBottom(room.bottom() - (94 if layout.is_roomy else 0))
            layout.boxes["quest_log"] = box = quests.log_box(room, self._lines)
            layout.solid.append(box)
        elif layout.is_roomy and (tracked := quests.tracked(self._lines)):
            height = quests.tracker_height(tracked, quests.carried(world), quests.advice_of(tracked))
            layout.boxes["tracker"] = QRectF(layout.room.left(), layout.top, COLUMN, height)
            layout.top += height + 8

    def paint(self, painter: QPainter, world: Snapshot, layout: HudLayout, camera: Camera) -> None:
        if (box := layout.box("tracker")).isValid():
            lines, items = quests.tracked(self._lines), quests.carried(world)
            stamp(painter, box, quests.draw_tracker, lines, items, self._key, quests.advice_of(lines))

    def paint_over(self, painter: QPainter, world: Snapshot, layout: HudLayout) -> None:
        if (box := layout.box("quest_log")).isValid():
            page = quests.page_of(box, self._lines, self.first)
            self.first, self._next = page.start, page.stop % len(self._lines)
            stamp(painter, box, quests.draw_log, self._lines, page, quests.carried(world), self._key)

    def paint_on_map(self, painter: QPainter, world: Snapshot, camera: Camera) -> None:
        painter.setPen(QPen(QColor(DARK.ink), 1))
        painter.setBrush(QColor(DARK.chosen))
        for quest in quest_log(world):
            if quest.mission.kind != "defeat":
                for at in map(camera.to_screen, quest.places[:_MOST_PLACES]):
                    painter.drawPolygon([at + QPointF(x, y) for x, y in ((0, -5), (4, 0), (0, 5), (-4, 0))])

    def news(self, world: Snapshot) -> list[Line]:
        return quests.news_of(world)[-3:]

    def scrolls_at(self, layout: HudLayout, at: QPointF) -> bool:
        return layout.box("quest_log").contains(at)

    def scroll(self, notches: int) -> None:
        if notches < 0 or self._next:
            self.first = max(0, self.first + notches)

    @property
    def _key(self) -> str:
        return self.controller.keys.label("quest_log")

    def _turn_page(self) -> None:
        """It opens the log. A long one turns its pages before it closes."""
        self.first, self._next = self._next if self.is_open else 0, 0
        self.is_open = self.first > 0 or not self.is_open


class ContestPanels(HudPart):
    """A bar for each zone that is being captured or defended."""

    order = 15

    def lay_out(self, world: Snapshot, layout: HudLayout) -> None:
        missions = contest_bars.under_way(world)[: _MOST_BARS if layout.is_roomy else 1]
        self._bars = [contest_bars.bar_of(world, mission) for mission in missions]
        for index in range(len(self._bars)):
            top = layout.top if layout.is_roomy else layout.room.top() + layout.row_height + 4
            layout.boxes[f"contest {index}"] = QRectF(layout.room.left(), top, COLUMN, contest_bars.HEIGHT)
            layout.top += contest_bars.HEIGHT + 8 if layout.is_roomy else 0

    def paint(self, painter: QPainter, world: Snapshot, layout: HudLayout, camera: Camera) -> None:
        for index, bar in enumerate(self._bars):
            stamp(painter, layout.boxes[f"contest {index}"], contest_bars.draw_bar, bar)
