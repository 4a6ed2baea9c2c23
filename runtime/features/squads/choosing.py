"""Who can be in a level's squad, and who is if the player does not say."""

from collections.abc import Mapping, Sequence

from behaviours.assets.problems import unknown
from behaviours.projects.specs import AgentSpec
from levels.level import Level
from runtime.features.squads.archetype_fields import Recruit

Specs = Mapping[str, AgentSpec]


def places_in(level: Level) -> int:
    """0 if it has no choice of squad."""
    return int(level.document.get("squad_size", 0))


def candidates(level: Level, specs: Specs) -> list[str]:
    return [own for own in level.agents if own in specs and specs[own].archetype.player]


def required(level: Level, specs: Specs) -> list[str]:
    """In a level with no choice, that is all of them."""
    everyone, has_choice = candidates(level, specs), bool(places_in(level))
    return [own for own in everyone if not has_choice or Recruit.of(specs[own].archetype).always_in_squad]


def usual_squad(level: Level, specs: Specs) -> list[str]:
    """Those who must go, and then the first that the level lists."""
    needed = required(level, specs)
    return list(dict.fromkeys((*needed, *candidates(level, specs))))[: max(places_in(level), len(needed))]


def why_refused(level: Level, specs: Specs, units: Sequence[str]) -> str:
    """Or "", if those can be the squad."""
    known, needed = candidates(level, specs), required(level, specs)
    if strangers := [own for own in units if own not in known]:
        return unknown("unit", strangers[0], known)
    if missing := [own for own in needed if own not in units]:
        why = "" if places_in(level) else ', since the level has no "squad_size"'
        return f"{missing[0]} is always in the squad{why}"
    if len(set(units)) > (most := max(places_in(level), len(needed))):
        return (
            f"it names {len(set(units))} units, and the squad has {most} {'place' if most == 1 else 'places'}"
        )
    return "" if units else "a squad needs at least one unit"
