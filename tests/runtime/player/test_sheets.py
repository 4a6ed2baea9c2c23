import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from runtime.features.rpg.character import Character, Item
from runtime.features.rpg.commands import SetBar, Sustain
from runtime.features.rpg.item_commands import SpawnItem
from runtime.features.rpg.player.sheets import dragging
from runtime.features.rpg.player.sheets.listing import Category
from runtime.features.rpg.rules import rules_of
from tests.support.delver import GAME, wearing
from tests.support.outfitter import LEFT, RIGHT, Outfitter, hoard

BAG = (
    Item(
        2, "hatchet", "Keen Hatchet", "weapon", "rare", 9, {"weapon_damage": 7}, {"dodge": 3}, spell="slash"
    ),
    Item(3, "club", "<b>Club</b> & co", "weapon", "epic", 2, {"weapon_damage": 30}, spell="smash"),
    Item(4, "ring", "Ring of the Fox", "ring", "rare", 5, stats={"dodge": 6}),
    Item(5, "cap", "Cap of the Fox", "helmet", "magical", 12, {"armour": 4}),
    Item(6, "smoked_meat", "Smoked meat", "consumable", spell="eat"),
    Item(7, "smoked_meat", "Smoked meat", "consumable", spell="eat"),
)
PYROMANCER = {"fireball": 3, "kindling": 3, "storm_core": 3, "deep_well": 3, "meteor": 3, "infernal_form": 1}


@pytest.fixture
def outfit(qtbot):
    def open_(name, character=None, **more):
        qtbot.addWidget(user := Outfitter(character or wearing({}, inventory=BAG), **more))
        user.open(name)
        return user

    return open_


@pytest.fixture
def drag(monkeypatch):
    """Pulls at a spot and returns what is dragged. With no display, Qt does not carry it anywhere."""

    def pull(user, key):
        taken, window, at = [], user.windowHandle(), user.place_of(key)
        monkeypatch.setattr(dragging.QDrag, "exec", lambda self, _: taken.append(self.mimeData()))
        QTest.mousePress(window, LEFT, pos=at)
        QTest.mouseMove(window, at + QPoint(40, 0))
        QTest.mouseRelease(window, LEFT, pos=at + QPoint(40, 0))
        return taken[0]

    return pull


def listed(user):
    return [row.type if isinstance(row, Category) else row.id for row in user.panel.rows]


def test_only_an_open_panel_takes_clicks(outfit):
    user = outfit("inventory")
    inside, outside = user.panel.geometry().topLeft() + QPoint(200, 20), QPoint(600, 300)
    for at in (inside, outside):
        user.click(at)
    assert user.reached == [outside]
    user.click("close")
    user.click(inside)
    assert user.reached == [outside, inside] and not user.sheets.close_all()


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080), (800, 600)])
def test_panels_fit_above_the_bar_and_close_those_that_they_would_cover(outfit, size):
    user = outfit("inventory", size=size)
    for name, opened in (
        ("equipment", ["inventory", "equipment"]),
        ("skills", ["inventory", "skills"]),
        ("talents", ["talents"]),
    ):
        assert user.rect().adjusted(0, 0, 0, -100).contains(user.open(name).geometry())
        assert user.sheets.opened == opened
    assert user.sheets.close_all() and not user.sheets.opened


def test_categories_fold_and_are_hidden_when_empty(outfit):
    user = outfit("inventory")
    assert listed(user) == ["consumable", 7, "weapon", 3, 2, "helmet", 5, "ring", 4]
    user.click("category weapon")
    user.click("item 5", RIGHT)
    assert listed(user) == ["consumable", 7, "weapon", "ring", 4]
    assert user.rpg.character.equipped["helmet"] == BAG[3]


def test_typing_searches_and_does_not_reach_the_game(outfit):
    user = outfit("inventory")
    user.click(user.panel.search.geometry().center() + user.panel.pos())
    QTest.keyClicks(QApplication.focusWidget(), "FOX ri")
    assert listed(user) == ["ring", 4]
    for key in (Qt.Key.Key_F1, Qt.Key.Key_Escape, Qt.Key.Key_W):
        QTest.keyClick(user.windowHandle(), key)
    assert user.reached == [Qt.Key.Key_W]


def test_up_to_three_filters_narrow_the_list(outfit):
    user = outfit("inventory")
    user.choose("add filter", "Rarity", "Rare")
    assert listed(user) == ["weapon", 2, "ring", 4]
    user.choose("add filter", "Rarity", "Magical")
    user.choose("add filter", "From level", "From level 9")
    assert listed(user) == ["weapon", 2, "helmet", 5] and "add filter" not in user.panel.spots
    user.click("filter 2")
    user.choose("add filter", "Stat", "Defence", "Dodge")
    assert listed(user) == ["weapon", 2, "ring", 4]


