import math
from itertools import combinations

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QFocusEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from runtime import Teleport, World
from runtime.features.bosses.player.hud_parts import BossBar
from runtime.features.combat.blocks import block_of
from runtime.features.combat.commands import Use
from runtime.features.combat.harm import hurt
from runtime.features.combat.player import reticle
from runtime.features.combat.player.driver import FighterDriver
from runtime.features.combat.player.vitals import Vitals
from runtime.features.combat.sights import sights_of
from runtime.features.combat.weapons import abilities_of, ammo_of
from runtime.features.missions.player import quests
from runtime.features.missions.player.hud_parts import QuestPanels
from runtime.player.running.game import Game
from tests.support.designer import LEFT, PLAIN, RIGHT
from tests.support.gamer import field
from tests.support.worlds import room

Key = Qt.Key
SEEKER = {"id": "hero", "archetype": "seeker", "at": [30.5, 20.5]}
SWORDSMAN = SEEKER | {"archetype": "swordsman"}
ERRANDS = {
    "missions": [
        {"id": "fetch", "kind": "collect", "title": "<b>Fetch</b> it", "item": "gem"},
        {"id": "bring", "kind": "deliver", "item": "gem", "zone": "home", "after": ["fetch"]},
    ],
    "things": [{"id": "gem", "kind": "pickup", "at": [32.5, 20.5], "item": "gem"}],
    "zones": [{"id": "home", "at": [4, 4], "size": [2, 2]}],
}


def used(world):
    return [command.ability for _, command in world.history if isinstance(command, Use)]


def rejects(world):
    return [event.detail for event in world.events() if event.kind == "reject"]


def test_it_walks_runs_and_crouches_while_facing_the_mouse_and_the_view_follows(play):
    gamer = play(field("relics", [SEEKER]))
    hero, window = gamer.world.agents["hero"], gamer.widget

    def pace():
        start = hero.at[0]
        gamer.live(0.5)
        return (hero.at[0] - start) / 0.5 / hero.spec.archetype.speed

    gamer.hover((30.5, 14))
    QTest.keyPress(window, Key.Key_D)
    assert pace() == pytest.approx(1, abs=0.1)
    QTest.keyPress(window, Key.Key_Shift)
    assert pace() == pytest.approx(hero.spec.archetype.sprint_pace, abs=0.1)
    QTest.keyRelease(window, Key.Key_Shift)
    gamer.press("C")
    assert pace() == pytest.approx(hero.spec.archetype.crouch_pace, abs=0.1)
    QApplication.sendEvent(window, QFocusEvent(QEvent.Type.FocusOut))
    assert pace() == pytest.approx(0, abs=0.1) and hero.facing == pytest.approx(270, abs=6)
    assert window.camera.x == pytest.approx(hero.at[0], abs=0.3) and window.camera.y < hero.at[1] - 0.8


def test_space_jumps_and_climbs(play):
    tiles = room(60, 40)
    tiles[20] = tiles[20][:32] + "o" + tiles[20][33:]
    gamer = play(field("relics", [SEEKER], tiles=tiles))
    hero = gamer.world.agents["hero"]
    gamer.press("Space")
    gamer.live(0.2)
    assert hero.pose == "jump" and not gamer.game.playing
    gamer.press("Space")  # Too early to count.
    QTest.keyPress(gamer.widget, Key.Key_D)
    gamer.live(1)
    assert hero.at[0] < 32 and not hero.height
    gamer.press("Space")
    gamer.live(1)
    assert hero.at[0] > 33 and not rejects(gamer.world)


def test_a_held_trigger_fires_on_opens_the_reticle_and_is_never_refused(play):
    gamer = play(field("relics", [SEEKER]))
    hero, camera, point = gamer.world.agents["hero"], gamer.widget.camera, (38, 20.5)
    full, calm = ammo_of(hero), reticle.opening(hero, point, camera)
    QTest.mousePress(gamer.widget, LEFT, pos=gamer.pixel(point))
    gamer.live(0.7)
    QTest.mouseRelease(gamer.widget, LEFT, pos=gamer.pixel(point))
    assert reticle.opening(hero, point, camera) > 2 * calm
    gamer.live(0.3)
    assert full - ammo_of(hero) == len(used(gamer.world)) >= 4
    gamer.press("R")
    gamer.live(1.5)
    gamer.press("R")
    assert ammo_of(hero) == full and not rejects(gamer.world)


@pytest.mark.parametrize(("early", "expected"), [(0.1, ["sword", "block"]), (0.3, ["sword"])])
def test_a_press_just_too_early_is_kept(play, early, expected):
    gamer = play(field("duel", [SWORDSMAN]))
    sword = abilities_of(gamer.world.agents["hero"].spec)["sword"]
    gamer.click((33, 20.5))
    gamer.live(sword.wind_up + sword.active + sword.recovery - early)
    gamer.click((33, 20.5), RIGHT)
    gamer.live(0.6)
    assert used(gamer.world) == expected and not rejects(gamer.world)


