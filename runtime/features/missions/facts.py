"""What a scenario can expect of missions, and how they or an objective end its game."""

from typing import Annotated, Literal

from msgspec import Meta

from behaviours.assets.annotations import labelled
from behaviours.assets.files import Document
from behaviours.assets.problems import quoted, unknown
from levels.level import Level
from levels.missions import CONTESTS
from runtime.features.missions.contests import contest_of, in_words, sides_in
from runtime.features.missions.progress import state_of
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.facts import Fact, Probe
from runtime.scenarios.frames import Frame
from runtime.scenarios.support import ScenarioSupport

_HOLDERS = {"nobody": "empty", "players": "the players'", "enemies": "the enemy's", "contested": "contested"}


class MissionFact(Fact, frozen=True, kw_only=True):
    """The fact that a mission is open, done or failed, and who has its zone."""

    type_name, title, order = "mission", "A mission stands so", 79

    mission: Annotated[str, Meta(description="Its id.")]
    state: Annotated[Literal["locked", "open", "done", "failed"], Meta(description="How it stands.")] = "open"
    holder: Annotated[
        Literal["nobody", "players", "enemies", "contested"] | None,
        Meta(description="For one to capture or defend, who is in its zone."),
        labelled("Its zone has"),
    ] = None

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        return bool(company.level.missions)

    def faults(self, company: Company) -> Faults:
        if (mission := company.level.missions.get(self.mission)) is None:
            yield "mission", unknown("mission", self.mission, company.level.missions)
        elif self.holder and mission.kind not in CONTESTS:
            yield "holder", f"{quoted(self.mission)} is not a mission to capture or defend"

    def words(self, company: Company) -> str:
        zone = f", and its zone is {_HOLDERS[self.holder]}" if self.holder else ""
        return f"the mission {self.mission} is {self.state}{zone}"

    def probe(self, company: Company) -> Probe:
        mission = company.level.missions[self.mission]

        def probe(frame: Frame, since: int) -> int | None:
            is_held = self.holder in (None, contest_of(frame.world, self.mission).holder)
            return since if is_held and state_of(frame.world, mission) == self.state else None

        return probe

    def found(self, frame: Frame) -> str:
        if (mission := frame.world.level.missions.get(self.mission)) is None:
            return "the level had no such mission"
        words = f"the mission {self.mission} was {state_of(frame.world, mission)}"
        if mission.kind in CONTESTS:
            words += f", and its zone was {in_words(*sides_in(frame.world, mission))}"
        return words


class MissionSupport(ScenarioSupport):
    """The missions' part in scenarios."""

    def outcomes(self, level: Level) -> list[str]:
        return ["won", "lost"] if level.objective or level.missions else []

    def choices(self, company: Company, item: Document) -> dict[str, list[str]]:
        return {"mission": list(company.level.missions)} if item.get("type") == MissionFact.type_name else {}

    def examples(self, company: Company, kind: str, agent: str) -> Document:
        return {"mission": next(iter(company.level.missions), "")} if kind == MissionFact.type_name else {}
