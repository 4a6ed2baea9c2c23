import math
from itertools import combinations

from runtime import open_project
from runtime.features.orders.commands import GiveOrder
from runtime.features.orders.giving import holds_fire, moves_of
from tests.support.designer import RIGHT, SHIFT
from tests.support.gamer import SENTRY, SQUAD, yard
from tests.support.worlds import room

EVERYONE = ["scout", "runner", "rifleman"]
FAR_SENTRY = SENTRY | {"at": [23.5, 2.5]}


def test_units_are_selected_by_click_shift_box_key_and_portrait(gamer):
    gamer.click("runner")
    assert gamer.selected == ["runner"]
    gamer.click("rifleman", modifier=SHIFT)
    assert gamer.selected == ["runner", "rifleman"]
    gamer.click("runner", modifier=SHIFT)
    assert gamer.selected == ["rifleman"]
    gamer.drag((3, 5), (14, 9))
    assert gamer.selected == ["scout", "runner"]
    gamer.click_portrait("rifleman")
    gamer.click_portrait("scout", SHIFT)
    assert gamer.selected == ["rifleman", "scout"]
    gamer.press("Ctrl+A")
    assert gamer.selected == EVERYONE
    gamer.press("Tab")
    assert gamer.selected == ["runner"]
    gamer.press("Shift+Backtab")
    assert gamer.selected == ["scout"]
    gamer.click("sentry")
    assert gamer.selected == ["scout"] and not gamer.world.history


def test_moves_queue_in_a_pause_and_a_group_spreads_out(gamer):
    gamer.press("Q")
    gamer.click((8, 12))
    gamer.click((3, 13), RIGHT, SHIFT)
    units = gamer.controls.player.selection.units
    assert [len(moves_of(unit)) for unit in units] == [2, 2, 2] and gamer.world.frame == 0
    goals = [moves_of(unit)[1] for unit in units]
    assert all(math.dist(*pair) > 0.7 for pair in combinations(goals, 2))
    gamer.run(6)
    assert all(math.dist(unit.at, goal) < 0.5 for unit, goal in zip(units, goals, strict=True))


def test_a_group_sent_to_a_wall_stays_on_one_side_of_it(play):
    tiles = [row[:8] + "#" + row[9:] if 2 < index < 14 else row for index, row in enumerate(room(26, 16))]
    gamer = play(yard(tiles=tiles))
    gamer.press("Q")
    gamer.click((7.9, 8))
    assert all(moves_of(unit)[0][0] < 8 for unit in gamer.controls.player.selection.units)


def test_the_order_buttons_and_their_keys(gamer):
    scout = gamer.world.agents["scout"]
    gamer.click((8, 12))
    gamer.click_button("Stop")
    gamer.click_button("Hold fire")
    gamer.click_button("Crouch")
    assert (moves_of(scout), holds_fire(scout), scout.gait) == ((), True, "crouch")
    assert gamer.buttons["Crouch"].is_on and gamer.buttons["Hold fire"].is_on
    gamer.press("H", "R")
    assert (holds_fire(scout), scout.gait) == (False, "sprint")
    gamer.press("R")
    assert scout.gait == "walk"


def test_an_ability_keeps_its_hotkey_whoever_is_selected(gamer):
    gamer.press("Q")
    keys = {title: gamer.key_of(title) for title in gamer.buttons}
    gamer.click("rifleman")
    assert "Whistle" not in gamer.buttons and gamer.key_of("Grenade") == keys["Grenade"]
    gamer.press(keys["Whistle"])
    assert gamer.notices == ["No one selected has whistle"] and gamer.aim is None


def test_aiming_shows_the_noise_and_who_would_hear_it_and_can_be_cancelled(gamer):
    for cancel in (
        lambda: gamer.press("Esc"),
        lambda: gamer.click((9, 9), RIGHT),
        lambda: gamer.click_button("Rock"),
    ):
        gamer.click_button("Rock")
        gamer.hover((11, 8))
        aim = gamer.aim
        [(place, loudness)] = aim.noises
        assert math.dist(place, (11, 8)) < 0.1 and loudness == aim.ability.landing_noise
        assert [agent.id for agent in aim.listeners] == ["sentry"]
        cancel()
        assert gamer.aim is None and not gamer.world.history


