from collections import Counter

import pytest

from behaviours.engine.events import Event
from behaviours.trace.trace import Trace
from runtime.debugging.sentences import sentence
from runtime.snapshots.event_kinds import ALL_KINDS, BUILT_IN_KINDS
from tests.support.pinned import provoke, start

# These are for drawing, or keep the recording's books.
UNWORDED = {
    "blast",
    "blow",
    "impact",
    "launch",
    "note",
    "path",
    "pickup",
    "repeat",
    "strike",
    "sweep",
    "wound",
    "acted",
    "forget",
    "reset",
}


@pytest.mark.parametrize("example", ["courtyard", "duel", "dungeon"])
def test_every_event_of_a_fight_is_declared_and_has_a_sentence(example):
    world, player = start(example)
    for turn in range(12):
        provoke(world, player, turn)
        world.step(30)
    latest = {event.kind: event for event in world.events()}
    assert latest.keys() - BUILT_IN_KINDS.keys() <= UNWORDED
    texts = [
        sentence(event, BUILT_IN_KINDS[kind], "It")[0]
        for kind, event in latest.items()
        if kind in BUILT_IN_KINDS
    ]
    assert len(texts) > 12 and not any("{" in text for text in texts)


def test_a_kind_from_a_later_release_is_shown_by_its_name():
    event = Event(0, 0, "guard", "{smelt}", "smoke", None, None)
    kind = Trace([], BUILT_IN_KINDS).kind_of(event)
    assert sentence(event, kind, "")[0] == "{smelt} smoke" and kind.group == ""


def test_no_two_kinds_of_event_have_one_name():
    assert [name for name, count in Counter(kind.name for kind in ALL_KINDS).items() if count > 1] == []
