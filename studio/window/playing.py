"""Opens the player's window on the project as it has been edited."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from behaviours.assets.problems import BadInput
from runtime.recording.rerunning import check_runnable
from studio.editors.world.view import WorldView
from studio.panels.context import Context


class GameKeys(QObject):
    """An event filter that keeps a game's keys from the window's shortcuts while it is played."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            is_playing = isinstance(watched, WorldView) and watched.controls.is_active
            # The list of its controls, and a jump or a dodge while running.
            if is_playing and QKeySequence(event.keyCombination()).toString() in ("F1", "Shift+Space"):
                event.accept()
                return True
        return False


def play_game(window: QWidget, context: Context) -> None:
    """With the studio's level and seed. It takes the place of any game before it, and the studio pauses."""
    from runtime.player.running.game import Game  # Here, so that the studio starts without the player.
    from runtime.player.window import PlayerWindow

    session, project = context.session, context.workspace.live_project
    try:
        check_runnable(project)
        game = Game(project, session.level, session.seed)
    except BadInput as error:
        session.refused.emit(f"The game cannot be played: {error.problems[0]}")
        return
    for old in window.findChildren(PlayerWindow):
        old.close()
    session.play(False)
    player = PlayerWindow(project, session.seed, window, is_playtest=True)
    player.play(game)
    player.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    player.show()
    player.activateWindow()
