"""Trees from BehaviorTree.CPP, looked back at and explained."""

import os
import random

import pytest

from runtime.debugging.outline import is_node
from runtime.project.project import Project
from tests.support.btcpp import Brought, RandomFile, file_of
from tests.support.runs import play, run_of, why
from tests.support.worlds import room


def run_with(brought):
    level = {"tiles": room(), "agents": [{"id": "a", "tree": brought.name, "at": [2.5, 2.5]}]}
    return run_of(Project(brought.documents | {"levels/here.json": level}))


@pytest.mark.parametrize("seed", range(int(os.environ.get("SKULK_SEEDS", 8))))
def test_any_past_frame_is_recalled_node_by_node_and_explained(seed, tmp_path):
    case, past = RandomFile(seed, timed=True), {}

    def note(run):
        parts = run.live.agents["a"].mind.parts
        past[run.moment.frame] = {own: part.outcome for own, part in parts.items() if is_node(part.plan)}

    run = play(run_with(Brought(tmp_path, case.text).with_tasks(case.tasks)), 40, each=note)
    for index, frame in enumerate(random.Random(seed).sample(range(1, 40), 20)):
        run.seek_frame(frame)
        snapshot = run.tree_snapshot("a")
        assert {own: snapshot.status_of(snapshot.plan.parts[own]).outcome for own in past[frame]} == past[
            frame
        ]
        for address in past[frame] if index < 2 else ():
            assert "because\n\n" not in why(run, "a", address) + "\n\n"


def test_a_skip_is_explained_and_not_taken_for_the_end_of_its_sequence(tmp_path):
    text = file_of('<Sequence><Charge _skipIf="!low"/><Fail/><Go/></Sequence>')
    run = play(run_with(Brought(tmp_path, text).with_tasks({"Fail": (0, ["failure"])})), 3)
    assert "“not (not low)” is false" in why(run, "a", "root.0")
    assert "Fail comes first in Sequence" in why(run, "a", "root.2")
