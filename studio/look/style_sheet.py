"""The style sheet, with a field for each colour of a theme."""

from pathlib import Path
from string import Template

TICK = Path(__file__).with_name("tick.svg").as_posix()
MORE = Path(__file__).with_name("more.svg").as_posix()
STYLE_SHEET = Template("""
QMainWindow, QMenuBar, QStatusBar { background: $deep; }
QMainWindow::separator, QSplitter::handle { background: $deep; width: 3px; height: 3px; }
QMainWindow::separator:hover, QSplitter::handle:hover { background: $accent; }
QMenuBar::item { padding: 5px 11px; background: transparent; }
QMenuBar::item:selected, QMenu::item:selected { background: $picked; }
QMenu { background: $raised; border: 1px solid $line; padding: 4px; }
QMenu::item { padding: 5px 24px 5px 10px; border-radius: 4px; }
QMenu::item:disabled { color: $faint; }
QMenu::separator { height: 1px; background: $line; margin: 4px 6px; }
QStatusBar, QStatusBar QLabel { color: $dim; }
QStatusBar::item { border: none; }
QToolTip { background: $raised; color: $text; border: 1px solid $line; padding: 4px; }

QToolBar {
    background: $raised; border: none; border-bottom: 1px solid $deep; padding: 3px 8px; spacing: 3px;
}
QToolBar::separator { background: $line; width: 1px; margin: 6px 5px; }
#qt_toolbar_ext_button { qproperty-icon: url("$more"); }
QToolButton { border: none; border-radius: 5px; padding: 4px; background: transparent; }
QToolButton:hover { background: $line; }
QToolButton:checked { background: $picked; }
QToolButton[chip="true"] { color: $dim; padding: 2px 6px; }
QToolButton[chip="true"]:checked { color: $text; }
QToolButton[chip="true"][tone="running"] { color: $running; }
QToolButton#panel_menu { padding: 2px 0; font-weight: 600; }
QToolButton#back { color: $text; border: 1px solid $accent; }
QPushButton { background: $raised; border: 1px solid $line; border-radius: 5px; padding: 5px 14px; }
QPushButton:hover, QPushButton:default { border-color: $accent; }
QPushButton:focus { border-color: $accent; }
QPushButton:disabled { color: $faint; border-color: $line; }
QPushButton#primary { background: $accent; border-color: $accent; color: $deep; font-weight: 600; }
QLabel#welcome_title { font-size: 30px; font-weight: 600; }
QLabel#welcome_heading { font-size: 15px; font-weight: 600; padding: 10px 0 2px; }
QPushButton#file_field { background: $field; padding: 3px 6px; text-align: left; min-height: 18px; }
QPushButton#file_field:focus { border-color: $accent; }
QInputDialog QLineEdit { min-width: 320px; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }

#header { background: $raised; }
QLabel#form_title { font-weight: 600; }
QLabel#form_heading { font-weight: 600; padding-top: 6px; }
#body { background: $panel; }
QTabBar { background: transparent; }
QTabBar::tab { color: $dim; padding: 6px 2px 5px; margin: 0 8px; border-bottom: 2px solid transparent; }
QTabBar::tear { width: 0; border: none; }
QTabBar QToolButton { background: $raised; border-radius: 0; padding: 0; }
QTabBar::tab:hover { color: $text; }
QTabBar::tab:selected { color: $text; border-bottom-color: $accent; }

QHeaderView, QHeaderView::section { background: $panel; color: $dim; border: none; }
QHeaderView::section { border-bottom: 1px solid $line; padding: 2px 4px; font-size: 11px; }
QHeaderView::section:hover { color: $text; }
QToolButton::menu-indicator { image: none; }
QComboBox:disabled, QLineEdit:disabled, QSpinBox:disabled { background: $panel; color: $faint; }
#resume { background: $accent; color: $deep; font-weight: 600; padding: 3px 24px 3px 8px; }
#resume::menu-button { border: none; border-left: 1px solid $deep; width: 17px; }
QToolButton#form_button { border: 1px solid $accent; border-radius: 4px; padding: 4px 8px; }
QToolButton#form_link { padding: 2px 4px; }
QToolButton#name_chip { background: $picked; border: 1px solid $picked; padding: 0 3px; }
QToolButton#name_chip:hover, QToolButton#name_chip:focus { border-color: $accent; }
Inspector QToolButton:focus { background: $picked; }
QTableView { gridline-color: $line; selection-background-color: $picked; selection-color: $text; }
QTableCornerButton::section { background: $panel; border: none; }
QTextBrowser, QTableView, QTreeView, QListView, QScrollArea, QGraphicsView {
    background: $panel; border: none; outline: none;
}
QTreeView::item, QListView::item { padding: 2px 4px; }
QTreeView::item:selected, QListView::item:selected { background: $picked; color: $text; }
QLineEdit, QPlainTextEdit, QComboBox, QAbstractSpinBox {
    background: $field; border: 1px solid $line; border-radius: 5px; padding: 3px 6px;
    selection-background-color: $accent; selection-color: $deep;
}
QPlainTextEdit { padding: 0 2px; }
QLineEdit:focus, QPlainTextEdit:focus, QComboBox:focus, QAbstractSpinBox:focus { border-color: $accent; }
QComboBox::drop-down { border: none; width: 16px; }
QComboBox { combobox-popup: 0; }
QComboBox QAbstractItemView, #completions {
    background: $raised; color: $text; border: 1px solid $wire;
    selection-background-color: $picked; selection-color: $text;
}
QComboBox QAbstractItemView::item { padding: 4px; }
#well { background: $deep; border: 1px solid $line; border-radius: 5px; padding: 4px; }
#well::item { padding: 4px; }
QCheckBox::indicator, #well::indicator {
    width: 14px; height: 14px; background: $field; border: 1px solid $wire; border-radius: 4px;
}
QCheckBox::indicator:checked, #well::indicator:checked {
    background: $accent; border-color: $accent; image: url("$tick");
}
QCheckBox::indicator:focus { border-color: $accent; }
*[tone="dim"] { color: $dim; }
*[tone="accent"] { color: $accent; }
*[tone="running"] { color: $running; }
*[tone="failure"] { color: $failure; }
Inspector QComboBox:disabled, Inspector QLineEdit:disabled, Inspector QPlainTextEdit:disabled,
Inspector QCheckBox:disabled { color: $dim; }
#notice { background: $picked; border-left: 3px solid $running; border-bottom: 1px solid $running; }
#notice QToolButton { color: $text; background: $panel; border: 1px solid $running; }
#banner {
    color: $running; border: 1px solid $running; border-radius: 10px; padding: 3px 12px; margin: 2px 10px;
}
QProgressBar { background: $deep; border: none; border-radius: 3px; max-height: 6px; color: transparent; }
QProgressBar::chunk { background: $accent; border-radius: 3px; }

QScrollBar { background: transparent; border: none; }
QScrollBar:vertical { width: 9px; }
QScrollBar:horizontal { height: 9px; }
QScrollBar::handle { background: $wire; border-radius: 2px; margin: 2px; min-height: 24px; min-width: 5px; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
""")
