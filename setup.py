"""Puts the manual in the wheel, for the studio's Help. All else is in pyproject.toml."""

import shutil
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithManual(build_py):
    """The usual build, and a copy of the manual, whose source is outside any package."""

    def run(self) -> None:
        super().run()
        manual = Path(self.build_lib, "studio", "help", "manual")
        shutil.rmtree(manual, ignore_errors=True)
        shutil.copytree("docs", manual / "docs", ignore=shutil.ignore_patterns("__pycache__"))
        for name in ("README.md", "CHANGELOG.md"):
            shutil.copy(name, manual)


setup(cmdclass={"build_py": BuildWithManual})
