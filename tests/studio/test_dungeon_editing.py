"""An RPG in the studio: its forms, tables, caves, spawned items and the Creature panel."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from behaviours.assets.wording import titled
from levels.generators.cave import Cave
from runtime import Spawn
from runtime.debugging.recorded import RecordedSnapshot
from runtime.features.combat.commands import Use
from runtime.features.combat.weapons import abilities_of
from runtime.features.rpg.archetype_fields import Creature, Townsperson
from runtime.features.rpg.character import Character
from runtime.features.rpg.commands import Arrive, Learn
from runtime.features.rpg.item_commands import SpawnItem
from runtime.features.rpg.options import RpgOptions
from runtime.features.rpg.systems import Rpg
from runtime.features.rpg.town_rows import TownOptions
from runtime.features.rpg.townsfolk import person_of
from runtime.features.rpg.traits import RpgTraits
from runtime.recording.recorder import Recorder
from studio.documents.selection import Subject
from studio.features.rpg.creature import rows_of
from tests.support.delver import CAVES, pit
from tests.support.grids import type_in_cell


@pytest.fixture
def dungeon(open_studio):
    return open_studio("dungeon")


def has_every_field(studio, struct):
    return all(studio.inspector.field(titled(name)) for name in struct.__struct_fields__)


def test_an_item_is_spawned_at_random_or_made_to_order(dungeon):
    dungeon.view.setFocus()
    dungeon.press("X")
    dungeon.pick_option("any item")
    dungeon.click_world((18.5, 20.5))
    dungeon.pick_option("an item…")
    dungeon.click_world((18.5, 8.5))
    dialog = QApplication.activeModalWidget()
    dungeon.choose_in(dialog.base, "ring: Ring")
    dungeon.choose_in(dialog.quality, "epic")
    QTest.keyClicks(dialog.stats, "dodg 4")
    dialog.level.selectAll()
    QTest.keyClicks(dialog.level, "40")
    QTest.keyClick(dialog.stats, Qt.Key.Key_Return)
    assert 'did you mean "dodge"' in dialog.fault.text() and len(dungeon.world.game_state.drops) == 1
    dialog.stats.setText("dodge 4")
    dungeon.choose_in(dialog.adder, "thorns")
    QTest.keyClick(dialog.stats, Qt.Key.Key_Return)
    item = dungeon.world.game_state.drops[1].item
    assert (item.type, item.quality, item.level, item.stats) == (
        "ring",
        "epic",
        40,
        {"dodge": 4, "thorns": 62.5},
    )
    assert [type(command) for _, command in dungeon.world.history] == [SpawnItem] * 2


def test_a_creatures_readout_is_the_same_in_the_past_or_says_what_is_not_recorded():
    world = pit(("necromancer", 7), ("wight", 5), ("slime", 3))[0]
    recorder, seen = Recorder(world), {}
    recorder.send(Arrive("hero", Character(level=12, talents={"raise_dead": 1, "iron_skin": 2})))
    recorder.send(Use("hero", "raise_dead", (10, 11)))

    def readout(world):
        return {
            (own, name.text): value.text
            for own, agent in world.agents.items()
            for name, value in rows_of(RpgTraits.of(world), agent)
        }

    for second in range(10):
        for _ in range(47):
            recorder.step()
        recorder.send(Learn("hero", "kindling") if second % 3 == 0 else Use("hero", "attack", (12, 10)))
        seen[recorder.recording.latest] = readout(world)
    past, lost = RecordedSnapshot(recorder.recording, world), set()
    for moment, live in reversed(seen.items()):
        recalled = readout(past.go_to(moment))
        unrecorded = {key for key, text in recalled.items() if text.endswith("not recorded")}
        assert recalled == live | {key: recalled[key] for key in unrecorded}
        lost |= {name for _, name in unrecorded}
    assert {"level"} < lost <= {"level", *Rpg.of(world).rules.statuses}
    assert any(text.startswith("in ") for live in seen.values() for text in live.values())


def test_a_monsters_weights_and_cooldowns_show_live_and_in_the_past(dungeon):
    def shown():
        QApplication.processEvents()
        return (
            dungeon.canvas.nodes["summon"].marks.highlight.readings,
            dict(panel.table.texts()),
            dungeon.why(),
        )

    panel = dungeon.bring_up("creature")
    dungeon.session.send(Spawn({"archetype": "necromancer", "at": [18.5, 19.5], "facing": 270}))
    dungeon.window.context.pick(dungeon.world.agents["necromancer"])
    dungeon.run(0.3)
    figures, readout, why = live = shown()
    assert ("summon_weight", "16") in figures and "the weights were" in why and readout["rarity"] == "normal"
    dungeon.run(3)
    assert shown()[1]["call_bones"].startswith("in ")
    dungeon.session.seek_frame(18)
    assert shown() == live


def test_the_creature_tab_comes_and_goes_with_the_rules(studio):
    tabs = studio.window.arranger.docks["blackboard"].tabs
    studio.window.context.selection.inspect(Subject("project.json"))
    studio.click(studio.inspector.button("RPG rules"))
    studio.run(0.05)
    studio.workspace.check()
    assert tabs.count() == 4 and has_every_field(studio, RpgOptions)
    studio.workspace.history.undo()
    studio.run(0.05)
    studio.workspace.check()
    assert tabs.count() == 3


def test_a_creature_and_each_table_are_edited_live_and_undone(dungeon):
    dungeon.click_asset("archetypes/hero.json")
    assert has_every_field(dungeon, Creature)
    dungeon.choose("Stats", "thorns")
    dungeon.fill("Thorns", "9")
    for table, name, heading, text in (
        ("spells", "slash", "range", "3"),
        ("stats", "strength", "base", "50"),
        ("statuses", "burning", "seconds", "8"),
        ("talents", "kindling", "stats", "dodge 1,5"),
        ("talent_trees", "fire", "title", "Flame"),
        ("items", "cap", "level", "4"),
        ("affixes", "keen", "level", "5"),
        ("drops", "early", "none", "6"),
    ):
        dungeon.click_asset(f"tables/{table}.csv")
        type_in_cell(dungeon, name, heading, text)
    rpg = Rpg.find(dungeon.world)
    rules, stats = rpg.rules, rpg.sheet_of("hero").stats
    assert (abilities_of(rpg.hero.spec)["attack"].range, stats["strength"], stats["thorns"]) == (3, 50, 9)
    assert (rules.talents["kindling"][0].stats, rules.talent_trees["fire"].title) == ({"dodge": 1.5}, "Flame")
    assert (rules.items["cap"].level, rules.affixes["keen"].level) == (4, 5)
    assert (rules.statuses["burning"].seconds, rules.drops["early"].none) == (8, 6)
    for _ in range(10):
        dungeon.press("Ctrl+Z")
    dungeon.run(0.05)
    assert not dungeon.workspace.unsaved and Rpg.of(dungeon.world).sheet_of("hero").stats["strength"] == 5


def test_a_caves_themes_and_packs_are_edited_and_with_none_it_has_one_list_of_monsters(dungeon):
    def generator():
        return dungeon.workspace.document(CAVES)["generator"]

    dungeon.click_asset(CAVES)
    dungeon.fill("Monster count", "7")
    assert all(map(dungeon.inspector.field, ("Packs grow over", "Floors per boss", "Ground", "Boss's quest")))
    for _ in range(3):
        dungeon.click(dungeon.inspector.button("Theme 2"))
    for _ in range(3):
        dungeon.click(dungeon.inspector.button("Pack 1"))
    dungeon.click(dungeon.inspector.button("Add a pack"))
    dungeon.choose("Boss", "keeper")
    (theme,) = generator()["themes"]
    assert (theme["boss"], len(theme["packs"]), theme["packs"][1]) == ("keeper", 2, {})
    dungeon.click(dungeon.inspector.button("Theme 1"))
    dungeon.choose("Boss", "ogre")
    plain = set(Cave.__struct_fields__) - {"themes", "easing"}
    assert "themes" not in generator() and all(dungeon.inspector.field(titled(name)) for name in plain)


def test_a_cave_is_previewed_baked_with_its_depth_and_given_breakable_tiles(dungeon):
    dungeon.click_asset(CAVES)
    for name, text in (("Count", "6"), ("Size", "48"), ("Floor", "7")):
        dungeon.fill(name, text)
    dungeon.window.context.edits.pass_on()  # A level with so many trees waits for a pause in the editing.
    dungeon.run(0.05)
    assert (dungeon.world.grid.columns, dungeon.world.level.floor) == (48, 7)
    dungeon.click(dungeon.inspector.button("Bake to an editable level"))
    dungeon.session.restart()
    assert dungeon.world.game_state.monster_level == 7 and dungeon.inspector.field("Floor").text() == "7"
    dungeon.view.setFocus()
    dungeon.press("B")
    for option, x in (("barrel", 0.5), ("cracked wall", 1.5)):
        dungeon.pick_option(option)
        dungeon.click_world((x, 0.5))
    dungeon.run(0.05)
    assert (
        dungeon.workspace.document(CAVES)["tiles"][0][:3] == "B&#"
        and dungeon.world.grid.strength[0, :2].all()
    )


def test_a_townsperson_prices_and_a_quest_are_edited_live_and_undone(dungeon):
    dungeon.click_asset("archetypes/smith.json")
    assert has_every_field(dungeon, Townsperson)
    dungeon.fill("Role", "Farrier")
    dungeon.window.commands["settings"].trigger()
    assert has_every_field(dungeon, TownOptions)
    dungeon.fill("Currency", "crowns")
    dungeon.click_asset("tables/quests.csv")
    type_in_cell(dungeon, "black_iron", "count", "3")
    dungeon.run(0.1)
    town = Rpg.of(dungeon.world).town
    assert (town.options.currency, town.quests["black_iron"].count) == ("crowns", 3)
    assert person_of(dungeon.world.agents["smith"]).role == "Farrier"
    for _ in range(3):
        dungeon.press("Ctrl+Z")
    assert not dungeon.workspace.unsaved
