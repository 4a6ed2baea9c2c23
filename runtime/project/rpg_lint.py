"""What the RPG's tables name in the rest of a project, and the other way round."""

from behaviours.assets.problems import Report, unknown
from runtime.project import settings
from runtime.project.abilities import RPG_FIELDS, read_ability
from runtime.project.project import Project
from runtime.rpg import talents


def lint_rpg(project: Project, report: Report) -> None:
    library, rules, options = project.library, project.rules(report), project.settings(Report()).rpg
    for name in library.names("abilities"):
        file = library.file("abilities", name)
        if (ability := read_ability(library, name, file, (), Report())) is None:
            continue
        if options is None and (
            used := set(library.document("abilities", name) or ()).intersection(RPG_FIELDS)
        ):
            message = f'{min(used)} means nothing unless project.json has "rpg"'
            report.warn(file, library.place_in_ability(name, (min(used),)), message)
        if ability.summons:
            library.follow(
                "archetypes", ability.summons, file, library.place_in_ability(name, ("summons",)), report
            )
        if rules and ability.status and ability.status not in rules.statuses:
            report.error(file, ("status",), unknown("status", ability.status, rules.statuses))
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
