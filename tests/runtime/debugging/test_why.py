"""Mistakes planted in a guard, and whether the explanation or the warning names each real cause."""

import copy

import pytest

from runtime import GoTo, MakeNoise, Possess, Remove, Teleport, WriteKey, open_project
from tests.support.runs import play, run_of, why
from tests.support.trees import key, node, when
from tests.support.worlds import SIGHT, project, room

IN_VIEW, FAR = (7.5, 5.5), (17.5, 9.5)


def guard(change=None, sight=SIGHT, tiles=None, points=([2.5, 5.5], [4.5, 5.5]), **thief):
    """It chases what it sees, and otherwise patrols. `change` plants a mistake in its tree."""
    chase = node(
        "Sequence",
        node("TurnTo", id="stare", target=key("target")),
        node("Wait", id="watch", seconds=9),
        id="chase",
        name="Chase",
        on=[when("target", "both")],
    )
    patrol = node(
        "Sequence",
        node("NextWaypoint", into="goal"),
        node("MoveTo", id="walk", goal=key("goal"), pace=0.1),
        id="patrol",
        name="Patrol",
    )
    root = node("Selector", chase, patrol, id="top", name="Guard")
    if change:
        change(root, chase, patrol)
    agents = [
        {"id": "gus", "at": [2.5, 5.5], "patrol": "round", "sight": sight, "team": "guards"},
        {"id": "tia", "at": list(FAR), "tree": None, "team": "thieves"} | thief,
    ]
    return run_of(project(agents, tiles, root, patrols={"round": {"points": list(points)}}))


def intruded(run, at=IN_VIEW):
    return play(run, 60, [(30, Teleport("tia", at))])


def aborting(mode):
    return lambda root, chase, patrol: chase["decorators"][0]["params"].update(abort=mode)


def test_a_sound_guard_is_traced_to_the_stimulus_and_has_no_warning():
    run = intruded(guard())
    assert why(run, "gus").splitlines()[:4] == [
        "Running Wait (9 s) in Chase, because",
        "  frame 30: Chase took over from Patrol, as “target is set” held.",
        "    frame 30: gus's sight set target to tia.",
        "      frame 30: gus saw tia, 4.9 m away.",
    ]
    assert "Warning" not in why(play(run, 900), "gus")


def test_an_abort_mode_that_cannot_take_over():
    text = why(intruded(guard(aborting("self"))), "gus")
    assert "holds now, but its abort is self, not lower_priority or both" in text
    assert "Chase does not take over from Patrol" in text and "gus saw tia" in text


def test_an_abort_mode_that_lets_the_chase_outlive_its_target():
    run = play(intruded(guard(aborting("lower_priority"))), 90, [(70, Teleport("tia", FAR))])
    text = why(run, "gus")
    assert "is no longer true (target is none), but Chase goes on: its abort is lower_priority" in text
    assert "gus lost sight of tia. tia is 15.4 m away, past its lose-sight range of 10 m" in text


@pytest.mark.parametrize(
    "planted, at, cause",
    [
        (
            {"sight": SIGHT | {"half_angle": 5}},
            (7.5, 3.5),
            "23° to its left, outside its cone's half angle of 5°",
        ),
        ({"sight": SIGHT | {"range": 3}}, IN_VIEW, "4.7 m away, past its sight range of 3 m"),
        (
            {"tiles": [*room()[:5], "#.....#............#", *room()[6:]]},
            IN_VIEW,
            "The wall tile at (6, 5) blocks",
        ),
        ({"team": "guards"}, IN_VIEW, "tia is on the team guards, which is friendly"),
        ({"sight": SIGHT | {"tags": ["thief"]}}, IN_VIEW, "tia is not tagged thief"),
        ({"sight": SIGHT | {"interval": 20}}, IN_VIEW, "has not looked since: it looks every 20 s"),
    ],
)
def test_sight_that_misses_the_intruder_gives_that_one_reason(planted, at, cause):
    text = why(intruded(guard(**planted), at), "gus")
    reasons = text.partition("Cannot see tia, because\n")[2].splitlines()
    assert len(reasons) == 1 and cause in reasons[0]


def test_sight_that_writes_no_key():
    text = why(intruded(guard(sight=SIGHT | {"writes": {}})), "gus")
    assert "Nothing in its tree or senses writes target" in text and "writes whom it sees to no key" in text


def test_a_waypoint_in_a_wall():
    text = why(play(guard(points=[[0.5, 5.5]]), 60), "gus")
    assert (
        "Move To has failed 5 times in a row, as the goal (0.5, 5.5) cannot be reached: it is in a wall"
        in text
    )
    assert "Next Waypoint set goal to (0.5, 5.5)" in text


def test_a_waypoint_that_is_walled_off():
    tiles = [row[:10] + "#" + row[11:] for row in room()]
    assert "cut off from here" in why(play(guard(tiles=tiles, points=[[12.5, 5.5]]), 60), "gus")


def test_branches_in_the_wrong_order():
    text = why(intruded(guard(lambda root, chase, patrol: root["children"].reverse())), "gus", "stare")
    assert "It is inside Chase" in text and "Patrol has a higher priority" in text
    assert "Chase can take over only from later branches" in text


def test_force_success_that_hides_a_refusal():
    run = play(guard(lambda root, chase, patrol: chase["decorators"].append(node("ForceSuccess"))), 20)
    assert "Force Success on Chase turns that refusal into success" in why(run, "gus", "patrol")
    assert "Force Success on Chase turns that refusal into success" in why(run, "gus")


