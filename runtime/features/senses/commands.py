"""The command that makes a noise."""

from typing import Annotated

from msgspec import Meta

from behaviours.assets import limits
from behaviours.assets.annotations import labelled, naming
from behaviours.assets.problems import quoted
from behaviours.keys.types import Point, checked_point
from behaviours.senses.hearing import NOISE, make_noise
from runtime.world.command import Command
from runtime.world.world import World


class MakeNoise(Command, frozen=True):
    """A noise that carries `loudness` metres from a point."""

    point: Point
    loudness: Annotated[
        float, Meta(extra={"reach": True}), Meta(extra={"unit": "m"}), labelled("Heard from")
    ] = 8.0
    kind: Annotated[str, naming("noises", "What listeners are told it is."), labelled("Kind of noise")] = (
        NOISE
    )

    def apply(self, world: World) -> None:
        if not 0 <= self.loudness <= limits.NUMBER:
            raise ValueError(f"expected a loudness of 0 m or more, got {quoted(self.loudness)}")
        make_noise(world, checked_point(self.point), float(self.loudness), self.kind, world.log.end - 1)
