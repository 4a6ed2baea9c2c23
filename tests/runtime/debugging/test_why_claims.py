"""Every claim that Why makes about random trees, checked against what really happened."""

import os
import random
from collections import Counter

import pytest

from runtime import WriteKey
from runtime.debugging import deciding_inputs
from runtime.debugging.claims import Writer
from runtime.debugging.outline import own_id
from runtime.debugging.why import causes
from runtime.debugging.why.as_data import sections_data
from runtime.debugging.why.explaining import explain
from tests.support.random_why import NUMBERS, VALUES, Maker, Witness, answers, own_code
from tests.support.runs import play, run_of
from tests.support.worlds import project

SEEDS = range(int(os.environ.get("SKULK_SEEDS", 30)))
FRAMES = 70


@pytest.fixture(scope="module")
def code(tmp_path_factory):
    return own_code(tmp_path_factory.mktemp("own"))


@pytest.fixture
def witness(code, monkeypatch):
    return lambda patch=monkeypatch: Witness(patch, [code.nodes["Either"], code.nodes["Late"]])


def check_seed(seed, code, witness):
    """Returns how many claims of each kind were checked."""
    rng, counts = random.Random(seed), Counter()
    maker = Maker(rng)
    run = run_of(project([{"at": [2.5, 2.5]}, {"at": [5.5, 2.5]}], extra=maker.documents()).with_code(code))
    pokes = [
        (frame, WriteKey("a0", rng.choice(NUMBERS), rng.choice(VALUES))) for frame in range(5, FRAMES, 13)
    ]
    play(run, FRAMES, pokes)
    for frame in rng.sample(range(FRAMES), 5):
        agent, moment = rng.choice(["a0", "a1"]), run.recording.end_of(frame)
        asked = rng.choice(list(run.live.agents[agent].mind.parts))
        for section in sections_data(explain(run.event_index, agent, moment, asked)):
            for line in section["lines"]:
                mind = run.live.agents[line["agent"] or agent].mind
                if "writer" in line:
                    check_write(line, witness)
                    counts["writes"] += 1
                for test in line["tests"]:
                    check_test(test, mind, moment, maker.formulas[own_id(test["node"])], witness)
                    counts["tests"] += 1
                if "not been tested since" in line["text"]:
                    check_untested(line, mind, moment, run, witness)
                    counts["untested"] += 1
    return counts


def check_write(line, witness):
    writer, (truth, value) = line["writer"], witness.writes[line["event"]]
    named = (
        (writer["agent"], writer["node"]) if writer["node"] else writer["name"].replace("a poke", "outside")
    )
    assert (named, line["value"]) == (truth, value), f"the wrong writer: {line}"


def check_test(test, mind, moment, formula, witness):
    assert test["inputs"] is not None, test
    number, named = test["event"] or moment.event, {}
    for one in test["inputs"]:
        if "key" in one:
            name = own_id(one["key"])
            key = next(key for key in mind.keys.values() if key.subject == one["key"])
            assert (one["event"], one["value"]) == witness.before(key, number), f"the wrong value: {test}"
            named[name] = one["value"]
        elif one["asked"] in deciding_inputs.CLOCK:
            named["time"] = (moment.frame if test["frame"] is None else test["frame"]) / 60
            assert one["value"] in (None, named["time"]), test
    if formula is None or test["answer"] is None:
        return
    part = mind.parts[test["node"]]
    if test["event"] and part.kind == "condition":
        made = [
            (frame, answer) for at, frame, answer in witness.tests[mind.id, test["node"]] if at <= number + 1
        ]
        assert (test["frame"], test["answer"]) in made, f"no such test: {test}"
    assert answers(formula, named) == {test["answer"]}, f"the wrong causes, too few for {formula}: {test}"
    # Own code is known only by what it read, so its inputs count together. Any other must each matter.
    for changed in [named] if part.is_own else [[name] for name in named]:
        rest = {name: value for name, value in named.items() if name not in changed}
        assert answers(formula, rest) != {test["answer"]}, f"the wrong causes, too many for {formula}: {test}"


def check_untested(line, mind, moment, run, witness):
    kinds = ("test",) if line["event"] else ("refuse", "refuse_again")
    node = mind.parts[line["node"]]
    host = next(one for one in mind.plan.parts.values() if node.plan in one.decorators)
    events = (
        run.event_index.events_of(mind.id).latest(kinds, moment.event, one.address) for one in host.decorators
    )
    since = max(event.number for event in events if event)
    assert not [one for one in witness.tests[mind.id, line["node"]] if since + 1 < one[0] < moment.event], (
        line
    )


def test_every_claim_about_a_random_tree_is_true(code, witness):
    counts = Counter()
    for seed in SEEDS:
        with pytest.MonkeyPatch.context() as patch:
            print("seed", seed)
            counts += check_seed(seed, code, witness(patch))
    print(counts)
    assert min(counts["writes"], counts["tests"]) > 5 * len(SEEDS) and counts["untested"]


def nearest_task(write, event_index):
    start = event_index.events_of(write.agent).latest(("start",), write.number)
    return Writer("a task", write.agent, write.frame, start and event_index.part(start)[1])


def every_operand(term, snapshot):
    if term.syntax.kind == "key":
        yield term
    for part in term.parts:
        yield from every_operand(part, snapshot)


@pytest.mark.parametrize(
    "module, name, guess, complaint",
    [
        (causes, "writer_of", nearest_task, "wrong writer"),
        (deciding_inputs, "_deciding", every_operand, "wrong causes"),
    ],
)
def test_a_guess_does_not_pass_for_the_truth(code, witness, monkeypatch, module, name, guess, complaint):
    monkeypatch.setattr(module, name, guess)
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(10):
            with pytest.MonkeyPatch.context() as patch:
                check_seed(seed, code, witness(patch))
