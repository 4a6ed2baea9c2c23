"""What a scenario can expect of poses."""

from typing import Annotated

from msgspec import Meta

from behaviours.assets.files import Document
from behaviours.assets.problems import unknown
from runtime.features.poses.lint import poses_in
from runtime.features.poses.systems import Posing
from runtime.looks.poses import plain_name
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.facts import AgentFact, Probe
from runtime.scenarios.support import ScenarioSupport
from runtime.world.entities import Agent


class PoseFact(AgentFact, frozen=True, kw_only=True):
    """The fact that a tree has its agent hold a pose."""

    type_name, title, order = "holds_pose", "An agent holds a pose", 65

    pose: Annotated[str, Meta(description="Which. With none, any.")] = ""

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        return any(_played(company, own) for own in company.specs)

    def own_faults(self, company: Company) -> Faults:
        played = _played(company, self.agent)
        if self.pose and "" not in played and plain_name(self.pose) not in map(plain_name, played):
            yield "pose", unknown(f"pose of {self.agent}", self.pose, played)

    def words(self, company: Company) -> str:
        return f"{self.agent} holds {f'the pose {self.pose}' if self.pose else 'a pose'}"

    def probe(self, company: Company) -> Probe:
        wanted = plain_name(self.pose)
        return self._state(lambda agent: (held := _held(agent)) != "" and wanted in ("", plain_name(held)))

    def found_of(self, agent: Agent) -> str:
        return f"{agent.id} held {f'the pose {held}' if (held := _held(agent)) else 'no pose'}"


class PoseSupport(ScenarioSupport):
    """Poses' part in scenarios."""

    def choices(self, company: Company, item: Document) -> dict[str, list[str]]:
        if item.get("type") != PoseFact.type_name:
            return {}
        return {"pose": sorted(_played(company, str(item.get("agent"))) - {""})}


def _held(agent: Agent) -> str:
    return Posing.of(agent.world).held_poses().get(agent.id, ("", 0))[0]


def _played(company: Company, agent: str) -> set[str]:
    """One that comes from a key is ""."""
    spec = company.specs.get(agent)
    return {part.values.get("pose", "") for part in poses_in(spec)} if spec else set()
