"""A floor of a dungeon: caverns with a few built parts, stocked with monsters."""

from functools import lru_cache
from typing import Annotated, Literal, get_args

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from behaviours.assets.annotations import labelled, naming, number, only_if
from behaviours.assets.files import Document
from behaviours.engine.dice import Dice
from levels.generators.areas import Area, flood, spread_over, steps_from, text_rows
from levels.generators.cave_packs import SAFE_STEPS, Ground, Theme, mixed_packs, themed_packs
from levels.generators.cave_parts import ENTRANCE, HALL, PARTS, THEMES
from levels.generators.caverns import caverns
from levels.noise import speckle, swell
from levels.vectors import lengths

_APART = 24  # From the entrance to the stairs, so that what is built at each cannot overlap.


class Cave(msgspec.Struct, frozen=True):
    """The settings that generate a floor of a dungeon: caverns stocked with monsters."""

    seed: Annotated[int, Meta(ge=0, le=10**9, description="Chooses the map.")] = 0
    floor: Annotated[
        int,
        Meta(ge=1, le=10**6, description="How deep it is. The game sets this, and the seed."),
        labelled("Dungeon floor"),
    ] = 1
    size: Annotated[int, Meta(ge=48, le=200, description="The side of the map, in metres.")] = 88
    rock: Annotated[
        float, number("More rock gives smaller, narrower caverns.", "×", 0.3, 0.55), labelled("Share of rock")
    ] = 0.45
    theme: Annotated[
        Literal["by_floor", Ground], Meta(description="Its look and its ground."), only_if(themes=False)
    ] = "by_floor"
    hero: Annotated[str | None, naming("archetypes", "The player's archetype.")] = None
    monsters: Annotated[
        tuple[str, ...],
        naming("archetypes", "Their archetypes. Add one twice for twice as many."),
        Meta(extra={"repeats": True}),
        only_if(themes=False),
    ] = ()
    count: Annotated[
        int, Meta(ge=0, le=5000, description="Monsters, as far as there is room."), labelled("Monster count")
    ] = 200
    elites: Annotated[
        float, number("The share of packs that an elite leads.", "×", 0, 1), labelled("Share of elite packs")
    ] = 0.3
    boss: Annotated[
        str | None, naming("archetypes", "The archetype that guards the stairs."), only_if(themes=False)
    ] = None
    boss_every: Annotated[
        int,
        Meta(ge=1, le=1000, description="Floors from one boss to the next."),
        labelled("Floors per boss"),
        only_if({"boss": True}, {"themes": True}),
    ] = 1
    easing: Annotated[
        float,
        number("The walk over which packs grow to full size, divided by the floor.", "m", 0, 1000),
        labelled("Packs grow over"),
        only_if(themes=True),
    ] = 0.0
    themes: Annotated[
        tuple[Theme, ...],
        Meta(
            max_length=100, description="The floors take them in turn. Each has its ground, packs and boss."
        ),
    ] = ()

    @property
    def floor_theme(self) -> Theme:
        if self.themes:
            return self.themes[(self.floor - 1) % len(self.themes)]
        grounds = get_args(Ground)
        ground = grounds[(self.floor - 1) % len(grounds)] if self.theme == "by_floor" else self.theme
        return Theme(ground=ground, boss=self.boss)


@lru_cache(maxsize=4)
def generate(cave: Cave) -> Document:
    """All of a level. Every tile that is not solid, or can be broken, can be reached from the entrance."""
    seed = cave.seed + 7919 * cave.floor
    dice = Dice(seed, "cave")
    is_open = caverns(seed, cave.size, cave.rock, dice)
    first = np.argwhere(is_open)[int(dice.random() * is_open.sum())]
    start = _furthest(is_open, (first.item(1), first.item(0)))
    tiles, built = np.where(is_open, ".", "#"), np.zeros_like(is_open)
    start, end = (_inside(at, cave.size) for at in (start, _furthest(is_open, start, _APART)))
    _build(tiles, built, ENTRANCE, start)
    _build(tiles, built, HALL, end)
    for part, (x, y) in zip(
        dice.shuffled(PARTS), spread_over(is_open & ~built, len(PARTS), dice), strict=True
    ):
        x, y = _inside((int(x), int(y)), cave.size)
        if not built[y - 7 : y + 8, x - 7 : x + 8].any():
            _build(tiles, built, part, (int(x), int(y)))
    tiles[(tiles == ".") & ~built & (speckle(seed + 1, is_open.shape) < 0.006)] = "B"
    tiles[~flood(tiles != "#", start)] = "#"
    theme = THEMES[cave.floor_theme.ground]
    ground = np.where(built, "r", np.where(swell(seed + 2, is_open.shape, 9) > 0.58, "f", "g"))
    return {
        "floor": cave.floor,
        "tiles": text_rows(tiles),
        "terrain": {"seed": cave.seed, "layers": theme, "ground": text_rows(ground)},
        **_stocked(cave, tiles == ".", steps_from(tiles != "#", start), start, end, dice),
    }


