"""Takes a character through the game: entering, going down, dying and leaving. It saves all the way."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QLockFile

from behaviours.assets.problems import BadInput, Problem
from runtime.features.rpg import floors
from runtime.features.rpg.character import Character, with_ledger
from runtime.features.rpg.player.autosave import Autosave
from runtime.features.rpg.player.roster import CharacterFile, InUse, Roster, read_character
from runtime.features.rpg.player.screen import FADE_FRAMES, DungeonScreen
from runtime.features.rpg.player.stash import Stash
from runtime.features.rpg.player.stashing import Stashing, command_for, missed_transfers
from runtime.features.rpg.systems import Rpg
from runtime.features.rpg.town_rules import town_of
from runtime.player.modes.host import ModeHost
from runtime.player.modes.mode import GameMode
from runtime.player.running.game import Game

_PERIL = 0.35  # Of the hero's health.
_IN_PERIL = "You were in danger when you left. Resume, or return to town with all that you carry."


class DungeonSession:
    """One character's play through an RPG, from floor to floor, with its saving.

    If the window has no seed, every floor that is entered differs.
    """

    def __init__(self, window: ModeHost, mode: GameMode, on_death: Callable[[str, bool], None]) -> None:
        """`on_death` is given the killer's name, and whether the character was hardcore."""
        self._window, self._mode, self._on_death, self._seed = window, mode, on_death, window.seed
        self.roster = Roster(window.folder.path)
        self._stash = Stash(window.folder.path)
        self._claim: QLockFile | None = None  # On the character's file, while it is played.
        self.screen: DungeonScreen | None = None
        self.autosave: Autosave | None = None  # None for a character that is only being tried out.
        self._ended_at: int | None = None
        self._was_hardcore = self._has_warned = False

    @property
    def character(self) -> Character:
        assert self.screen
        character = floors.leave(self.screen.game.world)
        if delve := character.delve:
            return replace(character, delve=replace(delve, explored=self.screen.hud.fog.saved()))
        return character

    def create(self, character: Character) -> None:
        """This and the next raise `BadInput`."""
        character, file = floors.create(self._window.project, character), self.roster.file_of(character.name)
        if town_of(self._window.project):
            character = with_ledger(character, identity=secrets.token_hex(8))
        with self._claiming(file):
            if reason := self.roster.why_not(character.name):
                raise InUse(Problem("", (), reason))
            file.write(character)
            self._enter(character, Autosave(file))

    def play(self, path: Path, file: CharacterFile) -> None:
        """Goes on from one of a character's saves, after a countdown. In danger, it first pauses."""
        with self._claiming(file):
            self._enter(read_character(path), Autosave(file))
        assert self.screen
        self.screen.fades_in = False
        self._window.count_down()
        if _is_in_peril(Rpg.of(self.screen.game.world)):
            self._window.pause(_IN_PERIL)

    def try_out(self, game: Game) -> None:
        """Plays a level as it stands, with a character that is not kept."""
        self._show(game, None)

    def to_town(self) -> None:
        self._go_on(floors.to_town(self.character))

    def save(self) -> BadInput | None:
        return self.autosave.finish(self.character) if self.autosave and self.screen else None

    def leave(self) -> None:
        self.save()
        if self.screen and self._claim:  # With no screen, the character is only changing floors.
            self._claim.unlock()
        self.screen = self.autosave = None

    def tick(self) -> None:
        assert self.screen
        world, autosave = self.screen.game.world, self.autosave
        if (world.outcome or Rpg.of(world).hero is None) and self._ended_at is None:
            self._ended_at = world.frame
            self.save()
            if world.outcome != "won":
                self.screen.cover(True)
                self.screen.hud.log.catch_up()
                self._on_death(self.screen.hud.log.killer, self._was_hardcore)
        elif world.outcome == "won" and not self._window.menu.is_open:
            if world.frame - (self._ended_at or 0) >= FADE_FRAMES or not self.screen.game.playing:
                self._go_on(self.character)
        elif autosave and autosave.is_due:
            autosave.begin(self.character)
        if self.screen is None:
            return
        trouble = autosave and autosave.trouble
        if trouble and not self._has_warned:
            self._window.toast.tell(f"Your character is not being saved.\n{trouble.problems[0]}", is_bad=True)
        self._has_warned = self.screen.hud.is_unsaved = bool(trouble)

    @contextmanager
    def _claiming(self, file: CharacterFile) -> Iterator[None]:
        claim = file.claim()
        try:
            file.drop_drafts()
            yield
        except BadInput:
            claim.unlock()
            raise
        self._claim = claim

    def _go_on(self, character: Character) -> None:
        try:
            self._enter(character, self.autosave)
        except BadInput as error:
            self._window.show_title()
            self._window.menu.show_trouble("The next place cannot be entered", error)

    def _enter(self, character: Character, autosave: Autosave | None) -> None:
        seed = secrets.randbelow(10**9) if self._seed is None else self._seed + character.items_made
        world = floors.enter(self._window.project, character, seed)
        mark, hero = world.log.end, Rpg.of(world).hero
        assert hero
        for transfer in missed_transfers(self._stash, character) if autosave is not self.autosave else ():
            world.send(command_for(hero.id, transfer))
        world.apply_commands()
        for event in (event for event in world.log.since(mark) if event.kind == "reject"):
            name = str(autosave.file.latest) if autosave else ""
            raise BadInput(Problem(name, (), f"the character does not fit this game: {event.detail}"))
        self._show(Game(world.project, world.level_name, world.engine.seed, world), autosave)
        if self.screen and character.delve:
            self.screen.hud.fog.restore(character.delve.explored)
        self.save()

    def _show(self, game: Game, autosave: Autosave | None) -> None:
        screen = DungeonScreen(game, self._window.options, self._window)
        screen.hud.device = self._window.menu.device if self.screen is None else self.screen.device
        if self.screen:
            screen.sheets.inventory.keys = self.screen.sheets.inventory.keys
        if autosave is self.autosave:
            self.screen = None  # It has moved on, so there is nothing here to save.
        self._window.play_on(screen, self._mode)
        self.screen, self.autosave, self._ended_at = screen, autosave, None
        self._was_hardcore = self.character.hardcore
        if autosave and (hero := Rpg.of(game.world).hero):
            screen.visits.stash.stashing = Stashing(
                self._stash, autosave, lambda: self.character, hero.id, game.send
            )


def _is_in_peril(rpg: Rpg) -> bool:
    if (hero := rpg.hero) is None or not rpg.world.level.floor:
        return False
    is_afflicted = any(rpg.rules.statuses[name].harmful for name in rpg.statuses_of(hero))
    return is_afflicted or hero.health < _PERIL * hero.max_health
