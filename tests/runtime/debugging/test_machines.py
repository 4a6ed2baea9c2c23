"""What the debugger says and shows of state machines."""

import json

import pytest

from runtime import EditAssets, WriteKey
from runtime.debugging.breakpoints import Breakpoint
from runtime.debugging.lanes import Lane
from runtime.debugging.sentences import told
from runtime.recording.files import save_recording
from tests.support.machines import files, guard, machine, ran, started, to
from tests.support.runs import hits, why
from tests.support.trees import node, stub, when


def poke(frame, key, value=True):
    return frame, WriteKey("a0", key, value)


SPOTS = poke(3, "a")
COMMIT = node("Commit")


def way_out():
    inner = machine(stub("Close", on=[to("Flee", "out", after=0.1)]), name="Range")
    return machine(
        node("Parallel", inner, stub("Swing", 40, on=[COMMIT]), id="Fight", name="Fight"), stub("Flee")
    )


def any_state(state, when):
    return to(state, f"to {state}".replace(" ", "_"), "FromAnyState", when=when)


def test_a_state_is_put_down_to_its_transition_and_the_write_behind_that():
    text = why(ran(guard(least_time=0.5), 40, SPOTS), "a0")
    assert "frame 30: Patrol → Chase, as “a” held. The least time in Patrol, 0.5 s, had just passed." in text
    assert "had just passed.\n    frame 3: a poke set a to true." in text
    assert "Chase → Rest: it is tested only when Chase fails, and Chase is still running." in text


def test_a_state_that_is_not_running_lists_the_ways_to_it_and_what_stops_each():
    text = why(ran(guard(), 60), "a0", "Rest").partition("\n\n")[0]
    assert "Patrol → Rest: it needs 9 s in Patrol, with 8.0 s to go." in text
    assert "Chase → Rest: it leads from Chase, and Guard is in Patrol." in text


def test_a_machine_that_ends_for_want_of_a_transition_says_what_each_lacked():
    text = why(ran(node("Selector", guard(), stub("Idle")), 50, SPOTS, poke(40, "b")), "a0")
    assert "frame 33: Chase failed, and no transition was taken." in text
    assert "Chase → Rest: “b” was false when Chase failed: b was false." in text
    assert "Chase → Patrol: it is only for when Chase succeeds, and that failed." in text


@pytest.mark.parametrize(
    ("root", "commands", "asked", "said"),
    [
        (guard(otherwise="wait"), [SPOTS], "", "So Guard waits in it."),
        (
            guard(otherwise="repeat"),
            [SPOTS],
            "",
            "Chase failed and no transition was taken, so it ran again.",
        ),
        (guard(), [SPOTS, poke(4, "b")], "", "Chase → Rest, as Chase failed and “b” held."),
        (guard(), [poke(40, "a")], "tire", "It leads from Patrol, and Guard is in Chase."),
        (guard(otherwise="wait"), [SPOTS], "flag", "so not while Guard waits."),
        (guard(), [SPOTS, poke(4, "b")], "Chase", "It has left Chase.\n    frame 33: Chase → Rest"),
        (
            machine(stub("A", 20, on=[COMMIT, to("B", when="a")]), stub("B")),
            [SPOTS],
            "",
            "frame 21: A → B, as “a” held. The Commit on A had held off an abort until now.",
        ),
        (way_out(), [], "", "Close → Flee, as 0.1 s had passed."),
        (
            machine(stub("A", on=[to("B", trigger="hit")]), stub("B")),
            [poke(5, "hit")],
            "",
            "A → B, as hit had fired.\n    frame 5: a poke fired hit",
        ),
        (
            machine(stub("A", on=[to("B", when="a"), to("C", "late", when="a")]), stub("B"), stub("C")),
            [SPOTS],
            "late",
            "This one held too then, but A → B comes first.",
        ),
        (
            machine(stub("A"), stub("B"), on=[any_state("A", "a"), any_state("B", "a")]),
            [SPOTS],
            "to_B",
            "Any state → A comes first, and holds the machine here.",
        ),
        (
            machine(stub("A", on=[COMMIT, to("B", "go", when="a")]), stub("B")),
            [SPOTS],
            "go",
            "It holds, but A has a Commit, and cannot be aborted.",
        ),
        (
            machine(stub("A", on=[to("B", "go")]), stub("B") | {"disabled": True}),
            [],
            "go",
            "The state that it leads to is disabled",
        ),
        (
            machine(stub("A", 0, on=[to("B", on="end")]), stub("B", 0, on=[to("A", on="end")])),
            [],
            "",
            "Guard is about to enter A. That had been entered in the same frame",
        ),
        (
            machine(stub("A", on=[to("B", when="a", do="n = 4")]), stub("B", on=[to("A", when="n < 2")])),
            [SPOTS],
            "",
            "n is 4.\n    frame 3: the transition A → B set n to 4.",
        ),
        (
            node("Selector", stub("Alarm", 5, on=[when("b", "both")]), guard(remembers=True)),
            [poke(30, "a"), poke(35, "b"), poke(37, "b", False)],
            "",
            "Guard went back to Chase, which it remembered",
        ),
        (
            guard(),
            [SPOTS, (9, EditAssets(files(machine(stub("Rest")))))],
            "",
            "An edit took its state away, so Guard went to its first, Rest.",
        ),
    ],
)
def test_why_tells_of_each_rule_of_a_machine(root, commands, asked, said):
    assert said in why(ran(root, 50, *commands), "a0", asked)


