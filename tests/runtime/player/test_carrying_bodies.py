"""The Use key picks bodies up and wakes friends, for one character and for a squad."""

from runtime import Teleport
from runtime.features.bodies.commands import KnockOut
from runtime.features.bodies.state import bodies_of, loads_of
from tests.support.bodies import guard, scene, thief
from tests.support.gamer import SQUAD, yard


def test_a_player_picks_a_body_up_and_puts_it_down_in_a_level_with_no_usable_things(play):
    gamer = play(scene([guard(starts_as="dead"), thief()]))
    gamer.press("E")
    assert loads_of(gamer.world) == {"thief": "guard"}
    gamer.press("E")
    assert not loads_of(gamer.world)


def test_a_squads_unit_is_sent_to_wake_a_friend_under_the_pointer(play):
    project = yard(SQUAD[:2], objective=None)
    gamer = play(project.edited({"project.json": project.documents["project.json"] | {"bodies_stay": True}}))
    friend = SQUAD[1]["id"]
    gamer.game.send(Teleport(friend, (9.5, 6.5)))
    gamer.game.send(KnockOut(friend))
    gamer.hover((9.5, 6.5))
    gamer.press("G")
    assert friend in bodies_of(gamer.world)
    gamer.run(4)
    assert friend in gamer.world.agents
