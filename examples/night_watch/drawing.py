"""Draws a frame: the yard by moonlight and lantern, the figures, and the panel."""

import math

import pygame
from pygame import Surface, Vector2, draw

from .heist import FLIGHT, GEMS, GRASP_FRAMES, PLAYER, RING_FRAMES, Figure, Heist
from .scenery import TILE, Colour, beam, figure_picture, glow, paint_yard

PANEL = 250  # Pixels.
_MOON, _INK, _TEXT, _DIM = (96, 110, 162), (15, 17, 28), (232, 234, 244), (146, 153, 180)
_GEM, _THIEF, _COAT = (110, 232, 255), (64, 208, 190), (204, 66, 62)
_STATES = {"calm": (160, 200, 160), "searching": (255, 196, 72), "alert": (255, 92, 84)}
_BEAMS = {"calm": (150, 126, 60), "searching": (190, 116, 10), "alert": (210, 40, 20)}
_HELP = (("WASD", "sneak"), ("Shift", "run, loudly"), ("Click", "throw a pebble"), ("R", "start again"))
_ENDINGS = {"caught": ("Caught!", _STATES["alert"]), "escaped": ("You got away", _GEM)}


class Painter:
    """The game's window."""

    def __init__(self, heist: Heist) -> None:
        self._heist = heist
        self._ground = paint_yard(heist.yard)
        width, height = self._ground.get_size()
        self._screen = pygame.display.set_mode((width + PANEL, height))
        self._fonts = {size: pygame.font.Font(None, size) for size in (22, 26, 44, 72)}
        pygame.display.set_caption("Night Watch")

    def paint(self) -> None:
        heist, screen = self._heist, self._screen
        screen.blit(self._ground)
        self._light()
        self._paint_loot()
        for own, figure in sorted(heist.figures.items(), key=lambda pair: pair[1].at.y):
            self._paint_figure(figure, own != PLAYER)
        self._paint_noises()
        for own, state in heist.states.items():
            if state != "calm":
                at = heist.figures[own].at * TILE - (0, 28)
                draw.aacircle(screen, _STATES[state], at, 10)
                self._write("!" if state == "alert" else "?", 26, _INK, center=at + Vector2(0, 1))
        if heist.grasped and not heist.outcome:
            bar = pygame.Rect(heist.player.at * TILE + (-16, 18), (32 * heist.grasped / GRASP_FRAMES, 5))
            draw.rect(screen, _STATES["alert"], bar, border_radius=2)
        if heist.outcome:
            self._paint_ending(*_ENDINGS[heist.outcome])
        self._paint_panel()
        pygame.display.flip()

    def _light(self) -> None:
        heist, light, beams = self._heist, Surface(self._ground.get_size()), []
        light.fill(_MOON)
        for at in (heist.player.at, *heist.gems):
            _add(light, glow(2 * TILE, (70, 110, 110)), at * TILE)
        for own, state in heist.states.items():
            guard = heist.figures[own]
            for cone in heist.runner.cones(own):
                lit = self._beam(guard, guard.facing + cone.turn, cone.half_angle, cone.range, _BEAMS[state])
                _add(light, lit, guard.at * TILE)
                beams.append((lit, guard.at * TILE))
        self._screen.blit(light, special_flags=pygame.BLEND_MULT)
        for lit, at in beams:
            lit.fill((90, 90, 90), special_flags=pygame.BLEND_MULT)
            _add(self._screen, lit, at)

    def _beam(self, guard: Figure, ahead: float, half_angle: float, reach: float, colour: Colour) -> Surface:
        """What a guard can see, as light."""
        radius, rays = max(1, round(reach * TILE)), max(1, round(half_angle))
        lit, middle = Surface((2 * radius, 2 * radius)), Vector2(radius)
        ways = (Vector2(reach, 0).rotate(ahead + half_angle * ray / rays) for ray in range(-rays, rays + 1))
        ends = (middle + way * self._heist.yard.ray(guard.at, guard.at + way) * TILE for way in ways)
        draw.polygon(lit, "white", [middle, *ends])
        lit.blit(beam(radius, colour), special_flags=pygame.BLEND_MULT)
        return lit

    def _paint_loot(self) -> None:
        heist, screen = self._heist, self._screen
        hatch = pygame.Rect(0, 0, 26, 26).move_to(center=heist.hatch * TILE)
        draw.rect(screen, _INK, hatch, border_radius=4)
        for y in range(hatch.y + 6, hatch.bottom - 3, 6):
            draw.line(screen, (150, 112, 72), (hatch.x + 6, y), (hatch.right - 7, y), 2)
        draw.rect(screen, (150, 112, 72) if heist.gems else _GEM, hatch, 2, border_radius=4)
        for gem in heist.gems:
            _add(screen, glow(TILE, (20, 70, 90)), gem * TILE)
            self._paint_gem(gem * TILE + (0, 2 * math.sin(heist.runner.frame / 14 + gem.x)), True)

    def _paint_gem(self, at: Vector2, is_bright: bool) -> None:
        outline = [at + corner for corner in ((-5, -7), (5, -7), (9, -2), (0, 9), (-9, -2))]
        if is_bright:
            draw.polygon(self._screen, _GEM, outline)
            draw.polygon(self._screen, (50, 160, 220), [at + corner for corner in ((0, -2), (9, -2), (0, 9))])
        draw.aalines(self._screen, _TEXT if is_bright else _DIM, True, outline)

    def _paint_figure(self, figure: Figure, is_guard: bool) -> None:
        stride = 4 * round(5 * math.sin(figure.walked * 5))
        picture = figure_picture(_COAT if is_guard else _THIEF, is_guard, stride)
        picture = pygame.transform.smoothscale_by(pygame.transform.rotate(picture, -figure.facing), 0.28)
        picture.set_alpha(130 if not is_guard and self._heist.is_hidden else 255)
        self._screen.blit(picture, picture.get_rect(center=figure.at * TILE))

    def _paint_noises(self) -> None:
        heist, frame = self._heist, self._heist.runner.frame
        for at, loudness, made in heist.rings:
            age = (frame - made) / RING_FRAMES
            colour = (200, 225, 255, int(220 * (1 - age)))
            radius = max(2, round(loudness * TILE * math.sqrt(age)))
            ring = Surface((2 * radius + 2, 2 * radius + 2), pygame.SRCALPHA)
            draw.circle(ring, colour, (radius + 1, radius + 1), radius, 2)
            self._screen.blit(ring, ring.get_rect(center=at * TILE))
        if heist.pebble:
            start, end, thrown = heist.pebble
            part = min(1.0, (frame - thrown) / FLIGHT)
            draw.aacircle(self._screen, _TEXT, start.lerp(end, part) * TILE - (0, 120 * part * (1 - part)), 3)

    def _paint_ending(self, words: str, colour: Colour) -> None:
        middle = Vector2(self._ground.get_rect().center)
        self._screen.fill((50, 50, 64), (0, middle.y - 70, 2 * middle.x, 130), pygame.BLEND_MULT)
        self._write(words, 72, colour, center=middle - (0, 18))
        self._write("Press R to start again", 26, _TEXT, center=middle + Vector2(0, 30))

    def _paint_panel(self) -> None:
        heist, (edge, height) = self._heist, self._ground.get_size()
        left, right = edge + 22, edge + PANEL - 22
        self._screen.fill(_INK, (edge, 0, PANEL, height))
        self._write("Night Watch", 44, _TEXT, topleft=(left, 26))
        goal = "Take the gems, unseen.\nThickets hide you." if heist.gems else "Get back to the hatch!"
        self._write(goal, 22, _DIM if heist.gems else _GEM, topleft=(left, 72))
        for index in range(len(GEMS)):
            self._paint_gem(Vector2(left + 10 + 30 * index, 136), index < len(GEMS) - len(heist.gems))
        self._write("GUARDS", 22, _DIM, topleft=(left, 186))
        for index, (own, state) in enumerate(heist.states.items()):
            top = 218 + 56 * index
            self._write(own.capitalize(), 26, _TEXT, topleft=(left, top))
            self._write(state, 22, _STATES[state], topright=(right, top + 2))
            self._write(" › ".join(heist.runner.agents[own].running[1:3]), 22, _DIM, topleft=(left, top + 23))
        for index, (key, deed) in enumerate(_HELP):
            top = height - 130 + 28 * index
            self._write(key, 22, _TEXT, topleft=(left, top))
            self._write(deed, 22, _DIM, topleft=(left + 70, top))

    def _write(self, words: str, size: int, colour: Colour, **place: object) -> None:
        text = self._fonts[size].render(words, True, colour)
        self._screen.blit(text, text.get_rect(**place))


def _add(picture: Surface, light: Surface, at: Vector2) -> None:
    picture.blit(light, light.get_rect(center=at), special_flags=pygame.BLEND_ADD)
