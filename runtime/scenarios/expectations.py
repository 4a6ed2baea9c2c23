"""Reads a scenario's expectations, and judges them frame by frame."""

from typing import NamedTuple

from behaviours.assets.fields import read_struct
from behaviours.assets.problems import Place, Report
from behaviours.assets.wording import listed
from behaviours.engine.clock import frames
from behaviours.trace.words import seconds
from runtime.scenarios.company import Company
from runtime.scenarios.document import ORDERS, ExpectationFields, StepTiming, read_typed
from runtime.scenarios.fact_types import fact_types
from runtime.scenarios.facts import AgentFact, DeathFact, Fact
from runtime.scenarios.frames import Frame

_MOST_TOLD = 4  # Steps of an exact order, which may have hundreds.


class Expectation(NamedTuple):
    """A checked expectation: its facts, and the frames in which they are judged."""

    fields: ExpectationFields
    facts: tuple[Fact, ...]
    span: range  # The frames that it looks at.
    times: tuple[int | None, ...]  # The frame of each step of an exact order, if it has one.

    def lead(self) -> str:
        """Its words before the facts."""
        when, after, within = self.fields.when, self.fields.after, self.fields.within
        name = when.replace("_", " this ")
        if self.fields.invariant:
            name += " in any play"
        if after and within is not None:
            return f"{name}, {after:g}–{after + within:g} s"
        if within is None:
            return f"{name} after {after:g} s" if after else name
        return f"{name}, {'for' if when in ('always', 'never') else 'within'} {within:g} s"

    def words(self, company: Company) -> str:
        facts = [fact.words(company) for fact in self.facts]
        if self.fields.when == "exactly" and len(facts) > _MOST_TOLD + 1:
            facts[_MOST_TOLD:] = [f"{len(facts) - _MOST_TOLD} more steps"]
        return f"{self.lead()}: {', then '.join(facts) if self.fields.when in ORDERS else listed(facts)}"

    def step_words(self, step: int, company: Company) -> str:
        frame = self.times[step]
        return self.facts[step].words(company) + ("" if frame is None else f" at {seconds(frame)}")


class Breach(NamedTuple):
    """How an expectation failed: in which frame, over which fact, and what was found there."""

    frame: int
    fact: Fact
    happened: str
    agent: str  # Whom it is about, or "".


def read_expectation(
    raw: object, file: str, place: Place, company: Company, length: float, report: Report
) -> Expectation | None:
    """None after an error. `length` is the scenario's, in seconds."""
    if (fields := read_struct(raw, ExpectationFields, file, place, report)) is None:
        return None
    found, facts, kinds = Report(), [], fact_types(company.project)
    times, also = [], ("time",) if fields.when == "exactly" else ()
    for index, item in enumerate(fields.that):
        if fact := read_typed(item, kinds, "fact", file, (*place, "that", index), found, also):
            facts.append(fact)
            timing = also and read_struct(item, StepTiming, file, (*place, "that", index), found, also=item)
            times.append(frames(timing.time) if timing and timing.time is not None else None)
            for field, message in fact.faults(company):
                found.error(file, (*place, "that", index, field), message)
    end = length if fields.within is None else fields.after + fields.within
    span = range(frames(fields.after), frames(end))
    if span.start >= frames(length):
        found.error(file, (*place, "after"), f"the scenario has ended by then: it runs for {length:g} s")
    elif span.stop > frames(length):
        found.error(
            file, (*place, "within"), f"it looks until {end:g} s, but the scenario ends at {length:g} s"
        )
    elif not span:
        found.error(file, (*place, "within"), "that is less than a frame")
    if fields.invariant and (fields.when not in ("always", "never") or fields.within is not None):
        found.error(file, (*place, "invariant"), 'an invariant is an "always" or a "never", with no "within"')
    report.add(*found.problems)
    return None if found.errors else Expectation(fields, tuple(facts), span, tuple(times))


def judge_of(expectation: Expectation, company: Company) -> "Judge":
    return (_ExactJudge if expectation.fields.when == "exactly" else Judge)(expectation, company)


