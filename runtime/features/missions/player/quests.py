"""Missions on the screen: the tracker, the quest log, news, and a pointer to the next place."""

import math
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from behaviours.assets.ids import label_of
from behaviours.keys.types import Point
from runtime.features.missions.game_fields import MissionState
from runtime.features.missions.progress import Quest, quest_log
from runtime.player.drawing import panels
from runtime.player.drawing.panels import BAD, DIM, GOOD, LINE, RIGHT, TEXT, WARM, write
from runtime.player.hud.part import COLUMN
from runtime.snapshots.snapshot import Snapshot
from runtime.view.colours import DARK
from runtime.view.labels import Label, text_face
from runtime.view.lettering import draw_icon
from runtime.view.viewport import Viewport

_LOOKS = {
    "open": ("rhombus", WARM),
    "locked": ("lock", DIM),
    "done": ("check-bold", GOOD),
    "failed": ("close-thick", BAD),
}
_NEWS = {"open": "New mission", "done": "Done", "failed": "Failed"}
_MOST_TRACKED = 4
_ROW = 21
_ADVICE_WIDTH = COLUMN - 36
_NEAR = 2.5  # Metres within which a place needs no pointer.


class QuestLine(NamedTuple):
    """One mission, as the tracker and the quest log show it."""

    title: str
    state: str
    tally: str
    text: str
    is_optional: bool


def lines_of(world: Snapshot) -> tuple[QuestLine, ...]:
    """What is open first, then what is to come, then what is done."""
    quests = quest_log(world)
    titles = {quest.mission.id: quest.title for quest in quests if quest.state != "done"}

    def line(quest: Quest) -> QuestLine:
        awaited = ", ".join(titles[own] for own in quest.mission.after if own in titles)
        count = f"{quest.have}/{quest.need}" if quest.need > 1 else ""
        count = f"{quest.stayed:.0%}" if quest.stayed and quest.mission.kind != "defend" else count
        text = {"open": quest.text, "locked": f"After: {awaited}"}.get(quest.state, "")
        return QuestLine(quest.title, quest.state, count, text, quest.mission.optional)

    return tuple(sorted(map(line, quests), key=lambda one: (list(_LOOKS).index(one.state), one.is_optional)))


def tracked(lines: tuple[QuestLine, ...]) -> tuple[QuestLine, ...]:
    return tuple(line for line in lines if line.state == "open")[:_MOST_TRACKED]


def carried(world: Snapshot) -> str:
    items = MissionState.of(world.game_state).items.items()
    return ", ".join(f"{name} ×{count}" if count > 1 else name for name, count in items).replace("_", " ")


def news_of(world: Snapshot) -> list[tuple[str, str]]:
    """Each with its colour."""
    news = []
    for event in world.recent:
        if event.kind == "mission" and (mission := world.level.missions.get(event.subject)):
            words, colour = _NEWS[event.detail], _LOOKS[event.detail][1]
            news.append((f"{words}: {mission.title or label_of(mission.id)}", colour))
        elif event.kind == "loot_taken":
            news.append((f"Loot: +{event.detail}", WARM))
    return news


def next_place(world: Snapshot, start: Point) -> Point | None:
    """The nearest that the game needs; failing that, the nearest that is optional."""
    places = (
        (quest.mission.optional, math.dist(start, place), place)
        for quest in quest_log(world)
        for place in quest.places
    )
    return min(places, default=(False, 0.0, None))[2]


def advice_of(lines: tuple[QuestLine, ...]) -> str:
    """The text of the first tracked mission, if the game needs it."""
    return "" if lines[0].is_optional else lines[0].text


def tracker_height(lines: tuple[QuestLine, ...], items: str, advice: str = "") -> int:
    return 34 + _ROW * (len(lines) + bool(items)) + _advice_height(advice)


def draw_tracker(
    painter: QPainter, box: QRectF, lines: tuple[QuestLine, ...], items: str, key: str, advice: str = ""
) -> None:
    """`advice` goes under the first line."""
    panels.draw_panel(painter, box)
    row = QRectF(11, 6, box.width() - 22, _ROW)
    write(painter, row, "QUESTS", 10, WARM, bold=True)
    write(painter, row, f"{key} for the log" if key else "", 10, DIM, RIGHT)
    for index, line in enumerate(lines):
        row.translate(0, _ROW)
        _draw_heading(painter, row, line, 12)
        if index == 0 and advice:
            room = panels.wrapped(advice, 11, _ADVICE_WIDTH).translated(row.left() + 18, row.bottom())
            panels.write_wrapped(painter, room, advice, 11, DIM)
            row.translate(0, _advice_height(advice))
    if items:
        write(painter, row.translated(0, _ROW), f"Carrying {items}", 11, DIM)


