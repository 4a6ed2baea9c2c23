"""What a scenario can expect of sneaking."""

import json
from typing import Annotated
from weakref import WeakKeyDictionary

from msgspec import Meta

from behaviours.assets.annotations import labelled, number
from behaviours.projects.placements import Position
from behaviours.trace.words import brief
from runtime.features.sneak.answers import DEFAULT_SECONDS, MOST_SECONDS, Request
from runtime.features.sneak.chaining import Chainer, route_of
from runtime.features.sneak.noticing import Lookout
from runtime.features.sneak.running import LocalRunner
from runtime.features.sneak.wording import blocked_words, route_words, step_words
from runtime.features.sneak.worker import Worker
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.facts import AgentFact, Fact, Probe
from runtime.scenarios.frames import Frame

_MOST_STEPS = 12  # That a failure tells of.
# By a run's frame, which lasts as long as the run: what each fact's latest probe found.
_told: WeakKeyDictionary[Frame, dict[Fact, str]] = WeakKeyDictionary()


class NoticedFact(AgentFact, frozen=True, kw_only=True):
    """The fact that an agent is seen, heard, touched or tracked by one who is not its friend."""

    type_name, title, order = "noticed", "An agent is noticed", 52

    def words(self, company: Company) -> str:
        return f"{self.agent} is noticed"

    def probe(self, company: Company) -> Probe:
        lookouts: list[Lookout] = []

        def probe(frame: Frame, since: int) -> int | None:
            if not lookouts and (agent := frame.world.agents.get(self.agent)):
                lookouts.append(Lookout(agent))
            return lookouts[0].turn_of(frame, since) if lookouts else None

        return probe

    def found(self, frame: Frame) -> str:
        agent = frame.world.agents.get(self.agent)
        if agent and (notice := Lookout(agent).look(frame)):
            return f"{notice.words}, when it was at {brief(agent.at)}"
        return super().found(frame)


class RouteFact(AgentFact, frozen=True, kw_only=True):
    """The fact that a search finds a way for an agent to get somewhere unnoticed.

    It searches once, from the first frame that it is asked about.
    """

    type_name, title, order = "route", "An agent could sneak somewhere", 53

    to: Annotated[
        str | Position, Meta(description="An agent's or a thing's id, or a point."), labelled("Goal")
    ]
    seconds: Annotated[
        float, number("The longest that the route may take.", "s", 0.1, MOST_SECONDS), labelled("Within")
    ] = DEFAULT_SECONDS

    def own_faults(self, company: Company) -> Faults:
        spec = company.specs[self.agent]
        if not spec.archetype.speed:
            yield "agent", f"{self.agent} cannot move"
        elif self.to == self.agent:
            yield "to", "an agent is always where it is"
        elif not isinstance(self.to, str) and (blocker := company.level.grid.blocker(*self.to)):
            yield "to", f"the point is {blocker}"
        else:
            yield from company.place_faults("to", self.to)

    def words(self, company: Company) -> str:
        return f"an unnoticed route of up to {self.seconds:g} s is found for {self.agent} to {brief(self.to)}"

    def probe(self, company: Company) -> Probe:
        results: list[tuple[bool, str]] = []

        def probe(frame: Frame, since: int) -> int | None:
            if not results:
                results.append(self._search(frame))
            is_found, _told.setdefault(frame, {})[self] = results[0]
            return since if is_found else None

        return probe

    def found(self, frame: Frame) -> str:
        return _told.get(frame, {}).get(self, "no search had been made")

    def _search(self, frame: Frame) -> tuple[bool, str]:
        world = frame.world
        if (agent := world.agents.get(self.agent)) is None:
            return False, super().found(frame)
        if (place := agent.surroundings.place_of(self.to)) is None:
            return False, f"{self.to} was not in the world"
        if world.grid.blocker(*place):
            place = world.navigator.free_place(place, agent.radius)
        request = Request(self.agent, place, world.level_name, self.seconds, world.seed)
        worker = Worker(world.first_project, request, json.dumps(world.save()).encode())
        chainer = Chainer(LocalRunner(worker, frame.stopped), world.frame)
        for _ in chainer.run():
            pass
        if chainer.legs is None:
            return False, f"none was found. {blocked_words(chainer.blocked)}"
        route = route_of(chainer.legs, world.frame)
        steps = [step_words(step) for step in route.steps]
        steps[_MOST_STEPS:] = ["…"] if len(steps) > _MOST_STEPS else []
        return True, f"there is one of {route_words(route)}: {', '.join(steps)}"
