"""Edits to several parts of a level at once: copying them to a stamp, placing one, moving and deleting."""

from collections.abc import Collection, Iterator

import msgspec

from behaviours.assets.files import FORMAT, Document
from behaviours.assets.ids import NewIds, label_of
from behaviours.assets.kinds import TREE
from behaviours.assets.problems import Place, Report, quoted
from behaviours.projects.placements import Placement
from levels.document import NAMED_BY, LevelFile
from levels.grid import Grid
from levels.grid_reading import GRID_FIELDS, read_grid
from levels.level import Level
from runtime.names.finding import agents_in, names_in
from runtime.names.id_renaming import files_used
from runtime.project.asset_kinds import ARCHETYPE
from runtime.project.project import Project
from studio.documents.changes import as_typed, value_at
from studio.documents.level_edits import PLACED, nearest_free, resized
from studio.documents.level_ids import mentions
from studio.documents.level_links import ENTITIES, AgentKinds, ids_in, relinked
from studio.documents.level_motion import Motion, Turn, moved
from studio.documents.level_parts import (
    GROUPS,
    Area,
    Box,
    Parts,
    all_places,
    bounds,
    fields_at,
    shape_of,
    with_each,
)
from studio.documents.level_sheets import cleared, copied_sheets, stamp_area, with_sheets

_INSIDE = 0.25  # How far in from the map's edge a thing is put, which would else be on or past it.


def stamp_box(stamp: Document) -> Box:
    return Box(*stamp.get("at", (0, 0)), *stamp["size"])


