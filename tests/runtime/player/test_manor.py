"""The manor, played through in the player's window."""

import pytest

from runtime import GoTo, SetGait, Teleport, World, open_project
from runtime.features.bodies.state import bodies_of
from runtime.features.missions.game_fields import MissionState
from runtime.player.inputs.actions import DIRECTIONS
from runtime.player.inputs.bindings import ACTIONS, Bindings
from runtime.view.labels import LabelPlacer
from tests.support.burglar import Burglar
from tests.support.labels import texts_of
from tests.support.worlds import room

GAME = open_project("manor")


def closet(at, facing, /, **guard):
    """The manor's assets in a bare room, with a window north of (4, 3) and a guard who looks east."""
    tiles = room()
    tiles[2] = f"{tiles[2][:4]}w{tiles[2][5:]}"
    agents = [
        {"id": "thief", "archetype": "thief", "at": list(at), "facing": facing},
        {"id": "guard", "archetype": "guard", "at": [9.5, 4.5], "facing": 0} | guard,
    ]
    level = {"tiles": tiles, "legend": GAME.documents["levels/grounds.json"]["legend"], "agents": agents}
    return GAME.edited({"levels/grounds.json": level})


def cross_the_grounds(me):
    me.walk((6.5, 29.4))
    me.climb((6.5, 27.4))
    me.walk((12.5, 27.4), (13.5, 25.5))
    me.press("C")
    me.wait(lambda: me.at("sergeant")[0] > 22.5)
    me.go_through((13.5, 25.5), (15.4, 25.5))
    me.walk((16.2, 25.4))
    me.use()
    me.walk((19.5, 25.4), (19.5, 24.4))
    me.climb((19.5, 22.5))
    me.press("C")
    me.walk((17.5, 22.5))
    me.wait(lambda: me.gap("wat", (20, 13.5)) < 1)
    me.walk((30.4, 22.5), (30.4, 20.5), (32.5, 18.5), (32.5, 9.4))
    me.climb((32.5, 7.4))
    me.go_through((33.5, 5.5), (35.4, 5.5))
    me.walk((41.5, 5.5), (43.5, 4.5))
    me.use(0.9)
    me.walk((43.5, 2))


def cross_the_ground_floor(me):
    me.press("C")
    me.go_through((41.5, 31.5), (39.6, 31.4))
    me.go_through((29.5, 30.5), (27.6, 30.5))
    me.walk((26, 28), (21.5, 28), (20.4, 28.2))
    me.wait(lambda: me.at("sergeant")[0] > 21.5)
    me.go_through((20.4, 29.5), (18.6, 29.5))
    me.walk((13.3, 28.4))
    me.use()
    me.walk((11.5, 30.5))
    me.go_through((11.4, 30.5), (9.6, 30.5), 0.9)
    me.walk((5.4, 28.6))
    me.use()
    me.walk((9.6, 30.5))
    me.wait(lambda: me.at("sergeant")[0] < 19)
    me.wait(lambda: me.at("sergeant")[0] > 20)
    me.go_through((9.6, 30.5), (11.4, 30.5))
    me.walk((16, 29), (18.5, 24.5))
    me.wait(lambda: me.at("giles")[0] < 20)
    me.wait(lambda: me.at("giles")[0] > 20)
    me.go_through((17.5, 24.4), (17.5, 22.6))
    me.walk((18.5, 21), (22.5, 21), (22.5, 17.5), (19.5, 17.5), (19.5, 7), (23.5, 5.4))
    me.use(0.9)
    me.walk((23.5, 2))


def rob_the_vault(me):
    """By his lordship's key, since raised bars are noticed."""
    me.press("C")
    me.go_through((21.4, 2.5), (19.6, 2.5))
    me.walk((15.4, 2.5))
    me.wait(lambda: me.at("bodyguard")[1] > 14)
    me.go_through((15.4, 2.5), (13.6, 2.5))
    me.walk((13.5, 7.5))
    me.go_through((3.5, 8.6), (3.5, 10.4))
    me.walk((5.5, 15.6))
    me.wait(lambda: me.at("bodyguard")[0] > 15)
    me.go_through((5.5, 15.6), (5.5, 17.4))
    me.walk((3.5, 19), (2.4, 19))
    me.use()
    me.walk((4.5, 19), (4.5, 24), (12.5, 24.4), (12.5, 25.5))
    me.wait(lambda: me.at("hound")[0] < 9)
    me.climb((12.5, 27.5))
    me.knock_out("hound")
    me.walk((9, 29), (27.5, 29))
    me.wait(lambda: me.at("captain")[1] > 20)
    me.wait(lambda: me.at("captain")[1] < 16 and me.at("vault_guard")[1] > 28.5)
    me.walk((30.4, 28.5))
    me.climb((32.5, 28.5))
    me.knock_out("vault_guard")
    me.use(1)
    me.walk((32.6, 30), (32.6, 31.6))
    me.use(1.2)
    me.walk((33, 29.5))
    me.go_through((36.6, 29.5), (38.4, 29.5), 0.9)
    me.walk((40.5, 30))
    me.use(1.6)
    me.go_through((38.4, 29.5), (36.6, 29.5))
    me.walk((32.6, 28.5))
    me.climb((30.4, 28.5))
    me.walk((20, 29), (2, 29))


