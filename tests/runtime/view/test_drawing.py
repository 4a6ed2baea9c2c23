import math

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter

from runtime import World, open_project
from runtime.debugging.recorded import RecordedSnapshot
from runtime.features.combat.commands import Use
from runtime.features.combat.view.poses import posture_of
from runtime.features.combat.view.swings import swept_shape
from runtime.features.orders.view.shaking import Shaking
from runtime.features.senses.perceiving import sight_scale
from runtime.recording.recorder import Recorder
from runtime.view.appearance import hat_colour
from runtime.view.camera import Camera
from runtime.view.colours import DARK
from runtime.view.scene import Scene
from runtime.world.commands import Aim, Jump, Steer
from tests.support.gamer import field
from tests.support.worlds import room, run_until

pytestmark = pytest.mark.usefixtures("qapp")
CAMERA = Camera(360, 240, 13, 10, 30)
HERO = {"id": "hero", "archetype": "swordsman", "at": [10.5, 10.5]}
SEEKER = HERO | {"archetype": "seeker"}
FIGHTS = {
    "duel": (
        [HERO, {"id": "foe", "archetype": "knight", "at": [15.5, 10.5], "facing": 180}],
        {5: Use("hero", "sword"), 160: Use("hero", "punch"), 215: Use("hero", "kick")},
        {"sweep", "impact", "wound"},
    ),
    "relics": (
        [SEEKER, {"id": "foe", "archetype": "drone", "at": [16.5, 10.5], "facing": 180}],
        {5: Use("hero", "carbine"), 20: Use("hero", "carbine"), 60: Jump("hero")},
        {"launch", "impact", "wound", "teleport", "noise"},
    ),
}


def picture(world, scene=None, camera=CAMERA, overlays=("noises", "sweeps", "shake")):
    image = QImage(camera.width, camera.height, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        (scene or Scene()).paint(painter, world, camera, DARK, overlays)
    return np.array(image.constBits(), int).reshape(camera.height, camera.width, 4)[..., :3]


def differing(one, other):
    return int((abs(one - other) > 40).any(axis=2).sum())


@pytest.mark.parametrize("example", FIGHTS)
def test_the_past_looks_as_it_did_and_drawing_changes_nothing(example):
    agents, script, kinds = FIGHTS[example]
    project, scene, seen, shown = field(example, agents, tiles=room(26, 20)), Scene(), {}, set()
    world, unseen = World(project), World(project)
    recorder = Recorder(world)
    for frame in range(300):
        if frame % 4 == 2:
            seen[frame] = picture(world, scene)
            shown |= {event.kind for event in world.recent}
        if frame in script:
            recorder.send(script[frame])
            unseen.send(script[frame])
        recorder.step()
        unseen.step()
    assert kinds <= shown and world.state_hash() == unseen.state_hash()
    past = RecordedSnapshot(recorder.recording, world)
    for frame, live in reversed(seen.items()):
        assert differing(live, picture(past.go_to(recorder.recording.start_of(frame)), scene)) < 12, frame


def test_the_blade_is_drawn_where_it_is_swept_while_the_legs_walk():
    world = World(field("duel", [HERO]))
    hero, strides, gaps = world.agents["hero"], set(), []
    for command in (Aim("hero", 0), Steer("hero", (0, 1)), Use("hero", "sword")):
        world.send(command)
    for _ in range(40):
        world.step()
        posture = posture_of(hero, 1.0)
        strides.add(posture.stride)
        if hero.phase == "active" and (sweeps := [one for one in world.recent if one.kind == "sweep"]):
            _, _, angle, reach, _ = sweeps[-1].detail
            gaps.append(math.dist(posture.blade, (angle, reach)))
    assert len(gaps) > 3 and max(gaps) < 1e-6 and len(strides) > 4


def test_the_overlay_holds_just_the_points_that_a_sweep_reaches():
    world, dice = World(field("duel", [HERO])), np.random.default_rng(1)
    world.send(Use("hero", "kick"))
    world.step(30)
    sweep = next(event for event in world.recent if event.kind == "sweep")
    (at, first, last, reach, width), inside = sweep.detail, 0
    shape, angles = swept_shape(sweep, CAMERA), np.radians(np.linspace(first, last, 40))
    blades = np.linspace(0, reach, 200)[:, None] * np.exp(1j * angles)
    for x, y in dice.uniform((-0.4, -1), (1.6, 0.4), (600, 2)):
        if abs((gap := abs(blades - complex(x, y)).min()) - width) > 0.015:
            assert shape.contains(CAMERA.to_screen((at[0] + x, at[1] + y))) == (gap < width)
            inside += gap < width
    assert inside > 50


def test_a_wind_up_reddens_the_ground_and_the_blow_shakes_the_view_briefly():
    world = World(field("duel", FIGHTS["duel"][0]))
    run_until(world, lambda: world.agents["foe"].phase == "wind_up")
    x, y = CAMERA.to_screen((world.agents["foe"].at[0] - 2, 10.5)).toPoint().toTuple()
    early = picture(world)[y, x, 2]
    world.step(30)
    assert picture(world)[y, x, 2] > early + 30 and Shaking().move_camera(world, CAMERA) == CAMERA
    run_until(world, lambda: world.agents["hero"].is_staggered)
    assert Shaking().move_camera(world, CAMERA) != CAMERA
    world.step(20)
    assert Shaking().move_camera(world, CAMERA) == CAMERA


def test_night_darkens_the_ground_and_shortens_the_cones():
    drone = {"id": "foe", "archetype": "drone", "at": [7.5, 10]}
    day, night = (World(field("relics", [drone], daylight={"start": hour})) for hour in (12, 0))
    assert picture(night).mean() < 0.7 * picture(day).mean()
    day_reach, night_reach = (
        (picture(world, overlays=("cones",)) != picture(world)).any(axis=(0, 2)).nonzero()[0].max()
        - CAMERA.to_screen((7.5, 10)).x()
        for world in (day, night)
    )
    assert night_reach / day_reach == pytest.approx(sight_scale(night), abs=0.03)


def test_layers_run_into_each_other_and_patches_leave_no_seam():
    bare = {"trees": 0, "bushes": 0, "tufts": 0}
    terrain = {"ground": ["g" * 13 + "s" * 47] * 40, "layers": {"g": bare, "s": bare}}
    pixels = picture(World(field("relics", [], terrain=terrain)))[..., 0]
    border = (pixels > 130).argmax(axis=1)
    assert border.std() > 2 and abs(border.mean() - CAMERA.width / 2) < 15
    seam = round((CAMERA.to_screen((0, 0)) + QPointF(0, 256)).y())
    assert abs(pixels[seam] - pixels[seam - 1]).mean() < 2 * abs(np.diff(pixels, axis=0)).mean() + 1


def test_units_of_one_kind_can_be_told_apart():
    agents = World(open_project("courtyard")).agents
    assert hat_colour(agents["scout"]) != hat_colour(agents["runner"])
