"""What a harder game pays, and what it costs."""

from runtime import Kill
from runtime.features.rpg.character import Character
from runtime.features.rpg.rows import QUALITIES
from runtime.features.rpg.systems import Rpg
from tests.support.delver import pit

ELITE = {"creature": {"rarity": "elite", "experience": 0.25}}


def spoils(difficulty):
    """The experience from 60 elites, how many items they drop, and those items' mean step of quality."""
    steps, experience = [], 0
    for seed in range(3):
        world, _, *slain = pit(
            *[("rat", 15, ELITE)] * 20, character=Character(difficulty=difficulty), seed=seed
        )
        for one in slain:
            world.send(Kill(one.id))
        world.step()
        steps += [QUALITIES.index(drop.item.quality) for drop in world.game_state.drops]
        experience += Rpg.of(world).character.experience
    return round(experience, 6), len(steps), sum(steps) / len(steps)


def test_a_harder_game_gives_more_experience_and_more_and_better_loot():
    easy, normal, hard = map(spoils, ("easy", "normal", "hard"))
    assert (easy[0], normal[0], hard[0]) == (45 * 0.75, 45, 45 * 1.6)
    assert easy[1] < normal[1] < hard[1] and easy[2] < normal[2] < hard[2]
