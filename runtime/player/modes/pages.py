"""The parts of the title and the pause menu that are the same in each game mode."""

from dataclasses import replace
from functools import partial
from textwrap import wrap

from behaviours.assets.problems import Report
from behaviours.assets.wording import titled
from runtime.player.inputs.bindings import Keyset
from runtime.player.menus.menu import Menu
from runtime.player.menus.page import MenuItem, Page
from runtime.player.modes.host import ModeHost
from runtime.player.modes.tips import tips_for
from runtime.project.project import Project

_MADE_WITH = "Made with Skulk.\n\n"
_MADE_WITH += "It is built on Python, Qt (PySide6), SDL, py_trees, NumPy, Numba, NetworkX and msgspec, "
_MADE_WITH += "with icons from Material Design Icons."
_SCREENFUL, _LINE = 11, 58  # The lines of text that fit in the smallest window, and the letters in each.


def title_of(project: Project, level: str) -> str:
    """What players call a level."""
    return text_of(project, level, "title") or titled(level)


def text_of(project: Project, level: str, field: str) -> str:
    text = (project.library.document("levels", level) or {}).get(field)
    return text.strip() if isinstance(text, str) else ""


def read_through(menu: Menu, page: Page, first: bool = False) -> None:
    """Shows a page whose text may be long, a screenful at a time. Its items come with the last."""
    parts = [""]
    for piece in (one for line in page.text.splitlines() for one in wrap(line, _SCREENFUL * _LINE) or [""]):
        if sum(len(line) // _LINE + 1 for line in f"{parts[-1]}{piece}".split("\n")) > _SCREENFUL + 1:
            parts.append("")
        parts[-1] += f"{piece}\n"
    texts = [part.strip() for part in parts if part.strip()] or [""]

    def screenful(index: int) -> Page:
        more = MenuItem("Read on", "arrow-right", partial(menu.push, partial(screenful, index + 1)))
        return replace(page, text=texts[index], items=page.items if index == len(texts) - 1 else [more])

    (menu.open if first else menu.push)(partial(screenful, 0))


def title_page(window: ModeHost, ways_in: list[MenuItem]) -> Page:
    project, menu = window.project, window.menu
    settings = project.settings(Report())
    text = f"{settings.credits}\n\n{_MADE_WITH}".strip()
    credits = Page("Credits", [MenuItem("Back", "arrow-left", menu.back)], project.name, text)
    items = [
        *ways_in,
        MenuItem("Options", "cog", window.open_options),
        MenuItem("Credits", "star-four-points", partial(menu.push, lambda: credits)),
        MenuItem("Quit", "power", window.close),
    ]
    return Page(project.name, items, text=settings.description, is_grand=True)


def pause_page(window: ModeHost, items: list[MenuItem], above: str, why: str, tip_number: int) -> Page:
    """With no `why`, it gives one of the tips that fit the level."""
    if not why and window.options.chosen.tips:
        why = _tip(window, tip_number)
    items = [MenuItem("Resume", "play", window.resume), *items]
    pausing = window.options.bindings.all_inputs(window.mode.scheme, "pause")
    return Page("Paused", items, above, why, back=window.resume, closed_by=pausing, is_dense=len(items) > 8)


def recording_item(window: ModeHost) -> MenuItem:
    note = "The last five minutes, for the game's designer to look into."
    return MenuItem("Save a recording", "record-circle", window.save_recording, note)


def _tip(window: ModeHost, number: int) -> str:
    tips = tips_for(
        window.game.world, Keyset(window.options.bindings, window.mode.scheme, window.menu.device)
    )
    return f"Tip: {tips[number % len(tips)]}" if tips else ""
