"""A character's card, beside the menu."""

from contextlib import suppress

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from behaviours.assets.problems import BadInput, Report
from runtime.features.rpg.character import Character
from runtime.features.rpg.view.figures import hero_figure
from runtime.player.drawing.panels import BAD, CENTRE, DIM, LINE, draw_panel, write
from runtime.project.archetypes import Archetype
from runtime.project.loading import load_level
from runtime.project.project import Project
from runtime.view.own_art import OwnArt, art_named, is_own
from runtime.view.own_sprites import draw_fitted
from runtime.view.particles import draw_glow
from runtime.view.sprites import STILL

_WIDTH, _HEIGHT = 300, 400


def place_of(floor: int) -> str:
    return f"Floor {floor}" if floor else "Town"


def own_art_of_hero(project: Project) -> OwnArt | None:
    """If the player of the start level has art of its own, every character is drawn with it."""

    def work_out(report: Report) -> OwnArt | None:
        with suppress(BadInput):
            loaded = load_level(project, project.level_name(), report)
            for spec in loaded.specs.values() if loaded else ():
                if spec.archetype.player and is_own(spec.archetype.look):
                    return art_named(project, spec.archetype.look)
        return None

    return project.derived(own_art_of_hero, work_out, lambda _: True, Report())


def draw_portrait(project: Project, character: Character, painter: QPainter, room: QRectF) -> None:
    zoom, figure = min(1.0, room.width() / (_WIDTH + 20)), hero_figure(Archetype(), character)
    painter.translate(room.center())
    painter.scale(zoom, zoom)
    painter.translate(-_WIDTH / 2, -_HEIGHT / 2)
    draw_panel(painter, QRectF(0, 0, _WIDTH, _HEIGHT), BAD if character.hardcore else LINE, alpha=240)
    draw_glow(painter, QPointF(_WIDTH / 2, 175), 145, figure.colour, 110)
    facts = [character.difficulty.title(), f"Level {character.level}"]
    if character.hardcore:
        facts.insert(1, "Hardcore")
    write(painter, QRectF(12, 312, _WIDTH - 24, 34), character.name, 24, "white", CENTRE, True)
    write(painter, QRectF(12, 350, _WIDTH - 24, 22), " · ".join(facts), 14, DIM, CENTRE)
    if art := own_art_of_hero(project):
        draw_fitted(painter, art, QRectF(40, 50, _WIDTH - 80, 240))
        return
    painter.translate(_WIDTH / 2, 268)
    painter.scale(48, 48)
    figure.draw(painter, STILL)