def log_box(room: QRectF, lines: tuple[QuestLine, ...]) -> QRectF:
    """At the side, since the game goes on."""
    width = min(400, room.width())
    height = min(room.height(), 78 + sum(_height(line, width) for line in lines))
    return QRectF(room.left(), room.top(), width, height)


def page_of(box: QRectF, lines: tuple[QuestLine, ...], first: int) -> range:
    """The lines that fit in the log, from `first`; at least one."""
    first = min(first, len(lines) - 1)
    bottoms = accumulate(_height(line, box.width()) for line in lines[first:])
    return range(first, first + max(1, sum(bottom <= box.height() - 76 for bottom in bottoms)))


def draw_log(
    painter: QPainter, box: QRectF, lines: tuple[QuestLine, ...], page: range, items: str, key: str
) -> None:
    panels.draw_panel(painter, box, WARM, alpha=244)
    row = QRectF(18, 11, box.width() - 36, 24)
    write(painter, row, "QUEST LOG", 15, WARM, bold=True)
    does = "shows more" if page.stop < len(lines) else "closes this"
    write(painter, row, f"{key} {does}" if key else "", 11, DIM, RIGHT)
    top = 44.0
    for line in lines[page.start : page.stop]:
        painter.fillRect(QRectF(row.left(), top, row.width(), 1), QColor(LINE))
        _draw_heading(painter, QRectF(row.left(), top + 6, row.width(), _ROW), line, 14)
        room = panels.wrapped(line.text, 12, box.width() - 56).translated(38, top + 28)
        panels.write_wrapped(painter, room, line.text, 12, DIM)
        top += _height(line, box.width())
    row.moveBottom(box.height() - 7)
    write(painter, row.adjusted(0, 0, -90, 0), f"Carrying {items or 'nothing'}", 12)
    if len(page) < len(lines):
        write(painter, row, f"{page.start + 1} to {page.stop} of {len(lines)}", 11, DIM, RIGHT)


def draw_pointer(view: Viewport, start: Point, place: Point, zoom: float) -> None:
    """Over the place if it is well in view, and else an arrow that circles the character."""
    painter, camera = view.painter, view.camera
    gap, at, middle = math.dist(start, place), camera.to_screen(place), camera.to_screen(start)
    if gap < _NEAR:
        return
    reach, way = min(camera.width, camera.height) * 0.27, (at - middle) / (gap * camera.scale)
    if gap * camera.scale > reach + 40 * zoom:
        tip, face = middle + way * reach, text_face(f"{gap:.0f} m", WARM, DARK, round(11 * zoom))
        view.labels.add(Label(tip - way * 38 * zoom, [face], side="on", covers=True))
    else:
        tip, way = at - QPointF(0, 0.8 * camera.scale), QPointF(0, 1)
    way *= zoom
    side = QPointF(-way.y(), way.x()) * 8
    painter.setPen(QPen(QColor(DARK.ink), 1.5))
    painter.setBrush(QColor(WARM))
    painter.drawPolygon([tip, tip - way * 17 + side, tip - way * 12, tip - way * 17 - side])


def _advice_height(advice: str) -> int:
    return round(panels.wrapped(advice, 11, _ADVICE_WIDTH).height()) + 4 if advice else 0


def _height(line: QuestLine, width: float) -> int:
    return 34 + (round(panels.wrapped(line.text, 12, width - 56).height()) + 2 if line.text else 0)


def _draw_heading(painter: QPainter, row: QRectF, line: QuestLine, pixels: int) -> None:
    icon, colour = _LOOKS[line.state]
    is_lesser = line.is_optional and line.state == "open"
    at = QPointF(row.left() + 6, row.center().y())
    draw_icon(painter, at, pixels + 1, "rhombus-outline" if is_lesser else icon, colour)
    title = f"{line.title} (optional)" if line.is_optional and pixels > 12 else line.title
    room = row.adjusted(pixels + 6, 0, -panels.width_of(line.tally, pixels, True), 0)
    write(painter, room, title, pixels, TEXT if line.state == "open" else DIM, bold=pixels > 12)
    write(painter, row, line.tally, pixels, colour, RIGHT, True)
