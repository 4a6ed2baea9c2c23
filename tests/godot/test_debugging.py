"""The studio's end of the attach protocol against the add-on's."""

import json
import os
import random
import re
import struct

import pytest

from behaviours.trace.shapes import Cone
from runtime.debugging.breakpoints import Breakpoint
from runtime.debugging.recorded import RecordedSnapshot
from runtime.world.commands import WriteKey
from tests.godot.test_same_decisions import MAKERS
from tests.support.attaching import unframed, until
from tests.support.godot import needs_godot
from tests.support.godot_listening import FILE, frames_of, guarded, in_both, machine, sentry, why
from tests.support.godot_project import ODD_NAME
from tests.support.random_trees import KEYS, random_value
from tests.support.trees import node, tree

pytestmark = needs_godot

HELLO = {"type": "hello", "protocol": 1}


def heard(client, kind):
    client.socket.settimeout(30)
    while True:
        messages = map(json.loads, unframed(client.stream))
        if found := next((one for one in messages if one["type"] == kind), None):
            return found
        data = client.socket.recv(1 << 20)
        assert data
        client.stream += data


@pytest.mark.parametrize("seed", range(max(12, int(os.environ.get("SKULK_SEEDS", 0)))))
def test_the_studio_sees_what_a_python_game_records_of_a_random_tree(game, seed):
    dice = random.Random(seed)
    while re.search("Tide|Tally|distance", json.dumps(trees := MAKERS[seed % len(MAKERS)](dice).trees())):
        continue  # Those need a game.
    trees = {name: one | {"keys": trees["main"]["keys"] | one["keys"]} for name, one in trees.items()}
    names = {frame: dice.choice(list(KEYS)) for frame in dice.sample(range(24), 6)}
    writes = {frame: (name, random_value(dice, name)) for frame, name in names.items()}
    sent, own = in_both(game, trees, writes, 24, seed)
    assert frames_of(sent, 1) == frames_of(own, 1)
    for frame in (9, 23):
        assert why(sent, "sam", sent.start_of(frame)) == why(own, "sam", own.start_of(frame))


def test_attaching_late_shows_the_running_nodes_the_states_and_the_keys(game):
    orders = ["add", "a", "guarded"], ["add", "b", "machine"], ["write", "b", "alarm", True], ["step", 5]
    game.start({"trees/guarded": guarded(), "trees/machine": machine()}, *orders)
    target, agents = game.attach(), game.view.agents
    assert target.recording.first == 5
    assert (agents["a"].branch, agents["b"].branch, agents["b"].keys["n"]) == ("calm", "alert", 7)
    assert "alarm" in why(target.recording, "a", about="raise")
    assert "left" in why(target.recording, "a", about="rest")
    now = agents["a"].tree_snapshot
    assert now.state_of(now.plan.parts["calm"]) == {"starts": 1, "until": 4 + 600}


def test_the_past_is_whole_across_a_later_state(watched):
    watched.run(["write", "sam", "alarm", True], ["step", 3700], ["write", "sam", "alarm", False])
    recording = watched.target.recording
    assert recording.drop_oldest() and recording.first > 3600
    then = RecordedSnapshot(recording).go_to(recording.start_of(3650)).agents["sam"]
    assert (then.branch, then.keys["n"], watched.view.agents["sam"].branch) == ("raise", 7, "calm")


def test_bodies_and_cones_are_in_metres_and_agents_come_and_go(game):
    guard = {"tree": "main", "keys": {"n": 5}, "sight": {"range": 6, "half_angle": 30}}
    game.start({"trees/main": sentry(), "archetypes/guard": guard}, ["spawn", "flat", "guard", True])
    game.attach()
    view = game.run(["spawn", "solid", "guard", False], ["place", "flat", 64, 96, 90], ["place", "solid", 4, 5, 90])  # fmt: skip
    poses = {own: (*one.at, round(one.facing), one.keys["n"]) for own, one in view.agents.items()}
    assert poses == {"flat": (2, 3, 90, 5), "solid": (4, 5, 180, 5)}
    assert view.reported.groups["solid", "cones"] == (Cone(60, 6),)
    assert game.run(["remove", "flat"], ["add", "flat", "main"]).agents["flat"].keys["n"] == 0
    assert list(game.run(["remove", "flat"]).agents) == ["solid"]


def test_a_poke_is_written_or_refused_with_its_cause(watched):
    for word in (ODD_NAME, "\v \\v"):
        assert not watched.send(WriteKey("sam", "word", word))
        assert watched.view.agents["sam"].keys["word"] == word
    assert not watched.send(WriteKey("sam", "alarm", True))
    assert watched.run().agents["sam"].branch == "raise"
    assert "a poke" in why(watched.target.recording, "sam")
    assert "expected a whole number" in watched.send(WriteKey("sam", "n", "many"))
    assert 'unknown key "self"' in watched.send(WriteKey("sam", "self", "eve"))
    assert 'unknown agent "eve"' in watched.send(WriteKey("eve", "n", 1))


