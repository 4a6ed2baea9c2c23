"""How the dead, the unconscious, the carried, the seated and the sleeping are drawn."""

from itertools import combinations

import pytest

from runtime import Steer, World
from runtime.features.bodies.commands import PickUp
from runtime.view.camera import Camera
from tests.support.bodies import guard, scene, thief
from tests.support.sheets import drawn, exported, frames_in, sheet_files
from tests.support.trees import node

pytestmark = pytest.mark.usefixtures("qapp")
CAMERA = Camera(240, 160, 5.5, 5.5, 40)
POSES = ("idle", "dead", "unconscious", "carried", "sit", "sleep", "carry")


def picture_of(pose, look="person", files=None):
    start = {"dead": "dead", "unconscious": "unconscious", "carried": "unconscious"}.get(pose, "awake")
    agents = [guard(look=look, starts_as=start), thief()]
    if pose == "carry":
        agents = [guard(starts_as="dead"), thief(look=look)]
    root = node("PlayPose", pose=pose if pose in ("sit", "sleep") else "none", seconds=9)
    world = World(scene(agents, root=root).edited(files or {}))
    if pose in ("carried", "carry"):
        world.send(PickUp("thief", "guard"))
        world.send(Steer("thief", (1, 0)))
    world.step(10)
    return drawn(world, CAMERA)


def test_each_of_a_built_in_figures_ways_of_resting_looks_different():
    pictures = map(picture_of, POSES[:-1])
    assert min((one != other).sum() for one, other in combinations(pictures, 2)) > 150


def test_a_sheet_shows_its_own_animation_for_each():
    files = sheet_files(exported([(pose, frame, frame) for frame, pose in enumerate(POSES)]))
    shown = [frames_in(picture_of(pose, "art/lord.json", files)) for pose in POSES]
    assert shown == [[frame] for frame in range(len(POSES))]
