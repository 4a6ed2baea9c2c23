"""What exploring detects, as facts that a scenario can expect."""

from typing import Annotated

from msgspec import Meta

from behaviours.assets.annotations import labelled, number
from behaviours.trace.faults import Raised
from runtime.features.explore import detectors
from runtime.features.explore.detectors import Detector
from runtime.features.explore.trouble_fact import TroubleFact
from runtime.features.explore.vitals import VitalSigns
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.facts import Fact, Probe
from runtime.scenarios.frames import Frame, Happening


class StuckFact(TroubleFact, frozen=True, kw_only=True):
    """The fact that an agent keeps trying to go somewhere, and gets nowhere."""

    type_name, title, order, phrase = "stuck", "An agent is stuck", 90, "is stuck"

    seconds: Annotated[float, number("How long it has got nowhere.", "s", 1, 3600), labelled("For")] = (
        detectors.STUCK_SECONDS
    )

    def detector(self, signs: VitalSigns) -> Detector:
        return detectors.Stuck(signs, self.seconds)


class ThrashingFact(TroubleFact, frozen=True, kw_only=True):
    """The fact that one condition or transition keeps breaking off what an agent has only just begun."""

    type_name, title, order, phrase = "thrashing", "An agent is thrashing", 91, "is thrashing"

    times: Annotated[int, Meta(ge=2, le=100, description="How often it is broken off.")] = (
        detectors.THRASHING_TIMES
    )
    seconds: Annotated[float, number("Within how long.", "s", 0.5, 3600), labelled("Within")] = (
        detectors.THRASHING_SECONDS
    )

    def detector(self, signs: VitalSigns) -> Detector:
        return detectors.Thrashing(signs, self.times, self.seconds)


class FrozenFact(TroubleFact, frozen=True, kw_only=True):
    """The fact that an agent stands away from its post, does nothing, and has nothing to wait for."""

    type_name, title, order, phrase = "frozen", "An agent is frozen", 92, "is frozen"

    seconds: Annotated[float, number("How long it has done nothing.", "s", 1, 3600), labelled("For")] = (
        detectors.FROZEN_SECONDS
    )

    def detector(self, signs: VitalSigns) -> Detector:
        return detectors.Frozen(signs, self.seconds)


class AstrayFact(TroubleFact, frozen=True, kw_only=True):
    """The fact that an agent has been left in peace, and has not gone back to its post."""

    type_name, title, order = "astray", "An agent stays away from its post", 93
    phrase = "stays away from its post"

    agent: Annotated[str, Meta(description="Whom it is about.")]
    seconds: (
        Annotated[
            float,
            number("How long it has been left in peace; by default as its archetype says.", "s", 1, 3600),
            labelled("For"),
        ]
        | None
    ) = None

    def detector(self, signs: VitalSigns) -> Detector:
        return detectors.Astray(signs, self.seconds)


class ErrorFact(Fact, frozen=True, kw_only=True):
    """The fact that the project's own Python raises an exception, which also ends the run."""

    type_name, title, order = "error", "The project's Python raises an error", 94
    is_about_errors = True

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        return bool(company.project.code.sources)

    def faults(self, company: Company) -> Faults:
        yield from ()

    def words(self, company: Company) -> str:
        return "the project's Python raises an error"

    def probe(self, company: Company) -> Probe:
        return lambda frame, since: since if fault_in(frame) else None

    def subject(self, frame: Frame) -> str:
        return fault.agent if (fault := fault_in(frame)) and fault.agent in frame.world.agents else ""

    def found(self, frame: Frame) -> str:
        return fault_words(fault) if (fault := fault_in(frame)) else "it had raised none"


def fault_in(frame: Frame) -> Happening | None:
    return next((one for one in frame.happenings if one.kind == "fault"), None)


def fault_words(fault: Happening) -> str:
    return f"{fault.agent or fault.subject} met an error: {Raised.from_text(fault.detail)}"
