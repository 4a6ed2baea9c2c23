"""Makes a level of a Tiled map, with the walls and agents that were chosen."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import numpy as np

from behaviours.assets.files import FORMAT, Document
from behaviours.assets.problems import Report
from levels.importing.sources import Converted, Option, PictureStore
from levels.importing.tiled.art import MapArtwork
from levels.importing.tiled.drawing import Drawing
from levels.importing.tiled.placing import Placing, is_route, sort_of
from levels.importing.tiled.properties import value_of
from levels.importing.tiled.scene import Layer, TiledScene
from levels.importing.tiled.tilesets import MapObject
from levels.importing.tiled.walls import Walls
from levels.importing.tiled.words import AGENT, WALL, ZONE, says


class TiledMap:
    """A Tiled map, opened for import."""

    def __init__(self, path: Path) -> None:
        self._scene = TiledScene(path)
        self._walls = Walls(self._scene)

    def wall_options(self) -> list[Option]:
        return self._walls.options

    def agent_options(self, archetypes: Collection[str]) -> list[Option]:
        counts, likely = Counter[str](), set()
        for one, layer, sort in self._candidates(archetypes):
            counts[sort] += 1
            words = f"{one.name} {one.kind}"
            is_named_so = says(f"{words} {layer.name}", AGENT) and not says(words, f"{WALL}|{ZONE}")
            if is_named_so or sort in archetypes or value_of(one.values, "archetype"):
                likely.add(sort)
        options = (Option(sort, sort, count, sort in likely) for sort, count in counts.items())
        return sorted(options, key=lambda option: not option.suggested)

    def convert(
        self, walls: Sequence[str], agents: Sequence[str], archetypes: Collection[str], pictures: PictureStore
    ) -> Converted:
        scene, notes = self._scene, Report(self._scene.notes.problems)
        sorts = {id(one): sort for one, _, sort in self._candidates(archetypes) if sort in agents}
        solid = np.zeros((scene.rows, scene.columns), bool)
        used, drawing = set(sorts), Drawing(solid)
        for source in (self._walls.sources[key] for key in walls):
            source.mark(drawing, set(sorts))
            used |= {id(one) for one, _ in source.objects}
        standing = (one.shape.middle for one, _ in self._objects() if id(one) in sorts)
        if closed := drawing.finish({(int(x), int(y)) for x, y in standing}):
            places = "; ".join(f"{x}, {y}" for x, y in closed[:10]) + ("; …" if len(closed) > 10 else "")
            message = f"a thin wall takes a whole tile, and had no room but in a passage, at {places}"
            notes.warn(str(scene.path), (), message)
        if not solid.any():
            notes.warn(str(scene.path), (), "the level has no walls: none were found in the map, or chosen")
        elif solid.all():
            notes.warn(str(scene.path), (), "every tile is a wall; choose fewer things as walls")
        placing = Placing(scene, solid, archetypes, notes)
        for one, layer in self._objects():
            if id(one) not in used and is_route(one, layer):
                placing.add_patrol(one)
                used.add(id(one))
        for one, _ in self._objects():
            if id(one) in sorts:
                placing.add_agent(one, sorts[id(one)])
            elif id(one) not in used:
                placing.add_other(one)
        placing.sum_up()
        rows = np.where(solid, np.uint8(ord("#")), np.uint8(ord(".")))
        tiles = [row.tobytes().decode() for row in rows]
        art = MapArtwork(scene, solid, sorts, pictures, notes).art(tiles)
        parts: Document = {"patrols": placing.patrols, **placing.groups, "art": art}
        level = {"format": FORMAT, "tiles": tiles}
        return Converted(
            level | {name: part for name, part in parts.items() if part}, placing.archetypes, notes.problems
        )

    def _objects(self) -> Iterator[tuple[MapObject, Layer]]:
        return ((one, layer) for layer in self._scene.layers for one in layer.objects)

    def _candidates(self, archetypes: Collection[str]) -> Iterator[tuple[MapObject, Layer, str]]:
        """The objects that could be agents."""
        for one, layer in self._objects():
            if not (one.is_text or is_route(one, layer) or says(one.kind or one.name, WALL)):
                yield one, layer, sort_of(one, layer, archetypes)
