"""The colours of the world."""

from dataclasses import dataclass

from PySide6.QtGui import QColor


@dataclass(frozen=True)
class WorldColours:
    outside: str
    floor: str
    wall: str
    wall_face: str
    mud: str
    water: str
    crate: str
    thicket: str
    text: str
    outline: str
    calm: str = "#3fb27f"
    chosen: str = "#f5b041"
    alarmed: str = "#f0605d"
    patrol: str = "#4f94e8"
    zone: str = "#a67cf0"
    player: str = "#559ff5"
    teams: tuple[str, ...] = ("#f0605d", "#b287f5", "#3cc5c9", "#f29a4a", "#e873b8", "#9bc53d")


DARK = WorldColours(
    outside="#14171c",
    floor="#252b2e",
    wall="#566178",
    wall_face="#3b4356",
    mud="#3d342b",
    water="#234a68",
    crate="#8d6a43",
    thicket="#3b8554",
    text="#dfe4ec",
    outline="#0e1013",
)
LIGHT = WorldColours(
    outside="#eef0f4",
    floor="#e2e5dc",
    wall="#8b96ab",
    wall_face="#69748a",
    mud="#c9b79c",
    water="#94c1e3",
    crate="#bb8d58",
    thicket="#58a671",
    text="#1d232d",
    outline="#ffffff",
    calm="#1f9160",
    chosen="#cf8200",
    patrol="#2b72cf",
)


def tinted(colour: str, alpha: int) -> QColor:
    result = QColor(colour)
    result.setAlpha(alpha)
    return result
