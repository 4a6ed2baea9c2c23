"""Talking, trading and the stash, by keys, mouse and pad."""

from msgspec.structs import replace
from PySide6.QtTest import QTest

from behaviours.engine.dice import Dice
from runtime import Teleport
from runtime.features.rpg import floors, loot, statuses
from runtime.features.rpg.character import Character, with_ledger
from runtime.features.rpg.player import dungeon_mode
from runtime.features.rpg.player.roster import Roster
from runtime.features.rpg.rules import rules_of
from runtime.player.storage.identity import game_folder
from runtime.player.window import PlayerWindow
from tests.runtime.player.test_dungeon import SAFE
from tests.runtime.player.test_dungeon_saves import on_a_floor
from tests.support.adventurer import LEFT, RIGHT, Adventurer
from tests.support.delver import GAME


def store(name, coins=0):
    character = floors.create(GAME, Character(name))
    found = tuple(
        loot.roll_item(rules_of(GAME), Dice(own, ""), own, 1, "common", "cap") for own in (10, 11, 12)
    )
    character = with_ledger(replace(character, inventory=found, items_made=13), coins=coins)
    Roster(game_folder(GAME).path).file_of(name).write(character)


def continued(launch, coins=0):
    store("Ann", coins)
    user = Adventurer(launch(GAME).window)
    user.choose("Continue")
    return user


def beside(user, own):
    x, y = user.world.entities[own].at
    user.window.game.send(Teleport("hero", user.world.navigator.free_place((x, y + 1.2), 0.3)))


def test_the_mouse_walks_to_the_smith_takes_a_quest_sells_buys_back_and_buys(launch):
    user = continued(launch, 100)
    sheets = user.screen.sheets
    user.click_on(user.world.agents["smith"].at)
    user.live(5, lambda: sheets.opened)
    assert sheets.opened == ["conversation"] and not user.window.game.playing
    for key in ("ask new_stock", "quest black_iron", "accept", "trade"):
        user.click_in("conversation", key)
    user.click_in("trade", "tab Sell")
    user.click_in("trade", "all common", RIGHT)
    assert (user.rpg.inventory, user.rpg.character.ledger.coins) == ([], 106)
    for key in ("tab Buy back", "sold 11", "act", "tab Buy", "ware plain_weapons 2"):
        user.click_in("trade", key)
    assert [item.id for item in user.rpg.inventory] == [11]
    ware, worn = sheets.tip.cards if sheets.panels["trade"].x() < 100 else sheets.tip.cards[::-1]
    assert any(line.text == "Worn: weapon" for line in worn)
    user.click_in("trade", "other")
    assert user.rpg.character.equipped["weapon"].title == ware[0].text
    user.click_in("trade", "close")
    user.window.tick()
    assert user.window.game.playing
    assert ("Black iron", "open", "0/8") in [line[:3] for line in user.screen.hud.quest_lines]


def test_keys_run_an_errand_and_are_told_what_is_too_dear(launch):
    user = continued(launch)
    beside(user, "innkeeper")
    user.press("F", "Return", "Return", "Esc")
    beside(user, "herbalist")
    user.press("F", "Return", "Return")
    assert user.screen.sheets.panels["trade"].refusal == "You need 10 more gold."
    user.press("Esc")
    assert user.page is None and "Return to Tobb" in user.screen.hud.quest_lines[1].text
    beside(user, "innkeeper")
    user.press("F", "Return")
    user.window.tick()
    assert user.screen.sheets.panels["conversation"].terms == (
        ("Received", "25 gold, 30 experience, Smoked meat"),
    )
    assert user.rpg.character.ledger.coins == 25 and user.screen.hud.quest_lines[-1].state == "done"


def test_a_pad_trades_and_uses_the_stash_without_attacking_or_walking(launch, plug):
    user, pad = continued(launch, 100), plug()

    def tap(*buttons):
        for button in buttons:
            for is_down in (True, False):
                pad.hold(button, is_down)
                user.window.tick()

    user.window.tick()
    beside(user, "smith")
    at = user.rpg.hero.at
    tap("a")
    for push in (1, 0):
        pad.tilt("left", 0, push)
        user.window.tick()
    tap("a", "dpright", "dpdown", "a")
    assert (len(user.rpg.inventory), user.rpg.character.ledger.coins) == (2, 102)
    tap("dpdown", "x", "b")
    user.live(0.2)
    assert "helmet" in user.rpg.character.equipped and user.rpg.hero.at == at
    assert not [event for event in user.world.events() if event.kind == "used" and event.agent == "hero"]
    beside(user, "stash")
    tap("a", "dpright", "a")
    assert not user.rpg.inventory and len(user.screen.visits.stash.stashing.stash.items()) == 1


def test_two_windows_share_the_stash_but_not_an_item_or_a_character(launch, qtbot):
    store("Bob")
    ann = continued(launch)
    beside(ann, "stash")
    ann.press("F", "Right", "Return", "Left")
    bob = Adventurer(PlayerWindow(GAME))
    qtbot.addWidget(bob.window)
    bob.window.show_title()
    with qtbot.waitActive(bob.window):
        bob.window.show()
        bob.window.activateWindow()
    bob.choose("Continue")
    assert bob.page == "Ann is in use"
    bob.press("Esc")
    bob.choose("Play", "Bob")
    beside(bob, "stash")
    bob.press("F", "Return")
    QTest.mouseClick(
        panel := ann.screen.visits.stash, LEFT, pos=panel.zoomed(panel.spots["act"].box).center().toPoint()
    )
    assert "another window has taken" in panel.refusal and not panel.rows
    assert (len(ann.rpg.inventory), len({item.id for item in bob.rpg.inventory})) == (2, 4)


def test_continue_makes_up_a_transfer_that_the_characters_save_missed(launch):
    user = continued(launch)
    beside(user, "stash")
    user.press("F5")
    file = Roster(game_folder(GAME).path).file_of("Ann")
    before = file.latest.read_bytes()
    user.press("F", "Right", "Return")
    user = Adventurer(launch(GAME).window)
    file.latest.write_bytes(before)
    user.choose("Continue")
    assert len(user.rpg.inventory) == 2


def doomed(launch):
    user = on_a_floor(launch)
    user.world.bodies.set(user.rpg.hero.row, health=2.0)
    burn = next(name for name, one in user.rpg.rules.statuses.items() if one.harmful and one.share)
    while burn not in user.rpg.statuses_of(user.rpg.hero):
        statuses.inflict(user.rpg, user.rpg.hero, burn, "", 5000.0, None)
    user = Adventurer(launch(SAFE).window)
    user.choose("Continue")
    assert user.page == "Paused" and "in danger" in user.window.menu.page.text
    return user


def test_a_doomed_save_opens_paused_with_a_way_out(launch):
    user = doomed(launch)
    user.choose("Return to town", "Give up the floor")
    user.live(2)
    assert user.world.level_name == "town" and user.rpg.hero.health == user.rpg.hero.max_health


def test_a_doomed_save_kills_only_once(launch, monkeypatch):
    monkeypatch.setattr(dungeon_mode, "_DEATH_DELAY", 0)
    user = doomed(launch)
    user.choose("Resume")
    user.live(2, lambda: user.page)
    assert user.page == "You have died"
    user = Adventurer(launch(SAFE).window)
    user.choose("Continue")
    user.live(2)
    assert (user.page, user.world.level_name) == (None, "town") and user.rpg.hero
