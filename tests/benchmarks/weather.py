"""What each kind of weather adds to a paint of `relics`."""

import os
from statistics import median
from time import process_time

from PySide6.QtGui import QGuiApplication, QImage, QPainter

from levels.weather import USUAL
from runtime import World, open_project
from runtime.view.camera import Camera
from runtime.view.colours import DARK
from runtime.view.scene import Scene
from tests.support.seekers import LEVEL

SIZES = (1366, 768), (1920, 1080)


def paint_time(game, kinds, width, height):
    """The median milliseconds. With two kinds, the first is turning into the second."""
    spells = [{"kind": kind, "seconds": 6 if index else 1} for index, kind in enumerate(kinds)]
    world = World(game.edited({LEVEL: game.documents[LEVEL] | {"weather": {"spells": spells}}}))
    camera = Camera(x=42, y=32, scale=width / 37, width=width, height=height)
    scene, image, times = Scene(), QImage(width, height, QImage.Format.Format_RGB32), []
    world.step(180)
    for _ in range(120):
        world.step()
        start = process_time()
        with QPainter(image) as painter:
            scene.paint(painter, world, camera, DARK, ())
        times.append(process_time() - start)
    return f"{median(times) * 1000:.1f}"


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _app, game = QGuiApplication([]), open_project("relics")
    print("| Weather | " + " | ".join(f"{x} × {y}" for x, y in SIZES) + " |\n" + "| --- " * 3 + "|")
    for kinds in [*((kind,) for kind in USUAL), ("fog", "storm")]:
        print(
            f"| {' turning to '.join(kinds)} | {' | '.join(paint_time(game, kinds, *size) for size in SIZES)} |"
        )


if __name__ == "__main__":
    main()
