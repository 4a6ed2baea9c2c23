"""What a scenario can expect of things, and how it uses them."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta

from behaviours.assets.annotations import labelled
from behaviours.assets.files import Document
from behaviours.assets.problems import Report, unknown
from behaviours.keys.declarations import KeySpec
from behaviours.trace.trace import Moment
from behaviours.trace.words import brief
from runtime.debugging.event_index import EventIndex
from runtime.debugging.why.lines import Section
from runtime.features.things.commands import SetThingKey, UseThing
from runtime.features.things.loading import PlacedThing, read_things, subject_of
from runtime.features.things.why import ThingExplainer
from runtime.project.project import Project
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.facts import AgentFact, Fact, Probe
from runtime.scenarios.frames import Frame
from runtime.scenarios.support import ScenarioSupport
from runtime.world.command import Command

_Thing = Annotated[str, Meta(description="A usable thing's id.")]
_NAMING_A_THING = "thing", "uses_thing", "UseThing", "SetThingKey"


class ThingFact(Fact, frozen=True, kw_only=True):
    """The fact that one of a thing's keys has a value."""

    type_name, title, order = "thing", "A thing's key has a value", 62

    thing: _Thing
    key: Annotated[str, Meta(description="One of its keys."), labelled("Its key")]
    value: Annotated[Any, Meta(description="What it holds.")] = True

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        return any(thing.keys for thing in _placed(company).values())

    def faults(self, company: Company) -> Faults:
        return _key_faults(company, self.thing, self.key, self.value)

    def words(self, company: Company) -> str:
        return f"{self.thing}'s {self.key} is {brief(self.value)}"

    def probe(self, company: Company) -> Probe:
        subject = subject_of(self.thing, self.key)
        value = _placed(company)[self.thing].keys[self.key].type.coerce(self.value)
        return lambda frame, since: since if frame.world.shared_value(subject) == value else None

    def found(self, frame: Frame) -> str:
        value = frame.world.shared_value(subject_of(self.thing, self.key))
        return f"{self.thing}'s {self.key} was {brief(value)}"

    def why(self, event_index: EventIndex, moment: Moment) -> list[Section]:
        return list(ThingExplainer(event_index).about_entity("", self.thing, moment))


class UseFact(AgentFact, frozen=True, kw_only=True):
    """The fact that an agent finishes a use of a thing."""

    type_name, title, order = "uses_thing", "An agent uses a thing", 61
    why_titles = ("Things", "Its latest failure")

    thing: _Thing
    use: Annotated[str, Meta(description="Which use. With none, any.")] = ""

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        return bool(_placed(company))

    def own_faults(self, company: Company) -> Faults:
        return _use_faults(company, self.thing, self.use)

    def words(self, company: Company) -> str:
        return f"{self.agent} uses {self.thing}{f' ({self.use})' if self.use else ''}"

    def probe(self, company: Company) -> Probe:
        wanted = self.agent, "used_thing", self.thing

        def probe(frame: Frame, since: int) -> int | None:
            found = (one for one in frame.happenings if one[1:4] == wanted and self.use in ("", one.detail))
            return next((one.turn for one in found if one.turn > since), None)

        return probe


class ThingSupport(ScenarioSupport):
    """Things' part in scenarios."""

    refusable = (UseThing,)

    def is_switched_off(self, project: Project, kind: type[Command]) -> bool:
        return kind in (UseThing, SetThingKey) and not project.library.names("things")

    def has_no_use(self, company: Company, kind: type[Command]) -> bool:
        return kind in (UseThing, SetThingKey) and not _placed(company)

    def input_faults(self, command: Command, company: Company) -> Faults:
        if isinstance(command, UseThing) and command.thing:
            yield from _use_faults(company, command.thing, command.use)
        elif isinstance(command, SetThingKey):
            yield from _key_faults(company, command.thing, command.key, command.value)

    def choices(self, company: Company, item: Document) -> dict[str, list[str]]:
        if item.get("type") not in _NAMING_A_THING:
            return {}
        thing = (placed := _placed(company)).get(str(item.get("thing")))
        return {"thing": list(placed), "use": list(thing.kind.uses if thing else ())}

    def keys(self, company: Company, item: Document) -> Mapping[str, KeySpec] | None:
        if item.get("type") not in ("thing", "SetThingKey"):
            return None
        thing = _placed(company).get(str(item.get("thing")))
        return thing.keys if thing else {}

    def examples(self, company: Company, kind: str, agent: str) -> Document:
        if kind not in _NAMING_A_THING:
            return {}
        things = list(_placed(company).values())
        if kind in ("thing", "SetThingKey") and (thing := next((one for one in things if one.keys), None)):
            key, spec = next(iter(thing.keys.items()))
            return {"thing": thing.id, "key": key, "value": spec.default}
        return {"thing": things[0].id if things else ""}


def _placed(company: Company) -> dict[str, PlacedThing]:
    return read_things(company.project, company.level, (), Report()).placed


def _use_faults(company: Company, own: str, use: str) -> Faults:
    if own not in (placed := _placed(company)):
        yield "thing", unknown("usable thing", own, placed)
    elif use and use not in placed[own].kind.uses:
        yield "use", unknown(f"use of {own}", use, placed[own].kind.uses)


def _key_faults(company: Company, own: str, key: str, value: Any) -> Faults:
    if own not in (placed := _placed(company)):
        yield "thing", unknown("usable thing", own, placed)
    elif key not in placed[own].keys:
        yield "key", unknown(f"key of {own}", key, placed[own].keys)
    else:
        yield from company.value_faults(placed[own].keys[key], value)
