import math

import pytest
from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtTest import QTest

from levels.match import PLAYER_COLOURS
from runtime import Teleport, open_project
from runtime.features.combat.harm import hurt
from runtime.features.combat.player.kill_line import kills_of
from runtime.features.match import scores as rounds
from runtime.features.match.player import radar, round_signs
from runtime.features.match.player.round_signs import banner_of
from runtime.features.match.player.scoreboard import fighters_of
from runtime.features.match.player.terms import terms_of
from runtime.player.menus.layout import lay_out
from runtime.player.running import clock
from runtime.snapshots.blending import Blending
from runtime.view.labels import LabelPlacer
from tests.support.labels import check_apart, texts_of


@pytest.fixture
def host(launch):
    host = launch(open_project("arena"))
    host.choose("Play")
    return host


def turn(host, dial, notches):
    host.go_to(next(title for title in host.titles if title.startswith(dial)))
    host.press(*["Right" if notches > 0 else "Left"] * abs(notches))


def fell(world, *spared):
    for agent in [one for one in world.agents.values() if one.team not in spared]:
        hurt(agent, 1, "", (0, 0), None)


def test_each_dial_reaches_the_match_and_there_are_always_two_fighters(host):
    host.press("Return")
    for dial, notches in (("Bots:", -9), ("Rounds", 2), ("Map width", -9), ("Buildings", 3), ("Height", -3)):
        turn(host, dial, notches)
    for dial, notches in (("Map length", 2), ("Bots' skill", 4)):
        turn(host, dial, notches)
    host.choose("Start the match")
    terms = {"players": 1, "bots": 1, "rounds": 5, "width": 32, "density": 0.7, "height": 0}
    assert terms_of(host.world.level) == terms | {"length": 72, "bot": "hard"}
    assert (host.world.grid.rows, host.world.agents["bot 1"].placement.archetype) == (72, "hard")
    assert (host.world.grid.columns, list(host.world.agents)) == (32, ["player 1", "bot 1"])


def test_each_pane_is_framed_in_its_players_colour_with_black_between(host):
    host.press("Return")
    host.choose("Join with the second keys")
    host.choose("Start the match")
    screen = host.window.showing
    picture, (left, right) = screen.grab().toImage(), (pane.box for pane in screen.panes)
    across = [picture.pixelColor(x, left.center().y()).name() for x in range(left.right(), right.left() + 1)]
    assert across == [PLAYER_COLOURS[0], *["#000000"] * 8, PLAYER_COLOURS[1]]


