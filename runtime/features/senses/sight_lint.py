"""Sight that cannot work as it is set."""

from collections import Counter

from behaviours.assets.problems import Report
from runtime.features.senses.archetype_fields import Senses
from runtime.project.loading import AgentSpec, Layer, LoadedLevel, origin


def lint_sight(spec: AgentSpec, layers: list[Layer], report: Report) -> None:
    sight = Senses.of(spec.archetype).sight
    if sight and sight.lose_range is not None and sight.lose_range < sight.range:
        message = f"{sight.lose_range:g} m is below the range of {sight.range:g} m, so the range is used"
        report.warn(*origin(layers, "sight", "lose_range"), message)
    for sense in ("suspicion", "prediction") if sight is None else ():
        if getattr(spec.archetype, sense) and not (sense == "suspicion" and Senses.of(spec.archetype).damage):
            report.warn(*origin(layers, sense), "it works from sight, and this has none")


def lint_placed_sight(loaded: LoadedLevel, report: Report) -> None:
    _lint_blind_sight(loaded, report)
    for own, agent in loaded.level.agents.items():
        overridden = agent.overrides.get("sight")
        if isinstance(overridden, dict) and overridden.keys() & {"range", "lose_range"}:
            lint_sight(loaded.specs[own], [(loaded.level.file, agent.place, agent.overrides)], report)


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
