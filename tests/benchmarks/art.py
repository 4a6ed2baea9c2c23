"""How long the terrain of a 512 × 512 level with four picture layers takes to draw, while the view pans."""

from time import thread_time

import numpy as np
from PySide6.QtGui import QGuiApplication, QImage, QPainter

from behaviours.assets.problems import Report
from levels.art.cells import Cell, encoded
from runtime.project.media import MediaFile
from runtime.project.project import Project
from runtime.view.camera import Camera
from runtime.view.colours import DARK
from runtime.view.level_art import shown_art
from runtime.view.terrain import TerrainView
from tests.support.level_art import png_of, speckled

SIDE, WARM_UP, FRAMES = 512, 40, 300
WIDTH, HEIGHT, PIXELS_A_FRAME = 1920, 1080, 10


def country():
    """Ground with lakes and torches that are animated, two layers of details, and large trees."""
    rng, steps, shape = np.random.default_rng(0), np.arange(SIDE), (SIDE, SIDE)

    def layer(key, numbers, share=1.0):
        codes = (Cell(key, 0).code + 8 * numbers) * (rng.random(shape) < share)
        return {"name": f"{key} {share}", "cells": encoded(codes.astype(np.uint32))}

    ground = rng.integers(2, 200, shape)
    ground[np.add.outer(np.sin(steps / 17), np.sin(steps / 23)) > 1.1] = 0
    ground[rng.random(shape) < 0.005] = 1
    animations = {"0": [[200 + n, 150] for n in range(4)], "1": [[210 + n, 110] for n in range(3)]}
    tilesets = {
        "a": {"picture": "ground.png", "animations": animations},
        "b": {"picture": "details.png"},
        "c": {"picture": "details.png", "cell_size": [32, 48], "tile_size": [16, 16]},
    }
    layers = [layer("a", ground), *(layer("b", rng.integers(0, 200, shape), share) for share in (0.4, 0.15))]
    layers.append(layer("c", rng.integers(0, 6, shape), 0.02))
    level = {"tiles": ["." * SIDE] * SIDE, "art": {"tilesets": tilesets, "layers": layers}}
    pictures = {
        "ground.png": speckled(256, 256),
        "details.png": speckled(256, 256) * (speckled(256, 256, 1) & 1),
    }
    return Project({"levels/land.json": level}).edited(
        {name: MediaFile(png_of(pixels)) for name, pixels in pictures.items()}
    )


def main():
    _app, project = QGuiApplication(["art", "-platform", "offscreen"]), country()
    level, image = project.level("land", Report()), QImage(WIDTH, HEIGHT, QImage.Format.Format_RGB32)
    for scale in (48, 16, 8, 4, 2):
        view, times = TerrainView(), []
        for frame in range(FRAMES):
            way = frame * PIXELS_A_FRAME / scale
            camera = Camera(WIDTH, HEIGHT, 130 + abs((way + 250) % 500 - 250), 200 + 0.3 * way % 200, scale)
            start = thread_time()
            with QPainter(image) as painter:
                view.paint(painter, level.grid, camera, DARK, shown_art(project, level, frame=frame))
            times.append(1000 * (thread_time() - start))
        later = times[WARM_UP:]
        print(
            f"{scale} px a tile: mean {np.mean(later):.1f} ms, 95th percentile {np.percentile(later, 95):.1f} ms,"
            f" first frame {times[0]:.0f} ms"
        )


if __name__ == "__main__":
    main()
