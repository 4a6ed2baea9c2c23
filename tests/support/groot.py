"""Programs for a Groot2 client to talk to: the real publisher, and a mock that can misbehave."""

import ctypes
import json
import os
import select
import socket
import struct
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
import zmq

from runtime.debugging.breakpoints import Breakpoints
from runtime.debugging.why.explaining import explain
from runtime.debugging.why.lines import as_text
from runtime.targets.btcpp import GrootTarget
from runtime.targets.groot.link import Link
from runtime.targets.run import Run

_NEW_NETWORK, _SET_FLAGS, _UP = 0x40000000, 0x8914, 1
_PROGRAM = Path(__file__).with_name("btcpp_program.py")
PATIENCE = 20

GUARD = """<ReactiveFallback name="Guard">
  <Sequence name="Respond"><Alarm/><Walk name="Chase"/></Sequence>
  <Sequence name="Patrol"><Script name="Begin" code="laps := 1"/><SubTree ID="Visit" name="Gate" n="{laps}"/></Sequence>
</ReactiveFallback>"""
VISIT = '<BehaviorTree ID="Visit"><Sequence name="Round"><Script name="Count" code="seen := n + 1"/><Walk name="Stroll"/></Sequence></BehaviorTree>'


def program_xml(main=GUARD):
    return f'<root BTCPP_format="4" main_tree_to_execute="Main"><BehaviorTree ID="Main">{main}</BehaviorTree>{VISIT}</root>'


def wide_xml(groups, leaves=50):
    """Each tick runs all its leaves, and ends in a `Walk`."""
    group = f"<Sequence>{'<AlwaysSuccess/>' * leaves}</Sequence>"
    return program_xml(f'<ReactiveSequence name="Top">{group * groups}<Walk name="Last"/></ReactiveSequence>')


@contextmanager
def own_network():
    """Moves this thread, with the threads and processes that it starts, to a network with only loopback.

    The real publisher listens on every interface and asks for no password, so it must run nowhere else.
    Yields the name of the namespace that was left.
    """
    pytest.importorskip("behaviortreepy")
    import fcntl

    libc, mine = ctypes.CDLL(None, use_errno=True), Path("/proc/thread-self/ns/net")
    outside = str(mine.readlink())
    with mine.open("rb") as way_back:
        if libc.unshare(_NEW_NETWORK):
            cause = os.strerror(ctypes.get_errno())
            pytest.skip(
                f"the real publisher needs a network namespace of its own, as from `unshare -n`: {cause}"
            )
        try:
            with socket.socket() as handle:
                fcntl.ioctl(handle, _SET_FLAGS, struct.pack("16sH22x", b"lo", _UP))
            yield outside
        finally:
            assert libc.setns(way_back.fileno(), _NEW_NETWORK) == 0


class Program:
    """The real library in another process, on port 1667 of the present network namespace."""

    def __init__(self, xml, folder, outside):
        (path := folder / "program.xml").write_text(xml)
        command = [sys.executable, "-P", _PROGRAM, path, outside]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        assert self.result() == "ready"

    def say(self, line):
        self.process.stdin.write(f"{line}\n".encode())

    def result(self, seconds=PATIENCE):
        """The next line that it prints, or None if it prints none in that time."""
        is_ready = select.select([self.process.stdout], [], [], seconds)[0]
        return self.process.stdout.readline().decode().strip() if is_ready else None

    def tick(self):
        self.say("tick")
        return self.result()

    def kill(self):
        with self.process:
            self.process.kill()


@contextmanager
def real_programs(folder):
    """Yields a function that starts one."""
    started = []
    with own_network() as outside:
        try:
            yield (
                lambda xml=None: started.append(Program(xml or program_xml(), folder, outside)) or started[-1]
            )
        finally:
            for program in started:
                program.kill()
            _wait_for_links()


def _wait_for_links():
    for link in threading.enumerate():
        if isinstance(link, Link):
            link.leave()
            link.join()


SMALL = b"""<root BTCPP_format="4"><BehaviorTree ID="Main" _fullpath="">
<Sequence name="Top" _uid="1"><Work name="Work" _uid="2"/><Rest name="Rest" _uid="3" _skipIf="tired"/></Sequence>
</BehaviorTree></root>"""


