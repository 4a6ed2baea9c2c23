"""Damages the samples of the attach protocol, and gives them to each side.

`python -m tests.support.wire_fuzz SEEDS` runs it for longer than the tests do.
"""

import contextlib
import json
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

import msgspec
from PySide6.QtGui import QGuiApplication, QImage, QPainter

from behaviours.wire.messages import Bye, News, Refused, Running, Waiting
from behaviours.wire.parsing import BadMessage, parse
from runtime.debugging.event_index import EventIndex
from runtime.debugging.lanes import Lane
from runtime.debugging.mistakes import Lookout
from runtime.debugging.reading import read_recording
from runtime.debugging.sentences import told
from runtime.debugging.why.explaining import explain
from runtime.recording.files import save_recording
from runtime.targets.receiving import Receiver
from runtime.view.colours import DARK
from runtime.view.reported_scene import ReportedScene
from tests.support.attaching import Client, sentries, unframed, until

SAMPLES = Path(__file__).parents[1] / "samples"
ODD = (None, True, -1, 0, 1, 7, 1 << 40, 1 << 63, 0.5, 1e300, "", "s0", "top", "/", "../x.py", [], [[]], {}, {"a": 1})  # fmt: skip
FIELDS = ("source", "is_agent", "fields", "keys", "parts", "present", "placed", "radius", "x", "team", "own_values", "archetype")  # fmt: skip


def sample(name):
    return unframed((SAMPLES / f"attach-1-{name}.bin").read_bytes())


def damaged(data, dice):
    """A byte, or more often one value, however deep it is packed."""
    is_json = data[:1] in (b"{", b"[")
    with contextlib.suppress(msgspec.DecodeError, ValueError):
        if dice.random() < 0.85:
            value = _changed(json.loads(data) if is_json else msgspec.msgpack.decode(data), dice)
            return json.dumps(value).encode() if is_json else msgspec.msgpack.encode(value)
    at = dice.randrange(len(data) + 1)
    return data[:at] + dice.randbytes(dice.randrange(3)) + data[at + dice.choice((0, 1, 1, 1, 9999)) :]


def _changed(value, dice):
    if isinstance(value, bytes) and dice.random() < 0.9:
        return damaged(value, dice)
    if not value or not isinstance(value, dict | list) or dice.random() < 0.08:
        return dice.choice(ODD)
    places = list(value) if isinstance(value, dict) else range(len(value))
    (place,) = dice.choices(places, [len(repr(value[one])) ** 0.7 for one in places])
    if (roll := dice.random()) < 0.06:
        del value[place]
    elif roll < 0.12 and isinstance(value, list):
        value.append(value[place])
    elif roll < 0.18 and isinstance(value, dict):
        value[dice.choice(FIELDS)] = dice.choice(ODD)
    else:
        value[place] = _changed(value[place], dice)
    return value


def spoilt(messages, dice):
    messages = list(messages)
    power = dice.choice((0, 1, 3))  # Most of the messages are short, and much like each other.
    (at,) = dice.choices(range(len(messages)), [len(one) ** power for one in messages])
    if dice.random() < 0.05:
        messages.insert(dice.randrange(len(messages)), messages.pop(at))
    else:
        messages[at] = damaged(messages[at], dice)
    return messages


def received(messages):
    """The recording, and why it stopped taking them."""
    receiver = Receiver()
    try:
        for news in (parse(data, News) for data in messages):
            if not isinstance(news, Bye | Refused | Running | Waiting):
                receiver.take(news)
    except BadMessage as error:
        return receiver.recording, str(error)
    return receiver.recording, ""


def try_on_the_studio(seed, folder):
    """Whatever it keeps must be fit to view, and to save. Returns why it refused, if it did."""
    dice = random.Random(seed)
    recording, reason = received(spoilt(sample(dice.choice(["plain", "chunks"]))[:24], dice))
    if recording:
        save_recording(path := Path(folder, "fuzzed.skulkrec"), recording, "")
        assert read_recording(path).latest == recording.latest
        index = EventIndex(recording)
        Lookout(index).read(recording.end)
        for event in recording.events(0, recording.latest.event):
            told(event, index)
        for moment in (recording.start_of(recording.first), recording.latest):
            _draw(index.snapshot_at(moment))
            for own in list(index.snapshot_at(moment).agents):
                agent = index.snapshot_at(moment).agents[own]
                _ = agent.keys, agent.branch, agent.task, agent.path
                explain(index, own, moment)
                Lane(index, own).catch_up()
    return reason


def _draw(world):
    if world.reported:
        scene, image = ReportedScene(), QImage(120, 90, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            switches = "cones", "paths", "shapes", "tasks"
            scene.paint(painter, world, scene.fitting(world, 120, 90), DARK, switches, None)


def try_on_the_game(seed, folder):
    """It must run on, and take another studio. Returns why it refused, if it did."""
    runner, (hello, *requests, bye) = sentries(folder, 2), sample("requests")
    runner.on_problem = lambda problem: None
    with contextlib.closing(runner.listen(0)) as listener:
        client = Client(listener.port, *spoilt([hello, *requests], random.Random(seed)), bye)
        with client.socket:
            reason = until(lambda: client.heard("bye"), runner.step)[0].get("reason", "")
        runner.step(3)
        assert not listener.is_attached and runner._recorder is None
    return "" if reason == "the studio has gone" else reason


if __name__ == "__main__":
    outcomes, app = Counter(), QGuiApplication(["fuzz", "-platform", "offscreen"])
    with tempfile.TemporaryDirectory() as scratch:
        for number in range(int(sys.argv[1])):
            for side in (try_on_the_studio, try_on_the_game):
                try:
                    outcomes[side.__name__, "refused" if side(number, scratch) else "taken"] += 1
                except Exception as error:
                    outcomes[side.__name__, "FAILED"] += 1
                    place = error.__traceback__
                    while place.tb_next:
                        place = place.tb_next
                    print(
                        side.__name__,
                        number,
                        f"{error!r:.120}",
                        place.tb_frame.f_code.co_filename,
                        place.tb_lineno,
                    )
    print(*sorted(outcomes.items()), sep="\n")
