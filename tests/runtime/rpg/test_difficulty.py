"""What a harder game pays, and what it costs."""

from statistics import mean

from behaviours.engine.dice import Dice
from runtime import Kill
from runtime.features.rpg.character import Character
from runtime.features.rpg.loot import roll_drops
from runtime.features.rpg.rows import QUALITIES
from runtime.features.rpg.rules import rules_of
from runtime.features.rpg.systems import Rpg
from tests.support.delver import GAME, pit

ELITE = {"creature": {"rarity": "elite", "experience": 0.25}}


def test_a_kill_pays_by_the_characters_difficulty(monkeypatch):
    def experience(difficulty):
        world, *_ = pit(("rat", 15, ELITE), character=Character(difficulty=difficulty))
        world.send(Kill("m0"))
        world.step()
        return Rpg.of(world).character.experience

    lucks = []
    monkeypatch.setattr("runtime.features.rpg.loot.roll_drops", lambda *given: lucks.append(given[-1]) or [])
    assert [experience(one) for one in ("easy", "normal", "hard")] == [0.75 * 0.75, 0.75, 0.75 * 1.6]
    assert lucks == [0.75, 1, 1.6]


def test_a_harder_game_drops_more_and_better_loot():
    def qualities(difficulty):
        rules, dice = rules_of(GAME), Dice(0, "drops")
        luck = rules.options.reward_on(difficulty)
        drops = (item for _ in range(4000) for item in roll_drops(rules, dice, 1, "normal", 0, luck))
        return [QUALITIES.index(item.quality) for item in drops]

    easy, normal, hard = map(qualities, ("easy", "normal", "hard"))
    assert 1.1 * len(easy) < len(normal) < len(hard) / 1.3 and mean(easy) < mean(normal) < mean(hard)
