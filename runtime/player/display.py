"""Starts Qt, and says what to do when it cannot open a window, where it would abort."""

import builtins
import os
import signal
import sys
from typing import TYPE_CHECKING

from runtime.player import qt_libraries

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

_NO_DISPLAY = """there is no display to open a window on (DISPLAY and WAYLAND_DISPLAY are unset).
Run it from a desktop session, connect with `ssh -X`, or give it a virtual screen:

    sudo apt-get install xvfb xauth
    xvfb-run skulk

These commands need no display: skulk run, skulk trace, skulk check, skulk new, skulk explain,
skulk replay --verify, skulk import, skulk export-tree."""


def start_qt() -> "QApplication | None":
    """None, having said why, if it cannot."""
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        print(f"error: {_NO_DISPLAY}", file=sys.stderr)
        return None
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        print(f"error: {_diagnosis(str(error))}", file=sys.stderr)
        return None
    # PySide6 hooks every import for its `__feature__` switches, and reads the source of each module to look.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    warnings: list[str] = []

    def on_message(kind: QtMsgType, context: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(f"error: {_diagnosis(warnings[0] if warnings else message)}", file=sys.stderr, flush=True)
            os._exit(2)  # Qt aborts as soon as this handler returns.
        warnings.append(message)

    qInstallMessageHandler(on_message)
    app = QApplication(["skulk"])
    qInstallMessageHandler(None)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return app


def _diagnosis(qt_said: str) -> str:
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    needed = qt_libraries.ALWAYS | (qt_libraries.FOR_X11 if platform in ("", "xcb") else {})
    if absent := qt_libraries.missing(needed):
        return qt_libraries.advice(absent)
    if platform not in ("", "xcb"):
        return f"Qt cannot start with QT_QPA_PLATFORM={platform}; unset that variable.\nQt said: {qt_said}"
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        return _NO_DISPLAY
    return (
        f"Qt cannot open the display {os.environ.get('DISPLAY', '')}. Run it from a desktop session, "
        f"or on a virtual screen with `xvfb-run skulk`.\nQt said: {qt_said}"
    )
