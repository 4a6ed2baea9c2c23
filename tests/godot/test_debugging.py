"""The studio's end of the attach protocol against the add-on's, in one process of Godot."""

import json
import os
import random
import re
import struct
import subprocess
from contextlib import ExitStack, closing

import pytest

from behaviours import Runner, load_tree
from behaviours.trace.shapes import Cone
from runtime.debugging.breakpoints import Breakpoint
from runtime.debugging.event_index import EventIndex
from runtime.debugging.reading import read_recording
from runtime.debugging.recorded import RecordedSnapshot
from runtime.debugging.why.explaining import explain
from runtime.godot.contents import contents_of
from runtime.project.project import Project
from runtime.targets.game import GameTarget
from runtime.world.commands import EditAssets, WriteKey
from tests.godot.test_same_decisions import MAKERS
from tests.support.attaching import Client, unframed, until
from tests.support.godot import GODOT, bare_project, environment, needs_godot
from tests.support.godot_project import LAPS, ODD_NAME, SAMPLES
from tests.support.random_trees import KEYS, random_value
from tests.support.trees import node, part, stub, tree, when

pytestmark = needs_godot

FILE = "trees/main.json"
HELLO = {"type": "hello", "protocol": 1}
OWN_KEYS = {"alarm": {"type": "bool"}, "n": {"type": "int"}, "word": {"type": "string"}}


def sentry(calm="calm", keys=OWN_KEYS):
    count = node("Assign", id="count", script="n += 1")
    shout = node("Sequence", count, stub("shout"), id="raise", name="raise", on=[when("alarm", "both")])
    return tree(node("Selector", shout, stub(calm), id="top"), keys)


class Game:
    """The process of scripts/listening.gd."""

    def __init__(self, process, folder):
        self.process, self.folder, self.stack = process, folder, ExitStack()

    def tell(self, *orders):
        self.process.stdin.write(json.dumps(orders) + "\n")
        self.process.stdin.flush()

    def answer(self):
        return json.loads(self.process.stdout.readline())

    def do(self, *orders):
        self.tell(*orders)
        return self.answer()

    def start(self, documents, *orders, seed=0, listen=(0,)):
        """A new runner, with an export of those files."""
        self.documents = {f"{name}.json": {"format": 1} | one for name, one in documents.items()}
        exported = {
            name: data for name, data in contents_of(Project(self.documents)).files.items() if ".json" in name
        }
        for name, data in (exported | {f: json.dumps(d).encode() for f, d in self.documents.items()}).items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(data)
        self.port = self.do(["fresh", "res://project", seed], *orders, ["listen", *listen])

    def attach(self, token=""):
        self.target = self.stack.enter_context(closing(GameTarget.connect(str(int(self.port)), token)))
        return self.target

    def run(self, *orders):
        """Returns the studio's view, once it has all that came of those."""
        frame = self.do(*orders, ["step", 1])
        until(lambda: self.target.recording.end == frame or self.target.ending, self.target.poll)
        assert not self.target.ending
        return self.view

    @property
    def view(self):
        return RecordedSnapshot(self.target.recording).go_to(self.target.recording.latest)

    def send(self, command):
        """Returns the studio's notice, if there is one."""
        target, before = self.target, self.target.recording.latest.event
        target.send(command)
        until(lambda: target.notices or target.recording.latest.event > before, target.poll)
        return target.notices.pop() if target.notices else ""

    def client(self, *first):
        client = Client(self.port, *first)
        self.stack.callback(client.socket.close)
        return client