def _furthest(is_open: Area, start: tuple[int, int], apart: int = 0) -> tuple[int, int]:
    """By the way that one walks; among those that are at least `apart` tiles off across or down."""
    rows, columns = np.indices(is_open.shape)
    gaps = np.minimum(np.maximum(abs(columns - start[0]), abs(rows - start[1])), apart)
    row, column = divmod(
        int(((gaps * is_open.size + steps_from(is_open, start)) * is_open).argmax()), len(is_open)
    )
    return column, row


def _inside(at: tuple[int, int], size: int) -> tuple[int, int]:
    """Far enough from the edge for any part, whose floor then still reaches the point."""
    return min(max(at[0], 8), size - 9), min(max(at[1], 8), size - 9)


def _build(tiles: NDArray[np.str_], built: Area, part: tuple[str, ...], at: tuple[int, int]) -> None:
    """It stands in a clearing, so it cuts off no way; and a passage joins that to the nearest floor."""
    half, (x, y) = len(part) // 2, at
    floor = np.argwhere((tiles == ".") & ~built)
    row, column = floor[((floor - (y, x)) ** 2).sum(axis=1).argmin()].tolist()
    tiles[min(y, row) : max(y, row) + 1, x] = tiles[row, min(x, column) : max(x, column) + 1] = "."
    tiles[y - half - 1 : y + half + 2, x - half - 1 : x + half + 2] = "."
    tiles[y - half : y + half + 1, x - half : x + half + 1] = [list(line) for line in part]
    built[y - half : y + half + 1, x - half : x + half + 1] = True


def _stocked(
    cave: Cave,
    floor: Area,
    steps: NDArray[np.int32],
    start: tuple[int, int],
    end: tuple[int, int],
    dice: Dice,
) -> Document:
    at = [start[0] + 0.5, start[1] + 0.5]
    hero = {"id": "hero", "archetype": cave.hero, "at": at, "player": True, "team": "heroes"}
    rows, columns = np.indices(floor.shape)
    free = floor & (steps > SAFE_STEPS) & (lengths(columns - start[0], rows - start[1]) > SAFE_STEPS * 0.7)
    free[end[1] - 5 : end[1] + 6, end[0] - 5 : end[0] + 6] = False
    theme = cave.floor_theme
    if cave.themes:
        easing = cave.easing / cave.floor
        monsters = themed_packs(theme.packs, cave.count, cave.elites, easing, free, steps, dice)
    else:
        monsters = mixed_packs(cave.monsters, cave.count, cave.elites, free, dice)
    boss = theme.boss if cave.floor % cave.boss_every == 0 else None
    keeper = {"id": boss, "archetype": boss, "at": [end[0] + 0.5, end[1] + 2.5], "facing": 90}
    return {
        "agents": [hero, *monsters, *([keeper] if boss else [])],
        "zones": [{"id": "stairs", "at": [end[0] - 1, end[1] - 1], "size": [3, 3]}],
        "things": [{"id": "way down", "at": [end[0] + 0.5, end[1] + 0.5], "radius": 0.9, "tags": ["stairs"]}],
        "missions": _missions(cave.floor, boss, theme.boss_quest, [one["id"] for one in monsters]),
        "objective": {"text": f"Floor {cave.floor}", "survive": "heroes"},
    }


def _missions(floor: int, boss: str | None, quest: str, monsters: list[str]) -> list[Document]:
    title = f"Take the stairs to floor {floor + 1}"
    descend: Document = {"id": "descend", "title": title, "zone": "stairs", "seconds": 1}
    slay = {"id": "boss", "kind": "defeat", "title": quest, "targets": [boss]}
    clear = {"id": "clear", "kind": "defeat", "title": "Clear the floor", "optional": True}
    missions: list[Document] = [slay, descend | {"after": ["boss"]}] if boss else [descend]
    return [*missions, clear | {"targets": monsters}] if monsters else missions
