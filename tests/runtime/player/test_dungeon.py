import math

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from runtime import Teleport
from runtime.features.combat.harm import hurt
from runtime.features.rpg import statuses
from runtime.features.rpg.item_commands import SpawnItem, Unequip
from runtime.features.rpg.player import autosave, dungeon_mode
from runtime.features.rpg.player.advice import tip_for
from runtime.features.rpg.player.roster import Roster, read_character
from runtime.features.rpg.player.sheets import dragging
from runtime.player.storage.identity import game_folder
from tests.support.adventurer import LEFT, RIGHT, Adventurer
from tests.support.delver import CAVES, GAME, TOWN
from tests.support.worlds import room

STAIRS = (13.5, 7.5)


def place(*monsters):
    """A room with the stairs near the hero, and a barrel."""
    tiles = room(24, 16)
    tiles[12] = tiles[12][:7] + "B" + tiles[12][8:]
    return GAME.documents[TOWN] | {
        "tiles": tiles,
        "terrain": None,
        "agents": [{"id": "hero", "archetype": "hero", "at": [10, 10]}, *monsters],
        "things": [],
        "zones": [{"id": "stairs", "at": [12, 6], "size": [3, 3]}],
    }


BOSS = {"id": "rat 1", "archetype": "rat", "at": [16, 11], "health": 30, "creature": {"rarity": "boss"}}
SMALL = {"type": "cave", "size": 48, "hero": "hero", "monsters": ["rat"], "count": 3}
SAFE = GAME.edited({TOWN: place(), CAVES: {"format": 1, "generator": SMALL}})
HAUNTED = SAFE.edited({TOWN: place(BOSS)})


@pytest.fixture
def enter(launch, monkeypatch):
    monkeypatch.setattr(dungeon_mode, "_DEATH_DELAY", 0)
    return lambda project=SAFE: Adventurer(launch(project).window)


def saved(name):
    return read_character(Roster(game_folder(GAME).path).file_of(name).latest)


def test_a_player_creates_a_character_fights_equips_a_drop_spends_a_point_quits_and_continues(enter):
    user = enter(HAUNTED)
    user.create("Wanda the Swift", "Down", "Right", "Right", "Down", "Right", "Down", "Left")
    made = user.rpg.character
    assert (made.name, made.look, made.colour, made.difficulty) == (
        "Wanda the Swift",
        "mage",
        "#d9483f",
        "easy",
    )
    user.click_on(user.world.agents["rat 1"].at)
    user.live(10, lambda: "rat 1" not in user.world.agents)
    assert any(line.text.startswith("You slay rat") for line in user.screen.hud.log.lines)
    while user.world.game_state.drops:
        user.screen.grab()
        labels = user.screen.drop_labels
        QTest.mouseClick(user.window.windowHandle(), LEFT, pos=labels[0][0].center().toPoint())
        user.live(1)
        assert labels[0][1] not in user.world.game_state.drops
    item = next(item for item in user.rpg.inventory if item.type != "consumable")
    user.press("I")
    assert not user.window.game.playing
    user.click_in("inventory", f"item {item.id}", RIGHT)
    user.press("P")
    user.click_in("talents", "talent fireball")
    user.press("Esc", "1")
    user.live(0.3)
    assert user.rpg.mana_of(user.rpg.hero) < user.world.bodies["max_mana"][user.rpg.hero.row]
    before, at = user.rpg.character, user.rpg.hero.at
    assert item in before.equipped.values() and before.experience and before.bar[0] == "fireball"
    user.press("Esc")
    user.choose("Quit to the title")
    user = enter(HAUNTED)
    assert user.current == "Continue"
    user.press("Return")
    assert (user.rpg.character, list(user.world.agents)) == (before, ["hero"])
    assert user.rpg.hero.at == pytest.approx(at)


def test_stairs_lead_down_and_a_hardcore_death_is_saved_at_once_and_leads_to_town(enter):
    user = enter()
    user.create("Ann", *["Down"] * 4, "Return")
    user.walk_to(STAIRS)
    user.live(3, lambda: user.world.level.floor)
    assert (user.world.level.floor, saved("Ann").floor, saved("Ann").hardcore) == (1, 1, True)
    rat = next(own for own in user.world.agents if own != "hero")
    user.rpg.wound(user.rpg.hero, 1000, "fire", rat, "bite", "", None)
    user.run(0.1)
    assert (user.page, saved("Ann").floor, saved("Ann").hardcore) == ("You have died", 0, False)
    assert "rat slew you" in user.menu.page.text and "no longer hardcore" in user.menu.page.text
    user.choose("Return to town")
    assert (user.page, user.world.level_name, user.rpg.hero.health) == (
        None,
        "town",
        user.rpg.hero.max_health,
    )


