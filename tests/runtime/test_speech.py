"""Lines: how they are chosen, take turns, are answered and heard, and how files and the past keep them."""

import json
import re
from itertools import pairwise
from pathlib import Path

import pytest

from behaviours.assets.files import parse_document
from behaviours.assets.problems import Report
from runtime import EditAssets, Possess, Remove, World, WriteKey
from runtime.features.speech.game_fields import talk_in
from runtime.features.speech.lines import topics_of
from runtime.features.speech.tables import LineRow
from runtime.lint.checking import check_project
from runtime.names.asset_renaming import follow_name
from runtime.names.key_renaming import rename_key
from runtime.packing.choosing import contents_of_game
from runtime.scenarios.pools import run_here
from runtime.scenarios.series import Series
from tests.support.runs import check_past_and_saves, play, run_of, why
from tests.support.scenarios import expect
from tests.support.speech import FILE, after, line, reasons, said, say, table, talked, talkers
from tests.support.things import two_rooms
from tests.support.trees import node, when
from tests.support.worlds import REST, SAMPLES, once, project, results

HERE, NEAR, FAR = (3.5, 3.5), (5.5, 3.5), (17.5, 9.5)
CHAT = [line(name) for name in "abcde"]
EXCHANGE = [line("ask", answer="reply"), line("yes", "reply", answer="close"), line("good", "close")]
CHATTER = say(waits=True, patience=5)


@pytest.mark.parametrize("seed", range(3))
def test_no_line_repeats_until_all_are_said_nor_twice_running_whoever_speaks(seed):
    world = World(talkers(CHAT, (HERE, CHATTER), (NEAR, CHATTER), (FAR, CHATTER)), seed=seed)
    world.step(600)
    names = [name for _, name in said(world)]
    assert len(names) > 30 and {agent for agent, _ in said(world)} == {"a0", "a1", "a2"}
    assert all(sorted(names[at : at + 5]) == list("abcde") for at in range(0, 30, 5))
    assert all(one != other for one, other in pairwise(names))


def test_a_line_is_only_for_those_who_may_say_it_and_quotes_their_keys():
    lines = [
        line("own", who="b"),
        line("tagged", tags="cook"),
        line("later", when="x > 3"),
        line("unset", text="{target}"),
        line("stranger", when="nerve > 1"),
        line("ok", who="b, a", when="x == 2", text="<b>{x}</b> {{times}}, says { self }"),
    ]
    world = talked(2, lines, (HERE, CHATTER, {"keys": {"x": 2}}))
    assert {name for _, name in said(world)} == {"ok"} and len(said(world)) > 1
    assert talk_in(world.game_state).speeches[0].text == "<b>2</b> {times}, says a0"


def test_one_speaks_at_a_time_within_earshot_and_a_wall_parts_them():
    speakers = [(at, once(say())) for at in ((8.5, 2.5), (6.5, 2.5), (12.5, 2.5))]
    world = talked(1, CHAT, *speakers, tiles=two_rooms())
    assert [agent for agent, _ in said(world)] == ["a0", "a2"]
    assert reasons(world, "unsaid") == [("a1", "a0 was speaking (chat), at priority 0 against 0")]
    assert [kind for _, kind, _ in results(world)] == ["success"] * 3


@pytest.mark.parametrize(("patience", "ending"), [(0, "failure"), (0.2, "failure"), (1, "success")])
def test_a_line_waits_for_its_turn_for_as_long_as_its_patience(patience, ending):
    world = talked(2, CHAT, (HERE, once(say())), (NEAR, once(say(waits=True, patience=patience))))
    assert results(world, agent="a1")[0][1] == ending and len(said(world)) == 1 + (ending == "success")


def test_a_shout_cuts_off_small_talk_which_then_gets_no_answer():
    shout = after(0.2, say("alarm", priority=2))
    world = talked(2, [*EXCHANGE, line("help", "alarm")], (HERE, once(say(waits=True))), (NEAR, shout))
    assert said(world) == [("a0", "ask"), ("a1", "help")]
    assert results(world, agent="a0") == [("a0", "failure", "it was cut off: a1 spoke over it (alarm)")]


