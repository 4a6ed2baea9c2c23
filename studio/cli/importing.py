"""`skulk import`."""

from pathlib import Path

from behaviours.assets.problems import BadInput, Problem
from levels.importing.sources import Option
from runtime.platform.terminal import say
from studio.exchange.import_plans import ImportChoices, MapImport, open_import
from studio.exchange.storing import founding, open_target, store


def import_file(path: Path, folder: Path, choices: ImportChoices, dry_run: bool) -> None:
    project = open_target(folder)
    assert project.folder is not None
    source = open_import(path, project)
    if not isinstance(source, MapImport) and (choices.walls, choices.agents) != (None, None):
        raise BadInput(Problem(str(path), (), "it holds trees; --walls and --agents are for maps"))
    documents, notes, clashes, pictures = source.import_plan(project, choices)
    is_new = not project.documents
    if is_new:
        documents = documents | founding(project.folder.name, documents)
    if not dry_run:
        store(project.folder, {**documents, **pictures})
    into = f"the new project {folder}" if is_new else folder
    say(f"{'Would import' if dry_run else 'Imported'} {path} into {into}:")
    for file in (*documents, *pictures):
        say(f"  {file} (replaced)" if file in clashes or project.media.get(file) else f"  {file}")
    for file in (file for file in clashes if file not in documents):
        advice = "" if choices.overwrite else "; --overwrite replaces it"
        say(f"The project's own {file} is kept, and the imported one has another name{advice}.")
    if isinstance(source, MapImport):
        walls, agents = source.picked(choices)
        _list("--walls", source.walls, walls)
        _list("--agents", source.agents, agents)
    say(*(f"{note.severity}: {note}" for note in notes))


def _list(flag: str, options: list[Option], picked: list[str]) -> None:
    if options:
        say(f"Choices for {flag}:")
    for option in options:
        say(f"  [{'x' if option.key in picked else ' '}] {option.key} ({option.size:,})")
