"""The colours of the world."""

from dataclasses import dataclass

from PySide6.QtGui import QColor


@dataclass(frozen=True, eq=False)  # It is part of many caches' keys, which must be quick to hash.
class WorldColours:
    """The palette in which a world is drawn."""

    outside: str
    floor: str
    wall: str
    wall_face: str
    mud: str
    water: str
    crate: str
    thicket: str
    bush: str
    text: str
    outline: str
    calm: str = "#3fb27f"
    chosen: str = "#f5b041"
    alarmed: str = "#f0605d"
    patrol: str = "#4f94e8"
    zone: str = "#a67cf0"
    player: str = "#559ff5"
    gate: str = "#c2a15a"
    tree: str = "#3f7f3c"
    cliff: str = "#7d776d"
    boulder: str = "#93928c"
    barrel: str = "#9a6a3a"
    cracked: str = "#7b7468"
    fence: str = "#a5835a"
    warp: str = "#7fe3ff"
    dust: str = "#cfc4ac"
    signal: str = "#b794f6"
    fire: str = "#ffd98a"
    blood: str = "#7d2226"
    healing: str = "#5fd68f"
    mark: str = "#ff7ad9"
    ink: str = "#11141a"  # Figures are outlined in it, whatever the theme.
    teams: tuple[str, ...] = ("#f0605d", "#b287f5", "#3cc5c9", "#f29a4a", "#e873b8", "#9bc53d")


DARK = WorldColours(
    outside="#14171c",
    floor="#2b3236",
    wall="#566178",
    wall_face="#3b4356",
    mud="#3d342b",
    water="#234a68",
    crate="#8d6a43",
    thicket="#2a6b4b",
    bush="#5f9a48",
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
    thicket="#3f8a62",
    bush="#8cc06c",
    text="#1d232d",
    outline="#ffffff",
    calm="#1f9160",
    chosen="#cf8200",
    patrol="#2b72cf",
    gate="#8f6d1f",
    signal="#7148d6",
    fire="#e07b00",
    healing="#18895a",
    mark="#c9299b",
)


def tinted(colour: str, alpha: float) -> QColor:
    result = QColor(colour)
    result.setAlpha(min(max(round(alpha), 0), 255))
    return result