def test_a_way_out_is_said_to_wait_for_a_commit():
    assert "has yet to abort Fight: Swing has a Commit." in why(ran(way_out(), 20), "a0")


def test_a_saved_recording_explains_a_transition_in_the_past(skulk, tmp_path):
    run = ran(guard(), 70, poke(65, "a"))
    save_recording(path := tmp_path / "run.skulkrec", run.recording, run.live.state_hash())
    data = json.loads(skulk("explain", path, "--agent", "a0", "--frame", 59, "--node", "tire", "--json")[1])
    assert data["sections"][0]["title"] == "Not taking Patrol → Rest, because"
    assert data["sections"][0]["lines"][0]["obstacle"] == {"kind": "after", "frames_left": 481, "by": None}


@pytest.mark.parametrize(
    ("on", "what", "stops"),
    [
        ("entering", "B", [(6, "Guard enters B")]),
        ("leaving", "A", [(6, "Guard leaves A")]),
        ("entry", "go", [(6, "A → B, as 0.1 s had passed")]),
    ],
)
def test_a_breakpoint_stops_once_for_a_state_that_repeats(on, what, stops):
    root = machine(stub("A", 2, on=[to("B", "go", after=0.1)]), stub("B", 2), otherwise="repeat")
    run = started(root, Breakpoint(on, what, "trees/main.json"))
    assert [(hit.event.frame, told(hit.event, run.event_index)[0]) for hit in hits(run, 20)] == stops


def test_a_lane_and_a_label_name_nested_states_and_layers():
    mood = machine(stub("Calm", 1, on=[to("Angry", when="a")]), stub("Angry"), name="Mood", otherwise="wait")
    run = ran(node("Parallel", way_out(), mood), 50, SPOTS)
    lane = Lane(run.event_index, "a0")
    lane.catch_up()
    assert [(one.name, one.start) for one in lane.stretches] == [
        ("Fight › Close + Calm", 0),
        ("Fight › Close + Angry", 3),
        ("Flee + Angry", 41),
    ]
    assert [one.name for one in lane.machines["Mood"].stretches] == ["Calm", "Angry"]
    assert [mark.frame for mark in lane.marks if mark.kind == "transition"] == [3, 6]
    run.seek_frame(2)
    assert (run.snapshot.agents["a0"].branch, run.live.agents["a0"].branch) == (
        "Fight › Close + Calm",
        "Flee + Angry",
    )


def flipping(**params):
    there, back = to("B", when="not a", do="a = true"), to("A", when="a", do="a = false")
    return machine(stub("A", on=[there]), stub("B", on=[back]), **params)


def test_two_states_that_flicker_are_named_with_the_cure():
    said = (
        "a0 flickers between A and B: 6 transitions in 0.1 s, as a keeps changing. Give A or B a least time."
    )
    assert why(ran(flipping(), 60), "a0").count(said) == 1


def test_a_flicker_is_not_blamed_on_a_key_that_was_written_once():
    root = machine(stub("A", on=[to("B", when="n == 1")]), stub("B", on=[to("A", when="n < 2")]))
    said = why(ran(root, 60, poke(5, "n", 1)), "a0")
    assert "a0 flickers between A and B: 6 transitions in 0.1 s. Give" in said


@pytest.mark.parametrize(
    "root",
    [
        flipping(least_time=0.5),
        machine(stub("A", 0), otherwise="repeat"),
        machine(stub("A", 1, on=[to("B", on="end")]), stub("B", 1, on=[to("A", on="end")])),
        machine(*(stub(f"S{n}", on=[to(f"S{n + 1}", when="not a")]) for n in range(8)), stub("S8")),
    ],
)
def test_a_machine_that_goes_at_its_own_pace_is_not_warned_of(root):
    assert "Warning" not in why(ran(root, 200), "a0")


@pytest.mark.parametrize(("on", "is_warned"), [("always", False), ("success", True)])
def test_a_long_task_may_never_end_only_if_no_transition_can_leave_it(on, is_warned):
    root = machine(stub("A", 9000, on=[to("B", on=on, when="a")]), stub("B"))
    assert ("may never end" in why(ran(root, 3670), "a0")) == is_warned
