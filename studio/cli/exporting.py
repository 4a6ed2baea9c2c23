"""`skulk export`."""

import sys
from pathlib import Path

from runtime.packing.choosing import left_out
from runtime.packing.exporting import LintErrors, export_game, notes_on
from runtime.packing.standalone import STAGES, build_standalone, folder_for
from runtime.platform.terminal import say
from runtime.project.folder import open_project
from runtime.project.project import Project
from studio.cli.messages import console_on, tell
from studio.outputs import kinds
from studio.outputs.rule import Output, check_outputs


def export_project(
    source: str, path: Path, levels: list[str], standalone: bool, trust: bool, force: bool
) -> int:
    """The exit status, which for a project with errors is that of `skulk check`."""
    project = open_project(source, trust)
    outputs = [Output(path, kinds.GAME)]
    if standalone:
        outputs.append(Output(folder_for(path), kinds.STANDALONE))
    check_outputs(outputs, [Path(source)], force)
    try:
        files = export_game(project, path, levels)
    except LintErrors as error:
        tell(error.problems)
        say("Nothing was exported.")
        return 2 if any(one.file in project.library.broken for one in error.problems) else 1
    say(f"Packed {len(files)} files into {path} ({path.stat().st_size / 1000:,.0f} kB).")
    for line in _listing(project, files):
        say(line)
    sys.stdout.flush()
    if standalone:
        with console_on(sys.stderr).status("") as status:

            def show(stage: int) -> bool:
                status.update(f"{STAGES[stage]} ({stage + 1} of {len(STAGES)})")
                return True

            program = build_standalone(path, project.code.is_loaded, show)
        say(f"Built {program}. Send the whole of its folder.")
    return 0


def _listing(project: Project, packed: list[str]) -> list[str]:
    left = [f"  {file}: {why}" for file, why in left_out(project, packed).items()]
    advice = 'Left out (to pack one, list it under "include" in project.json):'
    heading = advice if left else "Nothing was left out."
    return [*(f"  {file}" for file in packed), heading, *left, *notes_on(project)]