def test_a_whistle_is_confirmed_by_its_key_and_then_cools_down(play):
    gamer = play(yard([*SQUAD, FAR_SENTRY]))
    key = gamer.key_of("Whistle")
    gamer.press(key, key)
    gamer.run(1)
    assert [event.subject for event in gamer.world.recent if event.kind == "noise"] == ["whistle"]
    assert 0 < gamer.buttons["Whistle"].wait_share < 1


def test_the_last_grenade_is_counted_down_and_then_refused(play):
    gamer = play(yard([*SQUAD, FAR_SENTRY]))
    gamer.click("rifleman")
    for left in range(gamer.buttons["Grenade"].count, 0, -1):
        assert gamer.buttons["Grenade"].count == left
        gamer.click_button("Grenade")
        gamer.hover((5.5, 10.5))
        assert "rifleman" in [agent.id for agent in gamer.aim.endangered]
        gamer.click((11, 13))
        gamer.run(1.2)
    gamer.click_button("Grenade")
    assert gamer.buttons["Grenade"].is_spent and gamer.notices == ["rifleman: it has no grenade left"]


def test_the_player_is_told_of_a_failed_ability_and_of_a_rejected_order(play):
    gamer = play(yard(tiles=[row[:8] + "#" + row[9:] for row in room(26, 16)]))
    gamer.click((12, 12))
    assert "no way there" in gamer.notices[-1]
    gamer.click_button("Knife")
    gamer.click((6, 12))
    assert "Click on a target" in gamer.notices[-1]
    gamer.click("sentry")
    gamer.run(4)
    assert gamer.notices[-1].startswith("scout: it can get no nearer")
    gamer.game.send(GiveOrder("scout", "attack"))
    assert gamer.notices[-1] == "that order needs a target"


def test_a_silent_knife_wins_and_the_game_can_be_played_again(gamer):

    gamer.press(gamer.key_of("Knife"))
    gamer.hover("sentry")
    assert gamer.aim.is_silent and not gamer.aim.noises
    gamer.click("sentry")
    gamer.run(4)
    assert gamer.world.outcome == "won" and list(gamer.buttons) == ["Play again", "Quit"]
    gamer.click_button("Play again")
    assert gamer.world.outcome is None and "sentry" in gamer.world.agents and gamer.game.playing


def test_a_knife_from_the_front_shows_its_noise(play):
    gamer = play(yard([*SQUAD, SENTRY | {"facing": 180}]))
    gamer.click_button("Knife")
    gamer.hover("sentry")
    assert not gamer.aim.is_silent and gamer.aim.noises


def test_a_right_click_attacks(gamer):
    gamer.press("Q")
    gamer.click("sentry", RIGHT)
    for _ in range(40):
        gamer.run(0.15)
        gamer.widget.repaint()
        if gamer.world.outcome:
            break
    assert gamer.world.outcome == "won"


def test_walking_up_to_a_guard_with_fire_held_loses(play):
    gamer = play(yard([SQUAD[0] | {"health": 10}, SENTRY | {"facing": 180}]))
    gamer.press("H")
    gamer.click((9, 6.5))
    gamer.run(15)
    assert gamer.world.outcome == "lost"
    gamer.click_button("Quit")
    assert not gamer.widget.isVisible()


def test_an_unknown_icon_and_markup_in_a_title_are_harmless(play):
    rock = open_project("courtyard").documents["abilities/rock.json"]
    gamer = play(yard(edits={"abilities/rock.json": rock | {"icon": "no.such icon", "title": "<b>R&D"}}))
    gamer.click_button("<b>R&D")
    assert gamer.buttons["<b>R&D"].is_on


def test_a_level_with_no_one_to_play_offers_no_orders(play):
    gamer = play(yard([SENTRY], objective=None))
    assert [keys for keys, _ in gamer.controls.hud.help_rows()] == [
        "WASD, wheel",
        "Click",
        "Space",
        "F5 · F8",
        "P",
    ]
