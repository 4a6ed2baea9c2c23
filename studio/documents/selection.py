"""What is selected. All panels share it."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from behaviours.assets.problems import Place
from behaviours.keys.types import Point
from studio.documents.level_parts import Parts

SEVERAL: Place = ("selection",)


@dataclass(frozen=True)
class Subject:
    """An asset, or something in one: a tree's part by its id, or anything else by its place."""

    file: str
    place: Place = ()
    part: str = ""
    others: tuple[str, ...] = ()  # More parts of the same tree.
    in_level: Parts | None = None  # Several parts of a level, or its tiles. The place is then `SEVERAL`.

    @property
    def parts(self) -> tuple[str, ...]:
        return (self.part, *self.others) if self.part else ()

    @classmethod
    def of_parts(cls, file: str, parts: Sequence[str]) -> "Subject":
        return cls(file, part=parts[0], others=tuple(parts[1:])) if parts else cls(file)

    @classmethod
    def of_level(cls, file: str, parts: Parts) -> "Subject":
        if parts.area or len(parts.places) > 1:
            return cls(file, SEVERAL, in_level=parts)
        return cls(file, next(iter(parts.places), ()))


class Selection(QObject):
    """The watched agent and the inspected subject, which all panels share."""

    agent_changed = Signal()
    subject_changed = Signal()
    details_changed = Signal()  # Something that the subject's form waited for has been worked out.
    opened = Signal()  # The user has gone to the subject, and so wants its editor in view.
    asked_changed = Signal()
    plot_changed = Signal()
    jumped = Signal(str, object)  # A file, and the very place in it that a problem or a link has led to.
    pointed = Signal(object)  # A place in the world, or None.

    def __init__(self) -> None:
        super().__init__()
        self.agent: str | None = None  # Whose tree and keys are watched.
        self.subject: Subject | None = None  # What the inspector edits.
        self.address = ""  # Of the part that the debugger last selected, which tells one use from another.
        self.uses: dict[str, str] = {}  # For each subtree, an address in the use of it that is shown.
        self.shown: Subject | None = None  # That part, which the user has not asked about by choosing it.
        self.asked_about = ""  # The entity that the watched agent is asked whether it sees.
        self.plotted: list[str] = []  # The labels of the keys that were clicked, latest last.

    def ask_about(self, entity: str) -> None:
        self.asked_about = entity
        self.asked_changed.emit()

    def plot(self, label: str) -> None:
        self.plotted = [*(old for old in self.plotted if old != label), label]
        self.plot_changed.emit()

    def point_at(self, place: Point | None) -> None:
        self.pointed.emit(place)

    def watch(self, agent: str | None) -> None:
        self.asked_about = self.asked_about if agent == self.agent else ""
        self.agent = agent
        self.agent_changed.emit()

    def inspect(self, subject: Subject | None) -> None:
        self.subject = subject
        self.subject_changed.emit()
