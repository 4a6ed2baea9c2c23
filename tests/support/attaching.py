"""A small game that listens, in this process or, run as a script, in another; and a bare client for it."""

import json
import socket
import struct
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import msgspec
from py_trees.common import Status

from behaviours import Runner, Task, load_tree, state
from tests.support.trees import node, stub, tree, when

KEYS = {"alarm": {"type": "bool"}, "n": {"type": "int"}}
FILE = "trees/sentry.json"


class Pace(Task):
    """Counts its steps, for good."""

    paces: int = state(0)

    def update(self):
        self.paces += 1
        return Status.RUNNING


def sentry(shout=30):
    calm = node("Pace", id="pace", name="Pace")
    return tree(node("Selector", stub("Shout", shout, on=[when("alarm", "both")]), calm, id="top"), KEYS)


def sentries(folder, count=1):
    """A runner whose tree is in a project's folder."""
    path = Path(folder, FILE)
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(sentry()))
    runner, loaded = Runner(), load_tree(path, [Pace])
    for number in range(count):
        runner.add(f"s{number}", loaded)
    return runner


def framed(message):
    data = message if isinstance(message, bytes) else json.dumps(message).encode()
    return struct.pack("<I", len(data)) + data


def unframed(stream):
    """The whole messages in it."""
    found, at = [], 0
    while at + 4 <= len(stream) and (end := at + 4 + struct.unpack_from("<I", stream, at)[0]) <= len(stream):
        found.append(bytes(stream[at + 4 : end]))
        at = end
    return found


class Client:
    """A studio that does only what a test tells it to."""

    def __init__(self, port, *first):
        self.socket, self.stream, self.is_closed = socket.create_connection(("127.0.0.1", port)), b"", False
        self.say(*first)

    def say(self, *messages):
        self.socket.sendall(b"".join(map(framed, messages)))

    def heard(self, kind=None):
        self.socket.setblocking(False)
        try:
            while data := self.socket.recv(1 << 20):
                self.stream += data
            self.is_closed = True
        except BlockingIOError:
            pass
        except ConnectionResetError:
            self.is_closed = True
        self.socket.setblocking(True)
        messages = map(msgspec.msgpack.decode, unframed(self.stream))
        return [message for message in messages if kind in (None, message["type"])]


def until(condition, *work):
    """Does that work again and again until it holds."""
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never came to hold"
        for one in work:
            one()
        time.sleep(0.001)
    return found


@contextmanager
def started(*arguments, **options):
    """Another Python, which is killed at the end."""
    with subprocess.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.PIPE, text=True, **options
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def started_game(folder):
    """It prints its port, and then each frame's number."""
    return started("-m", "tests.support.attaching", folder, cwd=Path(__file__).parents[2])


if __name__ == "__main__":
    game = sentries(sys.argv[1])
    print(game.listen(0).port, flush=True)
    while True:
        game.step()
        print(game.frame, flush=True)
        time.sleep(1 / 60)
