"""Each card and each node's state, as a recording gives them, against what the running nodes held."""

import json
import os
import random
import re
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from behaviours.custom.showing import as_text
from behaviours.engine.node import Node
from behaviours.nodes.composites.slot import Slot
from behaviours.recording import state_watcher
from behaviours.trees.catalog import catalog_of
from runtime import EditAssets, Spawn, World, open_project
from runtime.debugging.breakpoints import Breakpoints
from runtime.debugging.outline import own_id
from runtime.debugging.reading import read_recording
from runtime.project.own_code import OwnCode
from runtime.project.project import Project
from runtime.recording.files import save_recording
from runtime.targets.run import Run
from studio.editors.tree.highlights import highlight_of
from tests.support.projects import write_files
from tests.support.random_commands import random_commands
from tests.support.random_trees import OWN_NODES, RichTreeMaker
from tests.support.runs import next_event, play, run_of
from tests.support.worlds import room

OWN = """
import enum
import py_trees
from dataclasses import dataclass
from py_trees.common import Status
from behaviours import Task, param, state

class Mood(enum.Enum):
    CALM, CROSS = 1, 2

@dataclass
class Memo:
    seen: list
    def __repr__(self):
        raise SystemExit("showing a value ran the project's code")

class Dig(Task):
    depth: int = param(3, doc="How deep.")
    holes: int = state(0)

    def initialise(self):
        self.holes += 1
        self.until = self.frame + 40
        if self.holes == 1:
            self.mood, self.memo = Mood.CALM, Memo([])
        else:
            self.mood, self.depth = Mood.CROSS, self.depth + 1
            self.memo.seen.append(self.frame)

    def update(self):
        return self.sleep(self.until) if self.frame < self.until else Status.SUCCESS

    def progress(self):
        self.dice.uniform(0, 1)
        return f"{self.until - self.mind.now} to dig"

class Count(py_trees.behaviour.Behaviour):
    def __init__(self, name):
        super().__init__(name)
        self.ticks = 0

    def update(self):
        self.ticks += 1
        self.feedback_message = f"tick {self.ticks}"
        return Status.RUNNING
"""


@pytest.fixture(autouse=True)
def frequent_checkpoints(monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 120)


def plain(state):
    return json.loads(json.dumps(state))


def held_by(mind):
    """Asked of the running nodes themselves, and not of any recording."""
    cards, states = {}, {}
    for address, part in mind.parts.items():
        if not part.is_own:
            states[address] = plain({name: getattr(part, name) for name in part.state_fields})
        if isinstance(part, Node) and not isinstance(part, Slot):
            attachments = part.decorated_node.attachments if part.decorated_node else ()
            figures = ((own_id(one.plan.address), one.progress()) for one in attachments)
            note = part.progress() if part.outcome == "running" else part.feedback_message
            cards[address] = part.outcome, note, tuple(pair for pair in figures if pair[1])
    return cards, states


def assert_shows(run, agent, cards, states):
    snapshot, where = run.tree_snapshot(agent), (run.moment.frame, agent)
    assert {own: plain(snapshot.state_of(snapshot.plan.parts[own])) for own in states} == states, where
    for address, (outcome, note, figures) in cards.items():
        shown = highlight_of(snapshot, address, run.recording)
        assert (shown.outcome, shown.readings) == (outcome, figures), (*where, address)
        if metres := re.fullmatch(r"([\d.]+)( m .*)", note):  # A recorded place is a float32.
            assert shown.note.endswith(metres[2])
            assert float(shown.note.split()[0]) == pytest.approx(float(metres[1]), abs=0.101), where
        else:
            assert shown.note == note, (*where, address)


