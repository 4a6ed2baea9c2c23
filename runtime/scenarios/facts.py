"""What an expectation can be about. A fact holds in a frame or it does not."""

import math
from collections.abc import Callable, Collection, Sequence
from typing import Annotated, Any, ClassVar

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from behaviours.assets.annotations import labelled, number
from behaviours.assets.problems import unknown
from behaviours.keys.comparing import TEST_LABELS, Test, comparison_faults, comparison_phrase, passes
from behaviours.projects.placements import Position
from behaviours.trace.trace import Moment
from behaviours.trace.words import brief
from runtime.debugging.event_index import EventIndex
from runtime.debugging.why.lines import Section
from runtime.project.project import Project
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.frames import Frame
from runtime.world.entities import Agent

# Given a frame and a turn in it, the turn from which the fact holds after that, or None if it does not.
Probe = Callable[[Frame, int], int | None]


class Fact(msgspec.Struct, frozen=True, kw_only=True):
    """The base of facts: claims about a run that hold in a frame or do not."""

    type_name: ClassVar[str]  # Files store this.
    title: ClassVar[str]
    order: ClassVar[int]  # In menus.
    is_about_errors: ClassVar[bool] = False  # Then it is also judged in a frame that ends the run with one.

    @classmethod
    def for_project(cls, project: Project) -> type["Fact"]:
        """Its type there, where a field's choices may be wider."""
        return cls

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        """Whether they have anything for it to be about. If not, the studio does not offer it."""
        return True

    def faults(self, company: Company) -> Faults:
        """The other methods are for a fact that has none."""
        raise NotImplementedError

    def words(self, company: Company) -> str:
        raise NotImplementedError

    def probe(self, company: Company) -> Probe:
        raise NotImplementedError

    def follow(self, frame: Frame) -> None:
        """For one that depends on earlier frames. It is shown each, even before its expectation begins."""

    def subject(self, frame: Frame) -> str:
        """The agent that Why should explain if it fails in this frame, or ""."""
        return ""

    def found(self, frame: Frame) -> str:
        """How things stand, whether or not it holds."""
        raise NotImplementedError

    def why(self, event_index: EventIndex, moment: Moment) -> Sequence[Section]:
        """For one that is about no agent, what led to how things stand."""
        return ()

    def rivals(self, steps: Sequence["Fact"], company: Company) -> Sequence["AgentFact"]:
        """What else could happen to its subject, and so breaks an exact order of these steps."""
        return ()


class AgentFact(Fact, frozen=True, kw_only=True):
    """The base of facts about one agent."""

    why_titles: ClassVar[tuple[str, ...]] = ()  # How the sections of Why that bear on it begin.

    agent: Annotated[str, Meta(description="Whom it is about.")]

    def faults(self, company: Company) -> Faults:
        is_known = self.agent in company.specs
        return self.own_faults(company) if is_known else company.agent_faults("agent", self.agent)

    @property
    def asks_about(self) -> str:
        """Another entity that Why should explain the agent's view of, if the fact fails."""
        return ""

    def own_faults(self, company: Company) -> Faults:
        yield from ()

    def subject(self, frame: Frame) -> str:
        return self.agent

    def found(self, frame: Frame) -> str:
        if agent := frame.world.agents.get(self.agent):
            return self.found_of(agent)
        if (out := frame.world.out_of_play.get(self.agent)) and out.out_of_play:
            return f"{self.agent} was {out.out_of_play.state}"
        return f"{self.agent} was {'dead' if self.agent in frame.dead else 'not in the world'}"

    def found_of(self, agent: Agent) -> str:
        path = [node.plan.title for node in agent.mind.running()] if agent.mind else []
        return (
            f"{agent.id} was running {' › '.join(path)}" if path else f"{agent.id} was at {brief(agent.at)}"
        )

    def _event(self, kinds: Collection[str], subjects: Collection[str] | None) -> Probe:
        def probe(frame: Frame, since: int) -> int | None:
            for turn, agent, kind, subject, _ in frame.happenings:
                is_it = agent == self.agent and kind in kinds and (subjects is None or subject in subjects)
                if is_it and turn > since:
                    return turn
            return None

        return probe

    def _state(self, holds: Callable[[Agent], bool]) -> Probe:
        def probe(frame: Frame, since: int) -> int | None:
            agent = frame.world.agents.get(self.agent)
            return since if agent and holds(agent) else None

        return probe