class LevelEdit:
    """The maker of one edit to a level that has no errors. `notes` gathers what the user should be told.

    It leaves the layers in `closed` out of what it copies and places. Its methods raise `ValueError`.
    """

    def __init__(self, project: Project, level: Level, closed: Collection[str] = ()) -> None:
        self.notes: list[str] = []
        self.blocked = ""  # Why an agent could not stay where it was put.
        self._compiled, self._level, self._closed = level, level.document, closed
        self._project, self._kinds = project, AgentKinds(project)

    def box_of(self, parts: Parts) -> Box:
        """What of them is on the map: in whole tiles, if they include tiles."""
        grid = self._compiled.grid
        corners = bounds(self._level, parts).corners
        box = Box.around((min(max(x, 0), grid.columns), min(max(y, 0), grid.rows)) for x, y in corners)
        return Box(*box.tiles) if parts.area else box

    def shift(self, box: Box, across: float, down: float) -> Motion:
        """As far as the map allows."""
        return self._on_map(Motion(box, (box.left + across, box.top + down)))

    def turning(self, parts: Parts, turn: Turn) -> Motion:
        return self._on_map(Motion.on_the_spot(self.box_of(parts), turn, parts.area is not None))

    def copied(self, parts: Parts) -> Document:
        level, chosen, box = self._level, set(parts.places), self.box_of(parts).tiles
        listed = with_each(level, {place: None for place in all_places(level) if place not in chosen})
        for name, patrol in listed.get("patrols", {}).items():
            if (taken := len(patrol["points"])) < (whole := len(level["patrols"][name]["points"])):
                self.notes.append(f"The copy of {name} has {taken} of its {whole} waypoints.")
        sheets = copied_sheets(level, parts.area, box, self._closed) if parts.area else {}
        placed = {group: listed[group] for group in GROUPS if listed.get(group)}
        return {"format": FORMAT, "at": list(box[:2]), "size": list(box[2:])} | sheets | placed

    def removed(self, parts: Parts, is_cut: bool = False) -> Document:
        """With `is_cut`, it is to come back: a door still names a zone that has gone, and patrols stay."""
        level = cleared(self._level, parts.area, self._closed) if parts.area else self._level
        level = with_each(level, dict.fromkeys(parts.places))
        level = level if is_cut else self._without_idle_patrols(level)
        had, has = ids_in(self._level), ids_in(level)

        def resolve(group: str, own: str) -> str | None:
            is_gone = own in had[group] and own not in has[group] and not (is_cut and group == "zones")
            return None if is_gone else own

        for group in PLACED:
            gone = had[group] - has[group] - {""}
            for place in (place for own in sorted(gone) for place in mentions(level, group, own)):
                if place[0] == "missions":
                    mission, own = value_at(level, (*place[:2], "id")), value_at(level, place)
                    self.notes.append(f"The mission {mission} still names {quoted(own)}.")
        return self.settled(relinked(level, resolve, self._kinds, self.notes))

    def moved(self, parts: Parts, motion: Motion) -> tuple[Document, Parts]:
        """Also gives the parts as they are afterwards."""
        level, area, target, grid = self._level, parts.area, motion.target, self._compiled.grid
        if target.width > grid.columns or target.height > grid.rows:
            raise ValueError(f"it would not fit in the level, which is {grid.columns} × {grid.rows}")
        if area:
            box = motion.box.tiles
            sheets = {"size": box[2:]} | copied_sheets(level, area, box, self._closed)
            level = with_sheets(cleared(level, area, self._closed), sheets, motion, self._closed, self.notes)
            mask = area.spread(shape_of(level))[box[1] :, box[0] :][: box[3], : box[2]]
            area = Area(*target.tiles[:2], motion.turn.cells(mask))
        level = moved(level, parts.places, motion, self._kinds.key_types)
        return self.settled(level), Parts(parts.places, area)

    def placed(
        self, stamp: Document, motion: Motion, cut: Collection[tuple[str, str]] = ()
    ) -> tuple[Document, Parts]:
        """The level grows if it must. Also gives what is new in it.

        `cut` has the group and id of each part that was cut from this level, and so is only being moved.
        """
        level, (rows, columns) = self._level, shape_of(self._level)
        right, bottom = map(int, motion.target.corners[1])
        if right > columns or bottom > rows:
            level = resized(level, max(right, columns, 3), max(bottom, rows, 3))
            self.notes.append(f"The level grew to {shape_of(level)[1]} × {shape_of(level)[0]} to hold it.")
        level = with_sheets(level, stamp, motion, self._closed, self.notes)
        if left_out := [layer for layer in sorted(self._closed) if stamp.get(layer)]:
            self.notes.append(f"Left out, as hidden or locked: {', '.join(left_out)}.")
        brought = {group: stamp[group] for group in GROUPS if stamp.get(group) and group not in self._closed}
        if "agents" in brought:
            brought["agents"] = list(map(self._runnable, brought["agents"]))
        brought = self._renamed(moved(brought, list(all_places(brought)), motion, self._kinds.key_types), cut)
        known = set(all_places(level))
        for group, new in brought.items():
            level = level | {
                group: level.get(group, {}) | new if group == "patrols" else level.get(group, []) + new
            }
        places = tuple(place for place in all_places(level) if place not in known)
        return self.settled(level), Parts(places, stamp_area(stamp, motion))

    def settled(self, level: Document) -> Document:
        """With every agent on a free tile, and every thing on the map."""
        grid, changed = self._grid_of(level), dict[Place, Document | None]()
        for place in (place for place in all_places(level) if place[0] in ("agents", "things")):
            fields = fields_at(level, place)
            at, is_unmoved = fields["at"], fields is value_at(self._level, place)
            if not grid.holds(*at):
                sides = zip(at, (grid.columns, grid.rows), strict=True)
                at = [
                    own if 0 <= own < side else as_typed(min(max(own, 0), side - _INSIDE))
                    for own, side in sides
                ]
            if place[0] == "agents" and not fields.get("mounted") and (blocker := grid.blocker(*at)):
                whose = label_of(fields.get("id") or "An agent")
                if (at := nearest_free(grid.solid, at)) is None:
                    raise ValueError(f"there would be no floor left for {whose}")
                self.blocked = f"{whose} would start {blocker}"
                self.notes.append(f"{self.blocked}, so it went to the nearest free place.")
            elif (
                place[0] != "agents"
                and (blocker := grid.blocker(*at))
                and is_unmoved
                and not self._compiled.grid.blocker(*at)
            ):
                self.notes.append(f"{fields.get('id') or 'A thing'} now lies {blocker}.")
            if at != fields["at"]:
                changed[place] = fields | {"at": at}
        return with_each(level, changed)

    def _without_idle_patrols(self, level: Document) -> Document:
        """Without those that have lost their last walker, unless a routine, tree or scenario names them."""
        before, after = ({one.get("patrol") for one in own.get("agents", ())} for own in (self._level, level))
        if "patrols" in self._closed or not (idle := (before - after) & level.get("patrols", {}).keys()):
            return level
        file = self._compiled.file
        project = self._project.edited({file: level})
        used = files_used(project, {file})
        idle -= {
            text.value for text, kinds, _ in names_in(project) if "patrols" in kinds and text.file in used
        }
        idle -= {
            str(one.get("patrol"))
            for own in used & project.documents.keys()
            for _, one in agents_in(own, project.documents[own])
        }
        for name in sorted(idle):
            self.notes.append(f"Nobody else walks {label_of(name)}, so that patrol went too.")
        return level | {"patrols": {name: one for name, one in level["patrols"].items() if name not in idle}}

    def _on_map(self, motion: Motion) -> Motion:
        return motion.within(self._compiled.grid.columns, self._compiled.grid.rows)

    def _grid_of(self, level: Document) -> Grid:
        if all(level.get(name) is self._level.get(name) for name in GRID_FIELDS):
            return self._compiled.grid
        report, fields = Report(), {name: level[name] for name in GRID_FIELDS if name in level}
        if grid := read_grid(msgspec.convert(fields, LevelFile), level, self._compiled.file, report):
            return grid
        raise ValueError(report.errors[0].message)

    def _runnable(self, agent: Document) -> Document:
        """Without what it has that this project cannot give it."""
        whose, errors = agent.get("id") or "An agent", self._kinds.report.errors
        if spec := self._kinds.spec(agent):
            keys = agent.get("keys", {})
            for name in (name for name in keys if name not in spec.keys):
                self.notes.append(f"{whose} lost its starting {name}, which its tree here does not take.")
            return (
                agent | {"keys": {name: keys[name] for name in keys if name in spec.keys}} if keys else agent
            )
        cause = next((f": {one.message}" for one in self._kinds.report.errors if one not in errors), "")
        self.notes.append(f"{whose} was placed as a plain agent, since it cannot be made here{cause}.")
        return {
            name: agent[name] for name in Placement.__struct_fields__ if name in agent and name != "archetype"
        }

    def _named_elsewhere(self) -> Iterator[tuple[str, str]]:
        """The group and id of whatever this level, or a tree or an archetype, spells out."""
        for group, fields in NAMED_BY.items():
            for holders, field in fields:
                for value in (holder.get(field) for holder in self._level.get(holders, ())):
                    yield from ((group, str(own)) for own in (value if isinstance(value, list) else [value]))
        for text, kinds, _ in names_in(self._project):
            if text.file == self._compiled.file or TREE.holds(text.file) or ARCHETYPE.holds(text.file):
                groups = {*kinds, *(("agents", "things") if ENTITIES in kinds else ())}
                yield from ((group, text.value) for group in groups)

    def _renamed(self, brought: Document, cut: Collection[tuple[str, str]]) -> Document:
        """With new ids. What names a copy follows it.

        One keeps its id if that is free, and it is only being moved or something is waiting for it by name.
        """
        has, brings = ids_in(self._level), ids_in(brought)
        taken = set[str]().union(*(has[one] for one in PLACED))
        kept = {(group, own) for group in PLACED for own in brings[group] - taken}
        kept |= {("patrols", name) for name in brings["patrols"] - has["patrols"]}
        if not kept.issubset(cut):
            kept &= {*cut, *self._named_elsewhere()}
        placed = NewIds(taken | {own for group, own in kept if group != "patrols"})
        patrols = NewIds(has["patrols"] | {own for group, own in kept if group == "patrols"})
        new: dict[tuple[str, str], str] = {}

        def with_id(group: str, fields: Document) -> Document:
            if not (old := fields.get("id")):
                return fields
            new[group, old] = own = old if (group, old) in kept else placed.like(old)
            kept.discard((group, old))
            if group != "zones":
                new[ENTITIES, old] = own
            return fields | {"id": own}

        renamed: Document = {
            group: [with_id(group, one) for one in brought[group]] for group in PLACED if group in brought
        }
        for name, patrol in brought.get("patrols", {}).items():
            new["patrols", name] = name if ("patrols", name) in kept else patrols.like(name)
            renamed.setdefault("patrols", {})[new["patrols", name]] = patrol

        def resolve(group: str, own: str) -> str | None:
            return new.get((group, own), own if own in has[group] else None)

        return relinked(renamed, resolve, self._kinds, self.notes)