def test_two_hold_an_exchange_with_no_tree_for_it_and_the_first_sleeps_through_it():
    others = [(NEAR, REST), ((6.5, 3.5), REST), ((4.5, 3.5), REST, {"team": "foes"})]
    world, passes = World(talkers(EXCHANGE, (HERE, once(say(waits=True))), *others)), 0
    for _ in range(89):
        world.step()
        passes += "a0" in world.engine.thought
    assert passes == 1 and not results(world)
    world.step(5)
    assert said(world) == [("a0", "ask"), ("a1", "yes"), ("a0", "good")]
    assert results(world) == [("a0", "success", None)]


def test_topics_that_answer_each_other_in_a_circle_come_to_an_end():
    world = talked(3, [line("again", answer="chat", seconds=0.1)], (HERE, once(say())), (NEAR, REST))
    assert len(said(world)) == 12


@pytest.mark.parametrize("command", [WriteKey("a0", "stop", True), Remove("a0"), Possess("a0")])
def test_a_speaker_who_is_aborted_removed_or_stopped_falls_silent(command):
    root = node("Selector", say(waits=True, on=[when("stop", "self", "unset")]), REST)
    world = talked(0.2, EXCHANGE, (HERE, root), (NEAR, REST))
    world.send(command)
    world.step(60)
    talk = talk_in(world.game_state)
    assert len(said(world)) == len(reasons(world, "cut_off")) == 1 and not (talk.speeches or talk.endings)


@pytest.mark.parametrize(("kind", "startled"), [("small_talk", ["a2"]), ("shout", ["a1", "a2"])])
def test_all_in_earshot_learn_who_spoke_of_what_and_only_enemies_heed_small_talk(kind, startled):
    ears = {"overhearing": {"writes": {"speaker": "target", "spoken_at": "goal", "topic": "topic"}}}
    others = [
        ((7.5, 2.5), REST, ears),
        ((6.5, 2.5), REST, ears | {"team": "foes"}),
        ((12.5, 2.5), REST, ears),
    ]
    world = talked(0.1, CHAT, ((8.5, 2.5), once(say(noise_kind=kind))), *others, tiles=two_rooms())
    learnt = [[one.keys[key] for key in ("target", "goal", "topic")] for one in world.agents.values()][1:]
    assert learnt == [["a0", (8.5, 2.5), "chat"]] * 2 + [[None, None, ""]]
    assert [agent for agent, _ in reasons(world, "heard")] == startled


def test_the_past_has_the_talk_that_was_live_and_a_save_has_the_same_future():
    shouter = node("Sequence", node("Wait", seconds=1.3), say(priority=1, patience=1))
    game = talkers([*CHAT, *EXCHANGE], (HERE, CHATTER), (NEAR, CHATTER), ((4.5, 5.5), shouter))
    commands = [(100, EditAssets({FILE: table(*EXCHANGE)})), (170, EditAssets({FILE: None}))]
    commands += [(200, EditAssets({FILE: table(*CHAT)})), (260, Remove("a1"))]
    _, seen = check_past_and_saves(game, 330, commands, lambda world: talk_in(world.game_state))
    assert sum(bool(talk.speeches and talk.waiting) for talk in seen) > 3


def test_why_says_why_this_line_and_why_nothing():
    lines = [*EXCHANGE[:2], line("never", when="x > 3"), line("no", "close", tags="cook")]
    run = play(run_of(talkers(lines, (HERE, once(say())), (NEAR, once(say())))), 70)
    first, second = why(run, "a0"), why(run, "a1")
    assert "It said “ask!” (line ask, topic chat): it is the only line that it may say" in first
    assert "Passed over never: x > 3 was false" in first
    assert "said nothing on the topic chat: a0 was speaking (chat)" in second
    assert "“yes!” in answer to a0" in second and "Did not hear" not in second
    assert (
        "no answer on the topic close: a0 may say none of the lines (no: it is only for those tagged"
        in second
    )


