"""Times a project of 2,000 assets in 100 folders: python -m tests.benchmarks.large_project [FOLDER]"""

import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from time import process_time

from behaviours.assets.files import write_document
from runtime import open_project
from runtime.project.creating import new_project
from runtime.project.media import media_in
from runtime.scenarios.lint import check_with_scenarios


def make_large_project(folder: Path, groups: int = 25) -> None:
    """Each group has a folder of 20 trees, of 20 archetypes, of 20 blackboards and of 20 scenarios."""
    new_project(folder, "practice")
    for group in range(groups):
        for name in (f"unit_{group}_{number}" for number in range(20)):
            steps = [{"type": "Wait", "id": f"wait_{step}", "params": {"seconds": 1}} for step in range(10)]
            steps.append({"type": "RunSubtree", "id": "spin", "params": {"tree": "spin"}})
            documents = {
                "blackboards": {"keys": {"mood": {"type": "int"}}},
                "trees": {"blackboard": name, "root": {"type": "Sequence", "id": "top", "children": steps}},
                "archetypes": {"team": "guards", "tree": name},
                "scenarios": {
                    "room": [8, 8],
                    "seconds": 1,
                    "agents": [{"id": "one", "archetype": name, "at": [2, 2]}],
                    "expect": [{"when": "never", "that": [{"type": "dead", "agent": "one"}]}],
                },
            }
            for kind, document in documents.items():
                write_document(folder / kind / f"group_{group:02}" / f"{name}.json", document)


def _time(title: str, work: Callable[[], object]) -> None:
    started = process_time()
    work()
    print(f"{title}: {1000 * (process_time() - started):,.0f} ms of CPU", flush=True)


def _measure(folder: Path, scratch: Path) -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import QSettings
    from PySide6.QtWidgets import QApplication

    from studio.documents import folder_edits
    from studio.documents.watching import _scan
    from studio.window.main_window import MainWindow

    check_with_scenarios(open_project("practice"))  # For its imports.
    _time("Read", lambda: open_project(folder))
    project = open_project(folder)
    _time("Check", lambda: check_with_scenarios(project))
    _time("Poll the assets", lambda: _scan(folder))
    _time("Find the media", lambda: media_in(folder).files)
    _time("Poll the media", lambda: media_in(folder).files)
    app = QApplication([])
    window = MainWindow(project, QSettings(str(scratch / "settings.ini"), QSettings.Format.IniFormat))
    window.show()
    window.context.session.play(False)
    app.processEvents()
    workspace, file = window.context.workspace, "trees/group_00/unit_0_0.json"
    _time("Search the list", lambda: window.project.search.setText("unit_7"))
    _time("Clear the search", window.project.search.clear)
    _time("Edit a tree", lambda: workspace.set_value("Edit", file, ("description",), "Edited."))
    _time("Check after the edit", workspace.check)
    _time("Rename a folder", lambda: folder_edits.rename_folder(workspace, "trees/group_01", "renamed"))
    _time("Take in a change on disk", window.files.outside.take_from_disk)
    window.files.outside.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as passing:
        root = Path(sys.argv[1] if sys.argv[1:] else f"{passing}/large").resolve()
        if not root.exists():
            make_large_project(root)
        _measure(root, Path(passing))