def test_a_name_must_be_new_and_deleting_asks_first(enter):
    user = enter()
    user.create("Ann")
    user.window.show_title()
    user.create(" aNN ")
    assert (user.page, user.menu.message) == (
        "New character",
        ("There is already a character called aNN.", "bad"),
    )
    user.press("Esc")
    user.choose("Delete a character", "Ann")
    user.press("Return")
    assert saved("Ann").name == "Ann"
    user.choose("Ann", "Delete for ever")
    assert user.titles == ["New character", "Back"] and not list(
        Roster(game_folder(GAME).path).folder.iterdir()
    )


def test_it_saves_within_five_seconds_and_says_when_it_cannot(enter, monkeypatch, qtbot):
    now = [0.0]
    monkeypatch.setattr(autosave, "monotonic", lambda: now[0])
    user = enter()
    user.create("Ann")
    user.hold(Qt.Key.Key_Left, 0.5)
    assert saved("Ann").delve.at == (10, 10)
    now[0] += 4.6
    user.window.tick()
    qtbot.waitUntil(lambda: saved("Ann").delve.at == user.rpg.hero.at != (10, 10))
    folder = Roster(game_folder(GAME).path).folder
    folder.rename(folder.with_name("moved"))
    folder.write_text("in the way")
    user.hold(Qt.Key.Key_Up, 0.2)
    user.press("Esc")
    user.choose("Quit to the title")
    user.window.tick()
    assert user.page == "It could not be saved" and user.screen.hud.is_unsaved


def test_a_damaged_save_is_reported_and_kept_and_the_one_before_is_offered(enter):
    user = enter()
    user.create("Ann")
    user.hold(Qt.Key.Key_Left, 0.5)
    user.window.close()
    file = Roster(game_folder(GAME).path).file_of("Ann")
    file.latest.write_bytes(damaged := file.latest.read_bytes()[:-20])
    user = enter()
    user.choose("Play", "Ann")
    assert file.latest.name in user.menu.page.text and "cut short or damaged" in user.menu.page.text
    user.choose("Use the save before it")
    assert (user.rpg.character.name, user.rpg.hero.at, saved("Ann").name) == ("Ann", (10, 10), "Ann")
    assert [path.read_bytes() for path in file.latest.parent.glob("*kept*")] == [damaged]
    assert [entry.name for entry in Roster(game_folder(GAME).path).entries()] == ["Ann"]


def test_an_item_dragged_to_the_ground_lies_there_until_its_name_is_clicked(enter):
    user = enter()
    user.create("Ann")
    user.window.game.send(Unequip("hero", "weapon"))
    how = Qt.DropAction.CopyAction, dragging.mime_of("0", dragging.ITEM_MIME), LEFT
    for place, lying in (("ability_2", 0), (user.rpg.hero.at, 1)):
        for kind in (QDragEnterEvent, QDropEvent):
            QApplication.sendEvent(
                user.screen, kind(QPointF(user.pixel(place)), *how, Qt.KeyboardModifier.NoModifier)
            )
        user.live(0.3)
        assert (len(user.world.game_state.drops), len(user.rpg.inventory)) == (lying, 1 - lying)
    assert "If you leave this place, you take it with you" in tip_for(user.rpg, user.screen.hud.key)
    user.screen.repaint()
    QTest.mouseClick(user.window.windowHandle(), LEFT, pos=user.screen.drop_labels[0][0].center().toPoint())
    assert [item.base for item in user.rpg.inventory] == ["short_sword"] and not user.world.game_state.drops


def test_the_bar_is_filled_and_arranged_by_dragging_and_its_keys_use_what_is_in_it(enter, monkeypatch):
    user = enter()
    user.create("Ann")
    user.window.game.send(SpawnItem((10.0, 10.0), "smoked_meat"))
    user.live(0.2)

    def drop(data, slot):
        how = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
        at = user.pixel(slot)
        for event in (QDragEnterEvent(QPointF(at), *how), QDropEvent(QPointF(at), *how)):
            QApplication.sendEvent(user.screen, event)

    drop(dragging.mime_of("item:smoked_meat"), "ability_2")
    monkeypatch.setattr(dragging.QDrag, "exec", lambda self, _: drop(self.mimeData(), "ability_10"))
    QTest.mousePress(user.screen, LEFT, pos=user.pixel("ability_2"))
    QTest.mouseMove(user.screen, user.pixel("ability_2") + QPoint(40, 0))
    QTest.mouseRelease(user.screen, LEFT, pos=user.pixel("ability_10"))
    assert user.rpg.character.bar == (*[""] * 9, "item:smoked_meat")
    hurt(user.rpg.hero, 130, "", (0, 0), None)
    assert tip_for(user.rpg, user.screen.hud.key) == "Press Q to drink from your flask."
    user.press("0", "0")
    assert (user.rpg.hero.health > 45, user.screen.hud.saying) == (True, "You have none left")
    user.press("Space", "Q")  # It drinks as soon as the swing is over.
    user.live(0.8)
    assert user.rpg.hero.health > 115 and user.screen.hud.slots.slot("flask_1").seconds == 12
    user.click_on("flask_1")
    assert user.screen.hud.saying == "Life flask is not ready"
    user.click_on("ability_10", RIGHT)
    assert not any(user.rpg.character.bar)


