"""A spot, or a turn, that only so many agents can have."""

import math
from collections.abc import Mapping
from typing import Any, Literal

from behaviours.engine.attachments import ABORT_LABELS, Condition
from behaviours.engine.declaring import param
from behaviours.keys.declarations import KeySpec, hidden_key
from behaviours.keys.types import Actor, Point
from behaviours.keys.values import Key


class Claim(Condition):
    """Lets its node run only if fewer than `capacity` other agents hold the same claim, and then holds it.

    The claim is on the spot as it was at entry. It is released when the node ends or the agent goes.
    """

    icon = "flag"
    search_words = "reserve, lock, token, take turns, semaphore, occupy, share"

    group: str = param(
        doc="What kind of thing is claimed, such as cover.",
        fixed=True,
        suggest="turn",
        title="Claim group",
        among="claim_groups",
    )
    spot: Point | Actor | None = param(None, doc="Which one. With none, the group as a whole.")
    capacity: int = param(1, doc="How many agents can hold it at once.", minimum=1, title="Most holders")
    radius: float = param(
        0.5,
        doc="Points nearer than this are the same spot.",
        unit="m",
        minimum=0,
        title="Same spot within",
        only_if={"spot": True},
    )
    scope: Literal["team", "world"] = param(
        "team",
        doc="Who competes for it.",
        fixed=True,
        title="Competes with",
        choices={"team": "its team", "world": "everyone"},
    )
    abort: Literal["none", "lower_priority"] = param(
        "none",
        doc="Whether the node takes over from later branches when the claim comes free.",
        fixed=True,
        title="Aborts",
        choices=ABORT_LABELS,
    )
    claims: Key  # Holds (agent, address, spot) for each claim in the group.

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        spot = "" if text["spot"] == "none" else f" at {text['spot']}"
        return f"claim {text['group']}{spot}" + (
            f" (of {text['capacity']})" if text["capacity"] != "1" else ""
        )

    @classmethod
    def hidden_keys(cls, values: Mapping[str, Any]) -> dict[str, KeySpec]:
        return {"claims": hidden_key("claim", values.get("group", ""), values.get("scope", "team"), ())}

    def check(self) -> bool:
        if self.spot is None and "spot" in self.plan.bound:
            return False
        rivals = {
            agent
            for agent, _, spot in self.claims.value
            if agent != self.mind_view.id and self._is_mine(spot)
        }
        return len(rivals) < self.capacity

    def begin(self) -> None:
        self.mind.effects += 1
        self.claims.set((*self.claims.value, (self.mind.id, self.plan.address, self.spot)))

    def end(self) -> None:
        own = self.mind.id, self.plan.address
        self.claims.set(tuple(claim for claim in self.claims.value if claim[:2] != own))

    def _is_mine(self, spot: Any) -> bool:
        if isinstance(spot, tuple) and isinstance(self.spot, tuple):
            return spot == self.spot or math.dist(spot, self.spot) < self.radius
        return bool(spot == self.spot)
