"""The town's people, quests and trade."""

from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from behaviours.assets.problems import BadInput
from runtime import Teleport, World
from runtime.features.rpg import floors, loot, quests, trade
from runtime.features.rpg.character import Character, Ledger
from runtime.features.rpg.commands import Arrive
from runtime.features.rpg.facts import RpgSupport
from runtime.features.rpg.game_fields import RpgState
from runtime.features.rpg.item_commands import Equip
from runtime.features.rpg.player.roster import read_character
from runtime.features.rpg.systems import Rpg
from runtime.features.rpg.town_commands import (
    AcceptQuest,
    BuyBack,
    BuyItem,
    ChooseFloor,
    HandInQuest,
    SellItems,
    TalkTo,
)
from runtime.features.rpg.town_rules import town_of
from runtime.scenarios.lint import check_with_scenarios
from studio.documents import assets
from tests.runtime.test_renames import rows_renamed
from tests.support.delver import GAME, TOWN, caves, pit
from tests.support.scenarios import all_results, finished
from tests.support.townsfolk import Visitor, slay

QUESTS = "tables/quests.csv"
SMALL = caves(size=48, count=60, easing=0)  # Or so small a floor would have no full pack, and no elite.


def with_cell(file, name, heading, text, project=GAME):
    rows = [list(row) for row in project.documents[file]["rows"]]
    next(row for row in rows if row[0] == name)[rows[0].index(heading)] = text
    return project.edited({file: project.documents[file] | {"rows": rows}})


def stock(user, seller):
    return trade.stock_of(user.rpg.town, user.rpg.rules, user.rpg.character, user.world.agents[seller].spec)


def test_every_quest_can_be_accepted_finished_on_the_floors_and_handed_in():
    user, town = Visitor(project=SMALL), town_of(SMALL)
    for floor in range(1, 17):
        for name, quest in town.quests.items():
            if user.quest(name) == "ready":
                assert not user.go_to(quest.giver).send(HandInQuest("hero", name))
            if user.quest(name) == "offered":
                assert not user.go_to(quest.giver).send(AcceptQuest("hero", name))
            if user.quest(name) == "active" and quest.kind == "visit":
                assert not user.go_to(quest.target).send(TalkTo("hero", quest.target))
        if user.rpg.character.ledger.paid.keys() == town.quests.keys():
            break
        below = user.on_floor(floor, floor)
        for monster in [one for one in below.world.agents.values() if below.rpg.hero.is_hostile_to(one.id)]:
            slay(monster)
        user = Visitor(floors.to_town(below.character), SMALL)
    assert user.rpg.character.ledger.paid.keys() == town.quests.keys()


def test_a_quest_pays_what_it_promised_once_and_only_when_it_is_done():
    user, name = Visitor(), "a_word_with_oswin"
    assert "no innkeeper is within 3 m" in user.send(AcceptQuest("hero", name))
    assert "has not been accepted" in user.go_to("innkeeper").send(HandInQuest("hero", name))
    assert not user.send(AcceptQuest("hero", name))
    assert "is under way" in user.send(HandInQuest("hero", name))
    user.go_to("smith").send(TalkTo("hero", "smith"))
    assert user.quest(name) == "active"
    user.go_to("herbalist").send(TalkTo("hero", "herbalist"))
    quest = user.rpg.town.quests[name]
    promised = quests.reward_item(user.rpg.rules, user.rpg.character, name, quest)
    assert not user.go_to("innkeeper").send(HandInQuest("hero", name))
    user = Visitor(msgspec.json.decode(msgspec.json.encode(user.character), type=Character)).go_to(
        "innkeeper"
    )
    for command in (HandInQuest, AcceptQuest):
        assert "has been paid for already" in user.send(command("hero", name))
    assert (user.coins, user.rpg.character.experience) == (quest.coins, quest.experience)
    assert user.rpg.inventory == [promised]


@pytest.mark.parametrize(
    ("name", "counted"),
    [("thin_the_ranks", 4), ("restless_dead", 1), ("bounty", 1), ("first_keeper", 1), ("a_master_piece", 0)],
)
def test_only_the_kills_that_a_quest_asks_for_count(name, counted):
    elite, boss = ({"creature": {"rarity": rarity}} for rarity in ("elite", "boss"))
    character = Character(town=Ledger(active={name: 0, "one_that_was_removed": 3}))
    world, _, *monsters = pit(
        ("rat", 5), ("skeleton", 6), ("rat", 7, elite), ("rat", 8, boss), character=character
    )
    for monster in monsters:
        slay(monster)
    assert Rpg.of(world).character.ledger.active == {name: counted, "one_that_was_removed": 3}