def test_a_click_breaks_a_barrel_and_a_rebound_key_walks(enter):
    user = enter()
    user.create("Ann")
    user.click_on((7.5, 12.5))
    user.live(2, lambda: user.world.changed_tiles)
    assert user.world.changed_tiles == {(7, 12): "."}
    user.press("Esc")
    user.choose("Options", "Keys and mouse", "Right")
    user.press("D", "Esc", "Esc", "Esc")
    start = user.rpg.hero.at
    user.hold(Qt.Key.Key_D, 0.5)
    assert user.rpg.hero.at[0] - start[0] > 1


def test_a_pad_names_a_character_walks_and_aims_at_the_nearest_enemy(enter, plug):
    user, pad = enter(HAUNTED), plug()
    user.window.tick()
    user.tap(pad, "a", "a", "dpup", "dpup", "a")
    assert user.rpg.character.name == "Ash"
    pad.tilt("left", -1, 0)
    user.live(0.3)
    pad.tilt("left", 0, 0)
    rat, hero = user.world.agents["rat 1"], user.rpg.hero
    assert hero.at[0] < 9.5
    user.live(5, lambda: math.dist(rat.at, hero.at) < 1.5)
    pad.hold("a", True)
    user.live(5, lambda: "rat 1" not in user.world.agents)
    assert "rat 1" not in user.world.agents


@pytest.mark.parametrize("size", [(1366, 768), (640, 480)])
def test_each_part_of_the_hud_fits_has_a_tip_and_each_log_opens_and_closes(enter, size):
    user = enter(HAUNTED)
    user.create("Ann")
    user.window.resize(*size)
    statuses.inflict(user.rpg, user.rpg.hero, "cursed", "rat 1", 1.0, None)
    user.run(3)
    user.press("F1")
    user.window.game.play(False)
    user.screen.repaint()
    plain, hud = user.screen.grab().toImage(), user.screen.hud
    for key in ("J", "L", "F1"):
        user.press(key)
        assert user.screen.grab().toImage() != plain
        user.press(key)
        assert user.screen.grab().toImage() == plain
    assert {"status cursed", "health", "ability_10", "talents"} < set(hud.boxes)
    for part in hud.boxes:
        QTest.mouseMove(user.screen, user.pixel(part))
        assert user.screen.rect().contains(user.pixel(part))
        assert user.screen.grab().toImage() != plain


def test_tips_can_be_turned_off(enter):
    user = enter()
    user.create("Ann")
    user.run(0.5)
    user.window.game.play(False)
    user.screen.repaint()
    with_tip = user.screen.grab().toImage()
    user.press("Esc")
    user.choose("Options", "Tips")
    user.press("Esc", "Esc")
    assert user.page is None and user.screen.grab().toImage() != with_tip


def test_a_level_that_is_played_directly_keeps_no_character(enter):
    user = enter()
    user.window.start("caves")
    user.press("Esc")
    user.choose("Return to town", "Give up the floor")
    user.window.close()
    assert (user.world.level_name, Roster(game_folder(GAME).path).entries()) == ("town", [])


def test_the_map_is_fogged_until_the_hero_has_been_near_and_the_town_is_not(enter):
    user = enter()
    user.create("Ann")
    assert user.screen.hud.fog.known.all()
    user.walk_to(STAIRS)
    user.live(3, lambda: user.world.level.floor)
    user.live(0.3)
    known, start = user.screen.hud.fog.known, user.rpg.hero.at
    far = max((one.at for one in user.world.agents.values()), key=lambda at: math.dist(at, start))
    assert (known[int(start[1]), int(start[0])], known[int(far[1]), int(far[0])]) == (1, 0)
    user.window.game.send(Teleport("hero", far))
    user.live(0.3)
    assert (known[int(start[1]), int(start[0])], known[int(far[1]), int(far[0])]) == (1, 1)


def test_an_attack_ends_a_clicked_walk_and_a_flask_does_not(enter):
    user = enter()
    user.create("Ann")
    user.click_on((21, 11))
    user.press("W")
    user.live(0.6)
    assert user.rpg.hero.path
    user.press("Space")
    at = user.rpg.hero.at
    user.live(1.5)
    assert math.dist(user.rpg.hero.at, at) < 0.5


def test_the_combat_log_counts_a_line_that_repeats(enter):
    user = enter(HAUNTED)
    user.create("Ann")
    for amount in (10, 10, 10, 20):
        user.rpg.wound(user.rpg.hero, amount, "fire", "rat 1", "bite", "", None)
        user.run(0.05)
    told = [line.text for line in user.screen.hud.log.lines]
    assert told == ["Rat hits you for 10 fire ×3", "Rat hits you for 20 fire"]
