"""Senses that cannot work as set, and kinds of noise that something listens for and nothing makes."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

import numpy as np

from behaviours.assets.library import composed
from behaviours.assets.problems import Problem, Report, unknown
from behaviours.engine.plan import TreePlan
from behaviours.keys.types import shown
from behaviours.projects.specs import AgentSpec, Layer, origin
from behaviours.senses.bindings import bindings_in, number_at
from behaviours.senses.events import FOOTSTEPS
from behaviours.senses.hearing import NOISE, SHOUT
from behaviours.senses.settings import Senses
from behaviours.senses.suspicion_settings import ANY_NOISE, LEVELS
from runtime.features.senses.sight_kernels import eye_of
from runtime.kernels.body_table import BODY
from runtime.kernels.modes import uncompiled
from runtime.lint.base import Lint, lints_of
from runtime.lint.keys import quoted_in_python
from runtime.lint.missing_names import is_live
from runtime.names.finding import Name, names_in
from runtime.project.loading import LoadedLevel
from runtime.scenarios.assets import SCENARIO


class SenseLint(Lint):
    """The checks of sight and hearing."""

    def check_archetype(self, spec: AgentSpec, layers: list[Layer]) -> None:
        senses = Senses.of(spec.archetype)
        for one in spec.bindings if spec.plan else ():
            assert spec.plan is not None
            key, used = spec.plan.keys[one.key], number_at(spec.archetype, one.path)
            if (start := spec.keys.get(one.key, key.default)) != used:
                message = (
                    f"{one.key} starts at {shown(start)}, which this cannot be, so it starts at {shown(used)}"
                )
                self.report.warn(*origin(layers, *one.path), message)
            elif not (key.has_default or one.key in spec.keys or one.key in _labels_written(spec)):
                self.report.warn(*origin(layers, *one.path), f"{one.key} has no default, so this starts at 0")
        if senses.suspicion and any(senses.suspicion.noises.values()):
            heard = senses.hearing
            for kind in (kind for kind, effect in senses.suspicion.noises.items() if effect):
                if heard is None or (kind != ANY_NOISE and not heard.notices(kind)):
                    message = "its hearing leaves this kind out" if heard else "it has no hearing"
                    self.report.warn(*origin(layers, "suspicion", "noises", kind), message)
        if (sight := senses.sight) is None:
            message = "it works from sight, and this has none"
            if senses.suspicion and not (senses.damage or senses.suspicion.noises):
                self.report.warn(*origin(layers, "suspicion"), message)
            if senses.prediction:
                self.report.warn(*origin(layers, "prediction"), message)
        elif sight.lose_range is not None and sight.lose_range < sight.range:
            message = f"{sight.lose_range:g} m is below the range of {sight.range:g} m, so the range is used"
            self.report.warn(*origin(layers, "sight", "lose_range"), message)

    def check_level(self, loaded: LoadedLevel) -> None:
        _lint_blind_sight(loaded, self.report)
        _lint_mounts(loaded, self.report)
        for own, agent in loaded.level.agents.items():
            overridden = agent.overrides.get("sight")
            has_range = isinstance(overridden, dict) and overridden.keys() & {"range", "lose_range"}
            if has_range or bindings_in(agent.overrides, self.project.archetype_type):
                self.check_archetype(loaded.specs[own], [(loaded.level.file, agent.place, agent.overrides)])

    def check_trees(self, plans: Collection[TreePlan], specs: Collection[AgentSpec]) -> None:
        for spec in specs:
            meter = Senses.of(spec.archetype).suspicion
            for part in spec.plan.parts.values() if spec.plan else ():
                if (param := part.cls.params.get("alert_level")) is None or param.among != LEVELS:
                    continue
                if meter is None:
                    who = spec.lineage[-1] if spec.lineage else "an agent"
                    message = f"{who} runs this, and has no suspicion meter"
                    self.report.warn(part.file, part.place, message)
                elif (name := part.values.get("alert_level")) and name not in (
                    known := meter.written_choices()
                ):
                    place = (*part.place, "params", "alert_level")
                    self.report.error(part.file, place, unknown("level of alert", name, known))

    def made(self, kind: str) -> Iterable[str]:
        return (FOOTSTEPS, NOISE, SHOUT) if kind == "noises" else ()

    def stale_names(self) -> Iterator[Problem]:
        """A noise may go by the name of what makes it, so a rename by hand leaves its listeners deaf."""
        project = self.project
        noises = [name for name in names_in(project) if "noises" in name.kinds and name.text.value]
        listening = [name.text for name in noises if _listens(name)]
        if not listening or project.library.broken:
            return
        made = {name.text.value for name in noises if not _listens(name)}
        made |= {name for lint in lints_of(project, Report()) for name in lint.made("noises")}
        in_python = quoted_in_python(project, {text.value for text in listening})
        known = set(map(composed, made | in_python))
        for text in listening:
            if composed(text.value) not in known and is_live(project, text):
                message = f"nothing makes this noise: {unknown('kind', text.value, sorted(made))}"
                yield Problem(text.file, text.place, message)


def _listens(name: Name) -> bool:
    place = name.text.place
    is_expected = SCENARIO.holds(name.text.file) and place[0] == "expect"
    return (
        name.is_compared
        or is_expected
        or place[0] == "noise_sounds"
        or place[-3:-1] in (("hearing", "kinds"), ("suspicion", "noises"))
    )


def _labels_written(spec: AgentSpec) -> set[str]:
    return {write.key for write in spec.archetype.writes}


def _lint_mounts(loaded: LoadedLevel, report: Report) -> None:
    level, opaque = loaded.level, loaded.level.grid.opaque
    for own, agent in level.agents.items():
        placement, sight = agent.placement, Senses.of(loaded.specs[own].archetype).sight
        if placement.mounted and sight:
            body = np.zeros(1, BODY)[0]
            (body["x"], body["y"]), body["home_facing"], body["mounted"] = (
                placement.at,
                placement.facing,
                True,
            )
            with uncompiled():
                x, y = eye_of(body, sight.table, 0, 0, opaque)
            if not level.grid.holds(x, y) or opaque[int(y), int(x)]:
                message = f"{own} can see nothing: its tile has no open side in the way that it faces"
                report.warn(level.file, (*agent.place, "facing"), message)


def _lint_blind_sight(loaded: LoadedLevel, report: Report) -> None:
    level, kinds = loaded.level, {own: spec.archetype for own, spec in loaded.specs.items()}
    sorts: Counter[tuple[str | None, tuple[str, ...]]] = Counter(
        (kind.team, kind.tags) for kind in kinds.values()
    )
    sorts.update((None, thing.tags) for thing in level.things.values())
    checked = set()
    for own, kind in kinds.items():
        sight = Senses.of(kind).sight
        if sight is None or (kind.team, sight.attitude, sight.tags) in checked:
            continue
        checked.add((kind.team, sight.attitude, sight.tags))
        others = sorts - Counter([(kind.team, kind.tags)])
        if not any(sight.notices(loaded.settings.attitude(kind.team, team), tags) for team, tags in others):
            tagged = " or ".join(sight.tags)
            wanted = f"{sight.attitude} and tagged {tagged}" if tagged else sight.attitude
            message = f"{own} can see no one: its sight looks for what is {wanted}, and the level has none"
            report.warn(level.file, level.agents[own].place, message)
