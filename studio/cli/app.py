"""The commands and their flags. Each imports what it needs, so that `skulk --help` is quick."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from runtime.platform.collector import for_one_answer
from runtime.platform.no_home import name_a_home
from runtime.platform.terminal import guard_streams, say
from runtime.plugins.discovery import declared
from studio.cli.options import (
    FirstSeedOption,
    ForceOption,
    JobsOption,
    LevelOption,
    OwnTypesOption,
    ProjectArgument,
    RecordingArgument,
    SchedulerOption,
    SeedOption,
    SweepOption,
    TrustOption,
    check_workers,
)

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def skulk(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A studio for authoring and debugging game AI. With no command, opens the studio."""
    if version:
        from importlib import metadata

        print(f"skulk {metadata.version('skulk-studio')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        studio()


@app.command()
def studio(
    project: Annotated[
        str | None, typer.Argument(help="A folder or an example; by default, the welcome page.")
    ] = None,
    level: LevelOption = None,
    trust: TrustOption = False,
    scenario: Annotated[
        str | None, typer.Option(metavar="NAME", help="Run this scenario, and stop where it fails.")
    ] = None,
    seed: FirstSeedOption = None,
    sweep: SweepOption = None,
) -> None:
    """Open the studio."""
    from studio.cli.opening import open_scenario, open_studio

    if scenario is not None and project is not None:
        raise typer.Exit(open_scenario(project, scenario, seed, sweep, trust))
    if (scenario, seed, sweep) != (None, None, None):
        raise typer.BadParameter("--scenario needs a project, and --seed and --sweep need --scenario")
    raise typer.Exit(open_studio(project, level, trust))


@app.command()
def play(
    project: ProjectArgument,
    level: Annotated[str | None, typer.Option(help="Go straight to this level.")] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go straight on from this save.", readable=False)
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(
            min=-(2**31), max=2**63 - 1, help="Seeds every random stream. Without it, each match differs."
        ),
    ] = None,
    trust: TrustOption = False,
) -> None:
    """Play a game in a window of its own."""
    from runtime.player.launching import open_player

    raise typer.Exit(open_player(project, level, seed, trust, save))


class _Engine(StrEnum):
    """What can run an exported project."""

    skulk = "skulk"
    godot = "godot"


@app.command()
def export(
    project: ProjectArgument,
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="PATH",
            help="The file to write, GAME.skulk; or the Godot project's folder.",
            readable=False,
        ),
    ],
    to: Annotated[_Engine, typer.Option(help="What is to run it.")] = _Engine.skulk,
    levels: Annotated[
        list[str] | None, typer.Option("--level", help="A level to pack; by default all. May be repeated.")
    ] = None,
    standalone: Annotated[
        bool, typer.Option("--standalone", help="Also build a folder that plays it with no Python.")
    ] = False,
    trust: TrustOption = False,
    force: ForceOption = False,
) -> None:
    """Pack a game into one file, or export its trees to Godot."""
    if to is _Engine.godot:
        from studio.cli.godot_export import export_godot

        if levels or standalone:
            raise typer.BadParameter("--level and --standalone are not for an export to Godot")
        raise typer.Exit(export_godot(project, output, trust, force))
    from studio.cli.exporting import export_project

    raise typer.Exit(export_project(project, output, levels or [], standalone, trust, force))


def _choice_option(what: str) -> Any:
    return typer.Option(
        metavar="NAME", help=f'{what}, or "none". May be repeated. --dry-run lists the names.'
    )


@app.command("import")
def import_(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="Trees (.xml, .btproj) or a map (.tmx, .tmj, .json, .map).", readable=False
        ),
    ],
    into: Annotated[
        Path, typer.Option(metavar="PROJECT", help="A project's folder, or a new one.", readable=False)
    ],
    walls: Annotated[list[str] | None, _choice_option("What in a Tiled map is wall")] = None,
    agents: Annotated[list[str] | None, _choice_option("Which of its objects are agents")] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a tree or level of the same name, not keep both.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print the report, and write nothing.")] = False,
) -> None:
    """Import BehaviorTree.CPP trees, or a Tiled or Moving AI map."""
    from studio.cli.importing import import_file
    from studio.exchange.import_plans import ImportChoices

    import_file(file, into, ImportChoices(overwrite, walls or None, agents or None), dry_run)


