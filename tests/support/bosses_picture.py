"""Makes the manual's picture of the dungeon's bosses: python -m tests.support.bosses_picture"""

from pathlib import Path

from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from runtime import Use, World
from runtime.view.camera import Camera
from runtime.view.colours import DARK
from runtime.view.scene import Scene
from tests.support.delver import GAME, TOWN, caves
from tests.support.worlds import room

WIDTH, HEIGHT, HERO = 600, 340, (15, 10)
# By floor: the boss, its move, its distance from the hero, and the frames until the picture.
MOVES = (
    ("brood_mother", "pounce", 6, 45),
    ("rime_giant", "hailstone", 6.5, 75),
    ("cinder_drake", "fire_breath", 5, 50),
    ("keeper", "ember_fan", 6, 34),
)


def winding_up(floor, boss, move, gap, frames):
    layers = World(caves(floor=floor, size=48, count=7), "caves").level.baked["terrain"]["layers"]
    agents = [
        {"id": "hero", "archetype": "hero", "at": list(HERO), "facing": 180},
        {"id": "boss", "archetype": boss, "at": [HERO[0] - gap, HERO[1]], "sight": None},
    ]
    terrain = {"layers": layers, "ground": ["f" * 30] * 20, "hills": {"height": 0}}
    world = World(GAME.edited({TOWN: {"tiles": room(30, 20), "agents": agents, "terrain": terrain}}))
    world.step()
    world.send(Use("boss", move, HERO))
    world.step(frames)
    return world


if __name__ == "__main__":
    app = QApplication([])
    whole = QImage(2 * WIDTH, 2 * HEIGHT, QImage.Format.Format_RGB32)
    for index, move in enumerate(MOVES):
        part = QImage(WIDTH, HEIGHT, QImage.Format.Format_RGB32)
        with QPainter(part) as painter:
            Scene().paint(
                painter, winding_up(index + 1, *move), Camera(WIDTH, HEIGHT, 12.5, 9.3, 44), DARK, ()
            )
        with QPainter(whole) as painter:
            painter.drawImage(index % 2 * WIDTH, index // 2 * HEIGHT, part)
    whole.save(str(Path(__file__).parents[2] / "docs" / "dungeon-bosses.jpg"), quality=88)
