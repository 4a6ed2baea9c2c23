"""Saves minds' parts as rows of bare values. A reader names them, and leaves out the usual ones."""

from collections.abc import Callable
from operator import attrgetter, call
from typing import Any

import msgspec

from behaviours.engine.mind import Mind
from behaviours.engine.part import Part
from behaviours.engine.plan import TreePlan
from behaviours.trace.checkpoints import PartLayout, as_json

_ENCODER = msgspec.msgpack.Encoder(order="deterministic")


class PartRows:
    """The packer of minds' parts for one saved state, which is to hold its `layouts`."""

    def __init__(self) -> None:
        self.layouts: list[list[PartLayout]] = []
        self._known: dict[TreePlan, tuple[int, list[Callable[[Part], Any]]]] = {}

    def packed(self, mind: Mind) -> bytes:
        """A `Checkpoint` reads from this what `save_parts` gives."""
        number, getters = self._known.get(mind.plan) or self._lay_out(mind)
        try:
            return _ENCODER.encode((number, *map(call, getters, mind.parts.values())))
        except (OverflowError, UnicodeError):  # MessagePack has no huge numbers, nor lone surrogates.
            return as_json(mind.save_parts())

    def _lay_out(self, mind: Mind) -> tuple[int, list[Callable[[Part], Any]]]:
        layout, getters = [], []
        for address, part in mind.parts.items():
            if type(part).save is Part.save:
                fields = part._fields_to_save()
                usual = {name: msgspec.to_builtins(value) for name, _, value in fields}
                layout.append(PartLayout(address, usual))
                getters.append(_getter([attribute for _, attribute, _ in fields]))
            else:
                layout.append(PartLayout(address, None))
                getters.append(lambda part: as_json(part.save()))
        known = self._known[mind.plan] = len(self.layouts), getters
        self.layouts.append(layout)
        return known


def _getter(attributes: list[str]) -> Callable[[Part], Any]:
    if len(attributes) > 1:
        return attrgetter(*attributes)
    return lambda part: [getattr(part, name) for name in attributes]