@pytest.fixture(scope="module")
def process(tmp_path_factory):
    folder = bare_project(tmp_path_factory.mktemp("listening"))
    command = [GODOT, "--headless", "--path", folder, "-s", "listening.gd"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with (
        (folder / "errors.txt").open("w") as errors,
        subprocess.Popen(command, stderr=errors, env=environment(folder), **pipes) as started,
    ):
        yield started, folder
        started.kill()


@pytest.fixture
def game(process):
    game = Game(*process)
    with game.stack:
        yield game
    assert "SCRIPT ERROR" not in (game.folder / "errors.txt").read_text()


@pytest.fixture
def watched(game):
    game.start({"trees/main": sentry()}, ["add", "sam", "main"], ["step", 3])
    game.attach()
    return game


def heard(client, kind):
    client.socket.settimeout(30)
    while True:
        messages = map(json.loads, unframed(client.stream))
        if found := next((one for one in messages if one["type"] == kind), None):
            return found
        data = client.socket.recv(1 << 20)
        assert data
        client.stream += data


def why(recording, agent, moment=None, about=""):
    sections = explain(EventIndex(recording), agent, moment or recording.latest, about)
    return "\n".join(text for one in sections for text in (one.title, *(line.text for line in one.lines)))


def frames_of(recording, first):
    past, seen = RecordedSnapshot(recording), []
    for frame in range(first, recording.end + 1):
        shown = past.go_to(recording.start_of(frame) if frame < recording.end else recording.latest)
        for own, agent in shown.agents.items():
            now = agent.tree_snapshot
            nodes = {address: now.status_of(one).outcome for address, one in now.plan.parts.items()}
            inner = {
                address: (json.loads(json.dumps(now.state_of(one))), now.progress(one))
                for address, one in now.plan.parts.items()
            }
            seen.append((frame, own, agent.keys, nodes, [state for _, state in now.states()], inner))
    return seen


def in_both(game, trees, writes, frames, seed=0, edits=()):
    """The recordings of one run: from Godot, and from a Python game."""
    game.start({f"trees/{name}": one for name, one in trees.items()}, seed=seed)
    target, runner, orders = game.attach(), Runner(seed=seed), [["add", "sam", "main", "red"]]
    with runner.record(game.folder / "python.skulkrec"):
        agent = runner.add("sam", load_tree(game.folder / FILE), team="red")
        for frame in range(frames):
            if frame in edits:
                game.run(*orders[:-1])
                assert not game.send(EditAssets({FILE: edits[frame]}))
                runner._edit({FILE: edits[frame]})
                orders = []
            if frame in writes and writes[frame][0] in agent.keys:
                agent.keys[writes[frame][0]] = writes[frame][1]
                orders.append(["write", "sam", *writes[frame]])
            runner.step()
            orders.append(["step", 1])
    game.run(*orders[:-1])
    return target.recording, read_recording(game.folder / "python.skulkrec")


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


def guarded():
    rest = stub("rest", 3, on=[node("Cooldown", seconds=1)])
    root = node("Selector", sentry()["root"]["children"][0], rest, stub("calm"), id="top")
    return tree(root, OWN_KEYS)


def machine():
    calm = stub("calm", on=[part("Transition", to="alert", when="alarm", do="n = 7")])
    alert = stub("alert", 4, on=[part("Transition", to="calm", on="end", when="not alarm")])
    return tree(node("StateMachine", calm, alert, id="top", otherwise="wait"), OWN_KEYS)


def scored():
    flee = stub("flee", on=[node("Score", input="alarm ? 0.9 : 0.1")])
    idle = stub("idle", on=[node("Score", input="0.5")])
    return tree(node("UtilitySelector", flee, idle, id="top", interval=0.05), OWN_KEYS)


@pytest.mark.parametrize("made", [guarded, machine, scored, lambda: LAPS])
def test_why_says_what_it_says_of_a_python_game(game, made):
    sent, own = in_both(game, {"main": made()}, {6: ("alarm", True), 16: ("alarm", False)}, 30)
    plan = game.view.agents["sam"].spec.plan
    for frame in (2, 7, 13, 17, 29):
        for about in (child.address for child in plan.root.children):
            said = [why(one, "sam", one.start_of(frame), about) for one in (sent, own)]
            assert said[0] == said[1]


def test_why_gives_what_a_call_in_an_expression_answered(game):
    late = stub("late", on=[node("Check", condition="n == 0 and time() > 0.1", interval=0.05, abort="both")])
    lucky = stub("lucky", on=[node("Score", input="random(0, 1) + 1")])
    root = node("Selector", late, node("UtilitySelector", lucky, stub("dull")), id="top")
    sent, own = in_both(game, {"main": tree(root, OWN_KEYS)}, {}, 14)
    said = [[why(one, "sam", one.start_of(frame)) for frame in (4, 13)] for one in (sent, own)]
    assert said[0] == said[1] and "random(0, 1) was 0." in said[0][0] and "time() was 0.15" in said[0][1]


def test_why_gives_the_keys_that_a_script_read_and_its_nodes_show_their_variables(game):
    declared = json.loads((SAMPLES / "declarations-1.json").read_bytes())
    params = [{"name": name, "doc": "", "role": "key"} for name in ("food", "water")]
    declared["nodes"]["IsPeckish"] = {
        "kind": "condition",
        "doc": "",
        "icon": "dog",
        "label": "",
        "params": params,
    }
    eat = stub("eat", on=[node("IsPeckish", food="food", water="water", abort="both")])
    root = node("Selector", eat, node("Bark", id="woof", count="n", times=9), id="top")
    keys = OWN_KEYS | {name: {"type": "float", "default": 2} for name in ("food", "water")}
    game.start({"trees/main": tree(root, keys), "declarations/game": declared}, ["add", "sam", "main"])
    recording, now = game.attach().recording, game.run().agents["sam"].tree_snapshot
    assert now.state_of(now.plan.parts["woof"]) == {"_left": "8"}
    said = why(recording, "sam", about="eat")
    assert "food was 2" in said and "water was" not in said and "may have asked the game" in said
    game.run(["write", "sam", "food", 0.5])
    assert "the game set food to 0.5" in why(recording, "sam")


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


def test_an_edit_reaches_the_running_game_and_later_agents_and_later_studios(game):
    files = {"trees/main": sentry(), "archetypes/guard": {"tree": "main"}, "trees/other": sentry()}
    game.start(files, ["add", "sam", "main"], ["spawn", "gus", "guard", True], ["add", "odd", "other"])
    recording = game.attach().recording
    game.run(["write", "sam", "n", 4], ["write", "sam", "word", "old"])
    keys = OWN_KEYS | {"word": {"type": "float", "default": 0.1}, "new": {"type": "int", "default": 3}}
    assert not game.send(EditAssets({FILE: sentry("doze", keys)}))
    agents = game.run(["add", "late", "main"]).agents
    assert {own: one.branch for own, one in agents.items()} == dict.fromkeys(agents, "doze") | {"odd": "calm"}
    assert agents["sam"].keys == {"alarm": False, "n": 4, "word": 0.1, "new": 3}
    assert [game.do(["read", "sam", name]) for name in ("n", "word", "new")] == [4, 0.1, 3]
    assert RecordedSnapshot(recording).go_to(recording.start_of(1)).agents["odd"].branch == "calm"
    game.attach()
    assert json.dumps(game.view.project.documents[FILE]) == json.dumps(sentry("doze", keys))
    assert game.run(["write", "gus", "alarm", True]).agents["gus"].branch == "raise"


def test_a_task_goes_on_through_an_edit_elsewhere_and_a_rename_but_not_through_its_own(game):
    def starts():
        recording = game.run().recording
        events = recording.events(recording.first_in(0), recording.latest.event, "gus")
        return sum((one.kind, one.subject) == ("start", "calm") for one in events)

    game.start({"trees/main": sentry(), "archetypes/guard": {"tree": "main"}})
    game.attach()
    game.run(["spawn", "gus", "guard", True])
    edited = sentry()
    edited["root"]["children"].append(stub("last"))
    assert not game.send(EditAssets({FILE: edited})) and starts() == 1
    renamed = {FILE: None, "trees/new.json": edited, "archetypes/guard.json": {"format": 1, "tree": "new"}}
    assert not game.send(EditAssets(renamed)) and starts() == 1
    assert game.view.agents["gus"].spec.plan.name == "new"
    longer = json.loads(json.dumps(edited).replace("10.0", "20.0"))
    assert not game.send(EditAssets({"trees/new.json": longer})) and starts() == 2


def test_a_tree_is_edited_in_a_subfolder_and_moved_to_another(game):
    game.start({"trees/a/main": sentry()}, ["add", "sam", "main"])
    game.attach()
    game.run()
    assert not game.send(EditAssets({"trees/a/main.json": None, "trees/b/c/main.json": sentry("doze")}))
    assert game.run().agents["sam"].branch == "doze"
    assert "left with no tree" in game.send(EditAssets({"trees/b/c/main.json": None}))


def test_why_tells_of_an_edit_as_it_does_in_a_python_game(game):
    edits = {4: guarded() | {"keys": OWN_KEYS | {"alarm": {"type": "bool", "default": True}}}, 9: sentry()}
    sent, own = in_both(game, {"main": guarded()}, {}, 14, edits=edits)
    assert frames_of(sent, 1) == frames_of(own, 1)
    said = [[why(one, "sam", one.start_of(frame)) for frame in (6, 12)] for one in (sent, own)]
    assert said[0] == said[1] and "edit" in said[0][0]


def test_an_edit_that_the_game_cannot_run_changes_nothing(game):
    declared = json.loads((SAMPLES / "declarations-1.json").read_bytes())
    shared = OWN_KEYS | {"mood": {"type": "int", "scope": "team"}}
    game.start({"trees/main": sentry(keys=shared), "declarations/game": declared}, ["add", "sam", "main"])
    game.attach()
    game.run()
    for document, cause in [
        (tree(node("Nonsense")), "Nonsense"),
        (tree(node("MoveTo", goal=[1, 1])), "MoveTo needs a body"),
        (sentry(keys=shared | {"mood": {"type": "bool", "scope": "team"}}), "the shared key mood"),
        (None, "sam would be left with no tree"),
    ]:
        assert cause in game.send(EditAssets({FILE: document}))
    assert game.run().project.documents[FILE] == game.documents[FILE]
    bark = tree(node("Bark", name="woof", count="n", times=9), OWN_KEYS)
    assert not game.send(EditAssets({FILE: bark}))
    assert game.run().agents["sam"].branch == "woof"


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
