"""How long a frame of `dungeon` takes with 500 monsters fighting on screen, beside a stock Qt scene."""

import math
from time import thread_time

import numpy as np
from PySide6.QtGui import QBrush, QColor, QImage, QPixmap
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView, QWidget

from levels.generators.cave_parts import THEMES
from runtime import World
from runtime.features.rpg.commands import Arrive
from runtime.features.rpg.player.screen import DungeonScreen
from runtime.features.rpg.view.figures import figure_of
from runtime.player.running.game import Game
from runtime.player.storage.options import Options
from runtime.recording.warm_up import kernel_steps
from runtime.view.sprites import STILL, sprite_of
from tests.support.delver import GAME, TOWN, wearing
from tests.support.worlds import room

MONSTERS, WARM_UP, FRAMES = 500, 120, 900
SIZES = ((1366, 768), (1920, 1080))
COLUMNS, ROWS = 36, 20  # What is in view.
KINDS = (
    *["rat"] * 3,
    *["goblin"] * 2,
    *["skeleton"] * 2,
    "slime",
    "imp",
    "wight",
    "shaman",
    "necromancer",
    "ogre",
)


def horde():
    """They all set on a hero who cannot die. They have the health to last, so there are never fewer."""
    middle = COLUMNS / 2, ROWS / 2
    places = [(2.0 + x, 2.0 + y) for x in range(33) for y in range(17)]
    places = sorted(places, key=lambda at: -math.dist(at, middle))[:MONSTERS]
    agents = [
        {
            "id": f"m{n}",
            "archetype": KINDS[n % len(KINDS)],
            "at": list(at),
            "health": 5000,
            "sight": {"range": 18},
        }
        for n, at in enumerate(places)
    ]
    hero = {"id": "hero", "archetype": "hero", "at": list(middle), "health": 1e6}
    level = {"tiles": room(COLUMNS, ROWS), "agents": [hero, *agents], "terrain": {"layers": THEMES["moss"]}}
    world = World(GAME.edited({TOWN: level}))
    stats, bar = {"mana_regen": 50, "ignite_chance": 50}, ("fireball", *[""] * 9)
    world.send(Arrive("hero", wearing(stats, talents={"fireball": 1}, bar=bar)))
    world.apply_commands()
    return world


class PlainHorde(QGraphicsView):
    """The peer: a pixmap and a bar for each monster, on a flat ground, with no spells, numbers or HUD."""

    def __init__(self, screen):
        super().__init__()
        self._screen, self._items, world = screen, [], screen.game.world
        scene = QGraphicsScene(screen.rect(), self)
        scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        scene.setBackgroundBrush(QColor("#4a4a42"))
        for agent in world.agents.values():
            sprite = sprite_of(
                figure_of(world, agent.spec.archetype, {}), screen.camera.scale, 1.0, STILL, False, ""
            )
            item, bar = scene.addPixmap(QPixmap(sprite.image)), scene.addRect(0, 0, 0, 0, brush=QBrush("red"))
            item.setOffset(sprite.left, sprite.top)
            bar.setParentItem(item)
            self._items.append((agent, item, bar))
        self.setScene(scene)
        self.setFrameStyle(0)
        self.resize(screen.size())

    def follow(self):
        for agent, item, bar in self._items:
            at = self._screen.camera.to_screen(agent.at)
            item.setPos(at)
            item.setZValue(at.y())
            bar.setRect(-15, -50, 30 * agent.health / agent.max_health, 3)


def timed(size):
    """Milliseconds of CPU time in each frame: to step and record, to paint, and for the peer to paint."""
    game, image, times = Game(GAME, world=horde()), QImage(*size, QImage.Format.Format_RGB32), []
    screen = DungeonScreen(game, Options())
    screen.resize(*size)
    screen.render(image)
    game.play()
    screen.driver.press("ability_1")
    for _ in range(WARM_UP + FRAMES):
        start = thread_time()
        game.step()
        stepped = thread_time()
        screen.render(image)
        times.append((stepped - start, thread_time() - stepped))
    peer, other, plain = PlainHorde(screen), image.copy(), []
    for _ in range(FRAMES):
        game.step()
        start = thread_time()
        peer.follow()
        QWidget.render(peer, other)
        plain.append(thread_time() - start)
    game.play(False)
    assert sum(screen.camera.visible.contains(*one.at) for one in game.world.agents.values()) > MONSTERS
    return 1000 * np.array([*zip(*times[WARM_UP:], strict=True), plain]), image


if __name__ == "__main__":
    app = QApplication([])
    for _, compile_some in kernel_steps():
        compile_some()
    print("| Window | Part | Median, ms | 99th percentile |")
    for size in SIZES:
        (step, paint, plain), _ = timed(size)
        parts = {"Step": step, "Paint": paint, "Both": step + paint, "The peer's paint": plain}
        for part, ms in parts.items():
            print(f"| {size[0]} × {size[1]} | {part} | {np.median(ms):.1f} | {np.percentile(ms, 99):.1f} |")