def test_fighters_in_a_huddle_all_have_a_name_that_can_be_read(host, paints):
    host.press("Return")
    host.choose("Start the match")
    world = host.world
    x, y = world.agents["player 1"].at
    for index, own in enumerate(world.agents):
        world.send(Teleport(own, (x + index % 3 * 0.7, y + index // 3 * 0.7)))
    world.step(2)
    host.window.grab()
    assert len(set(texts_of(paints[-1])) - {""}) == len(world.agents)
    check_apart(paints[-1], host.window.width(), host.window.height())


def test_names_keep_off_the_banner_of_a_round(host, paints, monkeypatch):
    banners = []
    monkeypatch.setattr(round_signs, "draw_banner", lambda painter, box, banner: banners.append(box))
    host.press("Return")
    host.choose("Start the match")
    kept_clear = []
    monkeypatch.setattr(LabelPlacer, "keep_clear", lambda self, boxes: kept_clear.extend(boxes))
    host.window.grab()
    (banner,) = banners
    assert any(
        box.width() / box.height() == pytest.approx(banner.width() / banner.height()) for box in kept_clear
    )


def test_each_round_waits_for_a_countdown_and_the_fallen_can_hurry_it(host, monkeypatch):
    def frames_in(seconds):
        start = host.world.frame
        for _ in range(round(seconds * 128)):
            now[0] += 1 / 128
            host.window.game.tick()
        return host.world.frame - start

    now, counted = [0.0], []
    monkeypatch.setattr(clock, "perf_counter", lambda: now[0])
    host.press("Return", "Return")
    host.window.showing.counted.connect(counted.append)
    host.press("1")
    assert (frames_in(3), counted) == (0, [3, 2, 1, 0])
    host.press("Space")
    assert frames_in(0.25) == 15 and not any(event.kind == "used" for event in host.world.events("player 1"))
    fell(host.world, "bot 1", "bot 2")
    frames_in(1.25)
    host.press("Space")
    assert frames_in(0.125) == 30
    fell(host.world, "bot 1")
    assert frames_in(5) == pytest.approx(rounds.BREAK, abs=2) and host.world.game_state.round == 2
    assert (host.window.game.pace, counted[4:]) == (1, [3, 2, 1])


def test_the_mouse_and_a_pad_each_aim_and_fire_for_their_own_seat(host, plug):
    pad = plug()
    host.window.tick()
    host.tap(pad, "start")
    host.press("Down", "Return", "Return")
    screen = host.window.showing
    left, right = screen.panes
    pad.tilt("right", -1, 0)
    below = right.box.topLeft() + right.camera.to_screen(right.agent.at).toPoint() + QPoint(0, 90)
    host.run(0.1)
    QTest.mouseClick(screen, Qt.MouseButton.LeftButton, pos=below)
    host.tap(pad, "righttrigger")
    host.run(0.1)
    shots = {event.detail[0]: event.detail[1] for event in host.world.recent if event.kind == "launch"}
    for pane, way in ((left, (-1, 0)), (right, (0, 1))):
        start, end = pane.agent.at, shots[pane.agent.at]
        assert [(b - a) / math.dist(start, end) for a, b in zip(start, end, strict=True)] == pytest.approx(
            way, abs=0.2
        )


def test_the_radar_shows_everyone_within_50_m_and_marks_the_players(host):
    host.press("Return")
    host.choose("Join with the second keys")
    turn(host, "Map width", 3)
    turn(host, "Map length", 3)
    host.choose("Start the match")
    agent, *others = host.world.agents.values()
    host.window.game.send(Teleport("player 2", agent.at))
    near = {other.at for other in others if math.dist(other.at, agent.at) <= 50}
    spots = radar.contacts(agent)
    assert 1 < len(near) < len(others) and {spot.at for spot in spots} == near
    assert [spot.at for spot in spots if spot.is_player] == [others[0].at]


def test_a_tie_goes_to_a_decider_and_three_seats_leave_a_pane_for_the_map(host, plug):
    pads = [plug() for _ in range(3)]
    host.window.tick()
    for pad in pads:
        host.tap(pad, "start")
    host.tap(pads[0], "start")
    world, titles = host.world, []
    for spared in ("player 3", "", "bot 1"):
        fell(world, spared)
        host.run(1)
        titles.append(banner_of(world, fighters_of(world)).title)
        host.window.grab()
        host.run(1.6)
    assert titles == ["Player 3 wins the round", "The round is drawn", "Bot 1 wins the round"]
    assert [agent.team for agent in world.agents.values()] == ["player 3", "bot 1"]
    assert banner_of(world, fighters_of(world)).title == "The leaders play a decider"
    host.window.grab()
    fell(world, "player 3")
    host.run(2.6)
    assert (host.page, host.menu.page.text) == ("Player 3 wins", "With 2 of 4 rounds.")
    host.tap(pads[1], "a")
    assert (host.page, host.world.game_state.round, len(host.window.showing.panes)) == (None, 1, 3)


def test_four_pads_join_each_walks_its_own_fighter_and_a_lost_one_is_replaced(host, plug):
    pads = [plug() for _ in range(5)]
    host.window.tick()
    for pad in pads:
        host.tap(pad, "start")
    host.tap(pads[0], "b")
    host.tap(pads[0], "start", "start")
    assert (host.page, host.world.level.match.players) == (None, 4)
    pads[2].tilt("left", 1, 0)
    host.run(0.2)
    assert [pane.agent.walked > 0 for pane in host.window.showing.panes] == [False, True, False, False]
    pads[2].unplug()
    host.window.tick()
    assert (host.page, host.window.game.playing) == ("Take your seats", False)
    assert host.menu.page.text.startswith("Player 2's seat is empty")
    spare = plug()
    host.window.tick()
    host.tap(spare, "start")
    spare.tilt("right", 0, 1)
    host.run(0.3)
    assert host.page is None and host.window.showing.panes[1].agent.facing == pytest.approx(90)


def test_two_share_the_keys_and_a_save_keeps_the_lobbys_terms(host):
    host.press("Return")
    host.choose("Join with the second keys")
    turn(host, "Map width: 56 m", -1)
    turn(host, "Bots' skill: Normal", -1)
    host.choose("Start the match")
    host.hold(Qt.Key.Key_Left, 0.2)
    assert [pane.agent.walked > 0 for pane in host.window.showing.panes] == [False, True]
    host.press("Esc")
    host.choose("Save", "Slot 1")
    rows = lay_out(host.menu.page, QSize(1366, 738), 0, 0).rows
    assert len(rows) == len(host.titles) == 10  # The longest pause menu needs no scrolling on a laptop.
    saved = host.world.state_hash()
    host.window.mode.lobby.seating.leave("keys")
    host.choose("Load", "Slot 1")
    assert (host.page, host.world.grid.columns, host.world.state_hash()) == ("Take your seats", 48, saved)
    assert host.world.level.match.bot == "easy"
    host.press("Return", "Return")
    assert (host.page, host.window.mode.lobby.seating.seats) == (None, ["keys", "arrows"])


def test_the_second_keys_can_be_rebound_and_then_are_not_the_first_players(launch):
    earlier = launch(open_project("arena"))
    earlier.choose("Options", "Keys and mouse")
    earlier.press("Left")
    earlier.choose("Left")
    QTest.mouseClick(earlier.menu, Qt.MouseButton.RightButton)
    assert earlier.menu.message[0] == "The mouse is the first player's."
    earlier.choose("Left")
    earlier.press("A")
    assert earlier.menu.message[0] == "While both play, A is not the first player's “Left”."
    earlier.choose("Back", "Gamepad")
    assert earlier.menu.page.items[0].value == "One character"

    host = launch(open_project("arena"))
    host.choose("Play")
    host.press("Return")
    host.choose("Join with the second keys", "Start the match")
    host.hold(Qt.Key.Key_A, 0.2)
    assert [pane.agent.walked > 0 for pane in host.window.showing.panes] == [False, True]
    assert [host.window.showing._keys_of(seat).label("left") for seat in (0, 1)] == ["Left", "A"]


def test_the_fallen_watch_and_the_seat_goes_on_to_the_end_of_the_match(host):
    host.press("Return", "Return")
    (pane,), world = host.window.showing.panes, host.world
    hurt(pane.agent, 1, "bot 2", (0, 0), None)
    for shown in (world, Blending(world).snapshot(0.5)):
        assert [(kill.killer[0], kill.victim[0]) for kill in kills_of(shown)] == [("Bot 2", "Player 1")]
    host.run(1.3)
    assert pane.watched.team.startswith("bot")
    for _ in range(3):
        fell(world, "player 1")
        host.run(2.6)
        host.window.grab()
    assert (pane.agent.id, host.page) == ("player 1 r3", "Player 1 wins")
    host.choose("Lobby")
    assert host.current == "Start the match"
