"""Finds the settings of a feature that this install lacks, or of the project's own that is not loaded.

An unknown field is otherwise only a warning, and the game would run without the rules that it is made for.
"""

import re
from collections.abc import Collection
from functools import cache, lru_cache

from msgspec import Struct

from behaviours.assets.files import Document, read_document
from behaviours.assets.problems import Place, Report, quoted
from behaviours.custom.sources import node_files
from levels import examples
from runtime.plugins.sections import section_name
from runtime.project import settings
from runtime.project.own_code import OwnCode


def check_features(document: Document, known: Collection[str], report: Report) -> list[str]:
    """Gives the fields of project.json that it reported."""
    strange = (name for name, value in document.items() if name not in known and value is not None)
    missing = [name for name in strange if name in _fields_of_examples()]
    for name in missing:
        message = f"the project uses the feature {quoted(name)}, which this install of Skulk does not have"
        report.error(settings.FILE, (name,), f"{message}; install Skulk again")
    return missing


def check_own_sections(
    fields: Document, known: type[Struct], code: OwnCode, file: str, place: Place, report: Report
) -> list[str]:
    """Gives the fields that it reported. A recording's Python need not be loaded for it to be looked at."""
    strange = [
        name
        for name, value in fields.items()
        if isinstance(value, dict) and name not in known.__struct_fields__
    ]
    unloaded = unloaded_classes(code) if strange and not code.why_not_run else {}
    missing = [name for name in strange if name in unloaded]
    for name in missing:
        why = code.why_not_loaded or ", which is not a rule or a sense"
        report.error(file, (*place, name), f"it needs the class {unloaded[name]}{why}")
        report.add(*Report(code.problems).errors)
    return missing


def unloaded_classes(code: OwnCode) -> dict[str, str]:
    """Those that the Python's text has, by the section that each would have."""
    loaded = {*code.nodes, *(cls.__name__ for cls in code.classes)}
    names = (name for file in node_files(code.sources) for name in _class_names(code.sources[file]))
    return {section_name(name): name for name in names if name not in loaded}


@lru_cache
def _class_names(source: bytes) -> list[str]:
    return re.findall(r"^class (\w+)\(", source.decode("utf-8-sig", "replace"), re.MULTILINE)


@cache
def _fields_of_examples() -> set[str]:
    """The examples use every feature, so they tell a missing feature's field from a user's own."""
    files = (examples.FOLDER / name / settings.FILE for name in examples.example_names())
    return {name for file in files for name in read_document(file, str(file))}
