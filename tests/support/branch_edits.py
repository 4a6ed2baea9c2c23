"""Random runs of the studio's own edits, each of which can be made again on another version."""

import random
from contextlib import suppress
from functools import partial

from behaviours.assets.problems import Report
from behaviours.trees.document import part_ids, walk
from levels.art.cells import Cell
from levels.art.regions import paint_cells
from levels.level import read_level
from runtime.project.own_code import built_in_nodes
from runtime.project.project import Project
from studio.documents import level_edits
from studio.documents.changes import ABSENT, value_at, with_value
from studio.documents.level_ids import ids_of, with_id
from studio.documents.level_motion import RIGHT
from studio.documents.level_parts import Parts
from studio.documents.level_stamps import LevelEdit
from studio.documents.tree_edits import InsertionPoint, TreeDraft
from tests.support.trees import node

TREE, LEVEL, TABLE = "trees/guard.json", "levels/yard.json", "tables/data.csv"
_HALF = 12  # Of the level's columns.


def made(document, edits):
    for edit in edits:
        document = edit(document)
    return document


def with_all_ids(tree):
    """Whether an id that its place gives is written out makes no difference."""
    for place, own in dict(part_ids(tree)).items():
        tree = with_value(tree, (*place, "id"), own)
    return tree


def _drafted(method, *arguments):
    def edit(tree):
        draft = TreeDraft(tree, built_in_nodes())
        getattr(draft, method)(*arguments)
        return draft.result()

    return edit


