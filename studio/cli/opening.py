"""`skulk studio` and `skulk replay`."""

from pathlib import Path

from behaviours.assets.problems import BadInput, Problem
from runtime.player.display import start_qt
from runtime.project.folder import open_project
from runtime.recording.preparing import prepare_behind_window
from runtime.world.garbage import pause_collections


def open_studio(source: str | None, level: str | None, trust: bool, recording: Path | None = None) -> int:
    pause_collections()
    project = None if source is None else open_project(source, trust)
    viewing = None
    if recording:
        from studio.cli.explaining import opened

        viewing = opened(recording), recording.stem, trust
    if (app := start_qt()) is None:
        return 2
    prepare_behind_window()
    from studio.window.starting import run_studio

    return run_studio(app, project, level, viewing)


def open_scenario(source: str, name: str, seed: int | None, sweep: str | None, trust: bool) -> int:
    from runtime.scenarios.series import Series
    from runtime.scenarios.sweeps import parse_sweep

    project = open_project(source, trust)
    series = Series(project, [name], 1, seed, None if sweep is None else parse_sweep(sweep), maps=True)
    if series.broken:
        raise BadInput(*series.broken[series.names[0]])
    if series.total > 1:
        raise BadInput(Problem("", ("--sweep",), "the studio opens one run, so give one value"))
    if (app := start_qt()) is None:
        return 2
    prepare_behind_window()
    from studio.window.starting import run_studio

    return run_studio(app, project, None, series=series)
