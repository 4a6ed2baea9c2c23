"""Paints what never moves, and the figures, once. All is painted large and scaled down, for smoothness."""

import random
from functools import cache

import pygame
from pygame import Rect, Surface, draw

from .yard import Tile, Yard

TILE = 28  # Pixels.
_BIG = 84
Colour = tuple[int, int, int]


def paint_yard(yard: Yard) -> Surface:
    """As it looks in full light."""
    picture, dice = Surface((yard.size[0] * _BIG, yard.size[1] * _BIG)), random.Random(1)
    picture.fill((92, 92, 96))
    for painters in (
        dict.fromkeys(yard.tiles.values(), _cobbles),
        {",": _mud, "~": _water},
        {"=": _shadow, "#": _shadow},
        {"=": _crate, "#": _wall},
        {"*": _thicket},
    ):
        for (x, y), symbol in yard.tiles.items():
            if paint := painters.get(symbol):
                paint(picture, Rect(x * _BIG, y * _BIG, _BIG, _BIG), dice, yard, (x, y))
    return pygame.transform.smoothscale(picture, (yard.size[0] * TILE, yard.size[1] * TILE))


def _varied(colour: Colour, dice: random.Random, by: int) -> Colour:
    shift = dice.randint(-by, by)
    return colour[0] + shift, colour[1] + shift, colour[2] + shift


def _cobbles(picture: Surface, box: Rect, dice: random.Random, yard: Yard, tile: Tile) -> None:
    half = _BIG // 2
    for row in (0, 1):
        for column in (0, 1):
            stone = Rect(box.x + column * half - row * half // 2, box.y + row * half, half, half)
            draw.rect(picture, _varied((122, 121, 122), dice, 8), stone.inflate(-4, -4), border_radius=9)


def _shadow(picture: Surface, box: Rect, dice: random.Random, yard: Yard, tile: Tile) -> None:
    picture.fill((150, 150, 165), (box.x, box.bottom, _BIG, 22), pygame.BLEND_MULT)


def _mud(picture: Surface, box: Rect, dice: random.Random, yard: Yard, tile: Tile) -> None:
    for _ in range(22):
        at = box.x + dice.randint(10, 74), box.y + dice.randint(10, 74)
        draw.circle(picture, _varied((112, 84, 58), dice, 7), at, dice.randint(12, 24))


def _water(picture: Surface, box: Rect, dice: random.Random, yard: Yard, tile: Tile) -> None:
    draw.rect(picture, (52, 128, 186), box)
    for _ in range(3):
        at = box.x + dice.randint(4, 50), box.y + dice.randint(14, 72)
        draw.rect(picture, (128, 192, 230), (*at, 28, 4), border_radius=2)
    _edge(picture, box, yard, tile, (186, 182, 172), 9)


def _edge(picture: Surface, box: Rect, yard: Yard, tile: Tile, colour: Colour, width: int) -> None:
    """Along each side that has another kind of tile beyond it."""
    sides = {
        (0, -1): (box.x, box.y, _BIG, width),
        (0, 1): (box.x, box.bottom - width, _BIG, width),
        (-1, 0): (box.x, box.y, width, _BIG),
        (1, 0): (box.right - width, box.y, width, _BIG),
    }
    for (dx, dy), side in sides.items():
        if yard.symbol((tile[0] + dx, tile[1] + dy)) != yard.symbol(tile):
            draw.rect(picture, colour, side)


def _crate(picture: Surface, box: Rect, dice: random.Random, yard: Yard, tile: Tile) -> None:
    box = box.inflate(-4, -4)
    draw.rect(picture, _varied((196, 142, 82), dice, 10), box, border_radius=6)
    for x in range(box.x + 20, box.right, 20):
        draw.line(picture, (158, 108, 60), (x, box.y), (x, box.bottom - 1), 3)
    draw.line(picture, (126, 82, 44), (box.x + 8, box.bottom - 8), (box.right - 8, box.y + 8), 12)
    draw.rect(picture, (126, 82, 44), box, 9, border_radius=6)


def _wall(picture: Surface, box: Rect, dice: random.Random, yard: Yard, tile: Tile) -> None:
    draw.rect(picture, (46, 46, 60), box)
    _edge(picture, box, yard, tile, (196, 192, 200), 6)
    if yard.symbol((tile[0], tile[1] + 1)) != "#":
        draw.rect(picture, (196, 192, 200), (box.x, box.bottom - 42, _BIG, 6))
        draw.rect(picture, (84, 62, 62), (box.x, box.bottom - 36, _BIG, 36))
        for row in (0, 1):
            for x in range(box.x - row * 14, box.right, 28):
                brick = Rect(x + 1, box.bottom - 35 + row * 18, 26, 15).clip(box)
                draw.rect(picture, _varied((164, 108, 92), dice, 12), brick)


def _thicket(picture: Surface, box: Rect, dice: random.Random, yard: Yard, tile: Tile) -> None:
    for colour, size in (((34, 92, 56), 26), ((54, 132, 70), 17), ((98, 176, 92), 8)):
        for _ in range(10):
            at = box.x + dice.randint(12, 72), box.y + dice.randint(12, 72)
            draw.circle(picture, _varied(colour, dice, 8), at, size)


@cache
def figure_picture(coat: Colour, is_guard: bool, stride: int) -> Surface:
    """From above, facing right, at four times its size. `stride` is how far the left foot is ahead."""
    picture, dark = Surface((160, 160), pygame.SRCALPHA), (16, 18, 28)
    for side in (-1, 1):
        draw.ellipse(picture, dark, (66 - side * stride, 70 + side * 16, 38, 20))
    if is_guard:
        draw.line(picture, coat, (84, 108), (114, 104), 14)
        draw.circle(picture, dark, (124, 103), 15)
        draw.circle(picture, (255, 238, 170), (124, 103), 11)
    draw.ellipse(picture, dark, (48, 32, 60, 96))
    draw.ellipse(picture, coat, (53, 37, 50, 86))
    draw.circle(picture, dark, (82, 80), 26)
    draw.circle(picture, (240, 200, 164), (89, 80), 17)
    draw.circle(picture, (206, 214, 228) if is_guard else (28, 120, 116), (78, 80), 21)
    if is_guard:
        draw.line(picture, coat, (58, 80), (96, 80), 8)
    return picture


@cache
def glow(radius: int, colour: Colour) -> Surface:
    """A pool of light, to be added to a picture."""
    picture = Surface((2 * radius, 2 * radius))
    for ring in range(radius, 0, -1):
        share = (1 - ring / radius) ** 1.5
        draw.circle(picture, [int(part * share) for part in colour], (radius, radius), ring)
    return picture


@cache
def beam(radius: int, colour: Colour) -> Surface:
    """As `glow`, but still bright at its edge, since that is how far a guard sees."""
    picture = Surface((2 * radius, 2 * radius))
    for ring in range(radius, 0, -1):
        share = 1 - 0.6 * ring / radius
        draw.circle(picture, [int(part * share) for part in colour], (radius, radius), ring)
    return picture
