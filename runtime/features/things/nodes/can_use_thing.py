"""A condition on there being something to use."""

from collections.abc import Mapping

from behaviours import Actor, param
from behaviours.engine.attachments import PolledCondition
from runtime.features.things.finding import RADIUS, TAG, USE, find_thing, search_phrase


class CanUseThing(PolledCondition):
    """Lets its node run only while Use Thing, with the same settings, would find something to use."""

    icon = "gesture-tap"
    search_words = "smart object, free, available, usable, is there, door, lamp, seat"

    thing: Actor | None = param(None, doc="Which one. With none, any that is near.")
    tag: str = TAG
    use: str = USE
    radius: float = RADIUS

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return f"can {search_phrase(text)}"

    def objection(self) -> str:
        if (agent := self.mind_view.body) is None:
            return "it needs a world"
        if self.thing is None and "thing" in self.plan.bound:
            return "its thing is unset"
        return find_thing(agent, self.thing, self.tag, self.use, self.radius).reason

    def check(self) -> bool:
        return not self.objection()
