"""Talents, loot, gear, levels, and going from floor to floor."""

import os
import random
from collections import Counter

import msgspec
import pytest

from behaviours.engine.dice import Dice
from runtime import Kill, Teleport, Use
from runtime.features.combat.weapons import abilities_of
from runtime.features.rpg import floors, loot, talents
from runtime.features.rpg.character import Character, with_experience
from runtime.features.rpg.commands import Learn, SetBar
from runtime.features.rpg.item_commands import Consume, Discard, Equip, SpawnItem, Unequip
from runtime.features.rpg.rows import FAMILY_OF, ITEM_TYPES
from runtime.features.rpg.rules import rules_of
from runtime.features.rpg.systems import Rpg
from runtime.lint.checking import check_project
from tests.support.delver import GAME, caves, pit, play_floor, rejections

RULES = rules_of(GAME)
SEEDS = int(os.environ.get("SKULK_SEEDS", 5))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_no_order_of_spending_and_refunding_breaks_a_tier_rule(seed):
    rng, character, refused, top = random.Random(seed), Character(level=45), 0, 0
    rows = {name: ranks[0] for name, ranks in RULES.talents.items()}
    names = [name for name, row in rows.items() if row.tree in ("fire", rng.choice(["steel", "grave"]))]

    def is_lawful(ranks):
        def below(row):
            return sum(
                n for own, n in ranks.items() if rows[own].tree == row.tree and rows[own].tier < row.tier
            )

        tiers_hold = all(below(rows[own]) >= 5 * (rows[own].tier - 1) for own, n in ranks.items() if n)
        return tiers_hold and sum(ranks.values()) <= 45 and all(0 <= n <= 3 for n in ranks.values())

    for turn in range(900):
        name, change = rng.choice(names), 1 if rng.random() < (0.85, 0.3)[turn // 300 % 2] else -1
        wanted = character.talents | {name: character.talents.get(name, 0) + change}
        try:
            character = talents.with_point(RULES, character, name, change)
            assert is_lawful(wanted) and character.talents == {own: n for own, n in wanted.items() if n}
        except ValueError as error:
            assert not is_lawful(wanted)
            refused += "needs that point" in str(error)
        top = max([top, *(rows[own].tier for own in character.talents)])
    assert refused > 10 and top == 5


def test_each_tree_has_all_four_kinds_in_five_tiers_of_three_ranks():
    for tree in RULES.talent_trees:
        own = [ranks for ranks in RULES.talents.values() if ranks[0].tree == tree]
        assert len({ranks[0].kind for ranks in own}) == 4 and {ranks[0].tier for ranks in own} == {
            1,
            2,
            3,
            4,
            5,
        }
        assert {len(ranks) for ranks in own} == {3}


@pytest.mark.parametrize("seed", range(SEEDS))
def test_rolled_items_obey_their_quality_and_slot(seed):
    dice, seen = Dice(seed, "items"), set()
    for own in range(500):
        item = loot.roll_item(RULES, dice, own, 1 + own % 60)
        base, shape = RULES.items[item.base], (len(item.stats), bool(item.effect))
        seen |= {item.type, (item.quality, shape)}
        assert (item.type, item.quality == "unique") == (base.type, base.unique) and base.level <= item.level
        if item.quality == "unique":
            assert item == loot.roll_item(RULES, Dice(own, "other"), own, item.level, base=item.base)
            assert (list(item.innate), list(item.stats)) == (list(base.stats), list(base.rolls))
            continue
        allowed = {"common": [(0, False)], "magical": [(2, False)], "rare": [(4, False)]}
        assert (
            shape
            in (allowed | {"epic": [(6, False), (5, True)], "legendary": [(7, True), (8, True)]})[
                item.quality
            ]
        )
        for name, amount in item.stats.items():
            stat = RULES.stats[name]
            most = stat.roll + stat.roll_per_level * (item.level - 1)
            assert 0.6 * most - 0.5 <= amount <= most + 0.5 and amount > 0
            assert not stat.only_on or FAMILY_OF.get(item.type, item.type) in stat.only_on
        if item.quality == "magical":
            named = [
                one for one in RULES.affixes.values() if one.place != "effect" and one.title in item.title
            ]
            assert len(named) == 2 and set(item.stats) <= {*named[0].pool, *named[1].pool}
    assert seen >= {*ITEM_TYPES, ("epic", (5, True)), ("epic", (6, False)), ("legendary", (8, True))}


def test_drops_follow_the_row_for_the_monsters_level_and_rarity():
    def qualities(level, rarity):
        dice = Dice(1, "")
        return Counter(
            item.quality for _ in range(1000) for item in loot.roll_drops(RULES, dice, level, rarity, 0)
        )

    early, late, boss = qualities(1, "normal"), qualities(30, "normal"), qualities(1, "boss")
    assert (
        early.total() == pytest.approx(260, abs=40)
        and not early["legendary"]
        and late["epic"] > early["epic"]
    )
    assert boss.total() == pytest.approx(3400, abs=60) and boss["unique"] == pytest.approx(170, abs=45)


def test_each_level_to_100_gives_a_point_and_health():
    top = with_experience(Character(), 1e12)
    assert (top.level, talents.points_left(top)) == (100, 100)
    world, hero, _ = pit(("keeper", 15))
    before = hero.max_health
    world.send(Kill("m0"))
    world.step()
    assert (Rpg.of(world).character.level, Rpg.of(world).character.experience) == (2, 130)
    assert hero.health == hero.max_health == before + 13 and len(world.game_state.drops) >= 3


def test_an_item_is_picked_up_worn_swapped_used_and_discarded():
    world, hero = pit()
    made = [("hunting_bow", None), ("ring", {"health": 50}), ("smoked_meat", None), ("cap", None)]
    assert not rejections(world, *(SpawnItem((20, 10), base, "common", 1, stats) for base, stats in made))
    world.send(Teleport("hero", (20, 10)))
    world.step(7)
    bow, ring, meat, cap = (item.id for item in Rpg.of(world).inventory)
    assert not rejections(world, Equip("hero", bow), Equip("hero", ring, "ring 2"), Discard("hero", (cap,)))
    assert (abilities_of(hero.spec)["attack"].delivery, hero.max_health - hero.health) == ("shot", 50)
    assert not rejections(world, Consume("hero", meat), Unequip("hero", "weapon"))
    assert hero.max_health - hero.health < 10 and abilities_of(hero.spec)["attack"].title == "Punch"
    assert [item.base for item in Rpg.of(world).inventory] == ["short_sword", "hunting_bow"]
    refused = (
        Equip("hero", bow, "boots"),
        Equip("hero", cap),
        Consume("hero", bow),
        Learn("hero", "meteor"),
        SetBar("hero", 3, "meteor"),
        SpawnItem((0, 0)),
    )
    assert len(rejections(world, *refused)) == len(refused)


def test_a_scripted_player_clears_a_floor_dresses_learns_quits_and_continues():
    game = caves(size=56, count=40)
    character = floors.leave(play_floor(floors.enter(game, floors.create(game, Character("Ada")), 3)))
    world = floors.enter(game, character, 3)
    play_floor(world, until=lambda: len(world.agents) < 25)
    stored = msgspec.json.decode(msgspec.json.encode(floors.leave(world)), type=Character)
    again = floors.enter(game, stored, 99)
    again.apply_commands()
    assert floors.leave(again) == stored and (again.grid.tiles == world.grid.tiles).all()
    assert list(again.agents) == [own for own in world.agents if own not in Rpg.of(world).minions]
    done = floors.leave(play_floor(again))
    assert set(again.game_state.done) == {"boss", "clear", "descend"} and (done.floor, done.deepest) == (2, 2)
    assert done.level > 1 and done.talents["fireball"] > 1 and len(done.equipped) > 3
    assert floors.enter(game, done, 4).level.floor == 2


def test_a_hardcore_character_who_dies_is_softcore_and_in_town():
    world = floors.enter(caves(size=48, count=0), Character(hardcore=True, floor=3, deepest=3, level=7), 1)
    world.send(Teleport("hero", world.agents["cinder_drake"].at), 1)
    world.step(3600)
    after = floors.leave(world)
    assert (world.outcome, after.hardcore, after.floor, after.deepest, after.level) == (
        "lost",
        False,
        0,
        3,
        7,
    )


def test_monsters_grow_with_the_floor_the_level_and_the_difficulty():
    def health(**fields):
        game = caves(size=48, count=0, themes=[{"boss": "keeper"}])
        world = floors.enter(game, Character(**{"floor": 1} | fields), 1)
        world.step()
        return world.agents["keeper"].health

    assert health(difficulty="easy") < health() == 650 < health(level=6) < health(level=6, floor=4)
    assert health(difficulty="hard") == 650 * 1.6


def with_cell(table, name, column, text, rank=1):
    file = f"tables/{table}.csv"
    rows = [list(row) for row in GAME.documents[file]["rows"]]
    rows[[row[0] for row in rows].index(name) + rank - 1][rows[0].index(column)] = text
    return GAME.edited({file: GAME.documents[file] | {"rows": rows}})


@pytest.mark.parametrize(
    "edit, message",
    [
        (("spells", "meteor", "status", "burnt"), 'status: unknown status "burnt"; did you mean "burning"?'),
        (("spells", "meteor", "rank", "4", 2), '"meteor" has no row for the rank before'),
        (("spells", "meteor", "rank", "1", 2), 'duplicate name "meteor"'),
        (("spells", "meteor", "rank", "II", 2), 'rank: expected a whole number from 1 to 99, got "II"'),
        (("spells", "raise_dead", "summons", "skelton"), 'unknown archetype "skelton"'),
        (("talents", "kindling", "stats", "ignite 5"), 'stats: unknown stat "ignite"'),
        (("talents", "kindling", "stats", "ignite_chance"), "expected a name and a number"),
        (("talents", "kindling", "tier", "2", 3), "tier: it differs from the first rank"),
        (("talents", "fireball", "spell", ""), "spell: this row needs one"),
        (("stats", "fire_taken", "name", "luck"), "it feeds no other, so it would have no effect"),
        (("stats", "armour", "only_on", "hats"), 'only_on: unknown choice "hats"'),
        (("affixes", "bear", "pool", "health, armor"), 'pool: unknown stat "armor"'),
        (("drops", "early", "rarity", "rare"), "row 2, column B: rarity: "),
    ],
)
def test_a_fault_in_a_table_names_its_cell(edit, message):
    found = [one for one in check_project(with_cell(*edit)) if message in str(one)]
    assert found and all(one.file == f"tables/{edit[0]}.csv" and ", column " in one.where for one in found)


def test_the_tables_mean_the_same_with_semicolons_decimal_commas_and_rows_in_another_order():
    def as_saved(document):
        head, *rows = document["rows"]
        commas = [
            [cell if " " in cell and not cell[-1].isdigit() else cell.replace(".", ",") for cell in row]
            for row in rows
        ]
        ranked = sorted(commas, key=lambda row: row[1], reverse=True) if head[1] == "rank" else commas
        return {
            "delimiter": ";",
            "rows": [["Draft 3"], [], [cell.upper() for cell in head], *ranked, [""] * 5],
        }

    tables = {file: as_saved(one) for file, one in GAME.documents.items() if file.startswith("tables/")}
    rules = rules_of(GAME.edited(tables))
    assert all(
        getattr(rules, name) == getattr(RULES, name) for name in ("stats", "talent_trees", "affixes", "drops")
    )
    assert [rank.damage for rank in rules.spells["fireball"]] == [20, 30, 44]
    assert rules.talents["kindling"][2].stats == RULES.talents["kindling"][2].stats


def test_points_in_a_talent_that_an_update_removed_come_back():
    world, *_ = pit(character=Character(level=9, talents={"gone": 3, "fireball": 3, "storm_core": 2}))
    assert Rpg.of(world).character.talents == {"fireball": 3} and not rejections(
        world, Use("hero", "fireball")
    )
