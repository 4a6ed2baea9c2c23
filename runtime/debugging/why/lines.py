"""What an explanation is made of."""

from collections.abc import Iterable
from typing import NamedTuple

from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from behaviours.keys.types import Point
from runtime.debugging.claims import Obstacle, Reading, Writer
from runtime.platform.terminal import one_line


class Line(NamedTuple):
    """One sentence, and what it links to. Each is a cause of the nearest line above that is less deep."""

    text: str
    event: Event | None = None
    part: PartPlan | None = None
    place: Point | None = None
    depth: int = 0
    is_mistake: bool = False  # It points at something that the designer probably did not mean.
    readings: tuple[Reading, ...] = ()  # The tests that it tells of.
    writer: Writer | None = None  # If its event is a write.
    obstacle: Obstacle | None = None  # If its part is a transition that has not been taken.

    @property
    def dated(self) -> str:
        return f"frame {self.event.frame:,}: {self.text}" if self.event else self.text


class Section(NamedTuple):
    """A titled group of lines in an explanation."""

    title: str
    lines: list[Line]


def beneath(lines: Iterable[Line]) -> list[Line]:
    return [line._replace(depth=line.depth + 1) for line in lines]


def as_text(sections: Iterable[Section]) -> str:
    blocks = []
    for section in sections:
        lines = (f"{'  ' * (line.depth + 1)}{line.dated}" for line in section.lines)
        blocks.append("\n".join(map(one_line, (section.title, *lines))))
    return "\n\n".join(blocks)
