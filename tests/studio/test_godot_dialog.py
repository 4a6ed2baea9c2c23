import json

from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest

from runtime.project.folder import open_project
from studio.window.godot_dialog import GodotDialog
from tests.support.godot_scenes import write_design


def test_the_project_goes_to_godot_as_edited_and_a_changed_file_is_replaced_only_when_asked(studio, tmp_path):
    studio.workspace.edit("Add", {"trees/nap.json": {"root": {"type": "Wait", "params": {"seconds": 2}}}})
    studio.window.commands["export godot"].trigger()
    dialog, nap = studio.window.findChild(GodotDialog), tmp_path / "g/addons/skulk/project/trees/nap.json"
    assert not dialog.export.isEnabled()
    QTest.keyClicks(dialog.folder, str(tmp_path / "g"))
    studio.click(dialog.export)
    assert json.loads(nap.read_bytes())["root"]["type"] == "Wait"
    supplied = dialog.report.topLevelItem(1)
    assert "sense evidence" in [supplied.child(row).text(0) for row in range(supplied.childCount())]

    nap.write_text("mine")
    studio.click(dialog.export)
    assert nap.read_text() == "mine" and dialog.report.topLevelItem(0).text(0) == str(nap)
    studio.click(dialog.replace)
    assert json.loads(nap.read_bytes())["name"] == "nap" and dialog.replace.isHidden()

    dialog.reject()
    again = GodotDialog(
        studio.window,
        studio.window.context,
        QSettings(studio.window.settings.fileName(), QSettings.Format.IniFormat),
    )
    assert again.folder.text() == str(tmp_path / "g")
    studio.workspace.open(open_project(str(write_design(tmp_path / "other", {})), False))
    assert GodotDialog(studio.window, studio.window.context, studio.window.settings).folder.text() == ""