def test_a_branch_that_clears_its_own_guard_thrashes():
    def change(root, chase, patrol):
        chase["children"].insert(1, node("SetKey", name="Forget", key="target", value=None))

    run = intruded(guard(change, SIGHT | {"interval": 0.05}))
    text = why(play(run, 63), "gus")
    assert (
        "gus is thrashing: Chase and Patrol abort each other 6 times in 0.1 s, as target keeps changing"
        in text
    )
    run.seek_frame(run.previous_event("gus", ["interrupt"], run.moment.event).frame + 1)
    assert "Forget set target to none" in why(run, "gus")


def test_a_task_that_never_ends():
    def change(root, chase, patrol):
        patrol["children"].insert(0, node("WaitFor", id="hang", condition="x > 1"))

    text = why(play(guard(change), 3700), "gus", "walk")
    assert "gus has been in Wait For for 60.0 s, and it may never end" in text
    assert "Wait For comes first in Patrol, and has been running for 61.7 s" in text
    assert "It waits for “x > 1”; x is 0" in text


def test_a_cooldown_that_is_too_long():
    run = intruded(
        guard(lambda root, chase, patrol: chase["decorators"].append(node("Cooldown", seconds=30)))
    )
    play(run, 130, [(70, Teleport("tia", FAR)), (100, Teleport("tia", IN_VIEW))])
    assert "“cooldown 30 s” is false: 29.0 s left" in why(run, "gus")


def test_a_time_limit_that_is_too_short():
    run = intruded(
        guard(lambda root, chase, patrol: chase["decorators"].append(node("TimeLimit", seconds=0.2)))
    )
    assert "Chase was stopped, as its Time Limit ran out" in why(run, "gus")


def test_an_agent_that_is_stuck_between_two_goals():
    def change(root, chase, patrol):
        places = [[12.5, 5.5], [1.5, 5.5]]
        root["services"] = [node("StubService", name="Dither", interval=0.2, key="goal", values=places)]

    text = why(play(guard(change, at=[17.5, 1.5]), 400), "gus")
    assert "gus is stuck at (2.6, 5.5): for 5 s Move To has got it nowhere" in text
    assert "Dither on Guard set goal to" in text


def test_a_utility_selector_gives_its_scores():
    choices = [
        node("Wait", id=own, name=own, seconds=9, on=[node("Score", input=score)])
        for own, score in (("Eat", "0.2"), ("Nap", "x + 0.1"))
    ]
    run = run_of(project([{"at": [2.5, 2.5]}], root=node("UtilitySelector", *choices, name="Mood")))
    assert "Mood chose Eat: the scores are Eat 0.2 and Nap 0.1" in why(play(run, 5), "a0", "Nap")
    assert "Nap took over from Eat, with a score of 1.1" in why(
        play(run, 40, [(5, WriteKey("a0", "x", 1))]), "a0"
    )


def test_a_cause_is_followed_from_one_agent_to_another():
    run = play(run_of(open_project("practice")), 200, [(0, GoTo("scout", (14.5, 19.5)))])
    text = why(run, "west")
    steps = [
        "Search started",
        "Answer set last_seen",
        "gate's Shout fired shout",
        "gate's sight set target",
        "gate saw scout",
    ]
    assert [text.index(step) for step in steps] == sorted(text.index(step) for step in steps)


@pytest.mark.parametrize(
    "noise, said",
    [
        (MakeNoise((9.5, 1.5), 6, "whistle"), "north heard the whistle, 3.0 m away (it carries 6 m)"),
        (MakeNoise((14.5, 1.5), 6), "8.0 m away, and the noise carries 6 m"),
        (MakeNoise((21.5, 1.5), 30), "past its hearing range of 12 m"),
        (MakeNoise((12.5, 5.5), 8), "behind a wall the noise carries 4 m"),
    ],
)
def test_a_noise_is_heard_or_the_reason_is_given(noise, said):
    assert said in why(play(run_of(open_project("practice")), 3, [(0, noise)]), "north")


def test_pokes_are_named_as_causes():
    run = play(guard(), 9, [(5, WriteKey("gus", "target", "tia"))])
    assert "a poke set target to tia" in why(run, "gus")
    assert "possessed, so its tree is stopped" in why(play(run, 12, [(10, Possess("gus"))]), "gus")
    assert "frame 13: It leaves the world" in why(play(run, 15, [(13, Remove("gus"))]), "gus")


def test_asking_changes_nothing():
    asked, left = intruded(guard()), intruded(guard())
    before = copy.deepcopy(asked.live.save())
    why(asked, "gus", "walk", "tia")
    assert asked.live.save() == before == left.live.save()


def test_a_false_expression_gives_the_figure_that_it_turned_on():
    run = play(run_of(open_project("practice")), 200, [(0, GoTo("scout", (14.5, 19.5)))])
    run.seek_frame(108)
    assert "is false: distance(self, shout) is 19.2, shout is (12.2, 20.3)" in why(run, "north", "answer")


def test_inside_a_frame_it_says_what_has_just_happened():
    run = intruded(guard())
    for kind, subject, said in (
        ("start", "chase", "Chase has just started, and no child of it has yet"),
        ("abort", "walk", "Its child Move To has just been aborted.\n    frame 30: Chase took over"),
    ):
        run.seek_event(run.event_index.events_of("gus").latest([kind], run.recording.latest.event, subject))
        assert said in why(run, "gus") and "between two passes" not in why(run, "gus")


def test_a_tree_that_is_let_go_starts_again_because_of_that():
    run = play(guard(), 30, [(10, Possess("gus")), (20, Possess("gus", False))])
    assert "frame 20: gus is given back to its tree" in why(run, "gus")