def packed(*transitions):
    """From (microseconds, uid, status)."""
    return b"".join(
        at.to_bytes(6, "little") + struct.pack("<HB", uid, status) for at, uid, status in transitions
    )


def log_bytes(records=b"", xml=SMALL):
    return b"BTCPP4-FileLogger2\x01" + struct.pack("<i", len(xml)) + xml + bytes(8) + records


class MockPublisher:
    """A publisher on two free ports of loopback, which keeps hooks as release 4.10 does and runs no tree.

    `replies` has a body for each letter (or letter, space and request), or a function from the request's header to all the reply's frames.
    """

    def __init__(self, **replies):
        self.replies = {"T": SMALL, "S": b"", "B": b"\xc0", "t": b""} | replies
        self.hooks, self.requests = {}, []
        self._context, self._is_done = zmq.Context(), False
        self._server, self._notices = self._context.socket(zmq.ROUTER), self._context.socket(zmq.PUB)
        while True:
            port = self._server.bind_to_random_port("tcp://127.0.0.1")
            with suppress(zmq.ZMQError):
                self._notices.bind(f"tcp://127.0.0.1:{port + 1}")
                break
        self.address = f"127.0.0.1:{port}"
        self._thread = threading.Thread(target=self._serve)
        self._thread.start()

    def reach(self, uid):
        self._notices.send_multipart([b"\x02N\0\0\0\0", str(uid).encode()])

    def bodies(self, letter):
        return [json.loads(body) for own, body in self.requests if own == letter]

    def close(self):
        _wait_for_links()
        self._is_done = True
        self._thread.join()
        self._context.destroy(0)

    def _serve(self):
        while not self._is_done:
            if self._server.poll(10):
                peer, _, header, body, *_ = [*self._server.recv_multipart(), b""]
                self.requests.append((letter := chr(header[1]), body))
                if letter == "I":
                    hooks = json.loads(body)
                    for hook in hooks if isinstance(hooks, list) else [hooks]:
                        self.hooks[hook["uid"], hook["position"]] = hook
                elif letter == "R" or (letter == "U" and json.loads(body)["remove_when_done"]):
                    del self.hooks[json.loads(body)["uid"], json.loads(body)["position"]]
                reply = self.replies.get(f"{letter} {body.decode()}") or self.replies.get(letter, b"")
                if frames := reply(header) if callable(reply) else [header + bytes(16), reply]:
                    self._server.send_multipart([peer, b"", *frames])


class Debugger:
    """A run that is attached to a program, and is followed as the studio follows one."""

    def __init__(self, address="1667"):
        self.target = GrootTarget.connect(address)
        self.run, self.hit = Run(self.target, Breakpoints()), None

    def until(self, is_done):
        deadline = time.monotonic() + PATIENCE
        while not is_done():
            assert time.monotonic() < deadline, self.target.ending
            if hit := self.run.follow():
                self.hit = hit
                self.target.pause(True)
            time.sleep(0.002)

    def settle(self):
        """Until what has been asked has reached the program, and what it has done is in the recording."""
        for _ in range(4):
            frame = self.run.recording.end
            self.until(lambda frame=frame: self.run.recording.end > frame)

    def break_at(self, *points):
        self.run.breakpoints.set(points)
        self.target.set_breakpoints(points)

    def go_on(self):
        self.hit = None
        self.run.seek(self.run.recording.latest)
        self.target.pause(False)

    @property
    def tree(self):
        return self.run.tree_snapshot("program")

    def id_of(self, name):
        return next(address for address, part in self.tree.plan.parts.items() if part.name == name)

    def outcomes(self):
        tree = self.tree
        found = {part.name: tree.status_of(part).outcome for part in tree.plan.parts.values()}
        return {name: outcome for name, outcome in found.items() if outcome}

    def board(self):
        return self.run.snapshot.agents["program"].keys

    def kinds(self):
        return [event.kind for event in self.run.recording.events(0, self.run.recording.latest.event)]

    def why(self, name=""):
        return as_text(explain(self.run.event_index, "program", self.run.moment, name and self.id_of(name)))