class KeyFact(AgentFact, frozen=True, kw_only=True):
    """The fact that one of an agent's keys passes a test."""

    type_name, title, order = "key", "A key has a value", 20

    key: Annotated[str, Meta(description="A key of its tree. A trigger is set in the frame when it fires.")]
    test: Annotated[Test, Meta(description="The test to make."), labelled(choices=TEST_LABELS)] = "set"
    value: Annotated[Any, Meta(description="What to compare it with.")] = msgspec.UNSET

    @property
    def compares(self) -> bool:
        return self.test not in ("set", "unset")

    def own_faults(self, company: Company) -> Faults:
        keys, has_value = company.keys_of(self.agent), self.value is not msgspec.UNSET
        if self.key not in keys:
            yield "key", unknown(f"key of {self.agent}", self.key, keys)
            return
        given = {"test": self.test} | ({"value": self.value} if has_value else {})
        yield from comparison_faults(given, keys[self.key].type)
        if has_value and self.compares:
            yield from company.value_faults(keys[self.key], self.value)
        elif has_value:
            yield "value", f'the test "{self.test}" takes no value; to compare, give "test": "=="'

    def words(self, company: Company) -> str:
        text = {"key": f"{self.agent}'s {self.key}", "test": self.test, "value": brief(self.value)}
        return comparison_phrase(text)

    def probe(self, company: Company) -> Probe:
        spec = company.keys_of(self.agent)[self.key]
        value = spec.type.coerce(self.value) if self.compares else None

        def holds(agent: Agent) -> bool:
            # Before an edit, its tree may lack the key.
            if (key := agent.mind.keys.get(self.key) if agent.mind else None) is None:
                return False
            if spec.is_trigger:
                fired = key.fired is not None and key.fired[1] == agent.world.frame - 1
                if not (fired and self.compares):
                    return self.test == ("set" if fired else "unset")
            return passes(key.value, self.test, value, spec.type.values)

        return self._state(holds)

    def found_of(self, agent: Agent) -> str:
        has_key = agent.mind and self.key in agent.mind.keys
        return f"{agent.id}'s {self.key} was {brief(agent.value_of(self.key)) if has_key else 'not declared'}"

    def rivals(self, steps: Sequence[Fact], company: Company) -> Sequence[AgentFact]:
        own = [
            one
            for one in steps
            if isinstance(one, KeyFact) and (one.agent, one.key) == (self.agent, self.key)
        ]
        if company.keys_of(self.agent)[self.key].is_trigger or self != own[0]:
            return ()
        if all(one.test == "==" for one in own):
            return [_OtherValue(agent=self.agent, key=self.key, value=[one.value for one in own])]
        tests = {"set", "unset"} - {one.test for one in own}
        return [replace(self, test=test) for test in tests] if not any(one.compares for one in own) else ()


class _OtherValue(KeyFact, frozen=True, kw_only=True):
    """The fact that a key has none of the values that `value` lists."""

    def words(self, company: Company) -> str:
        return f"{self.agent}'s {self.key} has another value"

    def probe(self, company: Company) -> Probe:
        values = list(map(company.keys_of(self.agent)[self.key].type.coerce, self.value))
        return self._state(
            lambda agent: bool(
                agent.mind and (key := agent.mind.keys.get(self.key)) and key.value not in values
            )
        )


class ZoneFact(AgentFact, frozen=True, kw_only=True):
    """The fact that an agent is in a zone."""

    type_name, title, order = "zone", "An agent is in a zone", 30

    zone: Annotated[str, Meta(description="A zone of the level.")]

    def own_faults(self, company: Company) -> Faults:
        if self.zone not in company.level.zones:
            yield "zone", unknown("zone", self.zone, company.level.zones)

    def words(self, company: Company) -> str:
        return f"{self.agent} is in {self.zone}"

    def probe(self, company: Company) -> Probe:
        zone = company.level.zones[self.zone]
        return self._state(lambda agent: zone.holds(*agent.at))

    def found_of(self, agent: Agent) -> str:
        return f"{agent.id} was at {brief(agent.at)}"


class NearFact(AgentFact, frozen=True, kw_only=True):
    """The fact that an agent is within a distance of an agent, a thing or a point."""

    type_name, title, order = "near", "An agent is near something", 40

    to: Annotated[
        str | Position, Meta(description="An agent's or a thing's id, or a point."), labelled("Near to")
    ]
    distance: Annotated[float, number("How near, centre to centre.", "m", 0.01, 4096), labelled("Within")] = (
        1.5
    )

    def own_faults(self, company: Company) -> Faults:
        if self.to == self.agent:
            yield "to", "an agent is always near itself"
        else:
            yield from company.place_faults("to", self.to)

    def words(self, company: Company) -> str:
        return f"{self.agent} is within {self.distance:g} m of {brief(self.to)}"

    def probe(self, company: Company) -> Probe:
        return self._state(lambda agent: self._gap(agent) <= self.distance)

    def found_of(self, agent: Agent) -> str:
        if math.isinf(gap := self._gap(agent)):
            return f"{self.to} was not in the world"
        return f"{agent.id} was at {brief(agent.at)}, {gap:.1f} m from {brief(self.to)}"

    def _gap(self, agent: Agent) -> float:
        if not isinstance(self.to, str):
            return math.dist(agent.at, self.to)
        other = agent.world.entities.get(self.to)
        return math.dist(agent.at, other.at) if other else math.inf


class DeathFact(AgentFact, frozen=True, kw_only=True):
    """The fact that an agent is dead."""

    type_name, title, order = "dead", "An agent is dead", 70

    def words(self, company: Company) -> str:
        return f"{self.agent} is dead"

    def probe(self, company: Company) -> Probe:
        def probe(frame: Frame, since: int) -> int | None:
            body = frame.world.out_of_play.get(self.agent)
            is_dead = self.agent in frame.dead or (body is not None and body.health <= 0)
            return since if is_dead and self.agent not in frame.world.agents else None

        return probe

    def found_of(self, agent: Agent) -> str:
        return f"{agent.id} was alive, with {agent.health:g} health"


class OutcomeFact(Fact, frozen=True, kw_only=True):
    """The fact that the game is decided, in any way or in a given one."""

    type_name, title, order = "outcome", "The game is decided", 80

    outcome: Annotated[str | None, Meta(description="How it ends; by default in any way.")] = None

    def faults(self, company: Company) -> Faults:
        if not company.outcomes:
            yield "outcome", "the level has no objective, mission or match, so its game never ends"
        elif self.outcome not in (None, *company.outcomes):
            yield "outcome", unknown("outcome", str(self.outcome), company.outcomes)

    def words(self, company: Company) -> str:
        return f"the game is {self.outcome or 'decided'}"

    def probe(self, company: Company) -> Probe:
        wanted = [self.outcome] if self.outcome else company.outcomes
        return lambda frame, since: since if frame.world.outcome in wanted else None

    def found(self, frame: Frame) -> str:
        return f"the game was {frame.world.outcome or 'undecided'}"
