"""The menus, shortcuts and flags that the manual names are the real ones."""

import re

from PySide6.QtGui import QAction, QKeySequence, QShortcut

from tests.test_docs import COMMANDS, PAGES, ROOT

TEXTS = {page.name: page.read_text("utf-8") for page in (*PAGES, ROOT / "CHANGELOG.md")}
# Keys that a widget or a dialog reads itself, and so are no action's.
READ_BY_WIDGETS = {"Alt+K", "Alt+O", "Alt+T", "Shift+Enter"}
OTHER_PROGRAMS_FLAGS = {"--force-reinstall", "--no-header", "--skulk-listen"}
NIGHT_WATCH_FLAGS = {"--listen", "--script", "--headless", "--fast"}


def leads_somewhere(menu, words):
    """Whether the words begin with an entry of the menu, and so on down any submenus that they name."""
    for action in menu.actions():
        title = action.text().replace("&", "").removesuffix("…")
        if title and words.startswith(title):
            rest = words.removeprefix(title)
            if not rest.startswith(" › ") or (action.menu() and leads_somewhere(action.menu(), rest[3:])):
                return True
    return False


def test_every_menu_path_and_shortcut_in_the_manual_is_in_the_studio(studio):
    window, wrong = studio.window, []
    menus = "|".join(action.text().replace("&", "") for action in window.menuBar().actions())
    actions = (*window.findChildren(QAction), *window.commands.values())
    keys = [key for action in actions for key in action.shortcuts()]
    keys += [key for shortcut in window.findChildren(QShortcut) for key in QShortcut.keys(shortcut)]
    for page, text in TEXTS.items():
        words = " ".join(text.replace("*", "").split())
        paths = re.findall(rf"(?<!› )(?=\b((?:{menus}) › .{{0,80}}))", words)
        wrong += [(page, path) for path in paths if not leads_somewhere(window.menuBar(), path)]
        named = re.findall(r"\b(?:(?:Ctrl|Alt|Shift)\+)+(?:[A-Z0-9]\w*\b(?!\+)|[./])|\bF\d+\b", words)
        for name in set(named) - READ_BY_WIDGETS:
            if QKeySequence(name.replace("Enter", "Return")) not in keys:
                wrong.append((page, name))
    assert not wrong, "\n".join(map(str, wrong))


def test_every_flag_that_the_manual_names_by_itself_is_some_commands():
    real = {flag for command in COMMANDS.values() for param in command.params for flag in param.opts}
    for page in TEXTS.keys() - {"performance.md"}:  # Its flags are those of the benchmarks.
        named = set(re.findall(r"`(--[a-z][\w-]*)", TEXTS[page]))
        assert named - real - OTHER_PROGRAMS_FLAGS - NIGHT_WATCH_FLAGS == set(), page
