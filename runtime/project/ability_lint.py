"""Abilities that do nothing, or that a tree uses and its agent lacks."""

from collections.abc import Collection

from behaviours.assets.problems import Place, Report, quoted, unknown
from runtime.project.abilities import Ability, read_ability
from runtime.project.asset_library import SPELLS, WEAPONS
from runtime.project.loading import AgentSpec
from runtime.project.project import Project
from runtime.project.rpg_lint import lint_rpg
from runtime.rpg.rows import TABLES


def lint_abilities(project: Project, specs: Collection[AgentSpec], report: Report) -> None:
    library = project.library
    library.weapons(report)
    lint_rpg(project, report)
    for name in library.names("abilities"):
        file = library.file("abilities", name)
        if (ability := read_ability(library, name, file, (), report)) and (doubt := _doubt(ability)):
            report.warn(file, library.place_in_ability(name, doubt[0]), doubt[1])
    for name in library.names("tables"):
        known = [WEAPONS, SPELLS, *(TABLES if project.settings(Report()).rpg else ())]
        if name.casefold() not in known and "did you mean" in (message := unknown("table", name, known)):
            report.warn(library.file("tables", name), (), message)
    for spec in specs:
        _lint_uses(spec, library.names("abilities"), report)


def _doubt(ability: Ability) -> tuple[Place, str] | None:
    if ability.aim == "passive":
        is_idle = not ability.armour and ability.visibility == 1
        return (("aim",), "a passive with no armour and a visibility of 1 does nothing") if is_idle else None
    strikes = ability.damage or ability.marks or ability.stagger or ability.knock_down
    others = ability.weapon_share, ability.status, ability.summons, ability.noise, ability.landing_noise
    if not strikes and not any(others):
        return (), "it has no damage, mark or noise, and so does nothing"
    if strikes and ability.aim == "point" and ability.delivery in ("direct", "lob") and not ability.blast:
        return ("blast",), "it is aimed at a point and has no blast, so it can hit no one"
    return None


def _lint_uses(spec: AgentSpec, known: Collection[str], report: Report) -> None:
    for part in spec.plan.parts.values() if spec.plan else ():
        for param in (param for param in part.cls.params.values() if param.names == "abilities"):
            name = part.values.get(param.attribute, "")
            if name in known and name not in spec.abilities:
                who = spec.lineage[-1] if spec.lineage else "an agent"
                message = f"{who} runs this node, but does not have the ability {quoted(name)}"
                report.warn(part.file, (*part.place, "params", param.name), message)