@app.command()
def export_tree(
    project: ProjectArgument,
    tree: Annotated[str, typer.Argument(help="The tree's name.")],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FILE", help="An .xml, .svg or .png file.", readable=False),
    ],
    xml_format: Annotated[
        int | None,
        typer.Option("--format", min=3, max=4, help="Of XML; by default the one it came in, or else 4."),
    ] = None,
    theme: Annotated[str | None, typer.Option(metavar="light|dark", help="Of a picture.")] = None,
    wide: Annotated[bool, typer.Option("--wide", help="Draw all children in rows, not lists.")] = False,
    machine: Annotated[
        str | None, typer.Option(metavar="ID", help="Draw the graph of this state machine.")
    ] = None,
    trust: TrustOption = False,
    force: ForceOption = False,
) -> None:
    """Write a tree as BehaviorTree.CPP XML, or as a picture."""
    if theme not in (None, "light", "dark"):
        raise typer.BadParameter("expected light or dark", param_hint="--theme")
    from studio.cli import tree_export

    raise typer.Exit(
        tree_export.export_tree(project, tree, output, xml_format, theme, wide, machine, trust, force)
    )


@app.command()
def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    example: Annotated[str, typer.Option("--from", metavar="EXAMPLE", help="The example to copy.")] = "blank",
) -> None:
    """Start a project."""
    from runtime.project.creating import new_project
    from studio.cli.shell import command_line

    new_project(folder, example)
    say(f"Started {folder}. Open it with: {command_line('skulk', 'studio', folder)}")


@app.command()
def run(
    project: ProjectArgument,
    level: LevelOption = None,
    seconds: Annotated[
        float | None, typer.Option(help="How much game time to run: by default 10, or a whole match.")
    ] = None,
    seed: SeedOption = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")] = False,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Record the run to this file.", readable=False)
    ] = None,
    trust: TrustOption = False,
    force: ForceOption = False,
) -> None:
    """Run a level with no window."""
    if seconds is not None and not 0 <= seconds <= 1e9:
        raise typer.BadParameter("expected a time from 0 to 1e9", param_hint="--seconds")
    from studio.cli.running import run_level

    run_level(project, level, seconds, seed, as_json, trust, record, force)


@app.command()
def replay(
    file: RecordingArgument,
    verify: Annotated[
        bool, typer.Option("--verify", help="With no window: simulate it again, and compare.")
    ] = False,
    project: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="With no window: play its input in this project, and compare."),
    ] = None,
    trust: Annotated[
        bool, typer.Option("--trust", help="Run the recording's Python; with --project, only the project's.")
    ] = False,
    find: Annotated[
        str | None, typer.Option(metavar="EXPRESSION", help="With no window: list the frames where it holds.")
    ] = None,
    agent: Annotated[str, typer.Option(metavar="ID", help="Whom --find is about; by default anyone.")] = "",
) -> None:
    """Open, search or verify a recording.

    With --project, play its input in today's project.
    """
    if (find is None and agent) or (find is not None and verify):
        raise typer.BadParameter("--agent goes with --find, which cannot be used with --verify")
    if project is not None and find is not None:
        raise typer.BadParameter("--project cannot be used with --find")
    if find is not None:
        from studio.cli.finding import find_frames

        raise typer.Exit(find_frames(file, find, agent, trust))
    if project is not None:
        from studio.cli.replaying import replay_in_project

        raise typer.Exit(replay_in_project(file, project, trust))
    if verify:
        from studio.cli.replaying import verify_recording

        raise typer.Exit(verify_recording(file, trust))
    from studio.cli.opening import open_studio

    raise typer.Exit(open_studio(None, None, trust, file))


