"""Draws upright figures by the hundred: the living, their health and statuses, and the dead."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QPainter

from runtime.features.rpg.archetype_fields import CreatureField
from runtime.features.rpg.character import Character
from runtime.features.rpg.game_fields import RpgState
from runtime.features.rpg.traits import RpgTraits
from runtime.kernels.bodies import NOT_ACTING, WINDING_UP
from runtime.project.archetypes import Archetype
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import Camera
from runtime.view.colours import DARK
from runtime.view.creature_art import BONE, LOOKS
from runtime.view.sprites import (
    BAR_STEPS,
    DEAD,
    STILL,
    STRIKE,
    WALK,
    WIND_UP,
    Figure,
    Sprite,
    plate_of,
    put,
    sprite_of,
)

UPRIGHT_FROM = 7  # Pixels to the metre. From further off, figures are tokens.
_PLATES_FROM = 14
_MOST_DEAD, _MOST_PLATES, _MOST_STATUSES = 80, 60, 4
_HEADROOM = 3.0  # Metres that a figure may reach from its place.
_UNKNOWN, _FLAT = -2, -1
_BONES = Figure("skeleton", BONE, "", 0.3)
Teams = Mapping[str | None, str]
Wholes = NDArray[np.int64]


def is_upright(world: Snapshot, kind: Archetype) -> bool:
    """A monster always is. A person or a knight is in an RPG, and is otherwise seen from above."""
    return kind.look in LOOKS and bool(RpgTraits.find(world) or kind.look not in ("person", "knight"))


def hero_figure(kind: Archetype, character: Character) -> Figure:
    look, held = character.look or kind.look, character.equipped.get("weapon")
    colour = character.colour or kind.colour or DARK.player
    weapon = held.weapon_class or "sword" if held else ""
    return Figure(look if look in LOOKS else "person", colour, weapon, kind.radius * 1.15, "hero")


def figure_of(world: Snapshot, kind: Archetype, teams: Teams) -> Figure:
    """Of one that is upright."""
    if kind.player and (hero := RpgState.of(world.game_state).hero):
        return hero_figure(kind, hero)
    rarity = creature.rarity if (creature := CreatureField.of(kind).creature) else "normal"
    colour = teams.get(kind.team, DARK.alarmed)
    mark = "friend" if (rpg := RpgTraits.find(world)) and rpg.hero and kind.team == rpg.hero.team else rarity
    return Figure(kind.look, kind.colour or colour, LOOKS[kind.look].weapon, kind.radius, mark)


class Horde:
    """The renderer of a world's upright figures, as sprites.

    It remembers only which figure each row has, so that Python runs for each picture and not each body.
    """

    def __init__(self) -> None:
        self._known_for: tuple[object, ...] = ()
        self._ids: list[str] = []
        self._figures: list[Figure] = []
        self._index: Wholes = np.zeros(0, np.int64)  # Among the figures, by row.

    def split(
        self, world: Snapshot, rows: Sequence[int], camera: Camera, teams: Teams
    ) -> tuple[Wholes, list[int]]:
        """The upright rows in view, the furthest up the screen first; and the rows that are not upright."""
        order, hero = np.array(rows, np.int64), RpgState.of(world.game_state).hero
        current = world.loaded, teams, hero and (hero.look, hero.colour, hero.equipped.get("weapon"))
        if self._ids is not world.ids or self._known_for != current:
            self._ids, self._known_for, self._figures, self._index = world.ids, current, [], self._index[:0]
        if lacking := len(world.ids) - len(self._index):
            self._index = np.append(self._index, np.full(lacking, _UNKNOWN))
        for row in order[self._index[order] == _UNKNOWN].tolist():
            agent, self._index[row] = world.agents.get(world.ids[row]), _FLAT
            if agent and is_upright(world, agent.spec.archetype):
                if (figure := figure_of(world, agent.spec.archetype, teams)) not in self._figures:
                    self._figures.append(figure)
                self._index[row] = self._figures.index(figure)
        x, y, seen, is_flat = (
            world.bodies["x"][order],
            world.bodies["y"][order],
            camera.visible,
            self._index[order] == _FLAT,
        )
        near = ~is_flat & (abs(x - camera.x) < seen.width() / 2 + _HEADROOM)
        near &= abs(y - camera.y) < seen.height() / 2 + _HEADROOM
        return order[near][np.argsort(y[near], kind="stable")], order[is_flat].tolist()

    def draw(
        self,
        painter: QPainter,
        world: Snapshot,
        rows: Wholes,
        camera: Camera,
        flinching: Collection[str] = (),
    ) -> None:
        """`rows` are from `split`."""
        bodies, ratio, scale = world.bodies, painter.device().devicePixelRatioF(), _stepped(camera.scale)
        phase, beat, marks = bodies["phase"][rows], world.frame + 5 * rows, _marks_of(world)
        is_walking = np.hypot(bodies["vx"][rows], bodies["vy"][rows]) > 0.3
        stances = np.where(is_walking, WALK + beat // 7 % 4, STILL + beat // 32 % 2)
        stances = np.where(phase == NOT_ACTING, stances, np.where(phase == WINDING_UP, WIND_UP, STRIKE))
        stances[bodies["reeling"][rows] > 0] = STILL
        # A figure is washed in white as it is hurt, and else in the colour of its last harmful status.
        harmful = sum(is_harmful << index for index, (_, _, is_harmful) in enumerate(marks))
        tints, washes = ("", *(colour for _, colour, _ in marks), "white"), np.zeros(len(world.ids), np.int64)
        washes[rows] = np.frexp(bodies["statuses"][rows] & harmful)[1]
        washes[[world.agents[own].row for own in flinching if own in world.agents]] = len(tints) - 1
        is_flipped = abs(bodies["facing"][rows] % 360 - 180) < 90
        figures = self._figures

        def sprite(key: int) -> Sprite:
            figure = figures[key >> 9]
            tint = tints[key >> 4 & 31] * (figure.mark != "hero")
            return sprite_of(figure, scale, ratio, key & 7, bool(key & 8), tint)

        keys = self._index[rows] << 9 | washes[rows] << 4 | is_flipped << 3 | stances
        _draw_all(painter, world, rows, camera, keys, sprite)

    def draw_plates(self, painter: QPainter, world: Snapshot, rows: Wholes, camera: Camera) -> None:
        """For elites and bosses, and for the hurt who are nearest to the middle of the view."""
        bodies, ratio, scale = world.bodies, painter.device().devicePixelRatioF(), _stepped(camera.scale)
        if scale < _PLATES_FROM:
            return
        figures, marks = self._figures, _marks_of(world)
        is_grand = np.array([one.mark in ("elite", "boss") for one in figures])[self._index[rows]]
        is_hurt = (bodies["health"][rows] < bodies["max_health"][rows]) | (bodies["statuses"][rows] > 0)
        gaps = np.hypot(bodies["x"][rows] - camera.x, bodies["y"][rows] - camera.y) * ~is_grand
        wanted = (is_hurt | is_grand).nonzero()[0]
        rows = rows[wanted[np.argsort(gaps[wanted], kind="stable")[:_MOST_PLATES]]]
        steps = np.ceil(
            BAR_STEPS * np.clip(bodies["health"][rows] / np.maximum(bodies["max_health"][rows], 1), 0, 1)
        )

        def sprite(key: int) -> Sprite:
            return _plate(figures[key >> 29], scale, ratio, key & 31, key >> 5 & 0xFFFFFF, marks)

        keys = (
            self._index[rows] << 29 | bodies["statuses"][rows].astype(np.int64) << 5 | steps.astype(np.int64)
        )
        _draw_all(painter, world, rows, camera, keys, sprite)

    def heroes_in(self, rows: Wholes) -> Wholes:
        heroes: Wholes = rows[np.array([one.mark == "hero" for one in self._figures])[self._index[rows]]]
        return heroes


def draw_fallen(
    painter: QPainter, world: Snapshot, rows: Sequence[int], camera: Camera, teams: Teams
) -> list[int]:
    """Returns those that were not upright. In an RPG, one whom the level did not place leaves only bones."""
    ratio, scale = painter.device().devicePixelRatioF(), _stepped(camera.scale)
    figures, others = {id(None): _BONES}, []
    for row in rows[-_MOST_DEAD:]:
        kind = spec.archetype if (spec := world.loaded.specs.get(world.ids[row])) else None
        if not (is_upright(world, kind) if kind else RpgTraits.find(world)):
            others.append(row)
            continue
        if kind and id(kind) not in figures:
            figures[id(kind)] = figure_of(world, kind, teams)
        sprite = sprite_of(figures[id(kind)], scale, ratio, DEAD, bool(row % 2), "")
        put(painter, camera.to_screen(world.bodies.position(row)), sprite)
    return others


def _draw_all(
    painter: QPainter,
    world: Snapshot,
    rows: Wholes,
    camera: Camera,
    keys: Wholes,
    sprite: Callable[[int], Sprite],
) -> None:
    if not len(rows):
        return
    bodies, origin = world.bodies, camera.to_screen((0, 0))
    distinct, which = np.unique(keys, return_inverse=True)
    images, lefts, tops = zip(*map(sprite, distinct.tolist()), strict=True)
    x = np.rint(bodies["x"][rows] * camera.scale + origin.x()).astype(int) + np.array(lefts)[which]
    y = np.rint((bodies["y"][rows] - 0.75 * bodies["z"][rows]) * camera.scale + origin.y()).astype(int)
    draw = painter.drawImage
    for left, top, index in zip(
        x.tolist(), (y + np.array(tops)[which]).tolist(), which.tolist(), strict=True
    ):
        draw(left, top, images[index])


def _marks_of(world: Snapshot) -> tuple[tuple[str, str, bool], ...]:
    return (
        tuple((one.icon, one.colour, one.harmful) for one in RpgTraits.of(world).rules.statuses.values())
        if RpgTraits.find(world)
        else ()
    )


def _stepped(scale: float) -> float:
    """In steps of 6%, so that zooming does not draw every picture anew on every frame."""
    return float(1.06 ** round(math.log(scale, 1.06)))


@lru_cache(maxsize=1000)
def _plate(
    figure: Figure,
    scale: float,
    ratio: float,
    steps: int,
    bits: int,
    marks: tuple[tuple[str, str, bool], ...],
) -> Sprite:
    borne = tuple(mark[:2] for index, mark in enumerate(marks) if bits >> index & 1)[:_MOST_STATUSES]
    plate = plate_of(
        max(14, 4 * round(scale * (0.3 + 1.2 * figure.size) / 4)), ratio, steps, figure.mark, borne
    )
    return plate._replace(top=plate.top - round(figure.height * scale) - 2)
