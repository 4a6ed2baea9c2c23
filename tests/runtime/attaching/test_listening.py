"""Whoever connects, and whatever they send or fail to, the game runs on."""

import socket
import subprocess
import sys
import zlib

import pytest

from behaviours import BadInput
from behaviours.wire.messages import ENDED
from behaviours.wire.pausing import ASKING, ASKING_SHARE, SILENCE, Pausing
from runtime.targets.game import GameTarget
from tests.support.attaching import framed, until

HELLO = {"type": "hello", "protocol": 1}
ALARM = {"type": "write", "agent": "s0", "key": "alarm", "value": True}
TOKEN = "correct horse battery"


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("behaviours.wire.pausing.monotonic", lambda: now[0])
    return now


def test_a_runner_that_does_not_listen_loads_no_listener_and_one_that_does_needs_only_behaviours():
    script = """if True:
        import sys, behaviours
        runner = behaviours.Runner()
        assert "behaviours.wire.listener" not in sys.modules
        print(runner.listen(0)._socket.getsockname()[0], {"runtime", "levels", "numba", "PySide6"} & set(sys.modules))
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "127.0.0.1 set()\n"


@pytest.mark.parametrize(("host", "token"), [("0.0.0.0", ""), ("::", ""), ("0.0.0.0", "short")])
def test_listening_beyond_loopback_needs_a_long_token(game, monkeypatch, host, token):
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("it was bound"))
    with pytest.raises(BadInput, match="cannot listen: other machines could attach, so it needs a token"):
        game.runner.listen(0, host, token)


def test_a_port_that_is_taken_is_named(game):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(BadInput, match=f"127.0.0.1:{port}: cannot listen"):
            game.runner.listen(port)


def test_only_the_right_token_gets_in_and_a_wrong_one_displaces_nobody(game):
    game.listen(token=TOKEN)
    target = game.attach(TOKEN)
    for token, reason in (("", "the game needs a token"), (TOKEN[:-1] + "é", "the token is wrong")):
        with pytest.raises(BadInput, match=reason):
            game.attach(token)
    until(lambda: target.recording.end or target.ending, game.runner.step, target.poll)
    assert not target.ending


@pytest.mark.parametrize(
    ("sent", "reason"),
    [
        (b"POST / HTTP/1.1\r\n\r\n" + framed(HELLO) + framed(ALARM), "this is not Skulk's attach protocol"),
        (b"GET / HTTP/1.1\r\nUpgrade: websocket\r\n\r\n", "this is not Skulk's attach protocol"),
        (framed(ALARM), 'the first message must be "hello"'),
        (framed(HELLO | {"protocol": 2, "token": 7}), "protocol 2 is newer than this side speaks (1)"),
        (framed(HELLO | {"token": "x" * 2000}), "and the limit is 1,024"),
        (framed(zlib.compress(bytes(500_000))), "not a JSON object or a MessagePack map"),
    ],
)
def test_a_stranger_learns_only_why_it_is_turned_away(game, sent, reason):
    client = game.client()
    client.socket.sendall(sent)
    (bye,) = until(client.heard, game.runner.step)
    assert bye["type"] == "bye" and reason in bye["reason"]
    assert not game.listener.is_attached and not game.runner.agents["s0"].keys["alarm"]


@pytest.mark.parametrize(
    ("sent", "reason"),
    [
        (b"\xff\xff\xff\x7f", "a message has 2,147,483,647 bytes, and the limit is 4,194,304"),
        (framed({"type": "exec", "code": "1"}), 'the message "exec" is bad'),
        (framed({"type": "write", "agent": 3}), 'the message "write" is bad: Expected `str`'),
        (framed(b'{"type":"write","value":' + b"[" * 50_000), "nested more than 256 deep"),
        (framed(ALARM | {"value": 1 << 70}), "more than 64 bits"),
        (framed(HELLO), '"hello" came twice'),
    ],
)
def test_a_bad_request_is_named_and_ends_the_pause(game, sent, reason):
    client, left = game.client(HELLO, {"type": "pause"}), [sent]
    game.in_pause = lambda: left and client.socket.sendall(left.pop())
    (bye,) = until(lambda: client.heard("bye"), game.runner.step)
    assert reason in bye["reason"] and not left and game.runner._recorder is None


def test_those_who_never_say_hello_are_few_and_keep_nobody_out(game):
    silent = [game.client() for _ in range(20)]
    game.attach()
    assert len(game.listener._strangers) <= 8
    assert silent[0].heard() == [{"type": "bye", "reason": "too many are waiting to say hello"}]


def test_a_new_studio_takes_over_from_one_that_left_the_game_paused(game):
    old, new = game.attach(), []
    old.pause(True)
    game.in_pause = lambda: new or new.append(game.client(HELLO))
    game.runner.step(3)
    until(lambda: old.ending, old.poll)
    assert old.ending == "another studio has attached" and new[0].heard("begin")


def test_a_frozen_studio_loses_its_pause_and_hears_of_it_later(game, clock):
    target = game.attach()
    target.pause(True)
    game.in_pause = lambda: clock.__setitem__(0, clock[0] + 1)
    game.runner.step(3)
    assert clock[0] == SILENCE + 1
    until(lambda: target.recording.end == 2, target.poll)
    assert not target.is_paused and "The game went on by itself" in target.notices[0]


def test_a_studio_that_reads_nothing_is_dropped_at_the_bound(game, monkeypatch):
    monkeypatch.setattr("behaviours.wire.serving.BACKLOG_BYTES", bound := 1 << 20)
    target, runner, most = game.attach(), game.runner, 0
    link = game.listener._studio.link
    while game.listener.is_attached:
        runner.view.text((0, 0), f"{runner.frame:<50000}")
        runner.step()
        most = max(most, link.backlog)
    assert bound // 2 < most < bound + 200_000 and runner._recorder is None
    dropped_at = runner.frame
    until(lambda: target.ending, runner.step, target.poll)
    assert target.ending == "the studio fell more than 1 MB behind" and not link.backlog
    assert target.recording.end >= dropped_at - 2 and game.attach().recording.first == runner.frame


@pytest.mark.parametrize("reading_seconds", [0.03, -1])
def test_a_studio_that_is_behind_when_the_game_ends_gets_every_frame(game, monkeypatch, reading_seconds):
    """A ping to a closed socket resets the connection, and what was still on its way is lost."""
    now = [0.0]
    monkeypatch.setattr("runtime.targets.game.monotonic", lambda: now[0])
    monkeypatch.setattr("runtime.targets.game._READING_SECONDS", reading_seconds)
    target, runner = game.attach(), game.runner
    target.poll()
    for frame in range(12):
        runner.view.text((0, 0), f"{frame:<50000}")
        runner.step()
    if game.listener._studio.link.backlog:
        pytest.skip("this system holds less for a socket")
    game.listener.close()
    now[0] += 1
    until(lambda: target.ending, target.poll)
    assert (target.ending, target.recording.end) == (ENDED, runner.frame)


@pytest.mark.parametrize("is_attached", [True, False])
def test_text_that_cannot_be_sent_ends_the_connection_and_not_the_game(game, is_attached):
    runner, client = game.runner, game.client()
    if is_attached:
        client.say(HELLO)
        until(lambda: game.listener.is_attached, runner.step)
    runner.agents["s0"].keys["self.team"] = "\ud800"
    client.say(HELLO if not is_attached else {"type": "ping"})
    (bye,) = until(lambda: client.heard("bye"), runner.step)
    assert "cannot be recorded" in bye["reason"] and runner._recorder is None


def test_asking_a_studio_that_never_answers_takes_a_bounded_share_of_the_time(clock):
    pausing, waited = Pausing(), 0.0
    for frame in range(3600):
        pausing.note_contact()
        pausing.wait_at(frame, is_sure=False)
        while not pausing.expire() and pausing.holds(frame):
            clock[0], waited = clock[0] + 0.02, waited + 0.02
        clock[0] += 1 / 60
    assert 1 < waited <= ASKING + ASKING_SHARE * clock[0] + 0.02
    clock[0] += SILENCE
    assert not pausing.wait_at(3600, is_sure=True)


@pytest.mark.parametrize("address", ["", "here", "1:2:3", "70000", "0"])
def test_what_is_no_address_is_refused(address):
    with pytest.raises(BadInput, match="expected PORT or HOST:PORT"):
        GameTarget.connect(address)
