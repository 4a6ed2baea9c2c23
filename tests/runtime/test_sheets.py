import json
import random
from copy import deepcopy
from pathlib import Path

import pytest

from behaviours.assets.problems import Report
from runtime.looks.poses import pose_and_direction
from runtime.looks.reading import read_look, warn_of_unused
from runtime.looks.sheet import Cue
from runtime.project.project import Project
from tests.support.damage import damaged
from tests.support.media import png
from tests.support.sheets import SIDE, MediaFile, exported, sheet_files


def read(fields=None, look=None, size=(SIDE * 40, SIDE)):
    files = sheet_files(fields, MediaFile(png())) if fields else {}
    project, report = Project({"looks/lord.json": look} if look else {}).edited(files), Report()
    own = read_look(project, "lord" if look else "art/lord.json", lambda _: size, report)
    warn_of_unused(project, own, report)
    return own.sheet, [(one.severity, str(one)) for one in report.problems]


def played(sheet, pose, steps, facing=0, once=False):
    return [sheet.shot(Cue(pose, step / 10, once), facing, False).frame for step in range(steps)]


@pytest.mark.parametrize(
    ("name", "pose", "direction"),
    [
        ("idle", "idle", ""),
        ("walk_down", "walk", "down"),
        ("Walk Left", "walk", "left"),
        ("run-ne", "run", "up_right"),
        ("RunSouthWest", "run", "down_left"),
        ("walk.northeast", "walk", "up_right"),
        ("front_idle", "idle", "down"),
        ("ATTACK01_R", "attack_1", "right"),
        ("wind up", "wind_up", ""),
        ("wind up left", "wind_up", "left"),
        ("knocked_down", "knocked_down", ""),
        ("left", "walk", "left"),
        ("Wave hello up", "wave_hello", "up"),
        ("поклон_down", "поклон", "down"),
    ],
)
def test_a_tags_name_gives_its_pose_and_direction(name, pose, direction):
    assert pose_and_direction(name) == (pose, direction)


@pytest.mark.parametrize("as_array", [False, True])
@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        ({}, [0, 1, 2, 0, 1, 2, 0, 1]),
        ({"direction": "reverse"}, [2, 1, 0, 2, 1, 0, 2, 1]),
        ({"direction": "pingpong"}, [0, 1, 2, 1, 0, 1, 2, 1]),
        ({"direction": "pingpong_reverse"}, [2, 1, 0, 1, 2, 1, 0, 1]),
        ({"repeat": "2"}, [0, 1, 2, 0, 1, 2, 2, 2]),
        ({"direction": "pingpong", "repeat": "1"}, [0, 1, 2, 2, 2, 2, 2, 2]),
        ({"direction": "pingpong", "repeat": "2"}, [0, 1, 2, 1, 0, 0, 0, 0]),
    ],
)
def test_a_tag_plays_as_it_does_in_aseprite(as_array, tag, expected):
    sheet, problems = read(exported([("jump", 0, 2, tag)], as_array=as_array))
    assert played(sheet, "jump", 8, once="repeat" in tag) == expected and not problems


def test_a_hash_whose_keys_were_sorted_keeps_its_frames_in_order():
    sheet, _ = read(json.loads(json.dumps(exported([], count=12), sort_keys=True)))
    assert [frame.box[0] // SIDE for frame in sheet.frames] == list(range(12))


def test_a_walk_goes_on_whatever_its_repeat_and_each_frame_has_its_own_time():
    fields = exported([("lord_walk", 0, 1, {"repeat": "1"})], as_array=True)
    fields["frames"][0]["duration"] = 300
    assert played(read(fields)[0], "walk", 8) == [0, 0, 0, 1, 0, 0, 0, 1]


def test_a_missing_pose_falls_back_and_a_sheet_with_no_tags_plays_whole():
    sheet, _ = read(exported([("Stand", 0, 0), ("walking", 1, 1), ("hit", 2, 2), ("attack1", 3, 3)]))
    shown = {"run": 1, "climb": 1, "crouch": 0, "stagger": 2, "wind_up": 3, "bow": 0}
    assert {pose: played(sheet, pose, 1)[0] for pose in shown} == shown
    assert played(read(exported([("walk", 0, 2)]))[0], "idle", 3) == [0, 0, 0]
    assert played(read(exported([], count=3))[0], "walk", 4) == [0, 1, 2, 0]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ([""], "0 0 0 0m 0m 0m 0 0"),
        (["_left", "_right"], "1 1 1 0 0 0 1 1"),
        (["_down", "_side", "_up"], "1 1 0 1m 1m 1m 2 1"),
        (["_e", "_s", "_w", "_n"], "0 0 1 2 2 2 3 0"),
        (["_e", "_se", "_s", "_n", "_ne"], "0 1 2 1m 0m 4m 3 4"),
        (["_e", "_se", "_s", "_sw", "_w", "_nw", "_n", "_ne"], "0 1 2 3 4 5 6 7"),
    ],
)
def test_each_facing_shows_the_nearest_direction_and_a_wobble_does_not_flicker(names, expected):
    sheet, _ = read(exported([(f"idle{name}", index, index) for index, name in enumerate(names)]))
    for wobble in (-1.5, 0, 1.5):
        shots = [sheet.shot(Cue("idle"), facing + wobble, False) for facing in range(0, 360, 45)]
        assert " ".join(f"{one.frame}{'m' if one.is_mirrored else ''}" for one in shots) == expected


