"""Poses that trees hold, and the bubbles of their lines."""

from itertools import combinations

import pytest

from runtime import World, WriteKey
from runtime.features.poses.traits import PoseTraits
from runtime.lint.checking import check_project
from runtime.looks.poses import GESTURES
from runtime.scenarios.pools import run_here
from runtime.scenarios.series import Series
from runtime.view.camera import Camera
from tests.support.labels import check_apart, painted, pixels_of, texts_of
from tests.support.runs import check_past_and_saves
from tests.support.scenarios import expect
from tests.support.speech import line, say, talked
from tests.support.trees import node, when
from tests.support.worlds import REST, once, project

pytestmark = pytest.mark.usefixtures("qapp")


def posing(pose, extra=None, **fields):
    return project([{"at": [5, 5], **fields}], root=once(node("PlayPose", pose=pose, seconds=1)), extra=extra)


def test_a_pose_lasts_its_time_or_until_aborted_in_the_past_too():
    waving = node(
        "Sequence",
        node("Wait", seconds=0.5),
        node("PlayPose", pose="wave", seconds=0.5),
        node("Wait", seconds=9),
    )
    both = node("Parallel", node("PlayPose", pose="kneel"), waving, on=[when("stop", "self", "unset")])
    game = project([{"at": [5, 5]}], root=node("Selector", both, REST))
    commands = [(100, WriteKey("a0", "stop", True))]
    _, seen = check_past_and_saves(game, 130, commands, lambda world: PoseTraits.of(world).held_poses())
    assert [held.get("a0") for held in seen[-3:]] == [("wave", 30), ("kneel", 0), None]


@pytest.mark.parametrize("look", ["person", "beast"])
def test_the_built_in_poses_differ_at_the_zoom_of_play(look):
    pictures = []
    for pose in ("none", *GESTURES):
        world = World(posing(pose, look=look))
        world.step(20)
        pictures.append(pixels_of(painted(world, Camera(120, 120, x=5, y=5, scale=36), ()).image))
    assert min((one != other).sum() for one, other in combinations(pictures, 2)) > 60


@pytest.mark.parametrize(
    ("pose", "look", "hint"),
    [("sit", "person", ""), ("wvae", "person", "wave"), ("Bow", "lord", ""), ("boww", "lord", "bow")],
)
def test_lint_knows_the_built_in_poses_and_a_sheets(pose, look, hint):
    extra = {"looks/lord.json": {"picture": "art/lord.png", "poses": {"bow_left": [0]}}}
    found = [one.message for one in check_project(posing(pose, extra, look=look)) if "pose" in one.place]
    assert [message.partition("did you mean ")[2] for message in found] == ([f'"{hint}"?'] if hint else [])


@pytest.mark.parametrize(("when", "verdict"), [("in_order", "passed"), ("always", "failed")])
def test_a_scenario_expects_a_pose(when, verdict):
    expected = expect(when, {"type": "holds_pose", "agent": "a0", "pose": "wave"})
    extra = {"scenarios/it.json": {"level": "here", "seconds": 2, "expect": [expected]}}
    assert [result.verdict for result in run_here(Series(posing("wave", extra)))] == [verdict]


@pytest.mark.parametrize("text", ["<b>Who</b> goes there? " * 12, "w" * 200])
def test_bubbles_wrap_and_keep_apart_and_go_when_the_line_ends(text):
    speakers = [((x, 6.5), once(say(loudness=1))) for x in (8.5, 10.5)]
    world, camera = talked(0.2, [line("long", text=text)], *speakers), Camera(900, 600, x=10, y=6, scale=36)
    labels = painted(world, camera, ()).labels
    assert texts_of(labels) == [text.strip()] * 2 and all(one.box.width() < 340 for one in labels.placed)
    check_apart(labels, 900, 600)
    world.step(30)
    assert not texts_of(painted(world, camera, ()).labels)
