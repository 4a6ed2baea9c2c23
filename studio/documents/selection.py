"""What is selected. All panels share it."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from behaviours.assets.problems import Place


@dataclass(frozen=True)
class Subject:
    """An asset, or something in one: a tree's part by its id, or anything else by its place."""

    file: str
    place: Place = ()
    part: str = ""


class Selection(QObject):
    agent_changed = Signal()
    subject_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.agent: str | None = None  # Whose tree and keys are watched.
        self.subject: Subject | None = None  # What the inspector edits.

    def watch(self, agent: str | None) -> None:
        self.agent = agent
        self.agent_changed.emit()

    def inspect(self, subject: Subject | None) -> None:
        self.subject = subject
        self.subject_changed.emit()
