"""Turns the objects of a Tiled map into patrols, agents, zones and markers."""

import math
from collections.abc import Collection
from functools import cached_property

import numpy as np

from behaviours.assets import limits
from behaviours.assets.files import FORMAT, Document
from behaviours.assets.problems import Report, quoted, unknown
from levels.importing.names import Names, safe_name
from levels.importing.sources import Mask, refusal
from levels.importing.tiled.properties import full_name, items_of, value_of
from levels.importing.tiled.scene import Layer, TiledScene
from levels.importing.tiled.shapes import Points
from levels.importing.tiled.tilesets import MapObject
from levels.importing.tiled.words import PLAYER, ROUTE, ZONE, says

_MODES = ("loop", "ping_pong", "once")
_USED_PROPERTIES = {"agents": {"archetype", "team", "patrol", "facing"}, "patrols": {"mode"}}


def is_route(one: MapObject, layer: Layer) -> bool:
    kind = one.shape.kind
    return kind == "line" or (kind == "polygon" and says(f"{one.name} {one.kind} {layer.name}", ROUTE))


def sort_of(one: MapObject, layer: Layer, archetypes: Collection[str]) -> str:
    """What to call the objects like this one, and so their archetype if they are agents."""
    own = str(value_of(one.values, "archetype") or "")
    by_fold = {name.casefold(): name for name in archetypes}
    bare_name = one.name.rstrip("0123456789 _-#")
    known = (
        by_fold[word.casefold()] for word in (one.kind, one.name, bare_name) if word.casefold() in by_fold
    )
    word = own or next(known, "") or (bare_name if says(bare_name, PLAYER) else one.kind or bare_name)
    name = safe_name(word or layer.name.rpartition("/")[2], "object").lower()
    return by_fold.get(word.casefold()) or by_fold.get(name.casefold(), name)


