"""What a recording holds of an exception in a project's own node."""

from typing import NamedTuple

from behaviours.engine.events import Event


class Raised(NamedTuple):
    """An exception in a project's own node, as the text that a recording keeps."""

    place: str  # The file and the line.
    cause: str
    calls: str

    @classmethod
    def of(cls, fault: Event) -> "Raised":
        return cls.from_text(str(fault.detail))

    @classmethod
    def from_text(cls, detail: str) -> "Raised":
        headline, _, calls = detail.partition("\n")
        place, _, cause = headline.partition(": ")
        return cls(place, cause, calls)

    def __str__(self) -> str:
        return f"{self.cause} ({self.place})"