@pytest.mark.parametrize(
    "name", ["practice", "courtyard", "arena", "duel", "dungeon", "relics", "crowd", "manor"]
)
def test_every_past_frame_of_an_example_shows_the_cards_and_state_that_were_live(name):
    project, held = open_project(name), {}
    frames = 70 if name == "crowd" else int(os.environ.get("SKULK_FRAMES", 260))

    def note(run):
        minds = list(run.live.engine.minds.values())
        for mind in minds[:: max(1, len(minds) // int(os.environ.get("SKULK_AGENTS", 2)))]:
            held[run.moment.frame, mind.id] = held_by(mind)

    run = run_of(project)
    commands = random_commands(1, project) if name == "practice" else []
    if name == "dungeon":  # It starts in the town.
        monsters = ("necromancer", "goblin", "shaman", "ogre")
        commands = [(0, Spawn({"archetype": one, "at": [18.5, 19.5], "facing": 270})) for one in monsters]
    play(run, frames, commands, note)
    for (frame, agent), (cards, states) in held.items():
        run.seek_frame(frame)
        assert_shows(run, agent, cards, states)
    assert any(card[0] == "running" and card[1] for cards, _ in held.values() for card in cards.values())


@pytest.mark.parametrize("seed", range(int(os.environ.get("SKULK_SEEDS", 8))))
def test_any_tree_has_its_nodes_state_recalled_in_any_order_and_after_resuming(seed):
    trees = RichTreeMaker(rng := random.Random(seed)).trees()
    documents = {f"trees/{name}.json": document for name, document in trees.items()}
    documents["archetypes/a.json"] = {"tree": "main", "slots": {"filled": "sub"}}
    agents = [{"id": f"a{n}", "archetype": "a", "at": [2.5 + n, 2.5]} for n in range(2)]
    documents["levels/here.json"] = {"tiles": room(), "agents": agents}
    held = {}

    def note(run):
        held[run.moment.frame] = held_by(run.live.agents["a1"].mind)[1]

    run = play(run_of(Project(documents, code=OwnCode(catalog_of(OWN_NODES), (), False))), 150, each=note)
    run.resume(rng.randrange(150))
    play(run, 150)
    for frame in rng.sample(list(held), 40):
        run.seek_frame(frame)
        assert_shows(run, "a1", {}, held[frame])


@pytest.fixture
def diggers(tmp_path):
    agents = [{"id": f"a{n}", "archetype": "a", "at": [2.5 + n, 2.5]} for n in range(3)]
    loop = {"id": "loop", "type": "Loop", "params": {"count": 9}}
    files = {
        "project.json": {"format": 1},
        "trees/main.json": {"format": 1, "root": {"id": "dig", "type": "Dig", "decorators": [loop]}},
        "archetypes/a.json": {"format": 1, "tree": "main"},
        "levels/here.json": {"format": 1, "tiles": room(), "agents": agents},
        "nodes/dig.py": OWN,
    }
    write_files(tmp_path / "game", files)
    return open_project(tmp_path / "game", trust=True)


def dig_at(run, frame, agent="a0"):
    run.seek_frame(frame)
    snapshot = run.tree_snapshot(agent)
    return highlight_of(snapshot, "dig", run.recording), snapshot.state_of(snapshot.plan.root)


def test_an_own_nodes_progress_and_state_are_shown_from_a_file_with_none_of_its_code(diggers, tmp_path):
    save_recording(tmp_path / "run", play(run_of(diggers), 200).recording, "")
    run = Run(read_recording(tmp_path / "run"), Breakpoints())
    card, state = dig_at(run, 130)  # Just after a saved state.
    assert (card.note, card.readings) == ("33 to dig", (("loop", "3/9"),))
    later = {"holes": "4", "depth": "6", "until": "163", "mood": "Mood.CROSS"}
    assert state == later | {"memo": "Memo(seen=[41, 82, 123])"}
    assert [dig_at(run, frame)[0].note for frame in (10, 11)] == ["30 to dig", "29 to dig"]
    assert dig_at(run, 11)[1] == {"holes": "1", "until": "40", "mood": "Mood.CALM", "memo": "Memo(seen=[])"}
    assert dig_at(run, 0)[1] == {"holes": "0"}


def test_inside_a_frame_a_node_has_the_state_that_it_had_at_that_event(diggers):
    run = play(run_of(diggers), 60)
    run.seek_event(next_event(run, "a1", ["start"], run.recording.first_in(5)))
    snapshots = [run.tree_snapshot(own) for own in ("a0", "a1", "a2")]
    assert [one.state_of(one.plan.root)["holes"] for one in snapshots] == ["2", "1", "1"]
    assert highlight_of(snapshots[1], "dig", run.recording).note == "starting"


def test_an_edit_that_replaces_a_node_leaves_none_of_its_state(diggers):
    tree = {"format": 1, "root": {"id": "dig", "type": "Wait", "params": {"seconds": 1}}}
    run = play(run_of(diggers), 40, [(20, EditAssets({"trees/main.json": tree}))])
    assert [dig_at(run, frame)[1]["until"] for frame in (19, 20, 21)] == ["40", 0, 80]


def test_a_plain_py_trees_behaviour_has_its_attributes_and_message_recalled(diggers):
    tree = {"format": 1, "root": {"id": "dig", "type": "Count"}}
    card, state = dig_at(play(run_of(diggers), 40, [(20, EditAssets({"trees/main.json": tree}))]), 25)
    assert (card.note, state) == ("tick 5", {"ticks": "5"})


def test_in_a_crowd_the_watched_agent_has_its_progress_and_none_is_stale(diggers, monkeypatch):
    monkeypatch.setattr(state_watcher, "MOST_REPORTING", 1)
    run = play(run_of(diggers), 6)
    run.target.focus_on("a1")
    assert dig_at(run, 6, "a1")[0].note == "34 to dig"
    play(run, 12).target.focus_on("a2")
    play(run, 31)
    assert [dig_at(run, frame, "a1")[0].note for frame in (10, 30)] == ["30 to dig", "for 0.5 s"]


def test_asking_for_progress_does_not_change_the_run(diggers):
    world = World(diggers)
    world.step(50)
    assert play(run_of(diggers), 50).live.state_hash() == world.state_hash()


@pytest.mark.parametrize("sample", ["recording-1", "recording-2"])
def test_an_older_recording_claims_no_state(sample):
    path = Path(__file__).parents[1] / "samples" / f"{sample}.skulkrec"
    run = Run(read_recording(path), Breakpoints())
    run.seek_frame(run.recording.end // 2)
    snapshots = list(filter(None, map(run.tree_snapshot, run.snapshot.agents)))
    assert {one.state_of(part) for one in snapshots for part in one.plan.parts.values()} == {None}


def test_state_is_unknown_after_a_chunk_that_lacks_it_until_the_next_saved_state():
    run = play(run_of(open_project("practice")), 150)
    run.recording.chunks[0] = replace(run.recording.chunks[0], node_states=None)
    for frame, is_known in ((30, False), (90, False), (130, True)):
        run.seek_frame(frame)
        snapshot = run.tree_snapshot("north")
        assert (snapshot.state_of(snapshot.plan.root) is not None) == is_known


def test_an_attribute_that_is_deleted_or_changed_from_outside_is_not_left_stale(diggers):
    run = play(run_of(diggers), 5)
    dig = run.live.agents["a0"].mind.root
    dig.memo.seen.append(np.array([[1.5, 2]]))
    dig.depth = 9
    state = dig_at(play(run, 6), 6)[1]
    assert (state["memo"], state["depth"]) == ("Memo(seen=[[…]])", "9")
    del dig.mood
    dig.depth, dig.spade = 3, np.array([1.5, 2])
    state = dig_at(play(run, 7), 7)[1]
    assert state.keys() == {"holes", "until", "memo", "spade"} and state["spade"] == "[1.5, 2.0]"


def test_any_value_is_shown_in_few_words():
    loop = []
    loop.append(loop)
    assert [as_text(one) for one in (loop, 10**5000, object(), {"a": {2, 1}})] == [
        "[[[…]]]",
        "<int>",
        "<object>",
        "{'a': {1, 2}}",
    ]
    assert as_text(list(range(10**6))).endswith("10, 11, … 999,988 more]") and len(as_text("x" * 10**6)) < 210