def test_a_careful_thief_wins_every_level_unseen_through_player_input_alone(launch):
    me = Burglar(launch(GAME).window)
    me.choose("Play")
    for rob, onward in ((cross_the_grounds, 2), (cross_the_ground_floor, 2), (rob_the_vault, 0)):
        me.choose("Begin")
        if rob is rob_the_vault:  # The last level is played from a save, in a new window.
            me.press("P")
            me.choose("Save", "Slot 1")
            me = Burglar(launch(GAME).window)
            me.choose("Continue")
        rob(me)
        me.run(0.2)
        assert me.page == "Victory" and ("Times spotted", "Never") in [row[:2] for row in me.menu.page.table]
        me.choose(*["Next level"] * onward)
    assert bodies_of(me.world)["vault_guard"].hidden_in == "counting_cupboard"
    me.choose("Finish")
    assert me.page == "The end" and MissionState.of(me.world.game_state).items["star"] == 1


def test_one_who_strolls_up_to_the_gate_is_cut_down_and_can_try_again(launch):
    me = Burglar(launch(GAME).window)
    me.choose("Play", "Begin")
    me.walk((24, 32.5))
    me.wait(lambda: False, 20)
    me.run(0.2)
    assert me.page == "Defeat" and ("Times spotted", "1") in [row[:2] for row in me.menu.page.table]
    me.choose("Play again")
    assert (me.world.outcome, me.at()) == (None, (3.5, 32.5))


@pytest.mark.parametrize(
    ("at", "facing", "guard", "prompts"),
    [
        ((4.5, 3.4), -90, {}, {"Space · Climb over"}),
        ((4.5, 3.4), 90, {}, set()),
        ((1.4, 4.5), 180, {}, set()),  # A wall is too high.
        ((8.4, 4.5), 0, {}, {"LMB · Knock out"}),
        ((7.5, 4.5), 0, {}, set()),
        ((8.4, 4.5), 0, {"facing": 180}, set()),
        ((8.4, 4.5), 0, {"archetype": "captain"}, set()),
    ],
)
def test_a_prompt_shows_only_when_a_climb_or_a_blow_would_work(play, monkeypatch, at, facing, guard, prompts):
    gamer, texts, paint = play(closet(at, facing, **guard)), set(), LabelPlacer.paint

    def noting(labels, *given, **more):
        paint(labels, *given, **more)
        texts.update(text for text in texts_of(labels) if " · " in text)

    gamer.run(0.2)
    monkeypatch.setattr(LabelPlacer, "paint", noting)
    gamer.widget.grab()
    assert texts == prompts


@pytest.mark.parametrize(("facing", "leap", "gait"), [(-90, "mantles", "crouch"), (90, "jumps", "walk")])
def test_a_climb_keeps_the_crouch_and_is_silent_but_a_jump_is_heard(play, facing, leap, gait):
    gamer = play(closet((4.5, 3.4), facing))
    gamer.press("C", "Space")
    gamer.run(1.5)
    leaps = [event.subject for event in gamer.world.events("thief") if event.kind == "leap"]
    assert (leaps, gamer.world.agents["thief"].gait) == ([leap, "lands"], gait)
    assert any(event.kind == "noise" for event in gamer.world.events()) == (gait == "walk")


def test_a_pad_has_a_button_for_all_that_one_character_does_besides_walking():
    in_the_pause_menu = ("save_recording", "quick_save", "quick_load")
    actions = set(ACTIONS["direct"]) - {*DIRECTIONS, *in_the_pause_menu}
    assert [action for action in actions if not Bindings().inputs("direct", action, "pad")] == []


def test_a_servant_turns_round_at_running_feet_and_not_at_a_walk():
    def seen(gait):
        world = World(GAME, "ground_floor")
        world.step(600)
        x, y = world.agents["cook"].at
        for command in (
            Teleport("thief", (x + 3.3, y + 4)),
            SetGait("thief", gait),
            GoTo("thief", (x + 3.3, y)),
        ):
            world.send(command)
        world.step(90)
        return world.agents["cook"].keys["target"]

    assert (seen("walk"), seen("sprint")) == (None, "thief")