def test_a_block_is_up_while_its_button_is_down_and_space_dodges_the_way_that_one_walks(play):
    gamer = play(field("duel", [SWORDSMAN]))
    hero, pixel = gamer.world.agents["hero"], gamer.pixel((33, 20.5))
    QTest.mousePress(gamer.widget, RIGHT, PLAIN, pixel)
    gamer.live(0.5)
    gamer.press("1")
    gamer.live(1)
    begun = [event.subject for event in gamer.world.events("hero") if event.kind == "used"]
    assert block_of(hero) and begun == ["block", "sword", "block"]
    QTest.mouseRelease(gamer.widget, RIGHT, PLAIN, pixel)
    gamer.live(0.4)
    assert not block_of(hero)
    QTest.keyPress(gamer.widget, Key.Key_S)
    gamer.press("Space")
    gamer.live(0.35)
    assert hero.at[1] > 22.5 and not rejects(gamer.world)
    assert {("RMB or 2", "Block (hold)"), ("Space or 5", "Dodge")} <= set(gamer.controls.hud.help_rows())


def test_a_rebound_key_works_and_is_the_one_shown(play):
    gamer = play(field("duel", [SWORDSMAN]))
    gamer.controls.player.bindings.bind("direct", "ability_3", "Control")
    gamer.press("3")
    assert not used(gamer.world)
    QTest.keyClick(gamer.widget, Key.Key_Control)
    assert used(gamer.world) == ["kick"] and gamer.key_of("Kick") == "Ctrl"
    assert ("Ctrl", "Kick") in gamer.controls.hud.help_rows()


def test_drivers_work_side_by_side_from_sticks(qapp):
    game = Game(field("relics", [SEEKER, SEEKER | {"id": "other", "at": [10.5, 10.5]}]))
    one, other = (FighterDriver(game, own, print) for own in ("hero", "other"))
    one.move((0.5, 0))
    other.aim_along((0, 1))
    other.press("ability_1")
    for _ in range(30):
        game.step()
        one.drive()
        other.drive()
    assert one.agent.at[0] - 30.5 == pytest.approx(one.agent.spec.archetype.speed / 4, abs=0.1)
    shots = [event.detail for event in game.world.recent if event.kind == "launch"]
    assert len(shots) > 2 and all(start == (10.5, 10.5) and end[1] > 20 for start, end, *_ in shots)


def test_the_tracker_pointer_and_news_follow_the_missions(play):
    gamer = play(field("relics", [SEEKER], **ERRANDS))
    world = gamer.world
    assert quests.next_place(world, (0, 0)) == (32.5, 20.5) and gamer.layout.box("tracker").isValid()
    QTest.keyPress(gamer.widget, Key.Key_D)
    gamer.live(1)
    assert [text for text, _ in quests.news_of(world)] == ["Done: <b>Fetch</b> it", "New mission: bring"]
    assert [line.title for line in quests.tracked(quests.lines_of(world))] == ["bring"]
    assert math.dist(quests.next_place(world, (0, 0)), (5, 5)) == 0 and quests.carried(world) == "gem"
    gamer.press("J")
    assert gamer.layout.box("quest_log").isValid()
    gamer.press("Esc")
    assert not gamer.layout.box("quest_log").isValid()


def test_a_long_quest_log_scrolls_and_turns_its_pages(play):
    missions = [ERRANDS["missions"][0] | {"id": f"m{number}"} for number in range(25)]
    gamer = play(field("relics", [SEEKER], **ERRANDS | {"missions": missions}))
    log = next(part for part in gamer.controls.hud.parts if isinstance(part, QuestPanels))
    lines, seen = quests.lines_of(gamer.world), []
    gamer.press("J")
    while (box := gamer.layout.box("quest_log")).isValid():
        seen += quests.page_of(box, lines, log.first)
        gamer.press("J")
    assert seen == list(range(25))
    gamer.press("J")
    at, scale = gamer.layout.box("quest_log").center(), gamer.widget.camera.scale
    for turn, first in ((120, 0), (-240, 2), (120, 1)):
        wheel = QWheelEvent(at, at, QPoint(), QPoint(0, turn), Qt.NoButton, PLAIN, Qt.NoScrollPhase, False)
        QApplication.sendEvent(gamer.widget, wheel)
        assert (log.first, gamer.widget.camera.scale) == (first, scale)


def test_the_list_of_controls_puts_itself_away_unless_it_was_asked_for(launch):
    player = launch(field("duel", [SWORDSMAN]))
    player.choose("Play")
    own, shown = player.window.showing.controls.player, []
    for keys in ((), (), ("F1",)):
        player.press(*keys)
        player.run(6)
        shown.append(own.shows_help)
    assert shown == [True, False, True]