@app.command()
def attach(
    address: Annotated[str, typer.Argument(help="Where the game listens: PORT, or HOST:PORT.")],
    project: Annotated[
        str | None, typer.Option(metavar="DIR", help="The game's project, so that edits can be saved to it.")
    ] = None,
    token: Annotated[
        str, typer.Option(envvar="SKULK_TOKEN", help="The game's token. Better given as $SKULK_TOKEN.")
    ] = "",
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="With no window: record to this file.", readable=False)
    ] = None,
    seconds: Annotated[
        float | None, typer.Option(metavar="S", help="How long to record; by default until the game ends.")
    ] = None,
    force: ForceOption = False,
    groot: Annotated[
        bool, typer.Option("--groot", help="It is a BehaviorTree.CPP program, with a Groot2Publisher.")
    ] = False,
    trust: TrustOption = False,
) -> None:
    """Debug a game that runs elsewhere."""
    if groot and project is not None:
        raise typer.BadParameter("--project cannot be used with --groot: the program sends its own tree")
    if (record is None and seconds is not None) or (record and project is not None):
        raise typer.BadParameter("--seconds goes with --record, which cannot be used with --project")
    if seconds is not None and not 0 <= seconds <= 1e9:
        raise typer.BadParameter("expected a time from 0 to 1e9", param_hint="--seconds")
    from studio.cli.attaching import ENDLESS, attach_studio, record_program

    kind = "groot" if groot else "game"
    if record is None:
        raise typer.Exit(attach_studio(kind, address, token, project, trust))
    record_program(kind, address, token, record, ENDLESS if seconds is None else seconds, force)


@app.command()
def explain(
    file: RecordingArgument,
    agent: Annotated[
        str | None, typer.Option(metavar="ID", help="Whom to explain. Without it, lists agents and warnings.")
    ] = None,
    frame: Annotated[int | None, typer.Option(metavar="N", help="The frame; by default the last.")] = None,
    node: Annotated[str, typer.Option(metavar="ID", help="Also: why is this node not running?")] = "",
    see: Annotated[str, typer.Option(metavar="ID", help="Also: why can it not see this entity?")] = "",
    as_json: Annotated[bool, typer.Option("--json", help="Print the claims as data.")] = False,
) -> None:
    """Say what an agent in a recording was doing, and why."""
    if agent is None and (frame, node, see) != (None, "", ""):
        raise typer.BadParameter("--frame, --node and --see need --agent")
    with for_one_answer():
        from studio.cli.explaining import explain_agent, summarise

        if agent is None:
            summarise(file, as_json)
        else:
            explain_agent(file, agent, frame, node, see, as_json)


@app.command()
def check(
    project: ProjectArgument,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")] = False,
    github: Annotated[bool, typer.Option("--github", help="Print annotations for GitHub Actions.")] = False,
    trust: TrustOption = False,
) -> None:
    """List a project's errors and warnings."""
    if as_json and github:
        raise typer.BadParameter("--json cannot be used with --github")
    from studio.cli.checking import check_files

    raise typer.Exit(
        check_files(project, trust, strict, "json" if as_json else "github" if github else "text")
    )


def _version_argument(name: str, what: str) -> Any:
    return typer.Argument(metavar=name, help=what, readable=False)


@app.command()
def merge(
    base: Annotated[Path, _version_argument("BASE", "The version that both sides started from.")],
    ours: Annotated[Path, _version_argument("OURS", "Our version, which the result replaces.")],
    theirs: Annotated[Path, _version_argument("THEIRS", "Their version.")],
    path: Annotated[
        str | None, typer.Option(metavar="FILE", help="Its real name, which gives its kind; by default OURS.")
    ] = None,
) -> None:
    """Merge two versions of a file, as git's merge driver."""
    from studio.cli.merging import merge_files

    raise typer.Exit(merge_files(base, ours, theirs, path or str(ours)))


@app.command()
def setup_git(
    project: Annotated[Path, typer.Argument(help="A project's folder.", readable=False)] = Path(),
) -> None:
    """Make git merge a project's files with Skulk."""
    from runtime.versioning.setting_up import set_up

    say(*set_up(project))


def _report_option(what: str) -> Any:
    return typer.Option(metavar="FILE", help=f"Write {what}.", readable=False)


