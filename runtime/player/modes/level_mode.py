"""Playing levels: the title, the choice of level, the pause menu, saving and the end of a level."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from behaviours.assets.problems import BadInput
from runtime.player.controls.direct_controller import DirectController, controller_for
from runtime.player.drawing.panels import clock_of
from runtime.player.menus.page import MenuItem, Page, TableRow, Tone
from runtime.player.modes.host import ModeHost
from runtime.player.modes.mode import GameMode
from runtime.player.modes.pages import (
    level_title,
    pause_page,
    read_through,
    recording_item,
    text_of,
    title_of,
    title_page,
)
from runtime.player.modes.results import results_of
from runtime.player.running.game import Game
from runtime.player.screens.play import PlayScreen
from runtime.player.storage.saves import read_save
from runtime.world.world import World

_TONES: dict[str, Tone] = {"won": "good", "lost": "bad"}
_ENDING_DELAY = 0.9  # Seconds.
_QUITTING = "Save and quit?"


class LevelMode(GameMode):
    """The usual game mode: one player plays level after level, and saves the whole world."""

    def __init__(self, window: ModeHost) -> None:
        self._window, self._menu, self._project = window, window.menu, window.project
        self._levels = self.level_order()
        self._saved: str | None = None  # A few words on the latest save, if there is one.
        self._pauses, self._has_ended = 0, False

    @property
    def scheme(self) -> str:
        if isinstance(screen := self._window.showing, PlayScreen):
            return screen.controls.controller.scheme
        specs = screen.game.world.loaded.specs.values()
        kinds = (controller_for(spec) for spec in specs if spec.archetype.player)
        return max(kinds, key=lambda kind: kind.priority, default=DirectController).scheme

    def level_order(self) -> list[str]:
        start, names = self._project.level_name(), self._project.library.names("levels")
        return [start, *(name for name in names if name != start)]

    def level_after(self, level: str) -> str | None:
        return dict(pairwise(self._levels)).get(level)

    def title_level(self) -> str:
        return self._levels[0]

    def open_title(self) -> None:
        self._look_for_save()
        self._menu.open(self._title)
        self._menu.current = int(self._saved is not None)

    def play(self, game: Game) -> None:
        self._show(game)
        if text_of(self._project, game.world.level_name, "briefing"):
            self._window.pause()
            self._brief(MenuItem("Begin", "play", self._window.resume), first=True)

    def restart(self, world: World) -> None:
        """With no briefing."""
        self._show(Game(self._project, world.level_name, self._window.seed or 0))

    def play_saved(self, game: Game) -> None:
        if not self._show(game).controls.direct:
            game.play(False)  # Time to take stock.

    def tick(self) -> None:
        screen, world = self._window.showing, self._window.game.world
        if world.outcome and not self._has_ended:
            self._has_ended, self._menu.device = True, screen.device
            screen.cover(True)
            self.ended(world)
            self._look_for_save()
            self._menu.open(partial(self.ending_page, world, world.frame), _ENDING_DELAY)

    def ended(self, world: World) -> None:
        """The level has just been won or lost."""

    def leave(self) -> None:
        self._has_ended = False

    def open_pause(self, why: str) -> None:
        self._pauses += 1
        self._look_for_save()
        self._menu.open(partial(self._pause, why))

    def warn_of_loss(self) -> bool:
        """Returns False if the offer is open already."""
        if self._menu.is_open and self._menu.page.title == _QUITTING:
            return False
        self._window.pause()
        self._menu.push(partial(self._offer, _QUITTING, "quit", self._window.close))
        return True

    def save(self) -> bool:
        world = self._window.game.world
        try:
            self._window.saves.write(world)
        except BadInput as error:
            self._menu.show_trouble("It could not be saved", error)
            return False
        self._window.saved_at = world.frame
        self._look_for_save()
        self._menu.say("Saved.", "good")
        return True

    def restart_items(self) -> list[MenuItem]:
        """For the pause menu."""
        restart = partial(self.restart, self._window.game.world)
        return [MenuItem("Restart", "restart", partial(self.after_offer_to_save, restart))]

    def ending_page(self, world: World, frame: int) -> Page:
        window, level, outcome = self._window, world.level_name, world.outcome or ""
        items = [] if outcome == "won" else self._load("Load")
        if outcome == "won":
            items = self.ways_on(level)
        items += [
            MenuItem("Play again", "restart", partial(self.restart, world)),
            recording_item(window),
            MenuItem("Quit to the title", "exit-to-app", window.show_title),
        ]
        title = {"won": "Victory", "lost": "Defeat"}.get(outcome, level_title(outcome))
        text = f"{'Won in' if outcome == 'won' else 'It ended after'} {clock_of(frame)}."
        if table := results_of(world):
            text, table = "", [TableRow("Time", clock_of(frame)), *table]
        above, tone = title_of(self._project, level), _TONES.get(outcome, "plain")
        return Page(title, items, above, text, tone, is_grand=True, table=table)

    def ways_on(self, level: str) -> list[MenuItem]:
        """From a win: through its epilogue, to the next level or the end."""
        project, epilogue = self._project, text_of(self._project, level, "epilogue")
        if following := self.level_after(level):
            start = partial(self._window.start, following)
            onward = MenuItem("Next level", "play", start, value=title_of(project, following))
            page = Page(title_of(project, level), [onward], "Afterwards", epilogue)
            return [replace(onward, run=partial(read_through, self._menu, page)) if epilogue else onward]
        return [self.finish_item(epilogue)] if epilogue else []

    def finish_item(self, epilogue: str) -> MenuItem:
        leave = MenuItem("Quit to the title", "exit-to-app", self._window.show_title)
        page = Page("The end", [leave], self._project.name, epilogue, "good")
        return MenuItem("Finish", "flag-checkered", partial(read_through, self._menu, page))

    def after_offer_to_save(self, go: Callable[[], object]) -> None:
        if self._window.has_unsaved_play:
            self._menu.push(partial(self._offer, "Save first?", "leave", go))
        else:
            go()

    def _show(self, game: Game) -> PlayScreen:
        screen = PlayScreen(game, self._window.options, self._window)
        screen.controls.player.device = self._menu.device
        self._window.play_on(screen, self)
        return screen

    def _brief(self, onward: MenuItem, first: bool = False) -> None:
        level = self._window.game.world.level_name
        text, title = text_of(self._project, level, "briefing"), title_of(self._project, level)
        read_through(self._menu, Page(title, [onward], "Briefing", text, back=self._window.resume), first)

    def ways_in(self) -> list[MenuItem]:
        """For the title."""
        play = partial(self._window.start, self._levels[0])
        if len(self._levels) > 1:
            play = partial(self._menu.push, partial(self._choice, self._levels))
        return [MenuItem("Play", "play", play), *self._load("Continue")]

    def _title(self) -> Page:
        return title_page(self._window, self.ways_in())

    def _pause(self, why: str) -> Page:
        window, level = self._window, self._window.game.world.level_name
        brief = partial(self._brief, MenuItem("Resume", "play", window.resume))
        items = [
            *(
                [MenuItem("Briefing", "script-text", brief)]
                if text_of(self._project, level, "briefing")
                else []
            ),
            MenuItem("Save", "content-save", self.save),
            *self._load("Load"),
            MenuItem("Options", "cog", window.open_options),
            recording_item(window),
            *self.restart_items(),
            MenuItem(
                "Quit to the title", "exit-to-app", partial(self.after_offer_to_save, window.show_title)
            ),
        ]
        return pause_page(window, items, title_of(self._project, level), why, self._pauses - 1)

    def _look_for_save(self) -> None:
        saves = self._window.saves
        self._saved = "" if any(map(os.path.lexists, (saves.latest, saves.previous))) else None
        with suppress(BadInput):  # It is told if it is chosen.
            save = read_save(saves.latest)
            self._saved = clock_of(save.frame)
            if len(self._levels) > 1:
                self._saved = f"{title_of(self._project, save.level)} · {self._saved}"

    def _choice(self, levels: list[str]) -> Page:
        items = [
            MenuItem(
                title_of(self._project, level),
                "map-marker",
                partial(self._window.start, level),
                self._about(level),
                preview=partial(self._window.show_backdrop, level),
            )
            for level in levels
        ]
        return Page(
            "Choose a level", [*items, MenuItem("Back", "arrow-left", self._menu.back)], self._project.name
        )

    def _about(self, level: str) -> str:
        document = self._project.library.document("levels", level) or {}
        return str(document.get("description") or (document.get("objective") or {}).get("text", ""))

    def _offer(self, title: str, verb: str, go: Callable[[], object]) -> Page:
        items = [
            MenuItem(f"Save, and {verb}", "content-save", lambda: self.save() and go()),
            MenuItem(f"{verb.capitalize()} without saving", "exit-to-app", go),
            MenuItem("Back", "arrow-left", self._menu.back),
        ]
        return Page(title, items, text="You have played since the last save.")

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
            self._menu.show_trouble("The save cannot be used", error, earlier if has_earlier else None)
