"""Chooses the line of a topic that an agent says next."""

from collections.abc import Sequence
from typing import NamedTuple

from behaviours.engine.plan import PartPlan
from runtime.features.speech.lines import Line, fitted, spoken, why_not_now
from runtime.world.entities import Agent

_MOST_TOLD = 5  # Of the lines that were passed over, so many have their reasons logged.


class Choice(NamedTuple):
    """A chosen line, with an account of the choice."""

    line: Line
    text: str
    how: str
    said: tuple[str, ...]  # The topic's lines that are used up, now that this one is.


class Options(NamedTuple):
    """The lines of a topic that an agent may say now."""

    agent: Agent
    part: PartPlan  # The node whose keys they read.
    lines: list[Line]
    refusals: tuple[str, ...]  # Why it may not say the others.

    def choose(self, said: Sequence[str]) -> Choice:
        """One that is not used up; or if all are, any but the latest, and they all start afresh."""
        used, count = set(said), len(self.lines)
        fresh = [line for line in self.lines if line.name not in used]
        if count == 1:
            how = "it is the only line that it may say"
        elif len(fresh) == 1:
            how = f"of the {count} lines that it may say, only this one had yet to be said"
        elif fresh:
            how = f"it was drawn from the {len(fresh)} lines that it may say and that had yet to be said"
        else:
            how = f"all {count} lines that it may say had been said, so it was drawn from all but the latest"
        if not fresh:
            own = {line.name for line in self.lines}
            latest = next(name for name in reversed(said) if name in own)
            fresh = [line for line in self.lines if line.name != latest] or self.lines
            said = [name for name in said if name not in own]
        agent = self.agent
        assert agent.mind is not None
        line = fresh[int(agent.dice.random() * len(fresh))]
        text = spoken(line, fitted(agent.world.project, self.part, line.row), agent.mind)
        return Choice(line, text, how, (*said, line.name))


def options_of(agent: Agent, lines: Sequence[Line], node: str) -> Options:
    mind, project = agent.mind, agent.world.project
    assert mind is not None
    part, allowed, refusals = mind.plan.parts.get(node, mind.plan.root), [], []
    for line in lines:
        if reason := line.why_not_for(agent.spec) or why_not_now(line, fitted(project, part, line.row), mind):
            refusals.append(f"{line.name}: {reason}")
        else:
            allowed.append(line)
    if len(refusals) > _MOST_TOLD + 1:
        refusals[_MOST_TOLD:] = [f"{len(refusals) - _MOST_TOLD} other lines"]
    return Options(agent, part, allowed, tuple(refusals))
