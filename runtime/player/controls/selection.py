"""The agents that a player controls, and which of them are selected."""

from collections.abc import Iterable

from behaviours.projects.specs import AgentSpec
from runtime.player.running.game import Playable
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot


def left_out(world: Snapshot) -> set[str]:
    return {own for traits in world.features for own in traits.left_out()}


class Selection:
    """The player's own agents, with those that are selected.

    It holds only ids, so it outlasts restarts, edits and looking back.
    """

    def __init__(self, game: Playable) -> None:
        self._game = game
        self._chosen: list[str] = []
        self._roster: dict[str, AgentSpec] = {}
        self._roster_for: tuple[object, ...] = ()

    @property
    def roster(self) -> dict[str, AgentSpec]:
        """Every agent that a player controls, with the fallen that the level placed."""
        world = self._game.snapshot
        if world is None:
            return {}
        absent = left_out(world)
        if self._roster_for != (current := (world.loaded, len(world.ids), len(world.agents), absent)):
            specs = world.loaded.specs | {own: agent.spec for own, agent in world.agents.items()}
            self._roster = {
                own: spec for own, spec in specs.items() if spec.archetype.player and own not in absent
            }
            self._roster_for = current
        return self._roster

    @property
    def units(self) -> list[AgentView]:
        return self._living(self.roster)

    @property
    def selected(self) -> list[AgentView]:
        """With none of the chosen alive, the first unit: there is always someone to control."""
        return self._living(own for own in self._chosen if own in self.roster) or self.units[:1]

    def select(self, ids: Iterable[str], adding: bool = False) -> None:
        self._chosen = list(dict.fromkeys([*(unit.id for unit in self.selected if adding), *ids]))

    def toggle(self, own: str) -> None:
        ids = [unit.id for unit in self.selected]
        if own not in ids:
            ids.append(own)
        elif len(ids) > 1:
            ids.remove(own)
        self.select(ids)

    def pick(self, own: str, toggling: bool) -> None:
        if toggling:
            self.toggle(own)
        else:
            self.select([own])

    def select_all(self) -> None:
        self.select(self.roster)

    def select_next(self, step: int = 1) -> None:
        if units := self.units:
            self.select([units[(units.index(self.selected[0]) + step) % len(units)].id])

    def _living(self, ids: Iterable[str]) -> list[AgentView]:
        agents = world.agents if (world := self._game.snapshot) else {}
        return [agents[own] for own in ids if own in agents]
