"""Choosing a thing to use."""

from py_trees.common import Status

from behaviours import Key, key_param
from runtime.features.things.finding import RADIUS, TAG, USE, find_thing
from runtime.world.body_task import BodyTask


class ChooseThing(BodyTask):
    """Writes the nearest thing that the agent can use and walk to, or fails and says why there is none."""

    icon = "text-search"
    search_words = "smart object, nearest thing, find thing, object"
    label = "{tag} {use} into {into}"

    into: Key = key_param(doc="The key that gets it.", types=("actor",), writes=True, title="Put result in")
    tag: str = TAG
    use: str = USE
    radius: float = RADIUS

    def update(self) -> Status:
        found = find_thing(self.agent, None, self.tag, self.use, self.radius)
        if found.thing is None:
            return self.fail(found.reason)
        self.into.set(found.thing.id)
        return Status.SUCCESS
