"""Changes a level's size at its right and bottom edges."""

from behaviours.assets.files import Document
from levels.art.regions import resize_art


def stretched(level: Document, columns: int, rows: int) -> Document:
    """Those edges move, with their wall if they are all wall. What is placed stays where it is."""
    lines = _stretched([list(row) for row in level["tiles"]], rows)
    lines = _stretched([list(column) for column in zip(*lines, strict=True)], columns)
    level = level | {"tiles": ["".join(row) for row in zip(*lines, strict=True)]}
    terrain = level.get("terrain")
    for name in ("ground", "clear"):
        if isinstance(terrain, dict) and (old := terrain.get(name)):
            fitted = [row[:columns].ljust(columns, row[-1]) for row in old[:rows]]
            terrain = level["terrain"] = terrain | {name: fitted + fitted[-1:] * (rows - len(fitted))}
    return resize_art(level)


def _stretched(lines: list[list[str]], count: int) -> list[list[str]]:
    edge = [lines.pop()] if len(lines) > 1 and set(lines[-1]) == {"#"} else []
    ends = ["#" if all(line[end] == "#" for line in lines) else "." for end in (0, -1)]
    blank = [ends[0], *["."] * (len(lines[0]) - 2), ends[1]][: len(lines[0])]
    wanted = count - len(edge)
    return [*lines[:wanted], *[blank] * (wanted - len(lines)), *edge]
