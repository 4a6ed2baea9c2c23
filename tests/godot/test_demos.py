"""The `practice` guard, unchanged, in the 2D and the 3D demo."""

import math
from itertools import groupby

import pytest

from tests.support.godot import needs_godot
from tests.support.godot_scenes import PRACTICE, demo_with, play, play_with_errors

pytestmark = needs_godot
ROUND = [[3, 2.5], [12, 2.5], [12, 8.5], [3, 8.5]]
HIDDEN = 2, 12


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return demo_with(PRACTICE, tmp_path_factory.mktemp("demos") / "game")


def changes(frames, id, field):
    return [value for value, _ in groupby(frame[id][field] for frame in frames)]


@pytest.mark.parametrize("scene", ["yard_2d.tscn", "yard_3d.tscn"])
def test_the_guard_patrols_sees_chases_searches_and_gives_up(demo, scene):
    cues = {1260: [["put", "Scout", 9, 2]], 1440: [["put", "Scout", *HIDDEN]]}
    frames = play(demo, scene=scene, without=["Hud"], frames=2800, every=10, cues=cues)
    patrol, guard = frames[:126], [frame["Guard"] for frame in frames]
    waypoints = changes(patrol, "Guard", "waypoint")
    assert [[round(x, 3), round(y, 3)] for x, y in waypoints[:5]] == [*ROUND, ROUND[0]]
    assert all(min(math.dist(one["at"], point) for one in guard[:126]) < 0.3 for point in ROUND)
    assert changes(frames, "Guard", "state") == ["calm", "alert", "searching", "calm"]
    assert guard[143]["target"] == "Scout" and math.dist(guard[143]["at"], (9, 2)) < 1.25
    assert guard[-1]["last_seen"] is None and guard[-1]["at"] != guard[-10]["at"]
    assert not any(4.7 < x < 10.3 and 4 < y < 7 for x, y in (one["at"] for one in guard))
    assert any(math.isclose(frame["Lookout"]["facing"], 180, abs_tol=0.01) for frame in patrol)


@pytest.mark.parametrize("ticks", [30, 120])
def test_he_walks_at_his_archetypes_speed_at_any_rate_of_physics(demo, ticks):
    frames = play(demo, scene="yard_2d.tscn", without=["Hud"], ticks=ticks, frames=181, every=60)
    assert math.dist(frames[2]["Guard"]["at"], frames[3]["Guard"]["at"]) == pytest.approx(1.8, abs=0.01)


def test_an_agent_that_cannot_join_or_walk_is_named_with_the_cause(demo):
    bodies = [
        {"id": "Typo", "archetype": "gaurd", "at": [0, 0]},
        {"id": "Lost", "archetype": "guard", "at": [0, 9], "patrol": "../../Nowhere"},
        {"id": "Adrift", "archetype": "guard", "at": [9, 0]},
    ]
    frames, errors = play_with_errors(demo, bodies=bodies, frames=9, cues={2: [["noise", 9, 5, 9, "x", ""]]})
    assert list(frames[-1]) == ["Adrift"]
    assert "/Typo/Agent: res://addons/skulk/project/archetypes/gaurd.json is missing" in errors
    assert "/Lost/Agent: its patrol, ../../Nowhere, is not a Path2D" in errors
    [adrift] = [
        line for line in errors.splitlines() if "Adrift cannot walk: no navigation region has" in line
    ]
    assert adrift.startswith("ERROR: Skulk: trees/search.json: ")
    assert "SCRIPT ERROR" not in errors


@pytest.mark.parametrize("label, path", [("target", "../Scout"), ("state", "../Guard"), ("target", "..")])
def test_a_keys_signal_may_take_a_body_or_the_whole_scene_away(demo, label, path):
    cues = {5: [["remove_on", "Guard", label, path], ["put", "Scout", 6, 2.5]]}
    frames = play(demo, scene="yard_3d.tscn", without=["Hud"], frames=30, cues=cues)
    if path == "..":
        assert 5 < len(frames) < 15
    else:
        assert {"Guard", "Lookout", "Scout"} - set(frames[-1]) == {path[3:]}
        assert all(agent.get("target") is None for agent in frames[-1].values())
