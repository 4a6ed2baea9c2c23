"""What a publisher may send that the real one cannot be made to: bad replies, and release 4.10's hooks."""

import os
import random
import struct

import msgspec
import pytest

from behaviours.assets.problems import BadInput
from runtime.debugging.breakpoints import Breakpoint
from runtime.targets.btcpp import GoOnWith, GrootTarget
from runtime.targets.groot.client import Address
from tests.support.groot import SMALL, Debugger, MockPublisher, packed

FILE = "trees/program.json"


@pytest.fixture
def mock(monkeypatch):
    monkeypatch.setattr("runtime.targets.groot.link._PRIMING", 0.02)
    mock = MockPublisher()
    yield mock
    mock.close()


def once(*bodies):
    left = list(bodies)
    return lambda header: [header + bytes(16), left.pop(0) if left else b""]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (lambda header: [header], "its reply for the tree has a header of 6 bytes, and not 22"),
        (lambda header: [b"\x03" + header[1:] + bytes(16)], "is in protocol 3, and Skulk speaks protocol 2"),
        (lambda header: [b"\x02T" + bytes(20)], "answers another request"),
        (lambda header: [b"error", b"no"], 'it refuses the tree: "no"'),
        (b"\xff\0", "its XML has no <root> with a <BehaviorTree>"),
        (SMALL.replace(b'"3"', b'"2"'), "line 2 of its XML: two nodes have the _uid 2"),
    ],
)
def test_a_bad_tree_is_refused_by_name(mock, reply, cause):
    mock.replies["T"] = reply
    with pytest.raises(BadInput) as refusal:
        GrootTarget.connect(mock.address)
    assert mock.address in str(refusal.value) and cause in str(refusal.value)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (bytes(10), "has 10 bytes, which are not records of 9"),
        (packed((0, 9, 1)), "has the uid 9, which no node of the tree has"),
        (packed((0, 1, 7)), "has the unknown status 7"),
    ],
)
def test_bad_transitions_end_the_connection_and_what_was_seen_stays(mock, body, cause):
    debugger = Debugger(mock.address)
    mock.replies["t"] = once(packed((5, 1, 1)), body)
    debugger.until(lambda: debugger.target.ending)
    assert debugger.target.ending == f"its reply for the transitions {cause}"
    assert debugger.outcomes() == {"Top": "running"}
    assert [letter for letter, _ in mock.requests[-2:]] == ["A", "r"]


def test_a_silent_program_is_given_up(mock, monkeypatch):
    monkeypatch.setattr("runtime.targets.btcpp.ANSWER_SECONDS", 0.05)
    mock.replies["T"] = lambda header: None
    with pytest.raises(BadInput, match="nothing there answers"):
        GrootTarget.connect(mock.address)


@pytest.mark.parametrize("text", ["", "0", "65535", "a:b", "a;b:1", "ipc:///tmp/x", "*:1667", "٣"])
def test_a_bad_address_is_refused(text):
    with pytest.raises(BadInput, match="expected PORT, HOST or HOST:PORT"):
        Address.read(text)


def test_a_full_buffer_is_a_gap_and_an_end_that_was_lost_is_not_called_a_halt(mock):
    debugger = Debugger(mock.address)
    mock.replies["t"] = once(packed((1, 1, 1), (2, 2, 1)))
    debugger.until(lambda: debugger.outcomes() == {"Top": "running", "Work": "running"})
    mock.replies["S"] = struct.pack("<HBHBHB", 1, 13, 2, 12, 3, 12)
    mock.replies["t"] = once(packed((3, 3, 0), *[(4, 2, status) for status in (0, 2) * 500][:999]))
    debugger.until(lambda: "lost" in debugger.kinds())
    assert debugger.outcomes() == {"Top": "failure", "Work": "success", "Rest": "success"}
    assert "abort" not in debugger.kinds() and "1,000 transitions" in debugger.target.notices[0]
    why = debugger.why("Rest")
    assert debugger.kinds().count("unseen") == 1 and "Rest was found successful" in why
    assert "Top was found failed" in why and "Last within it" not in why and "Transitions were lost" in why


