"""Works out what each usable thing of a level is, and checks its keys and wires."""

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from behaviours.assets.problems import Place, Report, quoted, unknown
from behaviours.engine.plan import TreePlan
from behaviours.keys.declarations import KeySpec, describe
from behaviours.keys.types import Point
from levels.document import Thing, Wire, footprint
from levels.level import Level
from runtime.features.things.compiling import CompiledKind, kind_named, place_of
from runtime.features.things.document import Blocking
from runtime.project.project import Project


class PlacedThing(NamedTuple):
    """A usable thing of a level. The defaults of its `keys` are its own starting values."""

    placement: Thing
    kind: CompiledKind
    keys: dict[str, KeySpec]
    tiles: tuple[tuple[int, int], ...]  # Those that it stands on, within the level.

    @property
    def id(self) -> str:
        return self.placement.id

    @property
    def spread(self) -> float:
        """How far its furthest part is from its middle."""
        return max(math.dist(self.placement.at, part) for part in self._parts)

    def part_nearest(self, point: Point) -> Point:
        """Where it is, for one who is there."""
        return min(self._parts, key=lambda part: math.dist(part, point))

    @property
    def _parts(self) -> list[Point]:
        return [(x + 0.5, y + 0.5) for x, y in self.tiles] if len(self.tiles) > 1 else [self.placement.at]


class Link(NamedTuple):
    """A checked wire, between two keys by what events call them."""

    source: str
    target: str
    inverted: bool


class LevelThings(NamedTuple):
    """The usable things of a level, their wires, and the team and world keys that they touch."""

    placed: dict[str, PlacedThing]
    links: list[Link]
    shared: dict[str, KeySpec]  # By identity.


def subject_of(thing: str, key: str) -> str:
    """What events call one of a thing's keys."""
    return f"/thing/{thing}/{key}"


def check_level(project: Project, level: Level, plans: Collection[TreePlan], report: Report) -> None:
    if any(thing.type or thing.wires for thing in level.things.values()):
        read_things(project, level, plans, report)


def shared_keys(project: Project, level: Level, plans: Collection[TreePlan]) -> Collection[KeySpec]:
    """The team and world keys that the level's things use."""
    return read_things(project, level, plans, Report()).shared.values()


def read_things(project: Project, level: Level, plans: Collection[TreePlan], report: Report) -> LevelThings:
    """Whatever has an error is left out."""
    things = LevelThings({}, [], {})
    of_trees = {
        f"{spec.scope}/{spec.name}": replace(spec, label=spec.name)
        for plan in plans
        for spec in plan.keys.values()
        if spec.scope != "agent"
    }
    kinds: dict[str, CompiledKind | None] = {}
    for index, thing in enumerate(level.things.values()):
        if thing.type and thing.kind == "prop":
            if thing.type not in kinds:
                kinds[thing.type] = kind_named(
                    project, thing.type, report, level.file, ("things", index, "type")
                )
            if kind := kinds[thing.type]:
                keys = _starting_keys(thing, kind, level, ("things", index, "keys"), report)
                things.placed[thing.id] = PlacedThing(thing, kind, keys, _tiles_under(thing, kind, level))
    for kind in filter(None, kinds.values()):
        for spec in (spec for spec in kind.user_keys.values() if spec.scope != "agent"):
            first = things.shared.setdefault(spec.identity, of_trees.get(spec.identity, spec))
            if first.kind != spec.kind:
                message = f"it is {describe(spec)} here, but {describe(first)} elsewhere in {level.file}"
                report.error(*place_of(kind, "user_keys", spec.name), message)
    if None in kinds.values():
        return things  # Every wire to such a thing would be an error too.
    for index, thing in enumerate(level.things.values()):
        for number, wire in enumerate(thing.wires):
            try:
                things.links.append(_link(thing, wire, things, of_trees))
            except ValueError as error:
                report.error(level.file, ("things", index, "wires", number), str(error))
    return things


def copy_of(original: PlacedThing, own: str, at: Point, level: Level) -> PlacedThing:
    thing = replace(original.placement, id=own, at=at)
    return original._replace(placement=thing, tiles=_tiles_under(thing, original.kind, level))


def links_of_copy(links: Collection[Link], original: PlacedThing, own: str) -> list[Link]:
    """A copy is wired as its original is, in both directions."""
    ends = {subject_of(original.id, key): subject_of(own, key) for key in original.keys}
    return [
        Link(ends.get(source, source), ends.get(target, target), inverted)
        for source, target, inverted in links
        if source in ends or target in ends
    ]


def _tiles_under(thing: Thing, kind: CompiledKind, level: Level) -> tuple[tuple[int, int], ...]:
    blocks = kind.fields.blocks or Blocking()
    under = footprint(thing.at, thing.facing, blocks.deep, blocks.wide)
    return tuple(tile for tile in under if level.grid.holds(*tile))


def _starting_keys(
    thing: Thing, kind: CompiledKind, level: Level, place: Place, report: Report
) -> dict[str, KeySpec]:
    keys = dict(kind.keys)
    for name, raw in thing.keys.items():
        if name not in keys:
            report.warn(level.file, (*place, name), unknown(f"key of {kind.name}", name, keys))
            continue
        try:
            keys[name] = replace(keys[name], default=keys[name].type.coerce(raw))
        except ValueError as error:
            report.error(level.file, (*place, name), str(error))
    return keys


def _link(thing: Thing, wire: Wire, things: LevelThings, of_trees: Mapping[str, KeySpec]) -> Link:
    def key_of(own: str, name: str) -> tuple[str, KeySpec]:
        if own not in things.placed:
            raise ValueError(unknown("usable thing", own, things.placed))
        if name not in (keys := things.placed[own].keys):
            raise ValueError(unknown(f"key of {own}", name, keys))
        return subject_of(own, name), keys[name]

    near = key_of(thing.id, wire.key)
    if wire.thing:
        far = key_of(wire.thing, wire.other_key)
    else:
        if not wire.other_key.strip() or set(wire.other_key) & set("/@"):
            raise ValueError("it needs another thing, or the name of a world key")
        # One that nothing declares is like the key at the wire's other end.
        like = replace(near[1], label=wire.other_key, scope="world")
        spec = things.shared.setdefault(like.identity, of_trees.get(like.identity, like))
        far = spec.subject(""), spec
    (source, gives), (target, takes) = (near, far) if wire.direction == "sets" else (far, near)
    if takes.type.name != "bool" and not takes.type.takes(gives.type):
        raise ValueError(
            f"{quoted(takes.name)} is of type {takes.type}, but {quoted(gives.name)} is {gives.type}"
        )
    if wire.inverted and takes.type.name != "bool":
        raise ValueError(f"only a bool can be inverted, and {quoted(takes.name)} is of type {takes.type}")
    return Link(source, target, wire.inverted)
