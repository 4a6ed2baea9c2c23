"""Finding and running Godot."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from runtime.godot.contents import addon_files
from runtime.godot.writing import FOLDER

ROOT = Path(__file__).parents[2]
SCRIPTS = ROOT / "tests/godot/scripts"
_FOUND = (os.environ.get("SKULK_GODOT"), ROOT / ".venv/godot/godot", "godot", "godot4")
GODOT = next((path for one in _FOUND if one and (path := shutil.which(one))), None)
GODOT_RELEASE = shutil.which(os.environ.get("SKULK_GODOT_RELEASE") or ROOT / ".venv/godot/godot-release")

needs_godot = pytest.mark.skipif(
    GODOT is None, reason="Godot 4 was not found: set SKULK_GODOT, or run .ci/get-godot"
)


def bare_project(folder):
    """A Godot project with the add-on and the tests' scripts, which the editor has never opened."""
    for name, data in addon_files().items():
        (folder / FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / FOLDER / name).write_bytes(data)
    (folder / "project.godot").write_text("config_version=5\n[application]\nrun/print_header=false\n")
    shutil.copytree(SCRIPTS, folder, dirs_exist_ok=True)
    return folder


def environment(folder):
    """Its settings and logs go beside the project, and not to the user's own."""
    homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), f"{folder}-home")
    return os.environ | homes | {"GODOT_SILENCE_ROOT_WARNING": "1"}


def godot(folder, *arguments, timeout=600):
    return subprocess.run(
        [GODOT, "--headless", "--path", folder, *arguments],
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
        env=environment(folder),
    )


def run_script(folder, script, *arguments, **more):
    """A script that fails before it can quit would leave Godot running, so it gets one frame."""
    return godot(folder, "--quit-after", "1", "-s", script, "--", *map(str, arguments), **more)