class Placing:
    """The patrols, agents, zones and markers made so far from a Tiled map's objects."""

    def __init__(self, scene: TiledScene, solid: Mask, archetypes: Collection[str], notes: Report) -> None:
        self._scene, self._solid, self._known, self._notes = scene, solid, archetypes, notes
        self._ids, self._patrol_names = Names(), Names()
        self._patrol_of: dict[str, str] = {}  # By the name and by the id of its object.
        self._unused: set[str] = set()
        self.patrols: dict[str, Document] = {}
        self.groups: dict[str, list[Document]] = {"agents": [], "things": [], "zones": []}
        self.archetypes: dict[str, Document] = {}

    def add_patrol(self, one: MapObject) -> None:
        points = one.shape.points
        is_closed = len(points) > 2 and np.allclose(points[0], points[-1])
        mode = "loop" if is_closed or one.shape.kind == "polygon" else "ping_pong"
        asked = str(value_of(one.values, "mode", mode)).replace("-", "_")
        if asked not in _MODES:
            self._note(one, unknown("mode", asked, _MODES))
        name = self._patrol_names.claim(safe_name(one.name or one.kind, "patrol"))
        inside = self._inside(points[:-1] if is_closed else points, one, "a waypoint")
        self.patrols[name] = {"mode": asked if asked in _MODES else mode, "points": list(map(_pair, inside))}
        self._patrol_of.setdefault(one.name, name)
        self._patrol_of.setdefault(str(one.id), name)
        self._note_unused("patrols", one)

    def add_agent(self, one: MapObject, sort: str) -> None:
        x, y = _pair(self._inside(np.array([one.shape.middle]), one, "it")[0])
        if self._solid[int(y), int(x)]:
            if self._is_all_wall:
                self._note(one, "there is no floor for it to stand on, so it is a marker")
                self.add_marker(one)
                return
            x, y = self._nearest_floor(x, y)
            self._note(one, f"it stood in a wall, and was moved to {x:g}, {y:g}")
        agent: Document = {"id": self._ids.claim(safe_name(one.name, sort)), "archetype": sort, "at": [x, y]}
        if facing := round(self._facing(one) % 360, 2):
            agent["facing"] = facing
        if team := value_of(one.values, "team"):
            agent["team"] = safe_name(str(team), "agents")
        if patrol := self._patrol(one, agent["id"]):
            agent["patrol"] = patrol
        if sort not in self._known:
            fields: Document = (
                {"team": "players", "player": True} if says(sort, PLAYER) else {"team": "agents"}
            )
            self.archetypes[sort] = {"format": FORMAT} | fields
        self._add("agents", agent, one)

    def add_other(self, one: MapObject) -> None:
        corner, size = one.shape.points.min(0), np.ptp(one.shape.points, axis=0).round(3)
        is_plain_box = one.shape.kind == "box" and not one.rotation and size.min() > 0
        if one.is_text:
            self._note(one, "it is text, and is left out")
        elif is_plain_box and says(f"{one.name} {one.kind}", ZONE) and np.abs(one.shape.points).max() < 1e5:
            own = self._ids.claim(safe_name(one.name or one.kind, "zone"))
            self._add("zones", {"id": own, "at": _pair(corner), "size": _pair(size)}, one)
        else:
            self.add_marker(one)

    def add_marker(self, one: MapObject) -> None:
        at = _pair(self._inside(np.array([one.shape.middle]), one, "it")[0])
        marker = {
            "id": self._ids.claim(safe_name(one.name or one.kind, "marker")),
            "kind": "marker",
            "at": at,
        }
        tags = list(dict.fromkeys(safe_name(word, "marker") for word in (one.kind, one.name) if word))
        self._add("things", marker | ({"tags": tags} if tags else {}), one)

    def sum_up(self) -> None:
        file = str(self._scene.path)
        if self._unused:
            names = ", ".join(map(quoted, sorted(self._unused)[:20])) + (
                ", …" if len(self._unused) > 20 else ""
            )
            self._notes.warn(file, (), f"these properties of objects are not kept: {names}")
        for name in (name for name, fields in self.archetypes.items() if "player" not in fields):
            self._notes.warn(
                file, (), f"the new archetype {quoted(name)} has no tree, so its agents stand still"
            )

    def _add(self, group: str, fields: Document, one: MapObject) -> None:
        self.groups[group].append(fields)
        self._note_unused(group, one)
        if len(self.groups[group]) > limits.AGENTS:
            raise refusal(self._scene.path, "", f"its {group} are past the limit of {limits.AGENTS:,}")

    def _note_unused(self, group: str, one: MapObject) -> None:
        used = _USED_PROPERTIES.get(group, set())
        self._unused |= one.values.keys() - {full_name(one.values, name) for name in used}
        for name in sorted(used - {"patrol"}):
            if items_of(one.values, name) and value_of(one.values, name, None) is None:
                self._note(one, f"its {name} is a list, and is left out; give it one value")

    def _patrol(self, one: MapObject, agent: str) -> str:
        """The one that it names. A list of several objects makes a new one, through each in turn."""
        named = [str(item) for item in items_of(one.values, "patrol") if str(item) not in ("", "0")]
        if len(named) == 1 and named[0] in self._patrol_of:
            return self._patrol_of[named[0]]
        if len(named) > 1 and all(name in self._objects for name in named):
            shapes = (self._objects[name].shape for name in named)
            stops = np.vstack([shape.points if shape.kind == "line" else shape.middle for shape in shapes])
            own = self._patrol_names.claim(f"{agent}_patrol")
            self.patrols[own] = {
                "mode": "loop",
                "points": list(map(_pair, self._inside(stops, one, "a waypoint"))),
            }
            return own
        if named:
            missing = next((name for name in named if name not in self._objects), named[0])
            self._note(one, unknown("patrol", missing, self.patrols))
        return ""

    @cached_property
    def _objects(self) -> dict[str, MapObject]:
        """By name and by id."""
        found = [one for layer in self._scene.layers for one in layer.objects]
        return {one.name: one for one in reversed(found)} | {str(one.id): one for one in found}

    def _facing(self, one: MapObject) -> float:
        try:
            if math.isfinite(facing := float(str(value_of(one.values, "facing", one.rotation)))):
                return facing
        except ValueError:
            pass
        self._note(one, f"its facing, {quoted(value_of(one.values, 'facing'))}, is not a number of degrees")
        return one.rotation

    def _inside(self, points: Points, one: MapObject, what: str) -> Points:
        size = np.array(self._solid.shape[::-1])
        points = points.round(3)
        is_out = (points < 0) | (points >= size)
        if is_out.any():
            self._note(one, f"{what} lay outside the map, and was moved to its edge")
        return np.where(is_out, points.clip(0.5, size - 0.5), points)

    @cached_property
    def _is_all_wall(self) -> bool:
        return bool(self._solid.all())

    def _nearest_floor(self, x: float, y: float) -> tuple[float, float]:
        reach = 2
        while True:
            left, top = max(0, int(x) - reach), max(0, int(y) - reach)
            rows, columns = np.nonzero(~self._solid[top : int(y) + reach + 1, left : int(x) + reach + 1])
            if rows.size:
                best = np.hypot(columns + left + 0.5 - x, rows + top + 0.5 - y).argmin()
                return float(columns[best] + left + 0.5), float(rows[best] + top + 0.5)
            reach *= 2

    def _note(self, one: MapObject, message: str) -> None:
        name = " ".join(filter(None, ("object", str(one.id or ""), one.name and quoted(one.name))))
        self._notes.warn(str(self._scene.path), (name,), message)


def _pair(point: Points) -> list[float]:
    """As a person would type it: 3, not 3.0."""
    return [int(part) if part.is_integer() else part for part in point.round(3).tolist()]
