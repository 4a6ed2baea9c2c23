"""Keeps the action bar in step with the skills that the hero knows."""

from runtime.features.rpg import talents
from runtime.features.rpg.commands import SetBar
from runtime.features.rpg.systems import Rpg
from runtime.player.running.game import Game


class BarKeeper:
    """The watcher of the hero's talents, which puts skills on the bar and takes them off."""

    def __init__(self, game: Game, rpg: Rpg, hero: str) -> None:
        self._game, self._rpg, self._hero = game, rpg, hero
        self._skills = self._known_skills()

    def _known_skills(self) -> list[str]:
        known = talents.learned(self._rpg.rules, self._rpg.character).items()
        return [skill for name, talent in known if (skill := talents.skill_of(name, talent))]

    def follow(self) -> None:
        """A newly learned skill takes the first free slot, and one that is unlearned frees its own."""
        old, self._skills, bar = self._skills, self._known_skills(), self._rpg.character.bar
        for name in (name for name in old if name not in self._skills and name in bar):
            self._game.send(SetBar(self._hero, bar.index(name), ""))
        for name in (name for name in self._skills if name not in old and name not in bar and "" in bar):
            self._game.send(SetBar(self._hero, bar.index(""), name))
