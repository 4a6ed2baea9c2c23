"""The base of the senses that many games have no use for."""

from typing import ClassVar

from behaviours.projects.specs import AgentSpec
from runtime.snapshots.entities import AgentView
from runtime.world.feature import Feature


class OptionalSense(Feature):
    """The base of a sense's feature whose system does nothing until some agent has had that sense."""

    sense: ClassVar[str]  # The archetype's field.
    is_used = False

    def fit(self, agent: AgentView, spec: AgentSpec) -> None:
        self.is_used |= getattr(spec.archetype, self.sense) is not None
