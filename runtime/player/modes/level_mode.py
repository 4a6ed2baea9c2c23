"""Playing levels: the title, the choice of level, the pause menu, saving and the end of a level."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise

from behaviours.assets.wording import titled
from runtime.lint.subfolders import levels_in_use
from runtime.player.controls.direct_controller import DirectController, controller_for
from runtime.player.drawing.panels import clock_of
from runtime.player.menus.page import MenuItem, Page, PageMaker, TableRow, Tone
from runtime.player.modes.host import ModeHost
from runtime.player.modes.mode import GameMode
from runtime.player.modes.pages import pause_page, read_through, recording_item, text_of, title_of, title_page
from runtime.player.modes.preparing import Preparation, preparations
from runtime.player.modes.results import results_of
from runtime.player.modes.saving import LevelSaving
from runtime.player.running.game import Game
from runtime.player.screens.play import PlayScreen
from runtime.world.world import World

_TONES: dict[str, Tone] = {"won": "good", "lost": "bad"}
_ENDING_DELAY = 0.9  # Seconds.
_QUITTING = "Save and quit?"


class LevelMode(GameMode):
    """The usual game mode: one player plays level after level, and saves the whole world."""

    def __init__(self, window: ModeHost) -> None:
        self._window, self._menu, self._project = window, window.menu, window.project
        self._levels = self.level_order()
        self.saving = LevelSaving(window)
        self._pauses, self._has_ended = 0, False

    @property
    def scheme(self) -> str:
        if isinstance(screen := self._window.showing, PlayScreen):
            return screen.controls.controller.scheme
        specs = screen.game.world.loaded.specs.values()
        kinds = (controller_for(spec) for spec in specs if spec.archetype.player)
        return max(kinds, key=lambda kind: kind.priority, default=DirectController).scheme

    def level_order(self) -> list[str]:
        start, names = self._project.level_name(), levels_in_use(self._project)
        return [start, *(name for name in names if name != start)]

    def level_after(self, level: str) -> str | None:
        return dict(pairwise(self._levels)).get(level)

    def title_level(self) -> str:
        return self._levels[0]

    def open_title(self) -> None:
        self._menu.open(self._title)
        self._menu.current = int(bool(self._window.saves.entries()))

    def play(self, game: Game) -> None:
        self._show(game)
        steps = preparations(self._window)
        if text_of(self._project, game.world.level_name, "briefing"):
            self._window.pause()
            self._brief(self._onward(steps), first=True)
        elif steps:
            self._window.pause()
            self._menu.open(self._page_of(steps))

    def restart(self, world: World) -> None:
        """With no briefing."""
        self._show(Game(self._project, world.level_name, self._window.seed or 0))
        for step in preparations(self._window):
            step.repeat(world)

    def play_saved(self, game: Game) -> None:
        was_playing = getattr(self._window, "showing", None) and self._window.showing.is_played
        controls = self._show(game).controls
        controls.player.shows_help &= not was_playing  # Or it would come back with each quickload.
        if controls.direct:
            self._window.count_down()
        else:
            game.play(False)  # Time to take stock, and to give orders.

    def quick_save(self) -> None:
        self.saving.quick_save()

    def quick_load(self) -> None:
        self.saving.quick_load()

    def tick(self) -> None:
        screen, world = self._window.showing, self._window.game.world
        self.saving.pass_checkpoints()
        if world.outcome and not self._has_ended:
            self._has_ended, self._menu.device = True, screen.device
            screen.cover(True)
            self.ended(world)
            self._menu.open(partial(self.ending_page, world, world.frame), _ENDING_DELAY)

    def ended(self, world: World) -> None:
        """The level has just been won or lost."""

    def leave(self) -> None:
        self._has_ended = False
        self.saving.leave()

    def open_pause(self, why: str) -> None:
        self._pauses += 1
        self._menu.open(partial(self._pause, why))

    def warn_of_loss(self) -> bool:
        """Returns False if the offer is open already."""
        if self._menu.is_open and self._menu.page.title == _QUITTING:
            return False
        self._window.pause()
        self._menu.push(partial(self._offer, _QUITTING, "quit", self._window.close))
        return True

    def restart_items(self) -> list[MenuItem]:
        """For the pause menu."""
        restart = partial(self.restart, self._window.game.world)
        return [
            MenuItem("Restart", "restart", partial(self.after_offer_to_save, restart)),
            *self._retry_items(self.after_offer_to_save),
        ]

    def ending_page(self, world: World, frame: int) -> Page:
        window, level, outcome = self._window, world.level_name, world.outcome or ""
        again = MenuItem("Play again", "restart", partial(self.restart, world))
        items = [
            *(
                [*self.ways_on(level), again]
                if outcome == "won"
                else self.saving.defeat_items(world, frame, again)
            ),
            *self._retry_items(lambda go: go()),
            recording_item(window),
            MenuItem("Quit to the title", "exit-to-app", window.show_title),
        ]
        title = {"won": "Victory", "lost": "Defeat"}.get(outcome, titled(outcome))
        text = f"{'Won in' if outcome == 'won' else 'It ended after'} {clock_of(frame)}."
        if table := results_of(world):
            text, table = "", [TableRow("Time", clock_of(frame)), *table]
        above, tone = title_of(self._project, level), _TONES.get(outcome, "plain")
        shortcuts = self.saving.shortcuts(self.scheme)
        return Page(title, items, above, text, tone, is_grand=True, table=table, shortcuts=shortcuts)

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

    def _onward(self, steps: list[Preparation]) -> MenuItem:
        if steps:
            return MenuItem("Go on", "arrow-right", partial(self._menu.push, self._page_of(steps)))
        return MenuItem("Begin", "play", self._window.resume)

    def _page_of(self, steps: list[Preparation]) -> PageMaker:
        return partial(steps[0].page, self._onward(steps[1:]))

    def _retry_items(self, guard: Callable[[Callable[[], object]], object]) -> list[MenuItem]:
        go = partial(guard, partial(self._window.start, self._window.game.world.level_name))
        return [item for step in preparations(self._window) for item in step.retry_items(go)]

    def _brief(self, onward: MenuItem, first: bool = False) -> None:
        level = self._window.game.world.level_name
        text, title = text_of(self._project, level, "briefing"), title_of(self._project, level)
        read_through(self._menu, Page(title, [onward], "Briefing", text, back=onward.run), first)

    def ways_in(self) -> list[MenuItem]:
        """For the title."""
        play = partial(self._window.start, self._levels[0])
        if len(self._levels) > 1:
            play = partial(self._menu.push, partial(self._choice, self._levels))
        return [MenuItem("Play", "play", play), *self.saving.title_items()]

    def _title(self) -> Page:
        return title_page(self._window, self.ways_in())

    def _pause(self, why: str) -> Page:
        window, level = self._window, self._window.game.world.level_name
        brief = partial(self._brief, MenuItem("Resume", "play", window.resume))
        items = [
            self.saving.quick_item(),
            *(
                [MenuItem("Briefing", "script-text", brief)]
                if text_of(self._project, level, "briefing")
                else []
            ),
            *(item for step in preparations(window) for item in step.pause_items()),
            *self.saving.pause_items(),
            MenuItem("Options", "cog", window.open_options),
            recording_item(window),
            *self.restart_items(),
            MenuItem(
                "Quit to the title", "exit-to-app", partial(self.after_offer_to_save, window.show_title)
            ),
        ]
        page = pause_page(window, items, title_of(self._project, level), why, self._pauses - 1)
        return replace(page, shortcuts=self.saving.shortcuts(self.scheme))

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
            MenuItem(f"Save, and {verb}", "content-save", lambda: self.saving.save_on_leaving() and go()),
            MenuItem(f"{verb.capitalize()} without saving", "exit-to-app", go),
            MenuItem("Back", "arrow-left", self._menu.back),
        ]
        return Page(title, items, text="You have played since the last save.")
