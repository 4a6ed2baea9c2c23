"""The dungeon's town, with a hero who deals with it by commands."""

from msgspec.structs import replace

from runtime import Teleport
from runtime.features.rpg import floors, quests
from runtime.features.rpg.character import Character, with_ledger
from runtime.features.rpg.systems import Rpg
from tests.support.delver import GAME


def slay(monster):
    Rpg.of(monster.world).wound(monster, 1e9, "chaos", "hero", "attack", "", None)


class Visitor:
    def __init__(self, character=None, project=GAME, seed=0, coins=0):
        if character is None:
            character = with_ledger(floors.create(project, Character("Ann")), coins=coins)
        self.world = floors.enter(project, character, seed)
        self.world.apply_commands()
        self.rpg = Rpg.of(self.world)

    @property
    def character(self):
        return floors.leave(self.world)

    @property
    def coins(self):
        return self.rpg.character.ledger.coins

    def send(self, command):
        """Returns why it was refused, or ""."""
        mark = self.world.log.end
        self.world.send(command)
        self.world.apply_commands()
        return next((str(one.detail) for one in self.world.log.since(mark) if one.kind == "reject"), "")

    def go_to(self, own):
        x, y = self.world.entities[own].at
        assert not self.send(Teleport("hero", self.world.navigator.free_place((x, y + 1), 0.3)))
        return self

    def quest(self, name):
        return quests.state_of(self.rpg.town, self.rpg.character, name)

    def on_floor(self, floor, seed=0):
        character = self.character
        moved = replace(character, floor=floor, deepest=max(floor, character.deepest), delve=None)
        return Visitor(moved, self.world.project, seed)
