"""What the RPG's tables name in the rest of a project, and the other way round."""

from behaviours.assets.problems import Report, unknown
from runtime.features.combat.abilities import read_ability
from runtime.features.rpg import talents
from runtime.features.rpg.ability_fields import Spell
from runtime.features.rpg.project_fields import RpgField
from runtime.features.rpg.rules import rules_of
from runtime.project import settings
from runtime.project.project import Project


def lint_rpg(project: Project, report: Report) -> None:
    library, rules, options = (
        project.library,
        rules_of(project, report),
        RpgField.of(project.settings(Report())).rpg,
    )
    for name in library.names("abilities"):
        file = library.file("abilities", name)
        if (ability := read_ability(library, name, file, (), Report())) is None:
            continue
        if options is None and (
            used := set(library.document("abilities", name) or ()).intersection(Spell.__struct_fields__)
        ):
            message = f'{min(used)} means nothing unless project.json has "rpg"'
            report.warn(file, library.place_in("abilities", name, (min(used),)), message)
        if summons := Spell.of(ability).summons:
            library.follow(
                "archetypes",
                summons,
                file,
                library.place_in("abilities", name, ("summons",)),
                report,
            )
        if rules and Spell.of(ability).status and Spell.of(ability).status not in rules.statuses:
            report.error(file, ("status",), unknown("status", Spell.of(ability).status, rules.statuses))
    if options and options.depths:
        library.follow("levels", options.depths, settings.FILE, ("rpg", "depths"), report)
    for name in library.names("archetypes") if rules else ():
        file = library.file("archetypes", name)
        creature = project.documents.get(file, {}).get("creature")
        stats = creature.get("stats") if isinstance(creature, dict) else None
        for stat in stats if rules and isinstance(stats, dict) else ():
            if rules and stat not in rules.stats:
                report.error(file, ("creature", "stats", stat), unknown("stat", stat, rules.stats))
    if rules:
        every_rank = {name: len(ranks) for name, ranks in rules.talents.items()}
        for name in (name for name in every_rank if talents.points_lacking(rules, every_rank, name)):
            message = f"{name} can never be learned: the tiers below it have too few ranks"
            report.warn(library.table_file("talents"), (), message)
