"""A Godot game that listens for the studio, and what the studio sees of it."""

import json
from contextlib import ExitStack, closing

from behaviours import Runner, load_tree
from runtime.debugging.event_index import EventIndex
from runtime.debugging.reading import read_recording
from runtime.debugging.recorded import RecordedSnapshot
from runtime.debugging.why.explaining import explain
from runtime.godot.contents import contents_of
from runtime.project.project import Project
from runtime.targets.game import GameTarget
from runtime.world.commands import EditAssets
from tests.support.attaching import Client, until
from tests.support.trees import node, part, stub, tree, when

FILE = "trees/main.json"
OWN_KEYS = {"alarm": {"type": "bool"}, "n": {"type": "int"}, "word": {"type": "string"}}


def sentry(calm="calm", keys=OWN_KEYS):
    count = node("Assign", id="count", script="n += 1")
    shout = node("Sequence", count, stub("shout"), id="raise", name="raise", on=[when("alarm", "both")])
    return tree(node("Selector", shout, stub(calm), id="top"), keys)


def guarded():
    rest = stub("rest", 3, on=[node("Cooldown", seconds=1)])
    root = node("Selector", sentry()["root"]["children"][0], rest, stub("calm"), id="top")
    return tree(root, OWN_KEYS)


def machine():
    calm = stub("calm", on=[part("Transition", to="alert", when="alarm", do="n = 7")])
    alert = stub("alert", 4, on=[part("Transition", to="calm", on="end", when="not alarm")])
    return tree(node("StateMachine", calm, alert, id="top", otherwise="wait"), OWN_KEYS)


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