def test_coins_drop_wait_through_a_save_and_are_picked_up_by_walking_near():
    user = Visitor(project=SMALL).on_floor(1)
    for monster in [one for one in user.world.agents.values() if one is not user.rpg.hero]:
        slay(monster)
    piles = RpgState.of(user.world.game_state).coins
    assert 10 < len(piles) < 40 and user.coins == 0
    user = Visitor(user.character, SMALL)
    for pile in piles:
        user.send(Teleport("hero", pile.at))
        user.world.step(6)
    assert user.coins == sum(pile.amount for pile in piles) and not RpgState.of(user.world.game_state).coins


def test_a_ware_costs_its_price_and_sells_out_until_the_next_level():
    user = Visitor(coins=1000)
    assert "more than 3 m away" in user.send(BuyItem("hero", "smith", "fine_weapons"))
    before = stock(user.go_to("smith"), "smith")
    assert not user.send(BuyItem("hero", "smith", "fine_weapons"))
    item = before.pop("fine_weapons 1")
    assert replace(user.rpg.inventory[-1], id=item.id) == item
    assert user.coins == 1000 - trade.price_of(user.rpg.town, user.rpg.rules, item)
    user = Visitor(user.character, seed=9).go_to("smith")
    assert stock(user, "smith") == before and user.send(BuyItem("hero", "smith", "fine_weapons"))
    assert "fine_weapons 1" in stock(Visitor(replace(user.character, level=2)), "smith")


def test_what_cannot_be_paid_for_is_refused_and_food_never_sells_out():
    user = Visitor(coins=25).go_to("herbalist")
    refusals = [user.send(BuyItem("hero", "herbalist", "meat")) for _ in range(3)]
    assert refusals == ["", "", "it costs 10 gold, and the hero has 5"]
    assert len({item.id for item in (*user.rpg.inventory, *user.rpg.character.equipped.values())}) == 5


def test_stock_suits_the_heros_level_and_never_sells_back_at_a_profit():
    user = Visitor()
    town, rules = user.rpg.town, user.rpg.rules
    for level in (1, 7, 30, 100):
        for seller in ("smith", "herbalist"):
            items = trade.stock_of(
                town, rules, Character(level=level), user.world.agents[seller].spec
            ).values()
            assert len(items) > 5 and {item.level for item in items} == {level}
            assert all(rules.items[item.base].level <= level for item in items)
            assert all(
                0 < trade.offer_for(town, rules, one) < trade.price_of(town, rules, one) for one in items
            )


def test_a_sale_is_bought_back_for_what_was_paid_even_after_a_trip_below():
    user = Visitor(project=SMALL).go_to("smith")
    user.rpg.inventory = [
        loot.roll_item(user.rpg.rules, user.rpg.dice, own, 9, "epic" if own == 10 else "common")
        for own in range(10, 30)
    ]
    items = list(user.rpg.inventory)
    assert "carries no item 99" in user.send(SellItems("hero", "smith", (10, 99)))
    assert not user.send(SellItems("hero", "smith", tuple(range(10, 30))))
    assert user.coins and not user.rpg.inventory
    sold = user.character
    for item in items:
        assert not user.send(BuyBack("hero", "smith", item.id))
    assert (user.coins, user.rpg.inventory) == (0, items) and user.send(BuyBack("hero", "smith", 10))
    user = Visitor(sold, SMALL)
    user.world.end("won")
    user = Visitor(floors.to_town(user.character), SMALL).go_to("herbalist")
    assert not user.send(BuyBack("hero", "herbalist", 10)) and user.rpg.inventory == items[:1]
    assert len(user.rpg.character.ledger.sold) == 11


def test_the_warden_sends_a_hero_who_cannot_live_on_its_deepest_floor_to_a_shallower_one():
    user = Visitor(floors.create(GAME, Character(deepest=6))).go_to("warden")
    assert "1 to 6" in user.send(ChooseFloor("hero", "warden", 7))
    assert not user.send(ChooseFloor("hero", "warden", 2))
    assert "no guide" in user.go_to("smith").send(ChooseFloor("hero", "smith", 1))
    user.world.end("won")
    assert (user.character.floor, user.character.deepest, floors.next_floor(user.character)) == (2, 6, 6)


def test_the_releases_character_opens_whole_and_can_take_a_quest():
    stored = read_character(Path(__file__).parents[2] / "samples/character-1.skulkhero")
    user = Visitor(floors.to_town(stored)).go_to("warden")
    assert not user.send(AcceptQuest("hero", "thin_the_ranks")) and user.coins == 0
    assert [item.id for item in user.character.inventory] == [item.id for item in stored.inventory]
    assert (user.character.level, user.character.experience) == (stored.level, stored.experience)


