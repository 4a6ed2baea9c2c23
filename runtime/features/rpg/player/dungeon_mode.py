"""The RPG's game mode, with its pause menu and its page for a death."""

from functools import partial

from behaviours.assets.problems import Report
from behaviours.assets.wording import counted, listed
from runtime.features.rpg.character import Character
from runtime.features.rpg.game_fields import RpgState
from runtime.features.rpg.player.actions import HERO
from runtime.features.rpg.player.pages import CharacterPages
from runtime.features.rpg.player.portrait import place_of
from runtime.features.rpg.player.session import DungeonSession
from runtime.features.rpg.player.sheets import journal
from runtime.features.rpg.project_fields import RpgField
from runtime.player.menus.page import MenuItem, Page
from runtime.player.modes.host import ModeHost
from runtime.player.modes.mode import GameMode
from runtime.player.modes.pages import pause_page, recording_item, title_page
from runtime.player.running.game import Game

_UNSAVED = "It could not be saved"
_TRIAL = "A trial character is not kept."
_DEATH_DELAY = 1.2  # Seconds.


class DungeonMode(GameMode):
    """The game mode in which a saved character goes down from floor to floor."""

    def __init__(self, window: ModeHost) -> None:
        self._window, self._menu = window, window.menu
        self._session = DungeonSession(window, self, self._open_death)
        self._characters = CharacterPages(window, self._session)
        self._pauses = 0

    @property
    def scheme(self) -> str:
        return HERO.name

    def title_level(self) -> str:
        project = self._window.project
        options = RpgField.of(project.settings(Report())).rpg
        return project.level_name(options.depths if options else None)

    def open_title(self) -> None:
        self._characters.look_for_characters()
        self._menu.open(lambda: title_page(self._window, self._characters.title_items()))
        self._menu.current = len(self._characters.title_items()) - 1

    def play(self, game: Game) -> None:
        self._session.try_out(game)

    def open_pause(self, why: str) -> None:
        self._pauses += 1
        self._session.save()
        self._menu.open(partial(self._pause, why, self._session.character))

    def warn_of_loss(self) -> bool:
        """As the window closes. It returns whether the character could not be saved, and it has said so."""
        if (self._menu.is_open and self._menu.page.title == _UNSAVED) or not (error := self._session.save()):
            return False
        self._window.pause()
        self._menu.show_trouble(_UNSAVED, error, MenuItem("Quit without saving", "power", self._window.close))
        return True

    def quick_save(self) -> None:
        if not self._session.autosave:
            self._window.toast.tell(_TRIAL)
        elif error := self._session.save():
            self._window.toast.tell(f"{_UNSAVED}.\n{error}", is_bad=True)
        else:
            self._window.toast.tell(f"{self._session.character.name} is saved.")

    def tick(self) -> None:
        self._session.tick()

    def leave(self) -> None:
        self._session.leave()

    def _pause(self, why: str, character: Character) -> Page:
        window, session, world = self._window, self._session, self._window.game.world
        saved = "Your character is saved as you play." if session.autosave else _TRIAL
        items = [
            MenuItem("Options", "cog", window.open_options),
            recording_item(window),
            MenuItem("Quit to the title", "exit-to-app", self._quit, saved),
        ]
        if world.level_name != window.project.level_name():
            ask = partial(self._menu.push, self._leaving_floor)
            items.insert(0, MenuItem("Return to town", "home", ask, "This gives up the floor."))
        above = f"{character.name} · {place_of(world.level.floor)}"
        return pause_page(window, items, above, why, self._pauses - 1)

    def _leaving_floor(self) -> Page:
        world = self._window.game.world
        text = "You keep all that you carry, but this floor is given up. When you come back it will be "
        text += "a new one, with new monsters and no map."
        state = RpgState.of(world.game_state)
        lying = sum(not one.is_dropped for one in state.drops)
        lost = [counted(lying, "item")] if lying else []
        if coins := sum(pile.amount for pile in state.coins or ()):
            lost.append(f"coins worth {coins:,}")
        if lost:
            text += f"\n\nStill on the ground, and lost if you go: {listed(lost)}."
        if lying < len(state.drops):
            text += "\n\nWhat you dropped yourself comes with you."
        items = [
            MenuItem("Stay", "arrow-left", self._menu.back),
            MenuItem("Give up the floor", "home", self._session.to_town),
        ]
        return Page("Return to town?", items, place_of(world.level.floor), text)

    def _quit(self) -> None:
        if error := self._session.save():
            anyway = MenuItem("Leave without saving", "exit-to-app", self._window.show_title)
            self._menu.show_trouble(_UNSAVED, error, anyway)
        else:
            self._window.show_title()

    def _open_death(self, killer: str, was_hardcore: bool) -> None:
        character, window = self._session.character, self._window
        text = "You keep all that you carry."
        if killer:
            text = f"The {killer.lower()} slew you. {text}"
        if was_hardcore:
            text += f"\n\n{character.name} is no longer hardcore."
        if character.deepest > 1 and (guide := journal.guide_of(window.project)):
            text += f"\n\nIf this floor is too hard, ask {guide} for a shallower one."
        items = [
            MenuItem("Return to town", "home", self._session.to_town),
            recording_item(window),
            MenuItem("Quit to the title", "exit-to-app", window.show_title),
        ]
        page = Page("You have died", items, character.name, text, "bad", is_grand=True)
        self._menu.open(lambda: page, _DEATH_DELAY)