class Branches:
    """A project, and two runs of edits to each of its files. With `is_apart`, they are to different things."""

    def __init__(self, seed, is_apart=True):
        self._rng, self._is_apart = random.Random(seed), is_apart
        self._numbers = iter(range(100, 10**6))
        self.base = {TREE: self._tree(), LEVEL: self._level(), TABLE: self._table()}
        self._owners = {own: self._rng.randrange(2) for own in part_ids(self.base[TREE]).values()}
        self._doomed = {own for own in self._owners if self._rng.random() < 0.3}
        makers = {TREE: self._tree_edit, LEVEL: self._level_edit, TABLE: self._table_edit}
        self.edits = [{file: self._run(file, makers[file], side) for file in makers} for side in (0, 1)]

    def after(self, *sides):
        return {
            file: made(document, [edit for side in sides for edit in self.edits[side][file]])
            for file, document in self.base.items()
        }

    def _run(self, file, maker, side):
        document, edits = self.base[file], []
        for _ in range(self._rng.randint(2, 10)):
            with suppress(ValueError, IndexError):  # The studio refuses it, or there is nothing to edit.
                document = (edit := maker(document, side))(document)
                edits.append(edit)
        return edits

    def _tree(self):
        def branch(depth):
            own = f"n{next(self._numbers)}" if self._rng.random() < 0.7 else None
            if depth and (depth == 3 or self._rng.random() < 0.4):
                return node("Wait", id=own, seconds=next(self._numbers))
            return node("Sequence", *(branch(depth + 1) for _ in range(self._rng.randint(2, 4))), id=own)

        return {"format": 1, "root": branch(0)}

    def _tree_edit(self, tree, side):
        """Apart, a side arranges the children of its own composites, and sets its own fields of any node."""
        rng, ids = self._rng, part_ids(tree)

        def is_mine(own):
            return not self._is_apart or self._owners.get(own, side) == side

        parts = {ids[place]: (place, part) for place, part in walk(tree)}
        nodes = [own for own, (place, _) in parts.items() if "decorators" not in place]
        holders = [own for own in nodes if parts[own][1]["type"] != "Wait" and is_mine(own)]
        free = [own for own in nodes if ids.get(parts[own][0][:-2]) in holders]
        new, number = f"x{next(self._numbers)}", next(self._numbers)

        def somewhere():
            if rng.random() < 0.3:
                return InsertionPoint(rng.choice(holders))
            return InsertionPoint(rng.choice(free), rng.choice(["before", "after"]))

        def is_doomed(own):
            return own in self._doomed and parts[own][1]["type"] == "Wait"

        lasting = [own for own in nodes if not (self._is_apart and is_doomed(own))]
        match rng.randrange(9):
            case 0 | 1:
                return _drafted("insert", [node("Wait", id=new, seconds=number)], somewhere())
            case 2:
                return _drafted("relocate", [rng.choice(free)], somewhere())
            case 3:
                return _drafted("shift", rng.choice(free), rng.choice([-1, 1]))
            case 4:
                return _drafted(
                    "remove", [rng.choice([own for own in free if not self._is_apart or is_doomed(own)])]
                )
            case 5:
                return _drafted("wrap", [rng.choice(free)], node("Selector", id=new))
            case 6:
                host = rng.choice([own for own in lasting if is_mine(own)])
                return _drafted("insert", [node("Cooldown", id=new, seconds=number)], InsertionPoint(host))
            case 7:
                return _drafted("set_field", rng.choice(lasting), ("params", self._own("ab", side)), number)
        return _drafted("set_field", rng.choice(lasting), (self._own(["name", "comment"], side),), new)

    def _own(self, pair, side):
        return pair[side if self._is_apart else self._rng.randrange(2)]

    def _level(self):
        def placed(stem):
            return [{"id": f"{stem}{at}", "at": self._point(at % 2)} for at in range(6)]

        patrols = {f"beat{side}": {"points": [self._point(side) for _ in range(3)]} for side in (0, 1)}
        level = {"format": 1, "tiles": ["#" * 24, *["#" + "." * 22 + "#"] * 10, "#" * 24], "patrols": patrols}
        art = {"tilesets": {"a": {"picture": "art/a.png"}}}
        return level | {"agents": placed("agent"), "things": placed("thing"), "art": art}

    def _point(self, side):
        """Above the rows that are painted, so that no one is walled in."""
        return [_HALF * side + self._rng.randrange(2, _HALF - 2) + 0.5, self._rng.randrange(1, 4) + 0.5]

    def _level_edit(self, level, side):
        rng, number = self._rng, next(self._numbers)
        half = self._own((0, 1), side)
        ends = [(_HALF * half + rng.randrange(1, _HALF - 1), rng.randrange(6, 11)) for _ in "ab"]
        tiles, point = list(level_edits.line_of_tiles(*ends)), self._point(half)
        group = rng.choice(["agents", "things"])
        own = rng.choice([one["id"] for one in level[group] if one["at"][0] // _HALF == half])

        def place(level):
            return group, ids_of(level, group).index(own)

        def with_parts(change):
            def edit(level):
                fields = {name: one for name, one in level.items() if name != "art"}
                loaded = read_level(fields, LEVEL, Report(), frozenset())
                changed = change(LevelEdit(Project({LEVEL: fields}), loaded), Parts((place(level),)))
                return changed | {"art": level["art"]}

            return edit

        match rng.randrange(11):
            case 0 | 1:
                return partial(level_edits.painted, tiles=tiles, symbol=rng.choice("#~,="))
            case 2:
                return partial(level_edits.with_ground, tiles=tiles, name="ground", symbol=rng.choice("dr"))
            case 3:
                return partial(paint_cells, name="Ground", cells=dict.fromkeys(tiles, Cell("a", number)))
            case 4:
                fields = {"at": point}
                return lambda level: _placed(level, group, f"new{number}", fields)
            case 5:
                return with_parts(lambda edit, parts: edit.removed(parts))
            case 6:
                return with_parts(lambda edit, parts: edit.moved(parts, edit.turning(parts, RIGHT))[0])
            case 7:
                return lambda level: with_value(level, (*place(level), "at"), point)
            case 8:
                index = rng.randrange(4)
                return lambda level: level_edits.with_waypoint(level, f"beat{half}", index, point)[0]
            case 9 if side == 0:
                return partial(level_edits.resized, columns=24, rows=len(level["tiles"]) + rng.randint(1, 3))
        return lambda level: with_value(level, (self._own(["title", "briefing"], side),), str(number))

    def _table(self):
        rows = [[f"row{y}", *(str(next(self._numbers)) for _ in range(4))] for y in range(6)]
        return {"delimiter": ",", "marked": False, "rows": [["name", "c0", "c1", "c2", "c3"], *rows]}

    def _table_edit(self, table, side):
        """Apart, a side has every other column; and the first or last rows, to delete or add to."""
        rng, text, mine = self._rng, str(next(self._numbers)), self._own((0, 1), side)
        row, column = (
            f"row{rng.randrange(2, 4) if self._is_apart else rng.randrange(6)}",
            f"c{mine + rng.choice([0, 2])}",
        )
        own_row, choice = f"row{4 * mine + rng.randrange(2)}", rng.randrange(7)

        def edit(table):
            rows = table["rows"]
            names = [one[0] for one in rows]
            x = rows[0].index(column)
            if choice == 0:
                return with_value(table, ("rows", names.index(own_row)), ABSENT)
            if choice == 1:
                y = names.index(own_row) + 1
                return table | {"rows": [*rows[:y], [f"new{text}", *[""] * (len(rows[0]) - 1)], *rows[y:]]}
            if choice == 2:
                cells = [
                    f"col{text}" if one == "name" else f"{text} {one}" * one.startswith("row")
                    for one in names
                ]
                return table | {
                    "rows": [
                        [*one[: x + 1], cell, *one[x + 1 :]] for one, cell in zip(rows, cells, strict=True)
                    ]
                }
            if choice == 3:
                return table | {"rows": [[*one[:x], *one[x + 1 :]] for one in rows]}
            return with_value(table, ("rows", names.index(row), x), text)

        return edit


def _placed(level, group, stem, fields):
    level, place = level_edits.with_placed(level, group, stem, fields)
    return level if value_at(level, (*place, "id")) == stem else with_id(level, place, stem)
