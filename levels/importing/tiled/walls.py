"""Everything in a Tiled map that could be its walls."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from levels.importing.sources import Mask, Option
from levels.importing.tiled.cells import Patch
from levels.importing.tiled.drawing import Drawing
from levels.importing.tiled.properties import flags
from levels.importing.tiled.scene import Layer, TiledScene
from levels.importing.tiled.shapes import Footprint, Shape, footprint
from levels.importing.tiled.tilesets import DIAGONAL, MapObject, Tile, Tileset, tile_of
from levels.importing.tiled.words import OBSTACLE, WALL, collides, is_closed, is_on, names_a_wall, says

_ANY_WALL = f"{WALL}|{OBSTACLE}"
_REACH = 32  # How many tiles from its own a tile's collision shape can lie.


@dataclass
class WallSource:
    """One set of tiles and objects that the user can take as walls."""

    title: str
    suggested: bool
    # For a layer and a step from each cell, the tiles that put a wall there; None stands for all.
    tiles: list[tuple[Patch, tuple[int, int], list[int] | None]] = field(default_factory=list)
    # For a layer, a tile's collision shape: its footprint, whose origin is so many tiles up and left.
    outlines: list[tuple[Patch, int, Footprint, int]] = field(default_factory=list)
    objects: list[tuple[MapObject, Shape]] = field(default_factory=list)

    @cached_property
    def count(self) -> int:
        cells = (int(_hits(patch, gids).sum()) for patch, _, gids in self.tiles)
        thin = (int(_hits(patch, [gid]).sum()) for patch, gid, shape, _ in self.outlines if shape.is_thin)
        return sum(cells) + sum(thin) + len(self.objects)

    def mark(self, drawing: Drawing, spared: set[int]) -> None:
        """`spared` has the identities of the objects that are something else."""
        mask = drawing.solid
        for patch, (x, y), gids in self.tiles:
            left, top = patch.left + x, patch.top + y
            hits = _hits(patch, gids)[max(0, -top) :, max(0, -left) :]
            target = mask[max(0, top) :, max(0, left) :][: hits.shape[0], : hits.shape[1]]
            target |= hits[: target.shape[0], : target.shape[1]]
        for patch, gid, outline, reach in self.outlines:
            cells = np.argwhere(patch.gids == gid)[:, ::-1].astype(float)
            drawing.add_outlines(outline, cells + np.subtract(patch[:2], reach))
        for one, shape in self.objects:
            if id(one) not in spared:
                drawing.add(footprint(shape, mask.shape[1], mask.shape[0]))


class Walls:
    """All the sets of tiles and objects in a map that could be its walls."""

    def __init__(self, scene: TiledScene) -> None:
        self._scene = scene
        self.sources: dict[str, WallSource] = {}
        for layer in scene.layers:
            self._add_layer(layer)
        for layer in scene.layers:
            if layer.patch:
                self._add_tiles(layer.patch)
            for one in layer.objects:
                self._add_object(one)

    @cached_property
    def options(self) -> list[Option]:
        found = (Option(key, one.title, one.count, one.suggested) for key, one in self.sources.items())
        return sorted((option for option in found if option.size), key=lambda option: not option.suggested)

    def _source(self, key: str, title: str, suggested: bool) -> WallSource:
        source = self.sources.setdefault(key, WallSource(title, suggested))
        source.suggested |= suggested
        return source

    def _add_layer(self, layer: Layer) -> None:
        words = f"{layer.name} {layer.kind}"
        # "Obstacles" that tell their walls apart by name hold other things too.
        is_mixed = any(says(f"{one.name} {one.kind}", WALL) for one in layer.objects)
        suggested = says(words, WALL if is_mixed else _ANY_WALL) or collides(layer.values)
        title = f"{'Tile' if layer.patch else 'Object'} layer {layer.name}"
        source = self._source(f"layer:{layer.name}", title, suggested)
        source.tiles += [(layer.patch, (0, 0), None)] if layer.patch else []
        source.objects += [(one, one.shape) for one in layer.objects if _has_extent(one)]

    def _add_object(self, one: MapObject) -> None:
        if not _has_extent(one):
            return
        word = (
            one.name if says(one.name, _ANY_WALL) and not says(one.kind, _ANY_WALL) else one.kind or one.name
        )
        sources = (
            [self._source(f"objects:{word}", f"Objects called {word}", says(word, _ANY_WALL))] if word else []
        )
        for source in (*sources, *self._by_property(one.values)):
            source.objects.append((one, one.shape))
        for shape in one.tile_shapes:
            self._shapes().objects.append((one, shape))

    def _add_tiles(self, patch: Patch) -> None:
        if not any(tileset.tiles for tileset in self._scene.tilesets):
            return
        sources: dict[int, WallSource] = {}
        marking: dict[tuple[int, tuple[int, int]], list[int]] = defaultdict(list)
        for gid in np.unique(patch.gids).tolist():
            tileset, tile = tile_of(gid, self._scene.tilesets)
            if not (gid and tileset and tile):
                continue
            found = [(source, (0, 0)) for source in self._by_property(tile.values)]
            steps = set()
            for shape, reach in self._footprints(gid, tile, tileset):
                cells = np.argwhere(shape.inside)[:, ::-1] + shape.corner - reach
                steps |= {(x, y) for x, y in cells.tolist()}
                if shape.is_thin or len(shape.crossings):
                    self._shapes().outlines.append((patch, gid, shape, reach))
            found += [(self._shapes(), step) for step in steps]
            if tile.kind:
                title, suggested = f"Tiles of class {tile.kind}", says(tile.kind, _ANY_WALL)
                found.append((self._source(f"tiles:{tile.kind}", title, suggested), (0, 0)))
            for source, step in found:
                sources[id(source)] = source
                marking[id(source), step].append(gid)
        for (own, step), gids in marking.items():
            sources[own].tiles.append((patch, step, gids))

    def _by_property(self, values: dict[str, object]) -> list[WallSource]:
        closed = [
            self._source(f"not:{name}", f"Property {name} is false", True)
            for name, value in flags(values)
            if is_closed(name, value)
        ]
        return closed + [
            self._source(f"property:{name}", f"Property {name}", names_a_wall(name))
            for name, value in flags(values)
            if value is True or (is_on(value) and names_a_wall(name))
        ]

    def _shapes(self) -> WallSource:
        return self._source("shapes", "Collision shapes of tiles", True)

    def _footprints(self, gid: int, tile: Tile, tileset: Tileset) -> list[tuple[Footprint, int]]:
        """Each with its reach. A large tile stands on its cell's bottom left corner."""
        if not tile.shapes:
            return []
        cell, fields = self._scene.tile_size, tileset.fields
        width, height = tile.size[:: -1 if gid & DIAGONAL else 1]
        width, height = cell if fields.tilerendersize == "grid" else (width, height)
        corner = np.array((fields.tileoffset.x, fields.tileoffset.y + cell[1] - height))
        outlines = [
            one.with_points((one.points + corner) / cell) for one in tile.flipped_shapes(gid, (width, height))
        ]
        reach = min(_REACH, math.ceil(max(np.abs(one.points).max() for one in outlines)) + 1)
        # Drawn in a little, so that a shape along the tile's edge is nearer to this tile than to the next.
        middle = (corner + np.array((width, height)) / 2) / cell
        drawn_in = (one.with_points(middle + (one.points - middle) * 0.999 + reach) for one in outlines)
        return [(footprint(shape, 2 * reach, 2 * reach), reach) for shape in drawn_in]


def _has_extent(one: MapObject) -> bool:
    return one.shape.kind != "point" and not one.is_text


def _hits(patch: Patch, gids: list[int] | None) -> Mask:
    return patch.gids > 0 if gids is None else np.isin(patch.gids, gids)
