"""Whom a key tells of a change."""

from behaviours.engine.events import EventLog
from behaviours.keys.declarations import KeySpec
from behaviours.keys.types import ValueType
from behaviours.keys.values import Key


class Reader:
    def __init__(self, told):
        self.told = told

    def key_changed(self, bit):
        self.told.append((self, bit))


def test_readers_are_told_in_the_order_in_which_they_were_added_whoever_has_left():
    key, told = Key(KeySpec("n", ValueType("int"), 0), EventLog()), []
    first, second, third = (Reader(told) for _ in range(3))
    for bit, reader in enumerate((first, second, third), 1):
        key.add_reader(reader, bit)
    key.remove_reader(first)
    assert (key.bit_for(first), key.bit_for(third)) == (0, 3)
    key.add_reader(first, 4)
    key.add_reader(second, 5)
    key.set(1)
    assert told == [(second, 5), (third, 3), (first, 4)]
