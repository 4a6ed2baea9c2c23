"""The dark and light themes."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QObject, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette
from PySide6.QtWidgets import QApplication

from runtime.view import colours
from runtime.view.icon_font import icon_character, icon_font
from studio.look.icon_engine import SHARE, CharacterEngine
from studio.look.style_sheet import MORE, STYLE_SHEET, TICK

_UNKNOWN_ICON = "language-python"


@dataclass(frozen=True)
class Theme:
    """One colour scheme for the studio's widgets and its world."""

    name: str
    world: colours.WorldColours
    deep: str  # Menus and the canvas.
    field: str
    panel: str
    raised: str  # Headers and cards.
    line: str
    wire: str
    text: str
    dim: str
    faint: str
    picked: str
    accent: str
    running: str
    success: str
    failure: str
    task: str
    service: str
    condition_fill: str
    service_fill: str


DARK = Theme(
    "dark",
    colours.DARK,
    deep="#12151a",
    field="#12151a",
    panel="#1a1e24",
    raised="#22272f",
    line="#323945",
    wire="#4a5363",
    text="#dfe4ec",
    dim="#8e98a8",
    faint="#566070",
    picked="#263850",
    accent="#559ff5",
    running="#f8b63f",
    success="#4cc38a",
    failure="#f0605d",
    task="#ab8bf5",
    service="#3cc5c9",
    condition_fill="#1f3a5f",
    service_fill="#174349",
)
LIGHT = Theme(
    "light",
    colours.LIGHT,
    deep="#eef0f4",
    field="#ffffff",
    panel="#fafbfc",
    raised="#ffffff",
    line="#ccd2dc",
    wire="#a3adbd",
    text="#1d232d",
    dim="#5b6575",
    faint="#a3adbd",
    picked="#d8e7fb",
    accent="#1f6fd6",
    running="#b86e00",
    success="#18895a",
    failure="#d0342f",
    task="#7148d6",
    service="#0d868b",
    condition_fill="#dbe9fc",
    service_fill="#d3f1f1",
)
THEMES = {theme.name: theme for theme in (DARK, LIGHT)}
# The icon and the colour of each kind of change between two revisions.
CHANGE_STYLES = {
    "added": ("plus-thick", "success"),
    "removed": ("minus-thick", "failure"),
    "changed": ("pencil", "service"),
    "renamed": ("format-title", "service"),
    "moved": ("swap-vertical-bold", "task"),
    "inside": ("dots-horizontal", "service"),
    "outdated": ("alert", "running"),
    "unreadable": ("alert-circle", "failure"),
}
_KIND_COLOURS = {"composite": "dim", "task": "task", "service": "service"}


class Look(QObject):
    """The theme in use, and the source of colours and icons in it."""

    changed = Signal()

    def __init__(self, name: str = "dark") -> None:
        super().__init__()
        self._choose(name)

    def use(self, name: str) -> None:
        self._choose(name)
        self.style_widgets()
        self.changed.emit()

    def style_widgets(self) -> None:
        """Call once the panels are built. Under a style sheet, each new parent restyles a whole branch."""
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        if app.styleSheet() != (sheet := STYLE_SHEET.substitute(vars(self.theme), tick=TICK, more=MORE)):
            app.setStyleSheet(sheet)

    def _choose(self, name: str) -> None:
        self.theme = THEMES.get(name, DARK)
        QApplication.setPalette(_palette(self.theme))

    def colour(self, role: str) -> QColor:
        return QColor(getattr(self.theme, role))

    def icon(self, name: str, role: str = "text") -> QIcon:
        """A Material Design icon in one of the theme's colours."""
        return _icon(name, getattr(self.theme, role), self.theme.faint)

    def draw_icon(self, painter: QPainter, box: QRect, name: str, role: str) -> None:
        """Quicker than painting an `icon`. It leaves the painter's pen and font changed."""
        character, font = glyph(name, box.height())
        painter.setFont(font)
        painter.setPen(self.colour(role))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, character)


def kind_role(kind: str) -> str:
    """The colour of a kind of node."""
    return _KIND_COLOURS.get(kind, "accent")


@cache
def _icon(name: str, colour: str, disabled: str) -> QIcon:
    return QIcon(CharacterEngine(icon_character(name, _UNKNOWN_ICON), colour, disabled))


@cache
def glyph(name: str, side: int) -> tuple[str, QFont]:
    """An icon's character, and its font."""
    return icon_character(name, _UNKNOWN_ICON), icon_font(round(SHARE * side))


def _palette(theme: Theme) -> QPalette:
    palette, role = QPalette(QColor(theme.raised), QColor(theme.panel)), QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText), theme.text),
        ((role.Base, role.AlternateBase), theme.panel),
        ((role.ToolTipBase,), theme.raised),
        ((role.Highlight,), theme.picked),
        ((role.PlaceholderText,), theme.dim),
        ((role.Link, role.Accent), theme.accent),
    ):
        for one in roles:
            palette.setColor(one, QColor(colour))
    for one in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, QColor(theme.faint))
    return palette
