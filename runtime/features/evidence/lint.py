"""Senses for evidence that cannot work as set, and things that can never be amiss as they say."""

from collections.abc import Collection, Iterator
from functools import cached_property

from behaviours.assets.problems import Report, unknown
from behaviours.custom.plain import PlainTask
from behaviours.engine.plan import TreePlan
from behaviours.projects.specs import AgentSpec, Layer, origin
from behaviours.senses.settings import Senses
from levels.level import Level
from runtime.features.evidence.archetype_fields import (
    ANY_KIND,
    BODY,
    KINDS,
    OF_THE_FALLEN,
    EvidenceWrites,
    sense_of,
)
from runtime.features.evidence.loading import kinds_of_evidence, states_of_kind
from runtime.features.evidence.thing_fields import CanBeAmiss
from runtime.features.things.assets import THING
from runtime.features.things.compiling import kind_named, place_of
from runtime.lint.base import KnownNames, Lint
from runtime.project.loading import LoadedLevel

_NOUN = "kind of evidence"


class EvidenceLint(Lint):
    """The checks of the sense for evidence, and of what kinds of thing say is amiss."""

    @cached_property
    def _kinds(self) -> list[str]:
        return kinds_of_evidence(self.project)

    def check_archetype(self, spec: AgentSpec, layers: list[Layer]) -> None:
        if (sense := sense_of(spec.archetype)) is None:
            return
        senses = Senses.of(spec.archetype)

        def warn(message: str, *path: str) -> None:
            self.report.warn(*origin(layers, "evidence", *path), message)

        if senses.sight is None:
            warn("it works from sight, and this has none")
        if spec.plan and _is_never_cleared(sense.writes, spec.plan):
            warn("its tree reads these keys and clears none, so it never gets to the next piece", "writes")
        for kind in (kind for kind in sense.kinds if kind not in self._kinds):
            warn(unknown(_NOUN, kind, self._kinds), "kinds")
        for kind, reaction in sense.reactions.items():
            covered = OF_THE_FALLEN if kind == BODY else (kind,)
            if reaction and kind not in (*self._kinds, ANY_KIND):
                warn(unknown(_NOUN, kind, self._kinds), "reactions", kind)
            elif reaction and kind != ANY_KIND and not any(map(sense.notices, covered)):
                warn('its "kinds" leave this one out', "reactions", kind)
            if reaction and reaction.by and not (senses.suspicion or reaction.up_to):
                warn("it has no suspicion meter", "reactions", kind, "by")
            if reaction and reaction.up_to:
                levels = senses.suspicion.written_choices() if senses.suspicion else ()
                if reaction.up_to not in levels:
                    message = unknown("level of alert", reaction.up_to, levels)
                    warn(message if levels else "it has no suspicion meter", "reactions", kind, "up_to")

    def check_level(self, loaded: LoadedLevel) -> None:
        for own, agent in loaded.level.agents.items():
            if agent.overrides.get("evidence"):
                self.check_archetype(loaded.specs[own], [(loaded.level.file, agent.place, agent.overrides)])

    def check_assets(self, specs: Collection[AgentSpec]) -> None:
        for name in self.project.library.names(THING.folder):
            if kind := kind_named(self.project, name, Report()):
                states_of_kind(self.project, kind, self.report)
                for way, one in CanBeAmiss.of(kind.fields).amiss.items():
                    if one and not (one.gone or one.when.strip()):
                        self.report.warn(
                            *place_of(kind, "amiss", way), "it has no test, so it is never amiss"
                        )
                    uses = [kind.uses.get(use) for use in one.put_right] if one else []
                    if uses and all(use and use.fields.who == "players" for use in uses):
                        message = "these uses are only for players, so no agent can put it right"
                        self.report.warn(*place_of(kind, "amiss", way, "put_right"), message)

    def known_names(self, levels: Collection[Level] | None) -> Iterator[KnownNames]:
        yield KnownNames(KINDS, _NOUN, self._kinds, "warning")


def _is_never_cleared(writes: EvidenceWrites, plan: TreePlan) -> bool:
    labels, parts = plan.keys.keys() & {writes.kind, writes.what, writes.at}, plan.parts.values()
    if any(plan.keys[label].is_trigger for label in labels if label):
        return False
    if any(issubclass(part.cls, PlainTask) or not labels.isdisjoint(part.writes) for part in parts):
        return False  # A py_trees behaviour can write any key by its name.
    return any(not labels.isdisjoint(part.uses) for part in parts)
