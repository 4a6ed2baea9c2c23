"""What the studio is told of the add-on's senses, against what a Python game records of the same play."""

import json
import random
import subprocess
from contextlib import ExitStack, closing

import pytest

from behaviours.senses.events import EVENTS
from behaviours.trace.shape_states import ShapeStates
from runtime.debugging.event_index import EventIndex
from runtime.debugging.reading import read_recording
from runtime.debugging.why.explaining import explain
from runtime.debugging.why.writers import writer_of
from runtime.targets.game import GameTarget
from tests.godot.test_senses import KEYS, WALLS, design, in_python, random_play
from tests.support.attaching import until
from tests.support.godot import GODOT, environment, needs_godot
from tests.support.godot_scenes import demo_with, write_design
from tests.support.trees import stub, tree

pytestmark = needs_godot
FRAMES = 400
GUARDS = ("ann", "bob", "dan", "fay")
# Only the meter of suspicion is explained by the first, and Why does not show that in a game.
SENSED = {one.name for one in EVENTS} - {"most_visible", "unusable"}
SEEKER = {
    "archetypes/seeker": {"tree": "idle", "team": "guards", "sight": {"tags": ["armed"], "attitude": "any"}},
    "trees/idle": tree(stub("idle")),
}


def attached_to(folder, **play):
    """The recording of a play."""
    (folder / "play.json").write_text(json.dumps(play | {"listens": True, "every": 10**6}))
    command = [GODOT, "--headless", "--path", folder, "--fixed-fps", "60", "-s", "play.gd", "--", "res://play.json"]  # fmt: skip
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, env=environment(folder), **pipes) as game:
        try:
            with closing(GameTarget.connect(game.stdout.readline().strip())) as target:
                until(lambda: target.recording.end >= play["frames"] - 20 or target.ending, target.poll)
        finally:
            game.kill()
        assert game.stderr.read() == ""
    return target.recording


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    folder = tmp_path_factory.mktemp("senses")
    return write_design(folder / "design", design() | SEEKER), demo_with(folder / "design", folder / "game")


@pytest.fixture(scope="module")
def both(folders):
    """The indexes of Godot's recording, and of Python's."""
    (bodies, cues), path = random_play(random.Random(0)), folders[0].with_name("python.skulkrec")
    for frame, given in cues.items():  # Python records a move as having come before a noise of its frame.
        cues[frame] = [cue for cue in given if cue[0] == "noise"] or given
    cues[300] = [["despawn", "joe"]]
    with ExitStack() as stack:
        list(in_python(folders[0], bodies, cues, FRAMES, lambda runner: stack.enter_context(runner.record(path))))  # fmt: skip
    sent = attached_to(folders[1], bodies=bodies, walls=WALLS, cues=cues, frames=FRAMES + 30)
    return EventIndex(sent), EventIndex(read_recording(path))


def story(index, agent):
    """Each of its senses' events and writes, with what caused it and who wrote it."""
    recording, lines = index.recording, []
    for event in recording.events(recording.first_in(0), recording.first_in(FRAMES - 1), agent):
        cause = recording.event(event.cause)
        cause = cause and cause.kind in SENSED | {"write"} and (cause.kind, cause.subject)
        if event.kind in SENSED:
            lines.append((event.kind, event.subject, cause or None))
        elif event.kind == "write" and event.subject in KEYS:
            lines.append((event.subject, event.detail, writer_of(event, index).name, cause or None))
    return lines


def said(index, agent, frame, entity=""):
    sections = explain(index, agent, index.recording.start_of(frame), entity=entity)
    texts = (text for one in sections for text in (one.title, *(line.text for line in one.lines)))
    # A Python game's move is recorded a frame later than Godot's, so Why is less often sure that it has looked.
    return [text.partition(" and in its cone")[0] for text in texts]


@pytest.mark.parametrize("agent", GUARDS)
def test_each_sense_tells_what_it_noticed_and_what_led_to_each_write(both, agent):
    assert story(both[0], agent) == story(both[1], agent)


def test_the_play_has_every_sense_at_work(both):
    kinds = {line[0] for agent in GUARDS for line in story(both[0], agent)}
    assert kinds >= {"saw", "lost", "heard", "felt", "told", "touched", "forgot", "mood", "stirred", "scored"}


def test_why_it_cannot_see_or_did_not_hear_is_as_in_a_python_game(both):
    lines = []
    for frame in range(12, FRAMES - 20, 45):
        for agent in GUARDS:
            lines += (theirs := said(both[1], agent, frame, "eve"))
            assert said(both[0], agent, frame, "eve") == theirs, (frame, agent)
    assert {"Cannot see eve, because", "Sees eve", "Did not hear the shout, because"} <= set(lines)


def test_why_blames_no_wall_for_what_a_disabled_agent_misses(folders):
    bodies = [{"id": "ann", "archetype": "plain", "at": [1, 1]}, {"id": "eve", "archetype": "thief", "at": [20, 1]}]  # fmt: skip
    cues = {3: [["enable", "ann", False]], 6: [["put", "eve", 2, 1], ["noise", 6, 1, 7, "shout", "eve"]]}
    index = EventIndex(attached_to(folders[1], bodies=bodies, cues=cues, frames=70))
    text = " ".join(said(index, "ann", 40, "eve"))
    assert "Cannot see eve, because The game has turned off the senses of ann." in text
    assert "Did not hear the shout, because the game had turned off its senses." in text


def test_cones_take_the_colours_of_alertness_that_a_python_games_do(both):
    ours, theirs = (
        [
            [one.colour for agent in GUARDS for one in shapes.at(frame)[agent, "cones"]]
            for frame in range(5, FRAMES - 5)
        ]
        for shapes in (ShapeStates(index.recording) for index in both)
    )
    assert ours == theirs and len({colour for frame in ours for colour in frame}) == 3


@pytest.mark.parametrize("archetype", ["thief", "plain"], ids=["with no tree", "with a tree"])
def test_why_and_the_cone_follow_tags_that_change_after_joining(folders, archetype):
    bodies = [{"id": "ann", "archetype": "seeker", "at": [1, 1]}, {"id": "eve", "archetype": archetype, "at": [3, 1]}]  # fmt: skip
    cues = {20: [["assign", "eve", "tags", ["armed"]]], 50: [["assign", "eve", "tags", []]]}
    index = EventIndex(attached_to(folders[1], bodies=bodies, cues=cues, frames=110))
    shapes = ShapeStates(index.recording)
    for frame, is_armed in [(10, False), (20, True), (45, True), (80, False), (10, False)]:
        lines = said(index, "ann", frame, "eve")
        assert ("eve is not tagged armed." in lines) != is_armed, (frame, lines)
    assert [bool(shapes.at(frame)["ann", "cones"][0].colour) for frame in (10, 45, 80)] == [
        False,
        True,
        False,
    ]
