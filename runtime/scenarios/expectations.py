"""Reads a scenario's expectations, and judges them frame by frame."""

from typing import NamedTuple

from behaviours.assets.fields import read_struct
from behaviours.assets.problems import Place, Report
from behaviours.engine.clock import frames
from behaviours.trace.words import listed, seconds
from runtime.scenarios.company import Company
from runtime.scenarios.document import ExpectationFields, read_typed
from runtime.scenarios.facts import Fact, fact_types
from runtime.scenarios.frames import Frame


class Expectation(NamedTuple):
    """A checked expectation: its facts, and the frames in which they are judged."""

    fields: ExpectationFields
    facts: tuple[Fact, ...]
    span: range  # The frames that it looks at.

    def lead(self) -> str:
        """Its words before the facts."""
        when, after, within = self.fields.when, self.fields.after, self.fields.within
        name = when.replace("_", " this ")
        if after and within is not None:
            return f"{name}, {after:g}–{after + within:g} s"
        if within is None:
            return f"{name} after {after:g} s" if after else name
        return f"{name}, {'for' if when in ('always', 'never') else 'within'} {within:g} s"

    def words(self, company: Company) -> str:
        facts = [fact.words(company) for fact in self.facts]
        return f"{self.lead()}: {', then '.join(facts) if self.fields.when == 'in_order' else listed(facts)}"


class Breach(NamedTuple):
    """How an expectation failed: in which frame, over which fact, and what was found there."""

    frame: int
    fact: Fact
    happened: str


def read_expectation(
    raw: object, file: str, place: Place, company: Company, length: float, report: Report
) -> Expectation | None:
    """None after an error. `length` is the scenario's, in seconds."""
    if (fields := read_struct(raw, ExpectationFields, file, place, report)) is None:
        return None
    found, facts, kinds = Report(), [], fact_types(company.project)
    for index, item in enumerate(fields.that):
        if fact := read_typed(item, kinds, "fact", file, (*place, "that", index), found):
            facts.append(fact)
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
    report.add(*found.problems)
    return None if found.errors else Expectation(fields, tuple(facts), span)


class Judge:
    """The checker of one expectation in one run, frame by frame."""

    def __init__(self, expectation: Expectation, company: Company) -> None:
        self.breach: Breach | None = None
        self._facts, self._span, self._when = expectation.facts, expectation.span, expectation.fields.when
        self._company = company
        self._probes = [fact.probe(company) for fact in self._facts]
        self._reached: list[int] = []  # The frame of each step of an order.

    def look(self, frame: Frame) -> bool:
        """Returns whether it is decided."""
        if frame.number not in self._span:
            return False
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
            if probe(frame, -1) is None:
                return fact
        return None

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
        self.breach = Breach(frame.number, fact, f"{lead}; {fact.found(frame)}")
