"""The Use key, for one character and for a squad."""

from runtime import Teleport
from runtime.features.things.assets import stock_kinds
from tests.support.gamer import SQUAD, yard
from tests.support.things import GAP, PLAYER, house, keys_of, thing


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
