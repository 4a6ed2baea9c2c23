import threading

from PySide6.QtCore import QObject

from studio.running.background import Background


def test_work_that_breaks_off_is_reported_on_the_windows_thread(qtbot, monkeypatch):
    told, owner = [], QObject()
    monkeypatch.setattr("sys.excepthook", lambda kind, *_: told.append((kind, threading.current_thread())))
    background = Background(owner, 1)
    background.start(lambda stopped: 1 / 0)
    qtbot.waitUntil(lambda: not background.is_running)
    assert told == [(ZeroDivisionError, threading.main_thread())]
