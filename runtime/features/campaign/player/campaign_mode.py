"""The game mode of levels that lead to each other."""

from functools import partial

from behaviours.assets.problems import BadInput
from runtime.features.campaign.commands import CarryIn
from runtime.features.campaign.game_fields import CampaignState, Carried
from runtime.features.campaign.order import level_after, levels_from
from runtime.features.campaign.player.progress import Progress, read_progress, write_progress
from runtime.features.campaign.systems import carried_on
from runtime.player.menus.page import MenuItem
from runtime.player.modes.host import ModeHost
from runtime.player.modes.level_mode import LevelMode
from runtime.player.modes.pages import title_of
from runtime.player.running.game import Game
from runtime.world.world import World


class CampaignMode(LevelMode):
    """The game mode in which each win opens the next level, and is remembered."""

    def __init__(self, window: ModeHost) -> None:
        super().__init__(window)
        self._progress = Progress()
        try:
            self._progress = read_progress(window.folder.path)
        except BadInput as error:
            window.toast.tell(f"Your progress could not be read.\n{error}", is_bad=True)

    def level_order(self) -> list[str]:
        return levels_from(self._project, self._project.level_name())

    def level_after(self, level: str) -> str | None:
        return level_after(self._project, level)

    @property
    def reached(self) -> list[str]:
        """In order, up to the one after the furthest that has been won."""
        won = (index for index, level in enumerate(self._levels) if level in self._progress.won)
        return self._levels[: max(won, default=-1) + 2]

    def title_level(self) -> str:
        return self.reached[-1]

    def open_title(self) -> None:
        super().open_title()
        saves = self._window.saves
        newest = next((saves.summary(entry.path) for entry in saves.entries()), None)
        if newest and newest.level in self.reached[:-1]:  # That is not where the player has come to.
            self._menu.current = 0

    def ways_in(self) -> list[MenuItem]:
        reached, is_finished = self.reached, self._levels[-1] in self._progress.won
        level = reached[0] if is_finished else reached[-1]
        start = partial(self._window.start, level)
        items = [
            MenuItem("Play", "play", start, value=title_of(self._project, level)),
            *self.saving.title_items(),
        ]
        if len(reached) > 1:
            choose = partial(self._menu.push, partial(self._choice, reached))
            won = sum(level in self._progress.won for level in self._levels)
            items.append(MenuItem("Levels", "map", choose, value=f"{won} of {len(self._levels)} won"))
        return items

    def play(self, game: Game) -> None:
        _carry_in(game, self._progress.brought.get(game.world.level_name))
        super().play(game)

    def restart(self, world: World) -> None:
        super().restart(world)
        _carry_in(self._window.game, CampaignState.of(world.game_state).brought)

    def ended(self, world: World) -> None:
        if world.outcome != "won":
            return
        progress, level = self._progress, world.level_name
        progress.won = list(dict.fromkeys((*progress.won, level)))
        if following := self.level_after(level):
            progress.brought[following] = carried_on(world)
        try:
            write_progress(self._window.folder.path, progress)
        except BadInput as error:
            self._window.toast.tell(f"Your progress will not be remembered.\n{error}", is_bad=True)

    def ways_on(self, level: str) -> list[MenuItem]:
        return super().ways_on(level) or [self.finish_item("Thank you for playing.")]


def _carry_in(game: Game, carried: Carried | None) -> None:
    if carried:
        game.send(CarryIn(carried.items, carried.keys))
