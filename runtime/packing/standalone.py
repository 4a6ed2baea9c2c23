"""Builds, with PyInstaller, a folder that plays one game where no Python is installed."""

import ast
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from pathlib import Path

from behaviours.assets.problems import BadInput, Problem
from runtime.lint.icons import icon_file
from runtime.packing.mentions import module_asked_for
from runtime.packing.slimming import shrink, write_hooks
from runtime.project.archive import unpack_archive

# What the folder holds beside the program's own files.
GAME, KERNELS, BUILD = "game.skulk", "kernels", "skulk-build.txt"
WARM_UP, TRUST = "--compile-kernels", "--trust"
_INSIDE = "_internal"
_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
_ROOT = Path(__file__).resolve().parents[2]
_PACKAGES = ("behaviours", "levels", "runtime")
# Libraries name these as extras that they can do without.
_LEFT_OUT = (
    *("studio", "tests", "pyqtgraph", "typer", "rich", "tkinter", "pytest", "hypothesis", "mypy"),
    *("scipy", "pandas", "matplotlib", "PIL", "IPython", "dask", "distributed", "setuptools", "yaml"),
    *("pip", "pygments", "jinja2", "tornado", "psutil", "PySide6.QtNetwork", "PySide6.QtTest"),
    *("qtawesome", "readline", "numba.np.ufunc.tbbpool", "numba.np.ufunc.omppool"),
)

# Called a few times a second with the number of the stage, from 0. It returns False to cancel.
Progress = Callable[[int], bool]
STAGES = ("Gathering the program", "Compiling the simulation")


def folder_for(game: Path) -> Path:
    """Raises `BadInput` if it could not be built."""
    folder = game.with_name(f"{game.stem}-{_SYSTEM}")
    if importlib.util.find_spec("PyInstaller") is None:
        message = f"a standalone game needs PyInstaller: {sys.executable} -m pip install pyinstaller"
        raise BadInput(Problem("", (), message))
    return folder


def is_standalone(folder: Path) -> bool:
    """Whether it is an earlier build, with nothing put beside its program since."""
    return (folder / _INSIDE / BUILD).is_file() and len(list(folder.glob("[!.]*"))) <= 2


def build_standalone(game: Path, trust: bool, progress: Progress) -> Path | None:
    """Beside the game, and in place of whatever is there. Returns the program, or None if cancelled.

    With `trust`, the game's Python is tried in the program, which may lack a library that it needs.
    """
    folder = folder_for(game)
    try:
        with tempfile.TemporaryDirectory(prefix=".skulk-", dir=game.parent.resolve()) as passing:
            work = Path(passing)
            built = work / "dist" / game.stem
            program = built / (f"{game.stem}.exe" if sys.platform == "win32" else game.stem)
            if not _run(_pyinstaller(game, work), work, folder, lambda: progress(0)):
                return None
            for origin in built.glob(f"{_INSIDE}/*.dist-info/direct_url.json"):
                origin.unlink()  # It says where Skulk was installed from, which is not the players' business.
            with ThreadPoolExecutor(1) as thread:
                shrinking = thread.submit(shrink, built / _INSIDE)
                while not wait([shrinking], 0.05).done:
                    progress(0)
                shrinking.result()
            shutil.copyfile(game, built / _INSIDE / GAME)
            (built / _INSIDE / BUILD).write_text(uuid.uuid4().hex)
            warm_up = [str(program), WARM_UP, TRUST] if trust else [str(program), WARM_UP]
            if not _run(warm_up, work, folder, lambda: progress(1)):
                return None
            with ExitStack() as undo:
                if os.path.lexists(folder):
                    undo.callback(folder.rename(work / "earlier").rename, folder)
                built.rename(folder)
                undo.pop_all()
    except OSError as error:
        raise BadInput(Problem(str(folder), (), f"cannot be written: {error.strerror}")) from None
    return folder / program.name


def _pyinstaller(game: Path, work: Path) -> list[str]:
    # Node types are found by walking their packages, which PyInstaller cannot follow.
    own = (path.relative_to(_ROOT) for package in _PACKAGES for path in (_ROOT / package).rglob("*.py"))
    modules = {".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in own}
    needed = _imports_of_nodes(unpack_archive(game))
    kept = {name.partition(".")[0] for name in needed} - {"studio"}
    script = work / "play.py"
    script.write_text("from runtime.player.frozen import main\n\nraise SystemExit(main())\n")
    return [
        *(sys.executable, "-m", "PyInstaller", str(script), "--noconfirm", "--log-level=WARN"),
        *(f"--name={game.stem}", f"--paths={_ROOT}", f"--contents-directory={_INSIDE}"),
        *("--copy-metadata=skulk-studio", "--hidden-import=sdl2dll"),
        f"--additional-hooks-dir={write_hooks(work / 'hooks', kept)}",
        *(f"--add-data={icon_file(suffix)}:qtawesome/fonts" for suffix in (".ttf", ".json")),
        *(["--windowed"] if sys.platform == "win32" else []),
        *(f"--hidden-import={name}" for name in sorted(modules | needed) if "__main__" not in name),
        *(f"--exclude-module={name}" for name in _LEFT_OUT if name not in kept),
    ]


def _imports_of_nodes(project: Path) -> set[str]:
    names: set[str] = set()
    for path in project.rglob("*.py"):
        with suppress(SyntaxError, ValueError):
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Import):
                    names.update(alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                    # What is imported from a package may be a module that the package does not load.
                    names.update([node.module], (f"{node.module}.{alias.name}" for alias in node.names))
                elif isinstance(node, ast.Call) and (module := module_asked_for(node)):
                    names.add(module)
    return {name for name in names if not name.startswith(".") and "*" not in name}


def _run(command: list[str], work: Path, folder: Path, going_on: Callable[[], bool]) -> bool:
    log = work / "log.txt"
    with log.open("wb") as out, subprocess.Popen(command, cwd=work, stdout=out, stderr=out) as process:
        try:
            while process.poll() is None:
                if not going_on():
                    return False
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.05)
        finally:
            process.kill()
    if process.returncode:
        said = "\n".join(log.read_text(errors="replace").splitlines()[-6:])
        raise BadInput(Problem(str(folder), (), "the standalone game could not be built", traceback=said))
    return True
