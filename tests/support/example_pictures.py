"""Makes the examples' pictures for the welcome page: python -m tests.support.example_pictures [NAME...]"""

import sys
from math import dist

from PySide6.QtGui import QGuiApplication, QImage, QPainter

from levels.examples import example_names
from runtime import GoTo, World, open_project
from runtime.view import colours
from runtime.view.camera import Camera
from runtime.view.scene import Scene
from studio.welcome.templates import PICTURES

WIDTH, HEIGHT = 560, 280
# The metres that a picture spans.
VIEWS = {
    "blank": 22,
    "practice": 20,
    "courtyard": 26,
    "duel": 11,
    "arena": 34,
    "relics": 30,
    "crowd": 44,
    "dungeon": 22,
    "manor": 26,
}


def picture_of(name):
    """Of the place where most agents are, a few seconds in."""
    world, across = World(open_project(name)), VIEWS[name]
    world.step(200)
    agents = list(world.agents.values())[-300:]
    if name in ("duel", "practice"):  # The player walks up to the nearest enemy.
        player = next(one for one in agents if one.spec.archetype.player)
        enemy = min((one for one in agents if one is not player), key=lambda one: dist(one.at, player.at))
        agents = [player, enemy]
        while dist(player.at, enemy.at) > across / 6 and world.frame < 1800:
            world.send(GoTo(player.id, enemy.at))
            world.step(10)
    places = [agent.at for agent in agents]

    def near(place):
        return [
            one
            for one in places
            if abs(one[0] - place[0]) < across / 2.5 and abs(one[1] - place[1]) < across / 5
        ]

    group = max(map(near, places), key=len)
    x, y = (sum(axis) / len(group) for axis in zip(*group, strict=True))
    x, y = (
        min(max(at, half), size - half) if size > 2 * half else size / 2
        for at, half, size in ((x, across / 2, world.grid.columns), (y, across / 4, world.grid.rows))
    )
    if name == "manor":  # The terrace and the fountain.
        x, y = 24, 10
    image = QImage(WIDTH, HEIGHT, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        Scene().paint(
            painter,
            world,
            Camera(WIDTH, HEIGHT, x, y, WIDTH / across),
            colours.DARK,
            {"unmarked"} if name == "duel" else {"cones", "unmarked"},
        )
    return image


if __name__ == "__main__":
    app = QGuiApplication(["", "-platform", "offscreen"])
    for name in sys.argv[1:] or example_names():
        picture_of(name).save(str(PICTURES / f"{name}.jpg"), quality=88)
