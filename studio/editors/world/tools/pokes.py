"""Changes to the running world that are no edits of the project. Each is a recorded command."""

import random

import numpy as np
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QSpinBox, QWidget

from behaviours.keys.types import Point
from runtime.world.commands import Possess, Spawn
from studio.look.progress import Progress
from studio.look.widgets import Choice
from studio.panels.context import Context

_MOST_AT_ONCE = 5000


class Pokes:
    """The debugging commands that change the running world and not the project: possess and spawn."""

    def __init__(self, context: Context) -> None:
        self._context, self._session = context, context.session

    def toggle_possession(self, own: str) -> None:
        world = self._session.snapshot
        if world and own in world.agents:
            self._session.send(Possess(own, not world.agents[own].is_possessed))
            self._context.selection.watch(own)

    def spawn(self, archetype: str, at: Point, facing: float = 0) -> None:
        self._session.send(Spawn({"archetype": archetype, "at": list(rounded(at)), "facing": facing}))

    def why_no_spawn(self) -> str:
        world = self._session.snapshot
        if world is None or self._session.why_no_commands:
            return self._session.why_no_commands
        return "" if world.project.library.names("archetypes") else "the project has no archetype"

    def spawn_many(self, archetype: str, count: int) -> None:
        """Scattered over the floor. The places are in the commands, so the run still replays."""
        world = self._session.snapshot
        if world is None or not len(floor := np.argwhere(~world.grid.solid)):
            return
        dice = random.Random(len(world.ids))
        with Progress("Spawning…") as progress, self._session.quietly():
            for done in range(count):
                row, column = floor[dice.randrange(len(floor))].tolist()
                self.spawn(
                    archetype,
                    (column + dice.uniform(0.3, 0.7), row + dice.uniform(0.3, 0.7)),
                    dice.randrange(360),
                )
                if not progress(done, count):
                    break

    def ask_and_spawn(self, parent: QWidget) -> None:
        world, agent = self._session.snapshot, self._context.agent
        dialog, kinds, count = QDialog(parent), Choice(), QSpinBox(minimum=1, maximum=_MOST_AT_ONCE, value=20)
        dialog.setWindowTitle("Spawn many")
        watched = agent.placement.archetype if agent else None
        kinds.offer(world.project.library.names("archetypes") if world else [], watched or "")
        kinds.setMinimumWidth(180)
        count.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(dialog.accept)
        buttons.rejected.connect(dialog.reject)
        form = QFormLayout(dialog)
        form.addRow("Archetype", kinds)
        form.addRow("How many", count)
        form.addRow(buttons)
        if dialog.exec():
            self.spawn_many(kinds.currentText(), count.value())
        dialog.deleteLater()


def rounded(point: Point) -> Point:
    """To the centimetre, which keeps a recorded command short."""
    return round(point[0], 2), round(point[1], 2)
