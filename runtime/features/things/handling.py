"""The way in for a feature that lets agents handle entities without a use, as by carrying them."""

from typing import NamedTuple

from behaviours.assets.files import Document
from behaviours.keys.types import Point
from runtime.snapshots.entities import AgentView
from runtime.snapshots.traits import Traits


class HandOffer(NamedTuple):
    """Something other than a use that the Use key would do."""

    entity: str
    prompt: str
    command: Document  # Its fields, and its class's name as its "type".
    yields: bool = False  # Any use within reach comes first, and not only a nearer one.


class Handling(Traits):
    """The base of a feature that makes such offers."""

    def offer_to(self, agent: AgentView, at: Point | None = None) -> HandOffer | None:
        """For what is within its reach, or else for what a player points at."""
        raise NotImplementedError

    def why_unusable(self, thing: str) -> str:
        """Such as "guard is carrying it"; or ""."""
        raise NotImplementedError
