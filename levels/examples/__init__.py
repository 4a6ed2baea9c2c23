"""The example projects, which ship as package data."""

from pathlib import Path

FOLDER = Path(__file__).resolve().parent


def example_names() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob("*/project.json"))


def is_example(folder: Path) -> bool:
    return folder.resolve().is_relative_to(FOLDER)
