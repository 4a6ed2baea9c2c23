"""What a wheel holds, what it requires, and what a start needs."""

import re
import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from behaviours.release import RELEASE

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
SETUP = PROJECT["tool"]["setuptools"]


@pytest.mark.parametrize("package", [name.removesuffix("*") for name in SETUP["packages"]["find"]["include"]])
def test_every_file_is_a_module_of_a_package_or_is_package_data(package):
    """The examples' files above all, which only an installed copy would miss."""
    folder, data = ROOT / package, SETUP["package-data"]
    packed = {path for pattern in data["*"] + data.get(package, []) for path in folder.glob(pattern)}
    for path in folder.rglob("*.py"):
        if all((folder / above / "__init__.py").exists() for above in path.relative_to(folder).parents):
            packed.add(path)
    files = {path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts}
    files.discard(ROOT / "behaviours" / "pyproject.toml")
    assert {path for path in files - packed if not path.name.startswith(".")} == set()


def imported_by(*packages):
    """The top-level modules, but for Python's own."""
    statement = re.compile(r"^ *(?:from (\w+)[\w.]* import |import (\w+)[\w.]*(?: as \w+)?(?:  #|$))", re.M)
    files = (path for package in packages for path in (ROOT / package).rglob("*.py"))
    found = {"".join(name) for path in files for name in statement.findall(path.read_text("utf-8"))}
    # Python has `compression.zstd` from 3.14 on, and before that it is a library.
    found = {"backports.zstd" if name in ("backports", "compression") else name for name in found}
    return found - sys.stdlib_module_names


def test_the_studio_imports_only_what_a_plain_install_brings():
    """The tests' own libraries are here too, so nothing else would notice."""
    own = {"behaviours", "levels", "runtime", "studio"}
    brought = {"llvmlite", "shiboken6"}  # By numba and PySide6, each of which pins its own.
    guarded = {"backports.zstd", "distributed"}  # By Python's version; and Dask's extra.
    declared = {canonicalize_name(Requirement(line).name) for line in PROJECT["project"]["dependencies"]}
    providers = metadata.packages_distributions()
    for name in imported_by(*own) - own - brought - guarded:
        assert declared & {*map(canonicalize_name, providers[name])}, name


def test_behaviours_imports_only_what_it_declares_and_is_of_the_same_release():
    own = tomllib.loads((ROOT / "behaviours" / "pyproject.toml").read_text("utf-8"))["project"]
    assert imported_by("behaviours") == {
        "behaviours",
        *(Requirement(line).name for line in own["dependencies"]),
    }
    assert {*own["dependencies"]} <= {*PROJECT["project"]["dependencies"]} and PROJECT["project"][
        "version"
    ] == RELEASE


def test_the_help_is_whole_and_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "studio", "--help"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported and not imported & {"numpy", "PySide6", "py_trees", "rich"}
    assert "...\n" not in done.stdout.partition("Commands:")[2]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows gives every user a profile")
def test_a_user_with_no_home_gets_no_traceback_and_no_folder_called_tilde(skulk, monkeypatch):
    import pwd

    from numba.misc.appdirs import user_cache_dir

    from runtime.player.storage.options import Options

    monkeypatch.setenv("HOME", "")  # So that it is put back.
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "SKULK_PLAYER_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    assert skulk("check", "blank")[0] == 0
    assert Path(user_cache_dir("numba")).is_absolute() and Options().trouble == ""


@pytest.mark.parametrize("processor", ["x86_64", "arm64"])
@pytest.mark.parametrize("system", ["darwin", "linux", "win32"])
def test_each_machine_has_one_pin_for_each_library_and_the_project_allows_it(system, processor):
    """0.62.1 is the last numba with wheels for Intel Macs."""

    def applying(lines):
        machine = {"sys_platform": system, "platform_machine": processor, "python_version": "3.12"}
        wanted = [Requirement(line) for line in lines if not line.startswith("#")]
        return [
            (canonicalize_name(one.name), one.specifier)
            for one in wanted
            if not one.marker or one.marker.evaluate(machine)
        ]

    pins = applying((ROOT / "constraints.txt").read_text("utf-8").splitlines())
    versions = {name: str(pin).removeprefix("==") for name, pin in pins}
    assert len(versions) == len(pins)
    assert (versions["numba"] == "0.62.1") == ((system, processor) == ("darwin", "x86_64"))
    for name, allowed in applying(PROJECT["project"]["dependencies"]):
        assert versions[name] in allowed
        if name == "pyside6-essentials":
            assert not list(allowed.filter(["6.10.0", "6.11.2", "6.12.0"]))