@pytest.mark.parametrize(
    ("path", "ids"), [(["Level"], [2, 3]), (["Rarity"], [3, 2]), (["Stat", "Defence", "Dodge"], [2, 3])]
)
def test_sorting(outfit, path, ids):
    user = outfit("inventory")
    user.choose("add filter", "Stat", "Weapons", "Weapon damage")
    user.choose("key 0", *path)
    assert listed(user) == ["weapon", *ids]


def test_three_keys_sort_at_once_and_each_can_be_reversed_moved_or_removed(outfit):
    rings = [("rare", 5, "b"), ("epic", 1, "z"), ("rare", 9, "c"), ("rare", 5, "A"), ("rare", 5, "C")]
    bag = tuple(Item(own, "ring", name, "ring", *grade) for own, (*grade, name) in enumerate(rings))
    user = outfit("inventory", Character(inventory=bag))
    for index, field in enumerate(("Rarity", "Level", "Name")):
        user.choose(f"key {index}", field)
    assert listed(user)[1:] == [1, 2, 3, 0, 4] and "key 3" not in user.panel.spots
    user.click("reverse 1")
    assert listed(user)[1:] == [1, 3, 0, 4, 2]
    user.choose("key 0", "Level")
    assert listed(user)[1:] == [2, 3, 0, 4, 1]
    user.choose("key 2", "Remove this key")
    assert listed(user)[1:] == [2, 4, 3, 0, 1]


def test_an_item_or_all_that_match_are_dropped_unless_the_ground_is_full(outfit):
    user = outfit("inventory")
    user.click("item 4")
    user.click("drop")
    user.choose("add filter", "Type", "Weapons")
    user.click("drop all")
    assert [one.item for one in user.world.game_state.drops] == [BAG[2], *BAG[:2]]
    assert [item.id for item in user.rpg.inventory] == [5, 6, 7]
    user = outfit("inventory", Character(inventory=tuple(replace(BAG[2], id=own) for own in range(101))))
    user.choose("add filter", "Type", "Rings")
    user.click("drop all")
    assert user.panel.refusal == "Cannot drop them: the ground here has room for 100 more."
    assert len(user.rpg.inventory) == 101


def test_an_augment_is_moved_to_a_spell_of_another_tree_and_a_refusal_says_why(outfit):
    ranks = PYROMANCER | {"soul_bolt": 1, "raise_dead": 1}
    user = outfit("skills", Character(level=20, talents=ranks))
    user.click("augment storm_core")
    user.click("skill raise_dead")
    assert user.panel.refusal == "Storm core does not suit Raise dead: it does no damage."
    user.click("skill soul_bolt")
    told = {"20.8 lightning damage", "70% chance: Shocked", "Augmented by Storm core"}
    assert told <= set(user.hover("skill soul_bolt")[0])
    assert "44 fire damage" in user.hover("skill fireball")[0]
    QTest.mousePress(user.windowHandle(), LEFT, pos=user.place_of("augment storm_core"))
    QTest.mouseRelease(user.windowHandle(), LEFT, pos=user.place_of("skill meteor"))
    assert {"Burning", "70% chance: Shocked"} <= set(user.hover("skill meteor")[0])
    user.click("augment storm_core", RIGHT)
    user.open("talents")
    card = next(card for card in user.hover("talent storm_core") if "It suits" in card)
    assert card[:3] == ["On no spell", "It suits", "Fireball, Meteor, Soul bolt"]
    assert card[-1] == "Raise dead: it does no damage"


def test_with_every_talent_each_augment_can_be_reached_and_its_tip_fits(outfit):
    ranks = dict.fromkeys(rules_of(GAME).talents, 3)
    user, reached = outfit("skills", Character(level=100, talents=ranks)), set()
    for _ in range(2):
        reached |= {user.hover(key)[0][0] for key in list(user.panel.spots) if key.startswith("augment ")}
        user.click("page")
    assert reached == {own[0].title for own in user.rpg.rules.talents.values() if own[0].kind == "augment"}


def test_a_tip_compares_with_what_is_worn(outfit):
    worn, pointed = outfit("inventory").hover("item 2")
    assert pointed[:4] == ["Keen Hatchet", "Rare weapon · level 9", "+7 Weapon damage", "+3% Dodge"]
    assert worn[0] == "Sword" and worn[-3:] == ["If you swap", "+3% Dodge", "−3 Weapon damage"]


def test_an_item_is_equipped_in_a_chosen_slot_or_used(outfit):
    user = outfit("inventory")
    user.click("item 3")
    user.click("equip off hand")
    assert user.rpg.character.equipped["off hand"] == BAG[1]
    QTest.mouseDClick(user.windowHandle(), LEFT, pos=user.place_of("item 7"))
    assert [item.id for item in user.rpg.inventory] == [2, 4, 5, 6]


