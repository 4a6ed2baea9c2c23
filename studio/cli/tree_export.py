"""`skulk export-tree`. Only pictures need Qt, and they need no display."""

import os
import sys
from pathlib import Path

from behaviours.assets.files import write_bytes
from behaviours.assets.library import asset_name
from behaviours.assets.problems import BadInput, Problem, Report
from behaviours.btcpp.xml_export import export_xml
from behaviours.trees.document import part_ids
from runtime.platform.terminal import say
from runtime.player.display import start_qt
from runtime.project.folder import open_project
from studio.documents.machines import is_machine
from studio.exchange.naming import by_name
from studio.outputs.rule import Output, check_outputs
from studio.outputs.tree_files import stamped, tree_kind


def export_tree(
    source: str,
    name: str,
    path: Path,
    xml_format: int | None,
    theme: str | None,
    wide: bool,
    machine: str | None,
    trust: bool,
    force: bool,
) -> int:
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in ("xml", "svg", "png"):
        raise BadInput(Problem(str(path), (), "expected a name that ends in .xml, .svg or .png"))
    if (theme or wide or machine) if suffix == "xml" else xml_format:
        raise BadInput(
            Problem(str(path), (), "--format is for XML, and --theme, --wide and --machine for pictures")
        )
    project, report = open_project(source, trust), Report()
    if name.endswith(".json") and name not in project.library.names("trees"):
        name = asset_name(name)
    tree = project.library.follow("trees", name, "", (), report) or {}
    report.raise_errors()
    notes: list[Problem] = []
    if suffix == "xml":
        text, notes = export_xml(project.library, project.catalog, name, xml_format)
        data = text.encode()
    elif _has_qt():
        from studio.exchange.pictures import MachinePicture, Picture, TreePicture

        file, theme = project.library.file("trees", name), theme or "light"
        if machine or (is_machine(tree.get("root")) and not wide):
            picture: Picture = MachinePicture(project, file, theme, machine or part_ids(tree)["root",])
        else:
            picture = TreePicture(project, file, theme, not wide)
        data = picture.svg() if suffix == "svg" else picture.png()
    else:
        return 2
    check_outputs([Output(path, tree_kind(suffix, data, tree))], force=force)
    write_bytes(path, stamped(data, suffix))
    say(f"Exported {name} to {path}.")
    say(*(f"{note.severity}: {note}" for note in by_name(project, notes)))
    return 0


def _has_qt() -> bool:
    if (widgets := sys.modules.get("PySide6.QtWidgets")) and widgets.QApplication.instance():
        return True
    if sys.platform == "linux":  # Elsewhere there is always a display, and only it has the system's fonts.
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    return start_qt() is not None
