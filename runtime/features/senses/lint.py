"""Sight that cannot work as it is set, and kinds of noise that something listens for and nothing makes."""

from collections import Counter
from collections.abc import Iterable, Iterator

from behaviours.assets.library import composed
from behaviours.assets.problems import Problem, Report, unknown
from runtime.features.senses.archetype_fields import Senses
from runtime.features.senses.events import FOOTSTEPS
from runtime.features.senses.hearing import NOISE, SHOUT
from runtime.lint.base import Lint, lints_of
from runtime.lint.keys import quoted_in_python
from runtime.lint.missing_names import is_live
from runtime.names.finding import Name, names_in
from runtime.project.loading import AgentSpec, Layer, LoadedLevel, origin
from runtime.scenarios.assets import SCENARIO


class SenseLint(Lint):
    """The checks of sight and hearing."""

    def check_archetype(self, spec: AgentSpec, layers: list[Layer]) -> None:
        senses = Senses.of(spec.archetype)
        if (sight := senses.sight) is None:
            message = "it works from sight, and this has none"
            if senses.suspicion and not senses.damage:
                self.report.warn(*origin(layers, "suspicion"), message)
            if senses.prediction:
                self.report.warn(*origin(layers, "prediction"), message)
        elif sight.lose_range is not None and sight.lose_range < sight.range:
            message = f"{sight.lose_range:g} m is below the range of {sight.range:g} m, so the range is used"
            self.report.warn(*origin(layers, "sight", "lose_range"), message)

    def check_level(self, loaded: LoadedLevel) -> None:
        _lint_blind_sight(loaded, self.report)
        for own, agent in loaded.level.agents.items():
            overridden = agent.overrides.get("sight")
            if isinstance(overridden, dict) and overridden.keys() & {"range", "lose_range"}:
                self.check_archetype(loaded.specs[own], [(loaded.level.file, agent.place, agent.overrides)])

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
        name.is_compared or is_expected or place[0] == "noise_sounds" or place[-3:-1] == ("hearing", "kinds")
    )


def _lint_blind_sight(loaded: LoadedLevel, report: Report) -> None:
    level, kinds = loaded.level, {own: spec.archetype for own, spec in loaded.specs.items()}
    sorts: Counter[tuple[str | None, tuple[str, ...]]] = Counter(
        (kind.team, kind.tags) for kind in kinds.values()
    )
    sorts.update((None, thing.tags) for thing in level.things.values())
    checked = set()
    for own, kind in kinds.items():
        sight = Senses.of(kind).sight
        if sight is None or (kind.team, sight) in checked:
            continue
        checked.add((kind.team, sight))
        others = sorts - Counter([(kind.team, kind.tags)])
        if not any(sight.notices(loaded.settings.attitude(kind.team, team), tags) for team, tags in others):
            tagged = " or ".join(sight.tags)
            wanted = f"{sight.attitude} and tagged {tagged}" if tagged else sight.attitude
            message = f"{own} can see no one: its sight looks for what is {wanted}, and the level has none"
            report.warn(level.file, level.agents[own].place, message)
