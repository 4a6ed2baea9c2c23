"""Changes to a level, with its tiles summed up by area."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from operator import itemgetter

import msgspec

from behaviours.assets.wording import counted
from behaviours.projects.placements import Area
from behaviours.trees.document import members
from levels.terrain import GROUNDS, KEPT_CLEAR
from levels.tiles import LEGEND
from runtime.versioning.changes import Change
from runtime.versioning.grids import Tile
from studio.documents.changes import value_at
from studio.review.entries import Entry
from studio.review.field_words import FieldWords
from studio.review.labels import value_words

_MOST_AREAS = 16  # For one grid. Beyond that, patches that are near each other are told as one.
_MOST_PAIRS = 3


class LevelWords(FieldWords):
    """The wording of the changes to one level or stamp."""

    def entries(self, changes: list[Change]) -> Iterator[Entry]:
        grids: dict[tuple[str, ...], list[Change]] = defaultdict(list)
        for change in changes:
            if change.kind == "painted":
                grids[change.address].append(change)
        for change in [one for one in changes if one.kind == "resized"][:1]:  # Its grids have one size.
            sizes = (f"{columns} × {rows}" for columns, rows in (change.before, change.after))
            yield self.made(change, "changed", "", "resized from {} to {} tiles".format(*sizes))
        for patches in grids.values():
            yield from map(self._area, _gathered(patches))
        yield from super().entries([one for one in changes if one.kind not in ("painted", "resized")])

    def entry(self, change: Change) -> Entry | None:
        entry = super().entry(change)
        is_point = change.address[-1] == "at" or change.address[-2:-1] == ("points",)
        if (
            entry
            and is_point
            and change.kind == "changed"
            and isinstance(change.before, list)
            and isinstance(change.after, list)
        ):
            text = f"moved from {value_words(change.before)} to {value_words(change.after)}"
            return entry._replace(kind="moved", text=text)
        return entry

    def _area(self, change: Change) -> Entry:
        left, top, right, bottom = box_of(change)
        where = (
            f"at ({left}, {top})"
            if len(change.cells) == 1
            else f"from ({left}, {top}) to ({right}, {bottom})"
        )
        if zone := self._zone_round(left, top, right, bottom):
            where += f", in zone {zone}"
        tiles = counted(len(change.cells), "tile")
        if change.address[:2] == ("art", "layers"):
            return self.made(change, "changed", self.names(change)[0][0], f"{tiles} repainted {where}")
        pairs = Counter(change.cells.values()).most_common()
        parts = [
            " → ".join(self._cell(change, cell, is_new) for is_new, cell in enumerate(pair))
            + (f" ({count:,})" if pairs[1:] else "")
            for pair, count in pairs[:_MOST_PAIRS]
        ]
        if rest := sum(count for _, count in pairs[_MOST_PAIRS:]):
            parts.append(f"{rest:,} others")
        grid = "" if change.address == ("tiles",) else f" of {self.names(change)[1]}"
        return self.made(change, "changed", f"{tiles}{grid} {where}", ", ".join(parts))

    def _cell(self, change: Change, cell: str, is_new: int) -> str:
        level, grid = self.after if is_new else self.before, change.address[-1]
        if grid == "clear":
            return "kept clear" if cell == KEPT_CLEAR else "wild"
        own = value_at(
            level, ("terrain", "layers", cell, "name") if grid == "ground" else ("legend", cell, "name")
        )
        built_in = GROUNDS.get(cell) if grid == "ground" else None if grid == "mask" else LEGEND.get(cell)
        return str(own or (built_in.name if built_in else f"“{cell}”"))

    def _zone_round(self, left: int, top: int, right: int, bottom: int) -> str:
        """The smallest that holds all those tiles."""
        found = []
        for _, fields in members(self.after, "zones"):
            with suppress(msgspec.ValidationError):
                zone = msgspec.convert(fields, Area)
                if zone.holds(left + 0.5, top + 0.5) and zone.holds(right + 0.5, bottom + 0.5):
                    found.append((zone.size[0] * zone.size[1], zone.id))
        return min(found)[1] if found else ""


def box_of(change: Change) -> tuple[int, int, int, int]:
    """The first column and row of its tiles, and the last."""
    columns, rows = (set(map(itemgetter(axis), change.cells)) for axis in (0, 1))
    return min(columns), min(rows), max(columns), max(rows)


def _gathered(patches: list[Change]) -> list[Change]:
    if len(patches) <= _MOST_AREAS:
        return patches
    groups, side = [[patch] for patch in patches], 4
    while len(groups) > _MOST_AREAS:
        squares: dict[Tile, list[Change]] = defaultdict(list)
        for group in groups:
            x, y = next(iter(group[0].cells))
            squares[x // side, y // side] += group
        groups, side = list(squares.values()), 2 * side
    return [
        group[0]._replace(cells={tile: pair for one in group for tile, pair in one.cells.items()})
        for group in groups
    ]
