import pytest
from PySide6.QtWidgets import QMessageBox

from tests.support.file_editor import Editor


@pytest.fixture
def open_editor(qtbot, starter, tmp_path, replies, monkeypatch):
    editors = []

    def open_(poll_ms=600_000):
        """By default it notices no outside change in time."""
        monkeypatch.setattr("studio.documents.watching._POLL_MS", poll_ms)
        editors.append(Editor(starter, tmp_path / "settings.ini"))
        return editors[-1]

    yield open_
    for one in editors:
        one.files.outside.close()
        one.deleteLater()


@pytest.fixture
def editor(open_editor):
    return open_editor()


@pytest.fixture
def watching(open_editor):
    return open_editor(poll_ms=20)


@pytest.fixture
def replies(monkeypatch):
    """Gives these replies in turn, each a button or a function that returns one. Collects the questions."""
    waiting, said = [], []

    def reply(box):
        said.append(box.text())
        button = waiting.pop(0)
        button = button() if callable(button) else button
        assert box.button(button)
        return button

    monkeypatch.setattr(QMessageBox, "exec", reply)
    yield lambda *more: waiting.extend(more) or said
    assert not waiting, "a question was not asked"
