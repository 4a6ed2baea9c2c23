"""Nodes, uses and things that cannot do what they seem to."""

from collections.abc import Collection, Iterator

from behaviours.assets.problems import Report
from behaviours.engine.plan import TreePlan
from behaviours.projects.specs import AgentSpec
from levels.level import Level
from runtime.features.bodies.archetype_fields import Mortal
from runtime.features.bodies.handling_task import HandlingTask
from runtime.features.bodies.rules import why_fixed
from runtime.features.bodies.state import PORTABLE
from runtime.features.bodies.traits import uses_bodies
from runtime.features.bodies.use_fields import BodyUse
from runtime.features.things.archetype_fields import ThingUser
from runtime.features.things.assets import THING
from runtime.features.things.compiling import kind_named, place_of
from runtime.lint.base import Lint
from runtime.project.loading import LoadedLevel, SpecBuilder

_NONE = 'nothing in the project leaves a body or is portable; turn on "bodies_stay" in project.json'


class BodyLint(Lint):
    """The checks of bodies and portable things."""

    def check_level(self, loaded: LoadedLevel) -> None:
        level = loaded.level
        for index, thing in enumerate(level.things.values()):
            kind = kind_named(self.project, thing.type, Report()) if thing.type else None
            what = f"is a {thing.kind}" if thing.kind != "prop" else kind and why_fixed(kind.fields)
            if what and PORTABLE in (*thing.tags, *(kind.tags if kind else ())):
                self.report.warn(level.file, ("things", index), f"it {what}, so it cannot be carried")

    def items_in(self, level: Level) -> Iterator[str]:
        builder = SpecBuilder(self.project, Report())
        for spec in filter(None, (builder.spec(placed, level.file) for placed in level.agents.values())):
            if Mortal.of(spec.archetype).can_be_looted:
                yield from ThingUser.of(spec.archetype).carries

    def check_assets(self, specs: Collection[AgentSpec]) -> None:
        for name in self.project.library.names(THING.folder):
            if (kind := kind_named(self.project, name, Report())) is None:
                continue
            for own, use in kind.fields.uses.items():
                if BodyUse.of(use).hides_body and not any(one.evicts for one in kind.fields.uses.values()):
                    message = "none of its uses turns others out, so a body hidden here can never be found"
                    self.report.warn(*place_of(kind, "uses", own, "hides_body"), message)

    def check_trees(self, plans: Collection[TreePlan], specs: Collection[AgentSpec]) -> None:
        unable = {spec.plan: spec for spec in specs if not Mortal.of(spec.archetype).can_carry}
        for plan in plans:
            for part in plan.parts.values():
                if issubclass(part.cls, HandlingTask) and not uses_bodies(self.project):
                    self.report.warn(part.file, part.place, f"it always fails: {_NONE}")
        for own, spec in unable.items():
            for part in own.parts.values() if own else ():
                if issubclass(part.cls, HandlingTask) and part.cls.deed == "pick_up":
                    who = spec.lineage[-1] if spec.lineage else "an agent"
                    self.report.warn(part.file, part.place, f"{who} runs this node, but cannot carry")