def test_someone_behind_the_list_of_controls_shows_through_it(launch):
    foe = {"id": "foe", "team": "foes", "at": [20.5, 20.5], "colour": "#ff0000"}
    player = launch(field("duel", [SWORDSMAN, foe]))
    player.choose("Play")
    screen = player.window.showing
    screen.grab()
    hud = screen.controls.hud
    spot = hud.layout.boxes["help"].center() * hud.zoom
    screen.controls.player.game.send(Teleport("foe", screen.camera.to_world(spot)))
    player.run(0.1)
    image, middle = screen.grab().toImage(), spot.toPoint()
    near = [image.pixelColor(middle + QPoint(x, y)) for x in range(-20, 20) for y in range(-20, 20)]
    assert "help" in hud.layout.boxes and max(one.red() - one.green() for one in near) > 90


def test_the_hud_names_a_placed_character_without_its_ids_suffix():
    (agent,) = World(field("duel", [SWORDSMAN | {"id": "thief_9nfpr"}])).agents.values()
    assert Vitals.of(agent.id, agent).name == Vitals.of(agent.id, None).name == "thief"


def test_the_hud_is_for_one_character_and_nothing_overlaps(play):
    gamer = play(field("relics", [SEEKER], **ERRANDS))
    gamer.press("F1")
    for size in ((480, 360), (860, 520), (1366, 740)):
        gamer.widget.resize(*size)
        QApplication.processEvents()
        own = gamer.layout
        boxes = [*own.boxes.values(), *(box for box, _ in own.buttons)]
        assert own.box("vitals").isValid() and not gamer.portraits and all(map(own.view.contains, boxes))
        assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_the_right_button_aims_down_the_sights_which_a_run_or_a_reload_lowers(play):
    gamer = play(field("relics", [SEEKER]))
    hero, window = gamer.world.agents["hero"], gamer.widget
    gamer.hover((36.5, 20.5))
    gamer.live(1)
    before, pointer = gamer.widget.camera.x, gamer.widget.camera.to_screen((39, 20.5)).toPoint()
    QTest.mousePress(window, RIGHT, PLAIN, pointer)
    gamer.live(1)
    assert sights_of(hero) and gamer.widget.camera.x > before + 3
    assert ("RMB or 2", "Aim down sights (hold)") in gamer.controls.hud.help_rows()
    for key in (Key.Key_D, Key.Key_Shift):
        QTest.keyPress(window, key)
    assert not sights_of(hero)
    QTest.keyRelease(window, Key.Key_Shift)
    assert sights_of(hero)
    gamer.press("1")
    gamer.live(0.3)
    gamer.press("R")
    gamer.live(0.3)
    assert not sights_of(hero)
    gamer.live(1.3)
    assert sights_of(hero)
    QTest.mouseRelease(window, RIGHT, PLAIN, pointer)
    assert not sights_of(hero) and not rejects(gamer.world)


def test_the_hud_shows_the_weather_and_a_near_bosss_phase(play):
    warden = {
        "id": "warden",
        "archetype": "warden",
        "at": [49.5, 20.5],
        "tree": None,
        "sight": None,
        "damage": None,
    }
    gamer = play(field("relics", [SEEKER, warden], weather={"spells": [{"kind": "fog"}]}))
    [bar] = [part for part in gamer.controls.hud.parts if isinstance(part, BossBar)]
    gamer.widget.grab()
    assert bar.bar is None and "weather" in gamer.controls.hud.layout.boxes
    QTest.keyPress(gamer.widget, Key.Key_D)
    gamer.live(1.5)
    hurt(gamer.world.agents["warden"], 300, "", (0, 0), None)
    gamer.widget.grab()
    assert (bar.bar.title, bar.bar.phase_words) == ("The Warden", "Siege · 2 of 3")


def test_a_bosss_bar_does_not_hide_a_drone_that_is_under_it(play):
    warden = {
        "id": "warden",
        "archetype": "warden",
        "at": [36.5, 20.5],
        "tree": None,
        "sight": None,
        "damage": None,
    }
    spotter = {"id": "spotter", "archetype": "spotter", "at": [24.5, 24.5], "tree": None}
    gamer = play(field("relics", [SEEKER, warden, spotter]))
    hud, lightness = gamer.controls.hud, []
    for _ in range(2):
        gamer.live(0.2)
        picture = gamer.widget.grab().toImage()
        middle = QPointF(hud.layout.box("boss").center().x(), hud.layout.box("boss").top() + 14) * hud.zoom
        across = (middle.toPoint() + QPoint(x, 0) for x in range(-20, 20))
        lightness.append(max(picture.pixelColor(at).lightness() for at in across))
        gamer.world.send(Teleport("spotter", gamer.controls.player.viewer.camera.to_world(middle)))
    assert lightness[1] > lightness[0] + 40
