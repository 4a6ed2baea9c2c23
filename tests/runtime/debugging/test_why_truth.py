"""Cases in which the likeliest writer, or the latest write, is the wrong answer."""

import json

import pytest

from runtime import EditAssets, WriteKey
from runtime.debugging.decisions import deciding_write
from runtime.recording.files import save_recording
from tests.support.random_why import KEYS, own_code
from tests.support.runs import play, run_of, why
from tests.support.trees import key, node, stub, tree
from tests.support.worlds import SAMPLES, project
from tests.test_docs import blocks

IDLE = stub("Idle")


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    code = own_code(tmp_path_factory.mktemp("own"))

    def run(root, commands=(), agents=1):
        placed = [{"at": [2.5 + index, 2.5]} for index in range(agents)]
        made = project(placed, extra={"trees/main.json": tree(root, KEYS)})
        return play(run_of(made.with_code(code)), 60, commands)

    return run


def put(name, label, value):
    return node("SetKey", id=name, name=name, key=label, value=value)


def guarding(condition, *steps):
    return node("Selector", stub("Guarded", on=[condition]), node("Sequence", *steps, IDLE, name="Rest"))


def check(text, abort="lower_priority"):
    return node("Check", id="test", condition=text, abort=abort)


def held(*steps):
    hold = node("HoldKey", key="n", value=1)
    return node("Sequence", *steps, stub("pause", 10), name="Held", on=[hold])


def test_a_write_that_a_hold_kept_back_is_its_writers(ran):
    text = why(ran(guarding(check("n == 7"), held(put("Writer", "n", 7)))), "a0")
    assert "frame 10: Writer set n to 7 at frame 0, which showed when Hold Key on Held ended." in text


def test_a_value_that_a_hold_puts_back_leads_to_its_first_writer(ran):
    text = why(ran(guarding(check("n == 7 and m > 0"), put("First", "n", 7), held(put("M", "m", 1)))), "a0")
    assert "Hold Key on Held ended, and put n back to 7.\n      frame 0: First set n to 7." in text


def test_a_poke_under_a_hold_is_named_when_it_shows(ran):
    text = why(ran(guarding(check("n == 7"), held()), [(4, WriteKey("a0", "n", 7))]), "a0")
    assert "a poke set n to 7 at frame 4, which showed" in text


def test_a_service_that_writes_as_it_leaves_is_named_across_agents(ran):
    first = stub("First", 10, services=[node("Parting", key="s", interval=9)])
    only_first = node("Sequence", first, on=[node("Check", condition="self == 'a0'")])
    root = guarding(check("s == 2"), node("Selector", only_first, stub("wait")))
    assert "a0's Parting on First set s to 2" in why(ran(root, agents=2), "a1")


@pytest.mark.parametrize(
    "condition",
    [
        check("time() > 0.5 or n > 1"),
        check("n < 2 and time() > 0.5"),
        node("Late", first="n", abort="lower_priority"),
    ],
)
def test_time_is_the_cause_when_no_write_made_the_difference(ran, condition):
    run = ran(guarding(condition, stub("pause", 5), put("Bystander", "n", 1)))
    assert "time alone" in why(run, "a0").lower() and "Bystander" not in why(run, "a0")
    takeover = run.event_index.events_of("a0").latest(["preempt"], run.moment.event)
    assert deciding_write(takeover, run.event_index) is None


def test_only_the_operand_that_settles_it_is_followed(ran):
    steps = put("Disarm", "n", 1), put("SetM", "m", 1), put("SetK", "k", 1)
    text = why(ran(guarding(check("n == 0 and m > 0 and k > 0"), *steps)), "a0").partition("Not running")[2]
    assert "is false: n is 1.\n    frame 0: Disarm set n to 1." in text and "Set" not in text


def test_an_old_refusal_is_told_with_its_own_values_and_the_abort_mode(ran):
    text = why(ran(guarding(node("Either", first="n", second="m"), put("Reload", "m", 30))), "a0")
    assert "frame 0: “Either” refused Guarded: n was 0, m was 0." in text and "is false" not in text
    assert "It has not been tested since: its abort is none" in text and "Reload set m to 30" in text


def test_an_own_condition_is_seen_to_read_keys_that_it_does_not_declare(ran):
    text = why(ran(guarding(node("Prying"))), "a0")
    assert "“Prying” refused Guarded: m was 0, k was 0, it asked the world." in text


def test_a_refusal_is_not_put_down_to_a_condition_as_it_was_later_edited(ran):
    edited = {"trees/main.json": tree(guarding(check("n < 5", "none")), KEYS)}
    text = why(ran(guarding(check("n > 5", "none")), [(10, EditAssets(edited))]), "a0")
    assert "it has been edited since" in text and "n was 0" not in text


def test_a_utility_takeover_names_the_score_that_moved_and_no_other(ran):
    work = node("Sequence", stub("w", 5), put("Keen", "m", 1), put("Hungry", "n", 9), IDLE, name="Work")
    work["decorators"] = [node("Score", input="m + 1")]
    text = why(ran(node("UtilitySelector", stub("Eat", on=[node("Score", input="n")]), work)), "a0")
    assert "its score had become 9 (n was 9)" in text and "Hungry set n to 9" in text and "Keen" not in text