def test_discarding_asks_first_and_spares_what_is_picked_up_meanwhile(outfit):
    user = outfit("inventory")
    for key in ("item 4", "discard", "keep"):
        user.click(key)
    assert len(user.rpg.inventory) == len(BAG)
    user.choose("add filter", "Type", "Weapons")
    user.click("discard all")
    user.send(SpawnItem(user.hero.at, "dirk"))
    user.world.step(7)
    user.sheets.refresh()
    assert listed(user) == ["weapon", 9, 3, 2]
    user.click("destroy")
    assert [item.id for item in user.rpg.inventory] == [4, 5, 6, 7, 9]


def test_ten_thousand_items_scroll_and_only_those_in_view_are_drawn(outfit):
    user = outfit("inventory", Character(inventory=hoard(100) * 100))
    first, rows = set(user.panel.spots), user.panel.rows
    QTest.wheelEvent(user.windowHandle(), QPointF(user.panel.geometry().center()), QPoint(0, -120))
    assert user.panel.scroll_bar.value() == 3 and set(user.panel.spots) != first
    user.panel.scroll_bar.setValue(len(rows))
    assert f"item {rows[-1].id}" in user.panel.spots and len(user.panel.spots) < 25
    user.world.step(10)
    user.sheets.refresh()
    assert user.panel.rows is rows


def test_an_item_is_dragged_to_a_slot_that_fits_and_taken_off_again(outfit, drag):
    user = outfit("inventory")
    data, panel = drag(user, "item 4"), user.open("equipment")
    for slot in ("helmet", "ring 2"):
        at = user.place_of(f"slot {slot}") - panel.pos()
        for kind in (QDragEnterEvent, QDropEvent):
            event = kind(at, Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
            QApplication.sendEvent(panel, event)
    assert list(user.rpg.character.equipped) == ["weapon", "relic", "ring 2"]
    assert "6% from Ring of the Fox" in user.hover("stat dodge")[0]
    user.click("slot ring 2", RIGHT)
    assert BAG[2] in user.rpg.inventory and "stat dodge" not in panel.spots


def test_skills_and_consumables_are_dragged_as_the_bar_takes_them(outfit, drag):
    user = outfit("inventory", wearing({}, inventory=BAG, talents={"fireball": 1}))
    user.send(SetBar("hero", 0, dragging.entry_in(drag(user, "item 7"))))
    user.open("skills")
    user.send(SetBar("hero", 2, dragging.entry_in(drag(user, "skill fireball"))))
    user.click("skill attack", RIGHT)
    bar = user.rpg.character.bar
    assert bar[:4] == ("item:smoked_meat", "attack", "fireball", "")


def test_a_sustained_skill_is_switched_on_and_an_augment_shows(outfit):
    user = outfit("skills", Character(level=20, talents=PYROMANCER))
    assert {"57.2 lightning damage", "Augmented by Storm core"} <= set(user.hover("skill fireball")[0])
    user.click("switch infernal_form")
    assert user.rpg.statuses_of(user.hero) == ["infernal_form"]
    user.click("switch infernal_form")
    user.send(Sustain("hero", "fireball"))
    assert not user.rpg.character.sustained and not user.rpg.statuses_of(user.hero)


def test_points_are_spent_and_refunded_and_a_refusal_says_why(outfit):
    user = outfit("talents", Character(level=6))
    user.click("talent deep_well")
    assert user.panel.refusal == "Cannot learn Deep well: its tree needs 5 more in the tiers below."
    for name in ("fireball",) * 3 + ("kindling",) * 2 + ("deep_well",):
        user.click(f"talent {name}")
    assert user.rpg.character.talents == {"fireball": 3, "kindling": 2, "deep_well": 1}
    assert "Cannot learn: there is no point to spend." in user.hover("talent kindling")[0]
    user.click("talent kindling", RIGHT)
    assert user.panel.refusal == "Cannot refund Kindling: Deep well needs that point."
    user.click("talent deep_well", RIGHT)
    assert "deep_well" not in user.rpg.character.talents and not user.panel.refusal


def test_a_fourth_tree_is_a_click_away(outfit):
    table = GAME.documents["tables/talent_trees.csv"]
    user = outfit("talents", edits={"tables/talent_trees.csv": table | {"rows": [*table["rows"], ["ice"]]}})
    assert "tree ice" not in user.panel.spots
    user.click("→")
    assert "tree ice" in user.panel.spots and "tree fire" not in user.panel.spots


def test_every_tip_fits_even_for_an_item_that_the_tables_have_lost(outfit):
    lost = Item(8, "gone", "Relic " * 40, "relic", stats={"luck": 1}, effect="gone", spell="gone")
    character = wearing({}, inventory=(lost, *BAG), level=20, talents=PYROMANCER)
    user = outfit("equipment", replace(character, equipped=character.equipped | {"relic": lost}))
    user.sheets.close_all()
    for name in ("inventory", "equipment", "skills", "talents"):  # The town's open only at someone.
        for key, spot in list(user.open(name).spots.items()):
            assert not spot.tip() or user.hover(key)
