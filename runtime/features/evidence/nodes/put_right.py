"""Putting right a thing that is amiss."""

from collections.abc import Mapping

from py_trees.common import Status

from behaviours import Actor, param
from runtime.features.evidence.traits import AmissTraits
from runtime.features.things.nodes import use_thing
from runtime.features.things.rules import holders_of, why_not
from runtime.features.things.systems import Things


class PutRight(use_thing.UseThing):
    """Walks to a thing that is amiss, and shuts, lights or mends it by the use that its kind names.

    It succeeds at once if nothing is amiss. It fails if another is on the way there, or no use will do.
    """

    icon = "wrench-outline"
    search_words = "evidence, amiss, relight, light lamp, shut, close door, mend, repair, fix, restore, tidy"

    thing: Actor | None = param(doc="Which one, as from the sense for evidence.")
    tag, use, radius, stay, wait, into = "", "", 0.0, 0.0, 0.0, None

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return text["thing"]

    def _choose(self, things: Things) -> Status:
        agent, own = self.agent, self.thing
        if own is None or own not in things.placed:
            return self.fail(f"{own} is not a usable thing" if own else "its thing is unset")
        if (state := AmissTraits.of(agent.world).amiss_with(own)) is None:
            return Status.SUCCESS
        thing, names = things.placed[own], state.fields.put_right
        if state.fields.gone or not names:
            return self.fail(f"nothing puts right {state.name} of {own}")
        if other := next((one for one in holders_of(agent.world, own) if one.use in names), None):
            return self.fail(f"{other.agent} is putting {own} right already")
        self.use = next(
            (name for name in names if not why_not(agent, thing, thing.kind.uses[name])), names[0]
        )
        return super()._choose(things)


# It does not search, so it has none of the parameters for that.
PutRight.params = {name: PutRight.params[name] for name in ("thing", "pace")}