def test_any_value_of_a_blackboard_is_shown_and_a_bad_dump_stops_only_the_keys(mock):
    debugger = Debugger(mock.address)
    values = {
        "a/b": [1.5, 2.5],
        "@x": {"x": 1},
        "self": None,
        "big": 2**64 - 1,
        "bad": msgspec.Raw(b"\xa1\xff"),
    }
    mock.replies["B"] = msgspec.msgpack.encode({"Main": values, "Empty": None})
    debugger.until(debugger.board)
    assert debugger.board() == {
        "a›b": (1.5, 2.5),
        "\uff20x": '{"x": 1}',
        "“self”": None,
        "big": 2**64 - 1,
        "bad": "(2 bytes that cannot be read)",
    }
    mock.replies["B"] = msgspec.msgpack.encode({"Main": {"big": "text"}})
    debugger.until(lambda: debugger.board()["big"] == "text")
    assert debugger.board()["bad"] is None
    mock.replies["B"] = b"\x91\x01"
    debugger.until(lambda: debugger.target.notices)
    assert "its reply for the blackboards is bad" in debugger.target.notices[0]
    debugger.settle()


@pytest.mark.parametrize("is_external", [False, True])
def test_the_root_blackboard_is_shown_unless_it_is_the_main_trees(mock, is_external):
    boards = {"Main": {"a": 1}, "ROOT": {"a": 1}}
    subtree = b'<BehaviorTree ID="S" _fullpath="s"><Work _uid="4"/></BehaviorTree></root>'
    mock.replies |= {
        "T": SMALL.replace(b"<Work", b'<SubTree _fullpath="s"').replace(b"</root>", subtree),
        "B": msgspec.msgpack.encode(boards),
        "B Main": msgspec.msgpack.encode(boards if is_external else {"Main": {"a": 1}}),
    }
    debugger = Debugger(mock.address)
    debugger.until(debugger.board)
    assert list(debugger.board()) == ["a", "a (in ROOT)"][: 1 + is_external]


def test_two_hooks_of_one_node_are_told_apart(mock):
    debugger = Debugger(mock.address)
    debugger.break_at(*(Breakpoint(on, node, FILE) for on in ("before_tick", "after_tick") for node in "23"))
    debugger.until(lambda: len(mock.hooks) == 3)
    assert "precondition" in debugger.target.why_not_break(Breakpoint("after_tick", "3", FILE))
    for count, on in enumerate(("before_tick", "after_tick", "before_tick"), 1):
        mock.reach(2)
        debugger.until(lambda: debugger.hit)
        assert debugger.hit.breakpoint.on == on
        if on == "after_tick":
            debugger.target.send(GoOnWith("success"))
        debugger.go_on()
        debugger.until(lambda count=count: len(mock.bodies("U")) == count)
    sent = [(one["position"], one["desired_status"]) for one in mock.bodies("U")]
    assert sent == [(0, "SKIPPED"), (1, "SUCCESS"), (0, "SKIPPED")]


@pytest.mark.parametrize("seed", range(int(os.environ.get("SKULK_SEEDS", 8))))
def test_damaged_replies_are_shown_or_refused(mock, seed):
    rng = random.Random(seed)
    mock.replies |= {
        "S": struct.pack("<HBHB", 1, 1, 2, 12),
        "t": packed((1, 1, 1), (2, 2, 2), (3, 2, 0)),
        "B": msgspec.msgpack.encode({"Main": {"a": [1, 2], "b": "text", "c": {"d": 1.5}}}),
    }
    data = bytearray(mock.replies[letter := "TStB"[seed % 4]])
    for _ in range(rng.randint(1, 3)):
        data[rng.randrange(len(data))] = rng.randrange(256)
    mock.replies[letter] = bytes(data)
    try:
        debugger = Debugger(mock.address)
    except BadInput as error:
        assert letter == "T" and "its tree cannot be shown" in str(error)
        return
    debugger.until(lambda: debugger.target.ending or debugger.run.recording.end > 2)
    assert debugger.target.ending.startswith("its reply for") or debugger.run.recording.end < 6000
    assert "What is not known" in debugger.why()
