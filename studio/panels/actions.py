"""Actions that know when they cannot be used, and why."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence

from studio.look.theme import Look
from studio.look.widgets import no_mnemonic, tip

Keys = str | QKeySequence.StandardKey


class Action(QAction):
    """A command for a menu or a toolbar, which can say why it is disabled.

    `why_not` gives the reason it is disabled, or "". `title`, `keys` and `icon` can be functions too.
    """

    def __init__(
        self,
        parent: QObject,
        title: str | Callable[[], str],
        run: Callable[[], object],
        keys: Sequence[Keys] | Callable[[], str] = (),
        icon: tuple[str, str] | Callable[[], tuple[str, str]] | None = None,
        why_not: Callable[[], str] = str,
        on: Callable[[], bool] | None = None,
    ) -> None:
        super().__init__(parent)
        self._title, self._run, self._icon, self._why_not, self._on = title, run, icon, why_not, on
        self.title = self.reason = ""
        self._shown: object = None
        self.setCheckable(on is not None)
        self._keys = keys
        self._set_keys([keys()] if callable(keys) else keys)
        self.triggered.connect(self._trigger)

    def refresh(self, look: Look) -> None:
        self.title = self._title if isinstance(self._title, str) else self._title()
        self.reason = self._why_not()
        if self._on:
            self.setChecked(self._on())
        key = self._keys() if callable(self._keys) else ""
        icon = self._icon() if callable(self._icon) else self._icon
        if self._shown == (shown := (self.title, self.reason, icon, look.theme.name, key)):
            return
        self._shown = shown
        if callable(self._keys):
            self._set_keys([key])
        keys = self.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        self.setText(no_mnemonic(self.title))
        self.setEnabled(not self.reason)
        usual = f"{self.title} ({keys})" if keys else self.title
        self.setToolTip(tip(f"{self.title}: {self.reason}" if self.reason else usual))
        if icon:
            self.setIcon(look.icon(*icon))

    def _set_keys(self, keys: Sequence[Keys]) -> None:
        bindings = (
            QKeySequence.keyBindings(key) if not isinstance(key, str) else [QKeySequence(key)] for key in keys
        )
        self.setShortcuts(list({one.toString(): one for group in bindings for one in group}.values()))

    def _trigger(self) -> None:
        self._run()


class Submenu(dict[str, Action]):
    """A group of actions that is one entry of its menu."""

    def __init__(self, title: str, actions: dict[str, Action]) -> None:
        super().__init__(actions)
        self.title = title


# A menu's groups, which separators divide. Each action has a name by which other code finds it.
Groups = list[dict[str, Action]]