def test_a_parameter_that_is_read_on_entry_is_told_as_it_was_read(ran):
    root = node("Sequence", put("Long", "n", 9), node("Wait", seconds=key("n")))
    text = why(ran(root, [(10, WriteKey("a0", "n", 0))]), "a0")
    assert "which was 9 when it started" in text and "Long set n to 9" in text and "poke" not in text


def test_a_key_that_own_code_may_write_is_not_said_to_have_no_writer(ran):
    assert "Nothing in its tree" not in why(ran(guarding(check("m > 5"), node("Plain"))), "a0")


def test_explain_gives_its_claims_as_json(ran, skulk, tmp_path):
    run = ran(guarding(check("n == 7 or m > 0"), held(put("Writer", "n", 7))))
    save_recording(path := tmp_path / "run.skulkrec", run.recording, run.live.state_hash())
    data = json.loads(skulk("explain", path, "--agent", "a0", "--json")[1])
    takeover, write = data["sections"][0]["lines"]
    assert (data["format"], data["frame"], data["keys"]["n"]) == (1, 60, 7)
    assert takeover["tests"][0]["inputs"] == [{"key": "n", "value": 7, "event": write["event"]}]
    assert (write["key"], write["value"], write["frame"], write["node"]) == ("n", 7, 10, "Writer")
    assert write["writer"] == {"name": "Writer", "agent": "a0", "frame": 0, "node": "Writer", "event": None}
    shown = json.loads(*blocks("docs/debugger.md", "json"))
    assert (shown.keys(), shown["writer"].keys()) == (write.keys(), write["writer"].keys())
    assert json.loads(skulk("explain", path, "--json")[1])["agents"] == ["a0"]


@pytest.mark.parametrize("sample", ["recording-1.skulkrec", "recording-2.skulkrec"])
def test_an_old_recording_names_senses_but_no_node_as_a_writer(skulk, sample):
    writers = set()
    for frame in (100, 230):
        data = json.loads(
            skulk("explain", SAMPLES / sample, "--agent", "north", "--frame", frame, "--json")[1]
        )
        lines = [line for section in data["sections"] for line in section["lines"]]
        writers |= {line["writer"] and line["writer"]["name"] for line in lines if "writer" in line}
    assert writers == {"sight", None}


def test_a_recording_whose_events_are_numbered_otherwise_still_verifies(skulk):
    assert skulk("replay", SAMPLES / "recording-2.skulkrec", "--verify")[0] == 0


def test_a_pass_of_a_loop_is_not_told_as_a_selectors_choice(ran):
    root = node("Selector", stub("Guarded", on=[check("n > 0", "none")]), stub("Again", 7, on=[node("Loop")]))
    assert "frame 0: Again was the first branch" in why(ran(root), "a0")


def test_a_write_that_worked_against_a_condition_or_left_it_true_is_no_cause(ran):
    steps = stub("w", 5), put("Big", "n", 20), put("Small", "m", -1)
    for condition, abort in (("n + m > 10", "lower_priority"), ("n > 0 and m < 5", "none")):
        text = why(ran(guarding(check(condition, abort), *steps)), "a0")
        assert "Big set n to 20" in text and "Small set" not in text


def test_a_takeover_as_a_cooldown_ends_is_not_put_down_to_an_older_write(ran):
    hit = stub("Hit", 20, on=[check("n > 0"), node("Cooldown", seconds=0.5)])
    root = node("Selector", hit, IDLE, on=[node("Loop", until="never")])
    text = why(ran(root, [(1, WriteKey("a0", "n", 1))]), "a0")
    assert "Hit took over" in text and "Time alone decided that" in text and "set n to 1" not in text


def test_a_takeover_that_an_edit_allowed_names_the_edit(ran):
    edited = {"trees/main.json": tree(guarding(check("n > 5")), KEYS)}
    run = ran(guarding(check("n > 5", "none")), [(5, WriteKey("a0", "n", 9)), (30, EditAssets(edited))])
    assert "frame 30: trees/main.json is edited" in why(run, "a0")


@pytest.mark.parametrize(
    ("on", "score", "said"),
    [([check("m > 0", "none")], 9, "“m > 0” is false: m is 0"), ([], 2, "more than the hysteresis, 1.5")],
)
def test_a_higher_score_that_does_not_win_is_given_its_reason(ran, on, score, said):
    eat, rest = stub("Eat", on=[node("Score", input="n"), *on]), stub("Rest", on=[node("Score", input="1")])
    run = ran(node("UtilitySelector", eat, rest, hysteresis=1.5), [(5, WriteKey("a0", "n", score))])
    assert said in why(run, "a0", "Eat")


def test_a_value_is_not_rounded_to_the_number_that_it_is_compared_with(ran):
    third = guarding(check("x == 0.3"), node("Assign", script="x = 0.1 + 0.2"))
    keys = KEYS | {"x": {"type": "float"}}
    run = play(run_of(project([{"at": [2.5, 2.5]}], extra={"trees/main.json": tree(third, keys)})), 5, ())
    assert "x is 0.30000000000000004" in why(run, "a0")
