"""Named levels of alert, and what raises and calms suspicion."""

import pytest

from runtime import EditAssets, Kill, MakeNoise, Teleport, World, WriteKey, open_project
from runtime.features.missions.player.hud_parts import ObjectivePanel
from runtime.features.missions.player.objective import ObjectiveProgress, _mood_of
from runtime.features.senses.perceiving import level_of
from runtime.features.senses.player.hud_parts import Alertness
from tests.support.perception import HIDDEN, LEVELS, METER, MORE_KEYS, NAMES, after, scene
from tests.support.runs import play, run_of, why
from tests.support.trees import node, tree, when
from tests.support.worlds import REST, SIGHT, once


def moods(world):
    return [(event.frame, event.subject) for event in world.events("me") if event.kind == "mood"]


def test_named_levels_rise_at_their_thresholds_calm_in_their_times_and_stop_at_the_floor():
    run = run_of(scene([(8, 5.5)], sight=SIGHT, suspicion=METER))
    play(run, 600, [(200, Teleport("t0", HIDDEN))])
    expected = [(29, "wary"), (119, "searching"), (179, "hunting"), (319, "searching"), (379, "wary")]
    assert moods(run.snapshot) == expected
    assert [run.snapshot.agents["me"].keys[name] for name in ("x", "mood")] == [0.5, "wary"]
    assert "It calms down no further, since it has been hunting." in why(run, "me")
    run.seek_frame(330)
    assert level_of(run.snapshot.agents["me"]).name == "searching"


def test_a_write_to_either_of_suspicions_keys_sets_it():
    world = World(scene(suspicion=METER, keys={"mood": "searching"}))
    assert after(world, 0)["x"] == 2
    assert after(world, 1, WriteKey("me", "x", 99))["mood"] == "hunting"
    assert after(world, 400)["mood"] == "wary"
    assert after(world, 1, WriteKey("me", "mood", "calm"))["x"] == 0
    assert after(world, 1, WriteKey("me", "x", 1))["mood"] == "wary"
    assert after(world, 70)["mood"] == "calm"


def test_a_trees_write_is_obeyed_within_its_pass():
    steps = node(
        "Sequence",
        node("SetKey", key="x", value=2.5),
        node("SetKey", key="stop", value=True, on=[when("mood", test="==", value="searching")]),
    )
    assert after(World(scene(root=once(steps), suspicion=METER)), 1)["stop"]


@pytest.mark.parametrize(
    ("params", "reading", "mood"),
    [
        ({"amount": 0.5}, 2.5, "searching"),
        ({"amount": 9}, 3, "hunting"),
        ({"amount": 9, "alert_level": "wary"}, 2, "searching"),
        ({"how": "calm", "amount": 1.5}, 0.5, "wary"),
        ({"how": "at_least", "alert_level": "wary"}, 2, "searching"),
        ({"how": "at_least"}, 3, "hunting"),
        ({"how": "set", "alert_level": "calm"}, 0, "calm"),
    ],
)
def test_a_task_raises_calms_or_sets_suspicion(params, reading, mood):
    root = once(node("ChangeSuspicion", **params))
    world = World(scene(root=root, suspicion=METER, keys={"mood": "searching"}))
    assert after(world, 1)["mood"] == mood
    assert world.bodies["suspicion"][0] == pytest.approx(reading, abs=0.03)


def test_a_noise_stirs_by_its_kind_and_by_how_loud_it_arrives():
    noises = {
        "*": {"by": 1, "faint": 0.2, "up_to": "wary"},
        "blast": {"by": 9},
        "hush": {"by": -1, "faint": 1},
    }
    run = run_of(scene(hearing={}, suspicion=METER | {"decay": 0, "noises": noises}))
    readings = []
    for frame, kind in enumerate(("step", "step", "blast", "hush")):
        play(run, frame + 1, [(frame, MakeNoise((5.5 + 7.5, 5.5), 10, kind))])
        readings.append(run.snapshot.bodies["suspicion"][0])
    assert readings == pytest.approx([0.4, 0.5, 3 - 0.5 / 60, 2 - 2 / 60])  # It calms in each frame.
    assert "was calmed from 3 to 2 by the hush" in why(run, "me") and "heard the hush" in why(run, "me")


def test_an_edit_that_takes_away_its_level_leaves_it_where_the_meter_says():
    made = scene(suspicion=METER, keys={"mood": "hunting"})
    world, kind = World(made), made.documents["archetypes/a.json"]
    fewer = kind | {"suspicion": METER | {"levels": LEVELS | {"hunting": None}}}
    assert after(world, 1, EditAssets({"archetypes/a.json": fewer}))["mood"] == "searching"
    assert after(world, 300)["mood"] == "wary"


def test_the_key_starts_at_the_lowest_level_whatever_the_order_of_its_enum():
    keys = MORE_KEYS | {"mood": {"type": "enum", "values": NAMES[::-1]}}
    world = World(scene(suspicion=METER).edited({"trees/main.json": tree(REST, keys)}))
    assert after(world, 1)["mood"] == "calm"


def test_the_hud_names_the_highest_level_among_a_players_opponents():
    def alarm(**more):
        return Alertness.named_alarm(None, World(scene(keys={"mood": "searching"}, **more)), None)

    assert alarm(suspicion=METER) == (1, "searching", None)
    wary = {"levels": {"searching": {"at": 1, "shown_as": "idle", "colour": "#c9c26a"}}}
    alarmed = alarm(suspicion=METER | {"levels": METER["levels"] | wary["levels"]})
    assert _mood_of(ObjectiveProgress("", "", None, alarmed))[:2] == ("Searching", "#c9c26a")
    assert alarm(suspicion=METER, player=True) is None and alarm(suspicion={}) is None


def test_a_body_alone_raises_the_alarm_on_the_courtyards_hud():
    world, panel = World(open_project("courtyard")), ObjectivePanel.__new__(ObjectivePanel)
    panel.parts = [Alertness.__new__(Alertness)]
    world.send(Kill("gate"), 5)
    world.step(120)
    assert _mood_of(panel.progress(world))[0] == "All quiet"
    world.step(90)
    assert _mood_of(panel.progress(world))[0] == "Alarm!"
