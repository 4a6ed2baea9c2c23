"""The title, the choice of level, the pause menu and the end of a level."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from behaviours.assets.problems import BadInput, Report
from runtime.features.missions.player.objective import clock_of
from runtime.features.rpg.project_fields import RpgField
from runtime.player.menus.page import MenuItem, Page, Tone
from runtime.player.menus.tips import tip
from runtime.player.storage.saves import read_save
from runtime.world.world import World

if TYPE_CHECKING:
    from runtime.player.window import PlayerWindow

_MADE_WITH = "Made with Skulk, which draws the art and synthesises the sound.\n\n"
_MADE_WITH += "It is built on Python, Qt (PySide6), SDL, py_trees, NumPy, Numba, NetworkX and msgspec, "
_MADE_WITH += "with icons from Material Design Icons."
_TONES: dict[str, Tone] = {"won": "good", "lost": "bad"}
_ENDING_DELAY = 0.9  # Seconds.
_QUITTING = "Save and quit?"


def title_of(level: str) -> str:
    words = level.replace("_", " ")
    return words[:1].upper() + words[1:]


class GamePages:
    """The builder of a game's title, pause and ending menus, and what their items do."""

    def __init__(self, window: PlayerWindow) -> None:
        self._window, self._menu, self._project = window, window.menu, window.project
        self._settings = window.project.settings(Report())
        start, names = self._project.level_name(), self._project.library.names("levels")
        self._levels = [start, *(name for name in names if name != start)]
        self._saved: str | None = None  # A few words on the latest save, if there is one.
        self._pauses = 0

    def open_title(self) -> None:
        self.look_for_save()
        if RpgField.of(self._settings).rpg:
            self._window.session.pages.look_for_characters()
        self._menu.open(self._title)
        self._menu.current = int(self._menu.page.items[1].title == "Continue")

    def open_pause(self, why: str) -> None:
        self._pauses += 1
        self.look_for_save()
        self._menu.open(partial(self._pause, why))

    def open_ending(self, world: World) -> None:
        self.look_for_save()
        self._menu.open(partial(self._ending, world, world.frame), _ENDING_DELAY)

    def offer_to_save_and_quit(self) -> bool:
        """Returns False if the offer is open already."""
        if self._menu.is_open and self._menu.page.title == _QUITTING:
            return False
        self._window.pause()
        self._menu.push(partial(self._offer, _QUITTING, "quit", self._window.close))
        return True

    def show_trouble(self, title: str, error: BadInput, *ways_on: MenuItem) -> None:
        # A path has no spaces to wrap at.
        text = str(error.problems[0]).replace("/", "/\u200b").replace("\\", "\\\u200b")
        back = MenuItem("Back", "arrow-left", self._menu.back)
        self._menu.push(lambda: Page(title, [*ways_on, back], text=text, tone="bad"))

    def look_for_save(self) -> None:
        saves = self._window.saves
        self._saved = "" if any(map(os.path.lexists, (saves.latest, saves.previous))) else None
        with suppress(BadInput):  # It is told if it is chosen.
            save = read_save(saves.latest)
            self._saved = f"{title_of(save.level)} · " * (len(self._levels) > 1) + clock_of(save.frame)

    def _title(self) -> Page:
        window, menu = self._window, self._menu
        several = len(self._levels) > 1
        play = partial(menu.push, self._choice) if several else partial(window.start, self._levels[0])
        ways_in = [MenuItem("Play", "play", play), *self._load("Continue")]
        items = [
            *(window.session.pages.title_items() if RpgField.of(self._settings).rpg else ways_in),
            MenuItem("Options", "cog", window.open_options),
            MenuItem("Credits", "star-four-points", partial(menu.push, self._credits)),
            MenuItem("Quit", "power", window.close),
        ]
        return Page(self._project.name, items, text=self._settings.description, is_grand=True)

    def _choice(self) -> Page:
        items = [
            MenuItem(
                title_of(level),
                "map-marker",
                partial(self._window.start, level),
                self._about(level),
                preview=partial(self._window.show_backdrop, level),
            )
            for level in self._levels
        ]
        return Page(
            "Choose a level", [*items, MenuItem("Back", "arrow-left", self._menu.back)], self._project.name
        )

    def _about(self, level: str) -> str:
        document = self._project.library.document("levels", level) or {}
        return str(document.get("description") or (document.get("objective") or {}).get("text", ""))

    def _credits(self) -> Page:
        text = f"{self._settings.credits}\n\n{_MADE_WITH}".strip()
        return Page("Credits", [MenuItem("Back", "arrow-left", self._menu.back)], self._project.name, text)

    def _pause(self, why: str) -> Page:
        window, level = self._window, self._window.game.world.level_name
        restart = MenuItem("Restart", "restart", partial(self._leave, partial(window.start, level)))
        items = [
            MenuItem("Resume", "play", window.resume),
            MenuItem("Save", "content-save", window.save),
            *self._load("Load"),
            MenuItem("Options", "cog", window.open_options),
            self.recording(),
            *(window.lobby.pause_items(self._leave) if window.game.world.level.match else [restart]),
            MenuItem("Quit to the title", "exit-to-app", partial(self._leave, window.show_title)),
        ]
        if not why and window.options.chosen.tips:
            why = tip(self._pauses - 1, window.options.bindings, window.showing.scheme, self._menu.device)
        return Page("Paused", items, title_of(level), why, back=window.resume)

    def _leave(self, go: Callable[[], object]) -> None:
        if self._window.has_unsaved_play:
            self._menu.push(partial(self._offer, "Save first?", "leave", go))
        else:
            go()

    def _offer(self, title: str, verb: str, go: Callable[[], object]) -> Page:
        items = [
            MenuItem(f"Save, and {verb}", "content-save", lambda: self._window.save() and go()),
            MenuItem(f"{verb.capitalize()} without saving", "exit-to-app", go),
            MenuItem("Back", "arrow-left", self._menu.back),
        ]
        return Page(title, items, text="You have played since the last save.")

    def _ending(self, world: World, frame: int) -> Page:
        window, level = self._window, world.level_name
        if world.level.match:
            return window.lobby.ending(world, self.recording())
        is_won = world.outcome == "won"
        following = self._levels[self._levels.index(level) + 1 :][: int(is_won)]
        items = [
            *(
                MenuItem("Next level", "play", partial(window.start, one), value=title_of(one))
                for one in following
            ),
            *(() if is_won else self._load("Load")),
            MenuItem("Play again", "restart", partial(window.start, level)),
            self.recording(),
            MenuItem("Quit to the title", "exit-to-app", window.show_title),
        ]
        title = {"won": "Victory", "lost": "Defeat"}.get(world.outcome or "", title_of(world.outcome or ""))
        text = f"{'Won in' if is_won else 'It ended after'} {clock_of(frame)}."
        return Page(
            title, items, title_of(level), text, _TONES.get(world.outcome or "", "plain"), is_grand=True
        )

    def recording(self) -> MenuItem:
        note = "The last five minutes, for the game's designer to look into."
        return MenuItem("Save a recording", "record-circle", self._window.save_recording, note)

    def _load(self, title: str) -> list[MenuItem]:
        run = partial(self._continue, self._window.saves.latest)
        return [] if self._saved is None else [MenuItem(title, "history", run, value=self._saved)]

    def _continue(self, path: Path) -> None:
        try:
            self._window.continue_from(path)
        except BadInput as error:
            previous = self._window.saves.previous
            earlier = MenuItem("Use the save before it", "history", partial(self._continue, previous))
            has_earlier = path != previous and os.path.lexists(previous)
            self.show_trouble("The save cannot be used", error, *[earlier] * has_earlier)
