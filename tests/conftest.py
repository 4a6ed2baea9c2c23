import builtins
import gc
import itertools
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from types import SimpleNamespace

import pytest

from runtime.platform.collector import without_collecting

_folder_numbers = itertools.count()

os.environ["QT_QPA_PLATFORM"] = os.environ.get("SKULK_TEST_PLATFORM", "offscreen")
os.environ["SDL_AUDIODRIVER"] = "dummy"
if sys.platform == "win32":  # Off screen, Qt finds no fonts there by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))


def pytest_sessionstart(session):
    """Before the whole suite, kernels are compiled on every core, and not again by each of its processes."""
    if session.config.args_source == pytest.Config.ArgsSource.TESTPATHS and not hasattr(
        session.config, "workerinput"
    ):
        code = "from studio.cli.app import main; main()"
        subprocess.run(
            [sys.executable, "-c", code, "run", "manor", "--seconds", "0", "--json"],
            stdout=subprocess.DEVNULL,
            cwd=session.config.rootpath,
        )


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Modules and tests last, so looking for garbage among them would only double the time that this takes."""
    # As `start_qt` does, or PySide6 would read the source of every module that is imported.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    with without_collecting():
        try:
            return (yield)
        finally:
            gc.freeze()
            gc.set_threshold(20_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    # Building wheels and running the manual take long. Last, they would keep one process busy and the rest idle.
    items.sort(key=lambda item: item.path.parent.name != "tests")
    # Hypothesis draws on constants in the source. It gets those of what it tests, and not of all that is loaded.
    if providers := sys.modules.get("hypothesis.internal.conjecture.providers"):
        tested = re.compile(r"(?<!tests).behaviours.(assets|expressions).\w+\.py$")
        assert providers.is_local_module_file
        providers.is_local_module_file = tested.search


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol():
    """What outlives a test is frozen, so that no later collection looks through it again."""
    try:
        return (yield)
    finally:
        gc.collect()
        gc.freeze()


@pytest.fixture(autouse=True)
def _garbage_is_left_to_the_hook(monkeypatch):
    """Looking through all of a test run's objects for each new world takes longer than most tests do."""
    idle = SimpleNamespace(unfreeze=int, collect=int, freeze=int, enable=int, disable=int, isenabled=int)
    idle.get_threshold, idle.set_threshold = gc.get_threshold, gc.set_threshold
    monkeypatch.setattr("runtime.world.garbage.gc", idle)


@pytest.fixture(autouse=True)
def _new_ids_repeat():
    """An agent's id seeds its dice, so a test must get the same ids each time."""
    from behaviours.assets.ids import suffixes

    suffixes.seed(0)


@pytest.fixture
def tmp_path(request, tmp_path_factory):
    """pytest's own lists the folders of all earlier tests, to number the next."""
    name = re.sub(r"\W", "_", request.node.name)[:30]
    return tmp_path_factory.mktemp(f"{name}-{next(_folder_numbers)}", numbered=False)


@pytest.fixture(autouse=True)
def player_home(tmp_path, monkeypatch):
    """So that no test reads or writes the user's own options and saves."""
    monkeypatch.setenv("SKULK_PLAYER_HOME", str(tmp_path / "player home"))
    return tmp_path / "player home"


@pytest.fixture
def starter(tmp_path):
    """A copy of the starter project, at a path with a space and an accent."""
    from tests.support.worlds import STARTER

    return shutil.copytree(STARTER, tmp_path / "mon projét")


@pytest.fixture
def skulk(monkeypatch, capsys):
    """Runs the command in this process, and returns (status, standard output, standard error)."""
    from studio.cli.app import main
    from studio.cli.compiling import FINISHING, NOTICE

    def run(*arguments):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["skulk", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        out, error = capsys.readouterr()
        for notice in (NOTICE, FINISHING):  # Whichever test comes first.
            error = error.replace(f"{notice}\n", "")
        return stopped.value.code or 0, out, error

    return run


@pytest.fixture
def use_layouts(qapp, monkeypatch):
    """Has the system report these keyboard layouts, and returns someone who types with the first."""
    from runtime.player.keyboard import layouts
    from tests.support.keyboards import Typist

    with monkeypatch.context() as system:

        def use(*own, announced=True):
            system.setattr(layouts, "read_layouts", lambda: list(own))
            if announced:
                layouts.keyboard().reread()
            return Typist(own[0])

        yield use
    layouts.keyboard().reread()


@pytest.fixture
def paints(monkeypatch):
    """The label placer of each paint of a world."""
    from runtime.view.labels import LabelPlacer

    found, paint = [], LabelPlacer.paint
    monkeypatch.setattr(LabelPlacer, "paint", lambda self, **more: found.append(self) or paint(self, **more))
    return found


def pytest_terminal_summary(terminalreporter):
    """Says once why tests were skipped, such as for want of Godot."""
    skipped = terminalreporter.stats.get("skipped", ())
    for reason, count in Counter(report.longrepr[2] for report in skipped).items():
        terminalreporter.write_line(f"{count} skipped: {reason.removeprefix('Skipped: ')}", yellow=True)