@pytest.mark.parametrize(("name", "verdict"), [("yes", "passed"), ("good", "failed")])
def test_a_scenario_expects_who_says_what(name, verdict):
    facts = {"type": "says", "agent": "a0", "topic": "chat"}, {"type": "says", "agent": "a1", "line": name}
    extra = {"scenarios/it.json": {"level": "here", "seconds": 2, "expect": [expect("in_order", *facts)]}}
    game = talkers(EXCHANGE, (HERE, once(say())), (NEAR, REST), extra=extra)
    assert [result.verdict for result in run_here(Series(game))] == [verdict]


@pytest.mark.parametrize(
    ("cells", "topic", "message"),
    [
        ({}, "caht", 'unknown topic "caht"; did you mean "chat"?'),
        ({"answer": "chta"}, "chat", 'unknown topic "chta"; did you mean "chat"?'),
        ({"when": "x >"}, "chat", "when: column"),
        ({"when": "stpo"}, "chat", 'unknown key "stpo"; did you mean "stop"?'),
        ({"text": "{taget}"}, "chat", 'unknown key "taget"; did you mean "target"?'),
        ({"who": "b"}, "chat", 'unknown archetype "b"'),
        ({"tags": "cook"}, "chat", "no one who says this topic may say it"),
        ({"text": ""}, "chat", "text"),
    ],
)
def test_lint_finds_what_cannot_be_said(cells, topic, message):
    (problem,) = check_project(talkers([line("a", **cells)], (HERE, once(say(topic)))))
    assert message in problem.message


def test_a_line_is_not_blamed_while_a_tree_that_might_say_it_is_broken():
    broken = {"trees/cook.json": {"root": {"type": "NoSuchNode"}}}
    cook = {"archetypes/cook.json": {"tree": "cook", "tags": ["cook"]}}
    game = talkers([line("a", tags="cook")], (HERE, once(say())), extra=broken | cook)
    assert {problem.file for problem in check_project(game)} == broken.keys()


def test_a_table_called_lines_is_a_projects_own_data_until_a_tree_says_something():
    game = project([{"at": [2, 2]}], root=REST, extra={FILE: {"rows": [["name", "sound"], ["a", "gruff"]]}})
    assert not check_project(game) and FILE not in contents_of_game(game, ["here"]).documents
    assert FILE in contents_of_game(talkers(CHAT, (HERE, say())), ["here"]).documents


def test_renames_of_topics_keys_and_archetypes_are_followed():
    lines = [line("a", who="a", when="x < 1 and distance(self, 'a0') < 1", text="{x} x", answer="chat")]
    game = talkers(lines, (HERE, once(say()), {"overhearing": {"topics": ["chat"]}}))
    for kind, old, new in (("topics", "chat", "gossip"), ("archetypes", "a", "b"), ("entities", "a0", "z")):
        game = game.edited(follow_name(game, kind, old, new))
    game = game.edited(rename_key(game, "trees/t0.json", "x", "y"))
    when = "y < 1 and distance(self, 'z') < 1"
    assert game.documents[FILE]["rows"][1][:7] == ["a", "gossip", "{y} x", "b", "", when, "gossip"]
    assert "chat" not in json.dumps(dict(game.documents))


def test_the_manuals_table_has_no_problem_and_is_spoken():
    page = (Path(__file__).parents[2] / "docs/speech.md").read_text("utf-8")
    text = re.search(r"```csv\n(.*?)```", page, re.DOTALL)[1].replace("searches", "x").replace("guard", "a")
    extra = {FILE: parse_document(text.encode(), FILE)}
    world = talked(3, [], (HERE, once(say("small_talk"))), (NEAR, REST), extra=extra)
    assert said(world)[1] == ("a1", "aye") and not check_project(world.project)


@pytest.mark.parametrize("ending", [b"", b"\n,,,\n  \n"])
def test_the_sample_table_opens_whole_with_or_without_empty_rows(ending):
    extra = {FILE: parse_document((SAMPLES / "lines-1.csv").read_bytes() + ending, FILE)}
    topics = topics_of(talkers([], extra=extra), report := Report())
    assert not report.problems and [len(lines) for lines in topics.values()] == [2, 1, 2]
    assert topics["small_talk"][1].row == LineRow("small_talk", "Quiet night.", answer="agree", seconds=2.5)
