"""The entities round about."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from msgspec import Meta

from behaviours.assets.annotations import labelled, naming
from runtime.features.queries.contexts import Asker, Points, as_points, gaps
from runtime.features.queries.generating import Candidates, Generator, check_size


class Entities(Generator, frozen=True, kw_only=True, tag="entities"):
    """The other agents, pickups and props within the radius, whether or not the agent knows of them."""

    gives_entities: ClassVar[bool] = True

    kind: Annotated[Literal["any", "agent", "pickup", "prop"], Meta(description="What they are.")] = "any"
    attitude: Annotated[
        Literal["any", "hostile", "friendly", "neutral"],
        Meta(description="How the agent's team regards them. Pickups and props are neutral."),
    ] = "any"
    tags: Annotated[
        tuple[str, ...],
        naming("tags", "If there are any, each must have one of them."),
        labelled("Only with tags"),
    ] = ()

    def generate(self, asker: Asker, middles: Points) -> Candidates:
        world, bodies = asker.world, asker.world.bodies.rows
        near = (gaps(np.column_stack((bodies["x"], bodies["y"])), middles) <= self.radius).any(axis=1)
        there = (
            world.entities.get(world.ids[row]) for row in (near & bodies["present"]).nonzero()[0].tolist()
        )
        found = [
            one
            for one in there
            if one
            and one.id != asker.id
            and self.kind in ("any", one.kind)
            and self.attitude in ("any", world.loaded.settings.attitude(asker.team or "", one.team))
            and (not self.tags or any(tag in one.tags for tag in self.tags))
        ]
        check_size(len(found))
        return Candidates(as_points([one.at for one in found]), tuple(one.id for one in found))
