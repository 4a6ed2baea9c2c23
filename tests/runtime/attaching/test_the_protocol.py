"""The protocol's page, its samples, and what the studio does with messages that break it."""

import ast
import json
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import get_args

import pytest

from behaviours.assets.problems import BadInput
from behaviours.wire.messages import News, Request
from behaviours.wire.parsing import parse
from runtime.debugging.event_index import EventIndex
from runtime.debugging.recorded import RecordedSnapshot
from runtime.debugging.why.explaining import explain
from runtime.targets.game import GameTarget
from runtime.world.commands import EditAssets, WriteKey
from tests.support.attaching import FILE, framed, sentry, until
from tests.support.wire_fuzz import received, sample, try_on_the_game, try_on_the_studio
from tests.test_docs import ROOT, blocks

SEEDS = range(int(os.environ.get("SKULK_SEEDS", 30)))
WELCOME, BEGIN, STATE, FRAME = map(json.loads, sample("plain")[:4])


def why(recording, agent):
    sections = explain(EventIndex(recording), agent, recording.latest)
    return "\n".join(text for one in sections for text in (one.title, *(line.text for line in one.lines)))


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as listening, ThreadPoolExecutor(1) as thread:
        listening.settimeout(60)
        yield str(listening.getsockname()[1]), lambda work, *more: thread.submit(work, listening, *more)


def test_the_pages_sender_is_followed_poked_and_explained(server):
    (source,), names = blocks("docs/protocol.md", "python"), {"__name__": "sender"}
    imports = [one for one in ast.walk(ast.parse(source)) if isinstance(one, ast.Import | ast.ImportFrom)]
    assert list(map(ast.unparse, imports)) == ["import json", "import socket", "import struct"]
    exec(source, names)
    address, start = server
    game = start(names["play"], 3600)
    with closing(GameTarget.connect(address)) as target:
        recording = target.recording
        assert not target.can_step and "cannot do that" in target.why_not_take(EditAssets)
        until(lambda: recording.end > 2, target.poll)
        target.send(WriteKey("sam", "alarm", True))
        until(lambda: list(recording.events(0, 99, kinds=["write"])), target.poll)
    game.result()
    sam = RecordedSnapshot(recording).go_to(recording.start_of(2)).agents["sam"]
    assert (sam.task, sam.keys, sam.at) == ("Pace", {"alarm": False}, pytest.approx((0.04, 2)))
    assert "Shout took over" in why(recording, "sam") and "studio set alarm to true" in why(recording, "sam")


def test_the_page_names_every_message():
    page = (ROOT / "docs/protocol.md").read_text("utf-8")
    for kind in (*get_args(Request), *get_args(News)):
        assert f"`{kind.__struct_config__.tag}`" in page


@pytest.mark.parametrize(("name", "agent", "end"), [("plain", "sam", 70), ("chunks", "s0", 14)])
def test_what_a_game_sent_in_version_1_is_read(name, agent, end):
    recording, reason = received(sample(name))
    shown = RecordedSnapshot(recording).go_to(recording.latest).agents[agent]
    assert (reason, recording.end, shown.task, shown.keys["alarm"]) == ("", end, "Shout", True)


def test_what_a_studio_asked_in_version_1_is_done(game):
    assert {type(parse(data, Request)) for data in sample("requests")} == set(get_args(Request))
    client, game.in_pause = game.client(*sample("requests")), lambda: None
    until(lambda: client.heard("bye"), game.runner.step)
    agent = game.runner.agents["s0"]
    assert agent.keys["alarm"] and list(agent._mind.plan.sources.values()) == [sentry(120)]


@pytest.mark.parametrize(
    ("messages", "reason"),
    [
        (
            [BEGIN | {"sources": {"nodes/a.py": "print()"}}],
            '"begin" is bad: Expected `object` of length <= 0',
        ),
        ([BEGIN | {"documents": {"nodes/a.py": {}}}], '"nodes/a.py" is not an asset'),
        ([BEGIN | {"documents": {"trees/../../a.json": {}}}], "is not an asset"),
        ([BEGIN, STATE | {"edits": {"/etc/a.json": {}}}], "is not an asset"),
        ([BEGIN, STATE, FRAME | {"edits": {"nodes/a.py": {}}}], "is not an asset"),
        ([BEGIN | {"format": 3}], "format 3 is newer than this release reads"),
        ([BEGIN, FRAME], '"frame" is bad: "begin" and a state must come before it'),
        ([BEGIN, STATE, FRAME | {"frame": 5}], "expected frame 0, got 5"),
        ([BEGIN, STATE, FRAME, STATE], "expected frame 1 and event 4"),
        ([BEGIN, STATE, FRAME | {"poses": {"nobody": {}}}], '"nobody", which is no entity'),
        ([BEGIN, STATE, FRAME | {"sources": {"nobody": {}}}], '"nobody", which is no entity'),
        ([BEGIN, STATE, FRAME | {"entries": ["sam", ["start", "top", None, 1]]}], "is not an earlier event"),
        ([{"type": "hologram"}], 'the message "hologram" is bad'),
    ],
)
def test_a_bad_message_is_refused_by_name(messages, reason):
    assert reason in received([json.dumps(one).encode() for one in (WELCOME, *messages)])[1]


def test_a_reason_that_is_not_text_is_still_explained():
    frame = FRAME | {"entries": [*FRAME["entries"], ["failure", "pace", 404, -1]]}
    recording, reason = received([json.dumps(one).encode() for one in (WELCOME, BEGIN, STATE, frame)])
    assert not reason and "404" in why(recording, "sam")


def answer_with(listening, stream):
    """Returns all that the studio said."""
    with listening.accept()[0] as studio:
        studio.sendall(stream)
        return b"".join(iter(lambda: studio.recv(4096), b""))


@pytest.mark.parametrize(
    ("stream", "reason"),
    [
        (framed(WELCOME | {"protocol": 2}), "protocol 2 is newer than this side speaks"),
        (b"HTTP/1.1 400 Bad Request\r\n", "this is not Skulk's attach protocol: it starts with 'HTTP'"),
    ],
)
def test_attaching_to_something_else_says_what_it_is(server, stream, reason):
    address, start = server
    start(answer_with, stream)
    with pytest.raises(BadInput, match=f"127.0.0.1:{address}: cannot attach: {reason}"):
        GameTarget.connect(address)


def test_an_oversized_message_ends_the_connection_and_all_before_it_is_kept(server):
    address, start = server
    heard = start(answer_with, b"".join(map(framed, sample("plain")[:9])) + b"\0\0\0\x40")
    target = GameTarget.connect(address)
    until(lambda: target.ending, target.poll)
    assert target.ending == "a message has 1,073,741,824 bytes, and the limit is 33,554,432"
    assert target.recording.end == 6 and FILE in target.recording.project.documents
    assert target.ending.encode() in heard.result()


@pytest.mark.parametrize("side", [try_on_the_studio, try_on_the_game])
def test_damaged_messages_are_refused_or_harmless(side, tmp_path, qapp):
    assert {bool(side(seed, tmp_path)) for seed in SEEDS} == {True, False}