def test_a_barrel_that_was_broken_in_an_earlier_town_makes_no_hole_in_this_one():
    character = Visitor().character
    wall = next((row.index("#"), y) for y, row in enumerate(GAME.documents[TOWN]["tiles"]) if "#" in row)
    user = Visitor(replace(character, delve=replace(character.delve, broken=(wall,))))
    assert user.world.grid.solid[wall[1], wall[0]]


def test_a_game_with_no_town_keeps_its_own_table_of_quests_and_has_no_coins():
    settings = {key: value for key, value in GAME.documents["project.json"].items() if key != "town"}
    own = GAME.documents[QUESTS] | {"rows": [["name", "count"], ["mine", "lots"]]}
    world, _, boss = pit(
        ("rat", 5, {"creature": {"rarity": "boss"}}), edits={"project.json": settings, QUESTS: own}
    )
    slay(boss)
    state = msgspec.json.encode(world.game_state)
    assert b'"coins"' not in state and b'"town"' not in state


@pytest.mark.parametrize(
    ("file", "row", "heading", "text", "expected"),
    [
        (QUESTS, "bounty", "after", "frist_keeper", 'did you mean "first_keeper"'),
        (QUESTS, "thin_the_ranks", "after", "bounty", "waits for itself"),
        (QUESTS, "black_iron", "item", "jerkn", 'did you mean "jerkin"'),
        (QUESTS, "black_iron", "quality", "rare.", 'did you mean "rare"'),
        (QUESTS, "the_deep_road", "floor", "", "needs one"),
        ("tables/wares.csv", "meat", "item", "smoked_meet", 'did you mean "smoked_meat"'),
    ],
)
def test_a_row_that_is_wrong_stops_the_game_with_its_place(file, row, heading, text, expected):
    with pytest.raises(BadInput, match=expected) as caught:
        World(with_cell(file, row, heading, text))
    assert caught.value.problems[0].file == file and caught.value.problems[0].place[0] == "rows"


def test_lint_finds_quests_that_cannot_be_had_or_finished():
    project = with_cell(QUESTS, "bounty", "giver", "wardn")
    project = with_cell(QUESTS, "black_iron", "giver", "rat", project)
    project = with_cell(QUESTS, "restless_dead", "target", "rat", project)
    found = [problem.message for problem in check_with_scenarios(project)]
    expected = ('did you mean "warden"', 'no level has a "rat" that is a townsperson', "any undead rat")
    assert len(found) == 3 and all(any(words in one for one in found) for words in expected)


def test_a_scenario_is_offered_only_the_commands_that_its_project_has_switched_on():
    def offered(*without):
        settings = {key: value for key, value in GAME.documents["project.json"].items() if key not in without}
        project = GAME.edited({"project.json": settings})
        return [not RpgSupport().is_switched_off(project, kind) for kind in (Arrive, Equip, TalkTo)]

    assert [offered(), offered("town"), offered("town", "rpg")] == [
        [True] * 3,
        [True, True, False],
        [False] * 3,
    ]


def test_a_saved_town_goes_on_as_it_would_have():
    user = Visitor(coins=100).go_to("smith")
    user.send(AcceptQuest("hero", "black_iron"))
    user.send(BuyItem("hero", "smith", "plain_armour", 2))
    user.world.step(200)
    again = World(GAME)
    again.restore(user.world.save())
    for world in (user.world, again):
        world.step(400)
    assert again.state_hash() == user.world.state_hash()


def test_renames_follow_into_the_towns_tables_lines_and_scenarios():
    project = rows_renamed(GAME, "quests", "first_keeper", "first_boss")
    project = rows_renamed(project, "quests", "a_word_with_oswin", "errand")
    project = rows_renamed(project, "items", "smoked_meat", "ham")
    project = project.edited(assets.renamed(project, "archetypes/herbalist.json", "grocer"))
    town = town_of(project)
    assert (town.quests["bounty"].after, town.dialogue["a_hero"].after) == ("first_boss", "first_boss")
    assert (town.quests["errand"].target, town.wares["meat"].seller, town.wares["meat"].item) == (
        "grocer",
        "grocer",
        "ham",
    )
    assert check_with_scenarios(project) == []


@pytest.mark.parametrize(("heading", "text"), [("target", "smith"), ("giver", "smith"), ("repeats", "TRUE")])
def test_the_scenario_of_the_errand_fails_with_any_other_errand(heading, text):
    changed = with_cell(QUESTS, "a_word_with_oswin", heading, text)
    results = list(all_results(finished(changed, names=["town_errand"])))
    assert [bool(result.failures) for result in results] == [True]
