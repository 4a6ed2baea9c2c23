"""What is selected. All panels share it."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from behaviours.assets.problems import Place


@dataclass(frozen=True)
class Subject:
    """An asset, or something in one: a tree's part by its id, or anything else by its place."""

    file: str
    place: Place = ()
    part: str = ""
    others: tuple[str, ...] = ()  # More parts of the same tree.

    @property
    def parts(self) -> tuple[str, ...]:
        return (self.part, *self.others) if self.part else ()

    @classmethod
    def of_parts(cls, file: str, parts: Sequence[str]) -> "Subject":
        return cls(file, part=parts[0], others=tuple(parts[1:])) if parts else cls(file)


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
