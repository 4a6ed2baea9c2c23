"""What the player is to do, how many enemies are left, and how alarmed they are."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from behaviours.assets.wording import titled
from runtime.player.drawing import panels
from runtime.player.drawing.panels import BAD, DIM, GOOD, RIGHT, TEXT, WARM, write
from runtime.player.hud.part import NamedAlarm
from runtime.snapshots.snapshot import Snapshot
from runtime.view.lettering import draw_icon

_MOODS = (("All quiet", GOOD, "eye-off"), ("Suspicious", WARM, "eye"), ("Alarm!", BAD, "alert"))


def objective_text(world: Snapshot) -> str:
    objective = world.level.objective
    if world.level.missions and not (objective and (objective.text or objective.defeat)):
        return "Carry out the missions."
    if objective is None:
        return "This level has no objective: look round as you like."
    return objective.text or (f"Defeat the {objective.defeat}." if objective.defeat else "Stay alive.")


class ObjectiveProgress(NamedTuple):
    """What the objective panel shows: the goal, the clock and a count of enemies."""

    text: str
    clock: str
    enemies: tuple[str, int, int] | None  # The team to defeat, how many it has left, and how alarmed it is.
    alarm: NamedAlarm | None = None

    def height(self, width: float) -> int:
        return round(
            38
            + panels.wrapped(self.text, 12, width - 22).height()
            + (26 if self.enemies or self.alarm else 0)
        )


def _mood_of(progress: ObjectiveProgress) -> tuple[str, str, str, str]:
    """Its word, colour and icon, and the colour of the panel's edge."""
    index = max(
        progress.enemies[2] if progress.enemies else -1, progress.alarm.mood if progress.alarm else -1
    )
    word, colour, icon = _MOODS[index] if index >= 0 else ("", DIM, "flag")
    if progress.alarm and progress.alarm.mood == index:
        word, colour = titled(progress.alarm.name), progress.alarm.colour or colour
    return word, colour, icon, colour if index > 0 else panels.LINE


def draw_objective(painter: QPainter, box: QRectF, progress: ObjectiveProgress) -> None:
    (text, clock, count, _), (word, colour, _, edge) = progress, _mood_of(progress)
    panels.draw_panel(painter, box, edge)
    row = QRectF(box.left() + 11, box.top() + 8, box.width() - 22, 16)
    write(painter, row, "OBJECTIVE", 10, WARM, bold=True)
    write(painter, row, clock, 11, DIM, RIGHT)
    room = panels.wrapped(text, 12, row.width()).translated(row.bottomLeft() + QPointF(0, 4))
    panels.write_wrapped(painter, room, text, 12)
    row = QRectF(row.left(), box.bottom() - 29, row.width(), 22)
    if count:
        write(
            painter,
            row.adjusted(0, 0, -74, 0),
            f"{count[0].capitalize()} left: {count[1]}",
            13,
            TEXT,
            bold=True,
        )
        row.setLeft(row.right() - 74)
    if word:
        write(painter, row, word, 11, colour, RIGHT, True)


def draw_small_objective(painter: QPainter, box: QRectF, progress: ObjectiveProgress) -> None:
    (_, clock, count, _), (_, colour, icon, edge) = progress, _mood_of(progress)
    panels.draw_panel(painter, box, edge)
    draw_icon(painter, QPointF(box.left() + 14, box.center().y()), 15, icon, colour)
    write(
        painter, box.adjusted(26, 0, -2, 0), f"{count[1]} left" if count else clock.split()[-1], 11, bold=True
    )