def test_a_pivot_is_measured_from_its_slice_and_holds_until_the_next_key():
    def key(frame, x):
        return {"frame": frame, "bounds": {"x": x, "y": 4, "w": 8, "h": 8}, "pivot": {"x": 1, "y": 7}}

    slices = [{"name": "hand", "keys": [key(0, 9)]}, {"name": "Pivot", "keys": [key(0, 2), key(2, 5)]}]
    sheet, problems = read(exported([], count=4, slices=slices))
    assert [frame.pivot for frame in sheet.frames] == [(3, 11), (3, 11), (6, 11), (6, 11)] and not problems


def test_a_grid_is_cut_with_its_margin_and_spacing_and_plays_at_its_speeds():
    look = json.loads((Path(__file__).parents[1] / "samples/look-1.json").read_text())
    sheet, problems = read(look=look, size=(54, 36))
    assert [frame.box[:2] for frame in sheet.frames] == [(x, y) for y in (1, 19) for x in (1, 19, 37)]
    assert (played(sheet, "walk", 4), played(sheet, "run", 4), problems) == ([3, 3, 4, 4], [3, 4, 3, 4], [])


def test_a_look_can_say_which_of_a_sheets_tags_is_a_pose():
    fields = exported([("idle", 0, 0), ("Chop left", 1, 1), ("Chop up", 2, 2)])
    sheet, problems = read(fields, {"picture": "art/lord.json", "poses": {"attack": "Chop"}})
    assert (played(sheet, "attack", 1, 180), played(sheet, "attack", 1, 270), problems) == ([1], [2], [])


def with_frame(**fields):
    sheet = exported([("idle", 0, 1)], as_array=True)
    sheet["frames"][1] |= fields
    return sheet


@pytest.mark.parametrize(
    ("fields", "severity", "words"),
    [
        (exported([("idle", 0, 5)], count=2), "error", ["frameTags[0].to", "the last is 1"]),
        (exported([("idle", 1, 0)], count=2), "error", ["frameTags[0].from", "after its end"]),
        (exported([("walk_w", 0, 0), ("Walk Left", 1, 1)]), "error", ["frameTags[1].name", '"walk_w"']),
        (exported([("idle", 0, 0, {"direction": "sideways"})]), "error", ["frameTags[0].direction"]),
        (exported([("idle", 0, 0), ("wlak_up", 1, 1)]), "warning", ["frameTags[1].name", 'mean "walk"']),
        (exported([], count=41), "warning", ["lord 40.aseprite", "outside art/lord.png"]),
        (with_frame(rotated=True), "error", ["frames[1].rotated", "without rotation"]),
        (with_frame(duration=0), "error", ["frames[1].duration"]),
        (with_frame(frame={"x": 0, "y": 0, "w": 0, "h": 4}), "error", ["frames[1].frame.w"]),
        (exported([], count=1) | {"frames": []}, "error", ["no frames"]),
    ],
)
def test_a_bad_sheet_is_reported_with_its_place_and_cause(fields, severity, words):
    [(found, message)] = read(fields)[1]
    assert found == severity and all(word in message for word in ("art/lord.json", *words)), message


def test_a_sheet_that_was_split_by_layer_is_refused():
    fields = exported([], count=2, as_array=True, layers=[{"name": "Body"}, {"name": "Hat"}])
    for frame, layer in zip(fields["frames"], ("Body", "Hat"), strict=True):
        frame["filename"] = f"lord ({layer}) 0.aseprite"
    sheet, [(_, message)] = read(fields)
    assert sheet is None and "Split Layers" in message


@pytest.mark.parametrize(
    ("look", "words"),
    [
        ({"frame_size": [64, 64]}, "frame_size: no frame of that size fits"),
        ({"frame_size": [1, 1]}, "frame_size: it makes 10,240 frames"),
        ({"frame_size": [16, 16], "poses": {"walk": [0, 40]}}, "poses.walk[1]: frame 40 is outside"),
        ({"poses": {"walk_e": [0], "walk right": [0]}}, "the same pose and direction"),
        ({"poses": {"idle": [0], "run": "idel"}}, 'did you mean "idle"'),
        ({"speeds": {"walk": 3}}, "speeds.walk"),
        ({"height": -1}, "height: "),
    ],
)
def test_a_bad_look_is_reported_with_its_place_and_cause(look, words):
    [(_, message)] = read(look={"picture": "a.png"} | look)[1]
    assert "looks/lord.json" in message and words in message, message


def test_no_damage_to_a_sheet_or_a_look_raises():
    pivot = {"frame": 0, "bounds": {"x": 0, "y": 0}, "pivot": {"x": 1, "y": 1}}
    fields = exported([("idle", 0, 1), ("walk_up", 1, 2, {"repeat": "2"})], slices=[{"keys": [pivot]}])
    look = {"picture": "art/lord.json", "poses": {"run": "walk", "die": [1]}, "speeds": {"run": 4}}
    for seed in range(150):
        rng = random.Random(seed)
        pair = deepcopy([fields, look])
        damaged(pair[seed % 3 == 0], rng)
        sheet, _ = read(*pair)
        assert sheet is None or played(sheet, "run", 3)[-1] < len(sheet.frames)
