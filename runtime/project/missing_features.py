"""Finds the settings of a feature that has been taken out of this install.

An unknown field is otherwise only a warning, and the game would run without the rules that it is made for.
"""

from collections.abc import Collection
from functools import cache

from behaviours.assets.files import Document, read_document
from behaviours.assets.problems import Report, quoted
from levels import examples
from runtime.project import settings


def check_features(document: Document, known: Collection[str], report: Report) -> list[str]:
    """Gives the fields of project.json that it reported."""
    strange = (name for name, value in document.items() if name not in known and value is not None)
    missing = [name for name in strange if name in _fields_of_examples()]
    for name in missing:
        message = f"the project uses the feature {quoted(name)}, which this install of Skulk does not have"
        report.error(settings.FILE, (name,), f"{message}; install Skulk again")
    return missing


@cache
def _fields_of_examples() -> set[str]:
    """The examples use every feature, so they tell a missing feature's field from a user's own."""
    files = (examples.FOLDER / name / settings.FILE for name in examples.example_names())
    return {name for file in files for name in read_document(file, str(file))}
