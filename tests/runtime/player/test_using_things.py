"""The Use key, for one character and for a squad."""

import pytest

from runtime import Teleport, World
from runtime.features.things.assets import stock_kinds
from runtime.features.things.commands import UseThing
from runtime.player.sound.soundtrack import Soundtrack
from runtime.player.storage.options import OptionValues
from tests.support.gamer import SQUAD, yard
from tests.support.things import GAP, PLAYER, house, keys_of, thing, uses


def test_a_player_is_refused_by_a_locked_door_takes_the_key_and_opens_it(play):
    gamer = play(house([PLAYER | {"at": [9.5, 5.5]}], [thing("locked_door", GAP), thing("key", (4.5, 3.5))]))
    gamer.press("E")
    assert gamer.notices == ["It is locked"]
    for at in ((4.5, 4.5), (9.5, 5.5)):
        gamer.game.send(Teleport("thief", at))
        gamer.press("E")
        gamer.run(1)
    assert keys_of(gamer.world, "locked_door")["open"]


def test_a_squads_unit_is_sent_to_the_thing_under_the_pointer_and_stays_until_it_is_moved(play):
    kind = {"things/bench.json": stock_kinds()["bench"]}
    gamer = play(yard(SQUAD[:1], kind, things=[thing("bench", (9.5, 6.5))], objective=None))
    gamer.hover((9.5, 6.5))
    gamer.press("G")
    gamer.run(4)
    assert gamer.world.agents["scout"].at in ((9.5, 6.1), (9.5, 6.9))
    gamer.click((12.5, 9.5))
    gamer.run(3)
    assert gamer.world.agents["scout"].at[0] > 12


def test_a_lock_is_picked_slowly_and_the_picking_can_be_broken_off(play):
    thief = PLAYER | {"at": [9.5, 5.5], "carries": ["lockpick"]}
    gamer = play(house([thief], [thing("locked_door", GAP)]))
    for seconds, is_locked in ((3, True), (1.5, True), (4.1, False)):  # The second press stops it.
        gamer.press("E")
        gamer.game.step(round(seconds * 60))
        assert keys_of(gamer.world, "locked_door")["locked"] == is_locked


def test_a_choice_among_things_holds_though_the_other_is_nearer_and_ends_out_of_reach(play):
    gamer = play(house([PLAYER | {"at": [4.5, 4.5]}], [thing("lever", (5, 4.5)), thing("lamp", (4.5, 5.5))]))
    gamer.press("Q")
    for at in ((4.6, 4.5), (8, 8), (4.5, 4.5)):
        gamer.game.send(Teleport("thief", at))
        gamer.press("E")
        gamer.game.step(90)
    assert [own for _, own, _ in uses(gamer.world)] == ["lamp", "lever"]


def test_a_pad_chooses_between_two_uses_of_a_door_and_does_one(launch, plug):
    thief = PLAYER | {"at": [9.5, 5.5], "carries": ["lockpick", "key"]}
    player, pad = launch(house([thief], [thing("locked_door", GAP)])), plug()
    player.choose("Play")
    player.window.tick()
    player.tap(pad, "dpleft", "dpright")
    assert uses(player.world, "using") == [("thief", "locked_door", "pick")]


@pytest.mark.parametrize(("kind", "effect"), [("door", "latch"), ("bell", "bell"), ("key", "treasure")])
def test_a_use_is_heard_once_as_its_own_sound(kind, effect, monkeypatch):
    project, heard = house([{"at": [9.5, 5.5], "tree": None}], [thing(kind, GAP)]), []
    world, sound = World(project), Soundtrack(OptionValues(), project)
    monkeypatch.setattr(sound, "play", lambda name, *_: heard.append(name))
    world.send(UseThing("a0", kind))
    for _ in range(180):
        world.step()
        sound.listen(world, [(9, 5)])
    sound.speaker.close()
    assert heard == [effect]
