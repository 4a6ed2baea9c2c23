"""Abilities that do nothing, or that a tree uses and its agent lacks."""

from collections.abc import Collection

from behaviours.assets.problems import Place, Report, quoted, unknown
from runtime.features.combat.abilities import Ability, read_ability
from runtime.features.combat.tables import SPELLS, WEAPONS
from runtime.features.combat.weapons import abilities_of
from runtime.features.rpg.ability_fields import Spell
from runtime.features.rpg.lint import lint_rpg
from runtime.features.rpg.project_fields import RpgField
from runtime.features.rpg.rows import TABLES
from runtime.project.loading import AgentSpec
from runtime.project.project import Project


def lint_abilities(project: Project, specs: Collection[AgentSpec], report: Report) -> None:
    library = project.library
    library.rows(WEAPONS, report)
    lint_rpg(project, report)
    for name in library.names("abilities"):
        file = library.file("abilities", name)
        if (ability := read_ability(library, name, file, (), report)) and (doubt := _doubt(ability)):
            report.warn(file, library.place_in("abilities", name, doubt[0]), doubt[1])
    for name in library.names("tables"):
        known = [WEAPONS, SPELLS, *(TABLES if RpgField.of(project.settings(Report())).rpg else ())]
        if name.casefold() not in known and "did you mean" in (message := unknown("table", name, known)):
            report.warn(library.file("tables", name), (), message)
    for spec in specs:
        _lint_uses(spec, library.names("abilities"), report)


def _doubt(ability: Ability) -> tuple[Place, str] | None:
    if ability.aim == "passive":
        is_idle = not ability.armour and ability.visibility == 1
        return (("aim",), "a passive with no armour and a visibility of 1 does nothing") if is_idle else None
    strikes = ability.damage or ability.marks or ability.stagger or ability.knock_down
    others = (
        Spell.of(ability).weapon_share,
        Spell.of(ability).status,
        Spell.of(ability).summons,
        ability.noise,
        ability.landing_noise,
    )
    if not strikes and not any(others):
        return (), "it has no damage, mark or noise, and so does nothing"
    if strikes and ability.aim == "point" and ability.delivery in ("direct", "lob") and not ability.blast:
        return ("blast",), "it is aimed at a point and has no blast, so it can hit no one"
    return None


def _lint_uses(spec: AgentSpec, known: Collection[str], report: Report) -> None:
    for part in spec.plan.parts.values() if spec.plan else ():
        for param in (param for param in part.cls.params.values() if param.names == "abilities"):
            name = part.values.get(param.attribute, "")
            if name in known and name not in abilities_of(spec):
                who = spec.lineage[-1] if spec.lineage else "an agent"
                message = f"{who} runs this node, but does not have the ability {quoted(name)}"
                report.warn(part.file, (*part.place, "params", param.name), message)