class Judge:
    """The checker of one expectation in one run, frame by frame."""

    def __init__(self, expectation: Expectation, company: Company) -> None:
        self.breach: Breach | None = None
        self._facts, self._span, self._when = expectation.facts, expectation.span, expectation.fields.when
        self._company = company
        self._probes = [fact.probe(company) for fact in self._facts]
        self._reached: list[int] = []  # The frame of each step of an order.
        self._followers = [fact for fact in self._facts if type(fact).follow is not Fact.follow]
        self._is_invariant = expectation.fields.invariant
        self.is_about_errors = any(fact.is_about_errors for fact in self._facts)

    def look(self, frame: Frame) -> bool:
        """Returns whether it is decided."""
        for fact in self._followers:
            fact.follow(frame)
        return frame.number in self._span and self._judge(frame)

    def _judge(self, frame: Frame) -> bool:
        is_last = frame.number == self._span[-1]
        lacking = self._next_step(frame) if self._when == "in_order" else self._first_false(frame)
        if self._when == "never" and lacking is None:
            self._fail(frame, self._facts[0], "at {} it was so")
        elif self._when == "always" and lacking:
            self._fail(frame, lacking, "at {} it was not so")
        elif self._when in ("eventually", "in_order"):
            if lacking is None:
                return True
            if is_last:
                self._fail(frame, lacking, "by {} it had not happened")
        return is_last or self.breach is not None

    def _first_false(self, frame: Frame) -> Fact | None:
        for fact, probe in zip(self._facts, self._probes, strict=True):
            if probe(frame, -1) is None and not self._is_excused(fact, frame):
                return fact
        return None

    def _is_excused(self, fact: Fact, frame: Frame) -> bool:
        """A player may kill anyone, which would break every invariant about that agent."""
        is_exposed = self._is_invariant and self._when == "always" and not isinstance(fact, DeathFact)
        return is_exposed and isinstance(fact, AgentFact) and fact.agent not in frame.world.agents

    def _next_step(self, frame: Frame) -> Fact | None:
        turn = -1
        while (step := len(self._reached)) < len(self._facts):
            if (later := self._probes[step](frame, turn)) is None:
                return self._facts[step]
            turn = later
            self._reached.append(frame.number)
        return None

    def _fail(self, frame: Frame, fact: Fact, template: str) -> None:
        when = seconds(frame.number + 1)
        lead = template.format(when)
        if self._when == "in_order":
            step = len(self._reached)
            lead = f"step {step + 1} ({fact.words(self._company)}) had not come by {when}"
            if step:
                lead = f"step {step} came at {seconds(self._reached[-1])}, and {lead}"
        self.breach = Breach(frame.number, fact, f"{lead}; {fact.found(frame)}", fact.subject(frame))


class _ExactJudge(Judge):
    """The checker of an exact order. A fact comes in a frame in which it holds, having not in the last."""

    def __init__(self, expectation: Expectation, company: Company) -> None:
        super().__init__(expectation, company)
        self._expectation, self._slack = expectation, frames(expectation.fields.slack)
        watched: list[Fact] = []
        for fact in (
            *self._facts,
            *(rival for one in self._facts for rival in one.rivals(self._facts, company)),
        ):
            if fact not in watched:
                watched.append(fact)
        self._watched = [(fact, fact.probe(company)) for fact in watched]
        self._held: list[Fact] = []

    def _judge(self, frame: Frame) -> bool:
        holding = [fact for fact, probe in self._watched if probe(frame, -1) is not None]
        come, self._held = [fact for fact in holding if fact not in self._held], holding
        facts, times, is_last = self._facts, self._expectation.times, frame.number == self._span[-1]
        while (step := len(self._reached)) < len(facts) and facts[step] in come:
            if (time := times[step]) is not None and frame.number < time - self._slack:
                return self._break(frame, facts[step], f"{self._step(step)} came too soon")
            come.remove(facts[step])
            self._reached.append(frame.number)
        if come:
            due = f"{self._step(step)} was next" if step < len(facts) else "no step was left"
            return self._break(frame, come[0], f"{come[0].words(self._company)}, though {due}")
        if step < len(facts):
            time = times[step]
            if is_last or (time is not None and frame.number >= time + self._slack):
                return self._break(frame, facts[step], f"{self._step(step)} had not come")
        return is_last

    def _step(self, step: int) -> str:
        return f"step {step + 1} ({self._expectation.step_words(step, self._company)})"

    def _break(self, frame: Frame, fact: Fact, what: str) -> bool:
        self.breach = Breach(
            frame.number, fact, f"at {seconds(frame.number)} {what}; {fact.found(frame)}", fact.subject(frame)
        )
        return True