def test_a_breakpoint_holds_the_game_on_the_frame_of_the_hit_and_a_step_runs_one(watched):
    target = watched.target
    target.set_breakpoints([Breakpoint("entry", "raise", FILE)])
    watched.send(WriteKey("sam", "n", 1))
    watched.tell(["step", 2], ["write", "sam", "alarm", True], ["step", 100])
    for frame in (6, 7):
        until(lambda: target.recording.end >= frame, target.poll)  # noqa: B023
        watched.send(WriteKey("sam", "n", frame))  # It is answered only where the game waits.
        assert target.recording.end == frame
        target.step()
    target.pause(False)
    assert watched.answer() == 105


@pytest.mark.parametrize("leaves", ["killed", "frozen"])
def test_a_paused_game_goes_on_without_its_studio(game, leaves):
    game.start({"trees/main": sentry()}, ["add", "sam", "main"])
    client = game.client(HELLO, {"type": "pause"}, {"type": "write", "agent": "", "key": "", "value": 0})
    heard(client, "refused")
    game.tell(["step", 5])
    if leaves == "killed":
        client.socket.close()
    else:
        assert "heard nothing from the studio" in heard(client, "running")["reason"]
    assert game.answer() == 5


def test_a_studio_that_reads_nothing_is_dropped_and_never_holds_the_game(game):
    swap = tree(node("Assign", script="word = flip ? a : b; flip = not flip"), {"flip": {"type": "bool"}})
    swap["keys"] |= {name: {"type": "string", "default": name * 100_000} for name in ("a", "b")}
    swap["keys"]["word"] = {"type": "string"}
    game.start({"trees/main": swap}, ["add", "sam", "main"])
    heard(game.client(HELLO), "welcome")
    assert game.do(["limit_backlog", 4 << 20], ["step", 30], ["status"])["attached"]
    until(lambda: not game.do(["step", 10], ["status"])["attached"])


def test_restoring_a_save_starts_a_new_run(watched):
    first = watched.target.recording
    watched.run(["save"], ["write", "sam", "alarm", True], ["step", 9])
    assert watched.run(["restore"]).agents["sam"].branch == "calm"
    assert (first.end, watched.target.recording.first) == (13, 3)


def test_the_games_own_sink_gets_events_meanwhile_and_is_put_back(game):
    game.start({"trees/main": sentry()}, ["count_events"], ["add", "sam", "main"])
    game.attach()
    game.run()
    game.target.close()
    until(lambda: not game.do(["status"])["attached"])
    assert game.do(["status"]) == {"attached": False, "has_own_sink": True, "counted": 3}


def test_a_token_is_checked(game):
    game.start({"trees/main": sentry()}, listen=(0, "127.0.0.1", "open sesame"))
    assert heard(game.client(HELLO), "bye")["reason"] == "the game needs a token"
    assert heard(game.client(HELLO | {"token": "open"}), "bye")["reason"] == "the token is wrong"
    assert not game.attach("open sesame").ending


def test_it_listens_off_loopback_only_with_a_long_token(game):
    game.start({"trees/main": sentry()}, listen=(0, "0.0.0.0", "short"))
    assert "needs a token of 16 characters" in game.port
    assert "expected an IP address" in game.do(["listen", 0, "*"])


def test_a_bad_message_is_refused_by_name_and_the_game_runs_on(watched):
    plan = {"format": 1, "name": "main", "digest": "", "keys": {}, "root": {}}
    for messages, cause in [
        ([{"type": "pause"}], 'the first message must be "hello"'),
        ([HELLO | {"protocol": 2}], "protocol 2 is newer"),
        ([HELLO | {"token": "x" * 1024}], "over the limit of 1024"),
        ([b"{nonsense"], "is not JSON"),
        ([b"[]"], 'has no "type"'),
        ([HELLO, HELLO], '"hello" came twice'),
        ([HELLO, {"type": "dance"}], '"dance" is of an unknown type'),
        ([HELLO, {"type": "pass", "frame": "3"}], '"pass" is bad: expected float at $.frame'),
        ([HELLO, {"type": "breakpoints", "triggers": [{}]}], "$.triggers[0].kinds is missing"),
        ([HELLO, {"type": "edit", "trees": {"main": plan}}], "$.trees.main.keys.self is missing"),
        ([HELLO, b'{"type": "ping", "x": %s}' % (b"[" * 300 + b"]" * 300)], "nested more than 256 deep"),
    ]:
        assert cause in heard(watched.client(*messages), "bye")["reason"]
    client = watched.client(HELLO, {"type": "edit", "texts": {"nodes/own.py": "{}"}})
    assert heard(client, "refused")["reason"] == '"nodes/own.py" is not an asset'
    client.socket.sendall(struct.pack("<I", 1 << 30))
    assert "over the limit of 4194304" in heard(client, "bye")["reason"]
    watched.attach()
    assert watched.run().agents["sam"].branch == "calm"
