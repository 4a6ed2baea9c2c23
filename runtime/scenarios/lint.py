"""Checks a project with its scenarios and media. A game runs whatever is wrong with those."""

from msgspec.structs import replace

from behaviours.assets.problems import MISSPELT, Problem, Report
from behaviours.engine.pausing import give_way
from runtime.lint.checking import check_project
from runtime.lint.icons import check_icons
from runtime.lint.media import check_media
from runtime.lint.missing_names import missing_names
from runtime.lint.stamps import lint_stamps
from runtime.lint.subfolders import backups_in, is_hidden_by_mistake, without
from runtime.project import settings
from runtime.project.project import Project
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.staging import LoadedLevels, read_scenario

_EXCUSED = (
    "errors in subfolders' files that nothing names are only warnings, since those may be backups; "
    f'to have them fail the check, set "{settings.ASSETS_IN_FOLDERS}": true'
)


def check_with_scenarios(project: Project) -> list[Problem]:
    """Every error and warning, errors first."""
    if project.code.why_not_run and project.code.sources:
        return []  # A recording whose Python is not loaded. All that it adds would seem to be a mistake.
    backups = backups_in(project)
    # The rest is checked without them, since an unreadable file puts some checks off.
    problems = _check(without(project, backups))
    theirs = [one for one in _check(project) if one.file in backups] if backups else []
    problems += (replace(one, severity="warning") for one in theirs)
    if Report(theirs).errors:
        problems.append(Problem(settings.FILE, (), _EXCUSED, "warning"))
    return problems


def _check(project: Project) -> list[Problem]:
    report, found = Report(check_project(project, strict=True)), Report()
    loaded_levels: LoadedLevels = {}
    for name in project.library.names("scenarios"):
        give_way()
        read_scenario(project, name, found, loaded_levels)
    found.add(*missing_names(project, None, found))
    report.add(*(problem for problem in found.problems if SCENARIO.holds(problem.file)))
    told = {(error.file, error.place) for error in report.errors}
    report.add(*(problem for problem in check_media(project) if (problem.file, problem.place) not in told))
    lint_stamps(project, report)
    report.add(*check_icons(project))
    problems = (
        replace(one, severity="error") if one.code == MISSPELT or is_hidden_by_mistake(project, one) else one
        for one in report.problems
    )
    return sorted(problems, key=lambda problem: problem.severity)
