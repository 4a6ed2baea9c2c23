import math

import pytest

from runtime.player.inputs import pads as pads_module
from runtime.player.inputs.bindings import ACTIONS, Bindings
from runtime.player.inputs.pads import Pads
from tests.support.virtual_pad import VirtualPad


@pytest.fixture
def pads():
    pads = Pads()
    yield pads
    pads.close()


def news(pads):
    return [(event.kind, event.pad.number, event.input) for event in pads.poll()]


def test_pads_keep_their_numbers_as_others_come_and_go(pads):
    first, second = VirtualPad(), VirtualPad()
    assert news(pads) == [("plugged", 1, ""), ("plugged", 2, "")]
    first.hold("righttrigger")
    second.hold("a")
    second.hold("a", False)
    assert news(pads) == [
        ("pressed", 2, "pad:a"),
        ("released", 2, "pad:a"),
        ("pressed", 1, "pad:righttrigger"),
    ]
    first.unplug()
    assert news(pads) == [("released", 1, "pad:righttrigger"), ("unplugged", 1, "")]
    first = VirtualPad()
    second.hold("start")
    assert news(pads) == [("plugged", 1, ""), ("pressed", 2, "pad:start")]
    first.unplug()
    second.unplug()


def test_a_stick_has_a_dead_zone_and_is_never_longer_than_one(pads):
    pad = VirtualPad()
    pads.poll()
    pad.tilt("left", 0.15, -0.1)
    pad.tilt("right", 1, -1)
    pads.poll()
    assert pads.connected[0].left == (0, 0)
    assert pads.connected[0].right == pytest.approx((math.sqrt(0.5), -math.sqrt(0.5)))
    pad.unplug()


def test_without_sdl_there_are_no_pads(monkeypatch):
    monkeypatch.setattr(pads_module, "load_sdl", lambda: None)
    assert Pads().poll() == []


def test_no_input_does_two_things_by_default():
    for actions in ACTIONS.values():
        inputs = [name for action in actions.values() for name in action.defaults]
        assert len(inputs) == len(set(inputs))


def test_a_rebound_input_is_taken_from_the_action_that_had_it():
    bindings = Bindings()
    assert bindings.bind("direct", "jump", "R") == "reload"
    for each in (bindings, Bindings(bindings.changes())):
        assert (each.action("direct", "R"), each.action("direct", "Space")) == ("jump", None)
        assert (each.label("direct", "reload"), each.label("direct", "jump", "pad")) == ("", "A")
        assert each.action("squad", "R") == "run"