@app.command()
def test(
    project: ProjectArgument,
    scenarios: Annotated[
        list[str] | None,
        typer.Option("--scenario", metavar="NAME", help="Run only this scenario. May be repeated."),
    ] = None,
    seeds: Annotated[int, typer.Option(min=1, metavar="N", help="Run each with this many seeds.")] = 1,
    seed: FirstSeedOption = None,
    sweep: SweepOption = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    junit: Annotated[Path | None, _report_option("the results as JUnit XML")] = None,
    csv: Annotated[Path | None, _report_option("a row of CSV for each run")] = None,
    maps: Annotated[Path | None, _report_option("the heat maps as CSV, with a row for each tile")] = None,
    trust: TrustOption = False,
    force: ForceOption = False,
) -> None:
    """Run a project's scenarios."""
    check_workers(jobs, scheduler)
    from studio.cli.testing import Request, run_tests

    asked = Request(
        project, scenarios or [], seeds, seed, sweep, jobs, scheduler, junit, csv, maps, trust, force
    )
    raise typer.Exit(run_tests(asked))


@app.command()
def diff(
    before: Annotated[
        str | None,
        typer.Argument(help="A git revision, A..B, A...B, or a project's folder; by default HEAD."),
    ] = None,
    after: Annotated[str | None, typer.Argument(help="The same; by default the working folder.")] = None,
    project: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The project whose revisions are meant; by default this folder's."),
    ] = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print Markdown, for a pull request.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    behaviour: Annotated[
        bool,
        typer.Option("--behaviour", "--behavior", help="Run the scenarios on both, and compare the runs."),
    ] = False,
    scenarios: Annotated[
        list[str] | None,
        typer.Option("--scenario", metavar="NAME", help="Run only this scenario. May be repeated."),
    ] = None,
    seeds: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Run each with this many seeds.")
    ] = None,
    seed: FirstSeedOption = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    trust: Annotated[bool, typer.Option("--trust", help="Run the Python of both versions.")] = False,
) -> None:
    """Say what changed between two revisions or folders."""
    check_workers(jobs, scheduler)
    if markdown and as_json:
        raise typer.BadParameter("--markdown cannot be used with --json")
    if not behaviour and (scenarios or (seeds, seed, jobs, scheduler) != (None, None, None, None)):
        raise typer.BadParameter("--scenario, --seeds, --seed, --jobs and --scheduler need --behaviour")
    from studio.cli.diffing import Form, Runs, diff_behaviour, diff_files

    form: Form = "json" if as_json else "markdown" if markdown else "text"
    if behaviour:
        runs = Runs(scenarios or [], seeds or 1, seed, jobs, scheduler)
        raise typer.Exit(diff_behaviour(before, after, project, form, trust, runs))
    raise typer.Exit(diff_files(before, after, project, form, trust))


@app.command()
def trace(
    tree: Annotated[Path, typer.Argument(metavar="TREE.json", help="A tree file.", readable=False)],
    frames: Annotated[int, typer.Option(min=0, help="How many frames to run.")] = 60,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="FRAME:KEY=JSON", help="Write a key. May be repeated."),
    ] = None,
    seed: SeedOption = 0,
    trust: TrustOption = False,
) -> None:
    """Run one tree with no world, and print what its stubs do."""
    from studio.cli.tracing import trace_tree

    trace_tree(tree, frames, settings or [], seed, trust)


@app.command()
def schema(
    kind: Annotated[
        str, typer.Argument(help="A kind of asset, such as tree, archetype or level; or project.")
    ],
    project: OwnTypesOption = None,
    trust: TrustOption = False,
) -> None:
    """Print a kind of file's JSON Schema, for a text editor."""
    from studio.cli.schemas import print_schema

    print_schema(kind, project, trust)


@app.command()
def nodes(project: OwnTypesOption = None, trust: TrustOption = False) -> None:
    """Print the reference of node types, as Markdown."""
    from studio.cli.schemas import print_nodes

    print_nodes(project, trust)


for _command in declared("cli", "COMMANDS", "studio.features"):
    app.command()(_command)


def main() -> None:
    guard_streams()
    name_a_home()
    try:
        app(prog_name="skulk")
    except Exception as error:
        from behaviours.assets.problems import BadInput
        from studio.cli.messages import tell

        if not isinstance(error, BadInput):
            raise
        tell(error.problems)
        sys.exit(2)
