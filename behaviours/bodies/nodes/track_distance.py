"""A distance, as a key."""

import math

from behaviours.engine.attachments import Service
from behaviours.engine.declaring import key_param, param
from behaviours.keys.values import Key


class TrackDistance(Service):
    """Writes the metres to what a key holds, to the nearest 0.1; or none while that is unset."""

    icon = "tape-measure"
    search_words = "measure, how far, metres, distance, range"
    label = "{to} into {into}"

    to: Key = key_param(
        doc="The point or actor to measure to.", types=("point", "actor"), reads=True, title="Distance to"
    )
    into: Key = key_param(
        doc="The key that gets the distance.", types=("float",), writes=True, title="Put distance in"
    )
    interval: float = param(
        0.2, doc="Time between measurements.", unit="s", minimum=0, title="Measures every"
    )

    def run(self) -> None:
        agent = self.mind.body
        at = agent.surroundings.place_of(self.to.value) if agent else None
        digits = None if self.into.spec.type.name == "int" else 1
        self.into.set(round(math.dist(agent.at, at), digits) if at else None)
