import math

from runtime.features.senses.commands import MakeNoise
from runtime.world.commands import Teleport
from tests.support.designer import RIGHT
from tests.support.tutorial import follow, make_it_your_own


def test_a_guard_built_from_nothing_patrols_catches_an_intruder_gives_up_and_learns_more(open_studio):
    studio = open_studio("blank")
    follow(studio)
    studio.workspace.check()
    assert studio.workspace.problems == []
    guard, thief = (studio.world.agents[studio.placed(label)] for label in ("guard", "thief"))
    studio.click_world((20.5, 10.5), RIGHT)
    studio.run(3)
    assert (guard.keys["target"], guard.keys["waypoint"]) == (None, (19.5, 3.5))
    studio.run(5)
    assert guard.keys["target"] == thief.id
    assert math.dist(guard.at, thief.at) < 0.7
    for corner, seconds in (((8.5, 11.5), 1.9), ((8.5, 6.5), 0.8), ((15.5, 6.5), 1.1), ((15.5, 9.5), 0.2)):
        studio.click_world(corner, RIGHT)
        studio.run(seconds)
    assert (guard.keys["target"], studio.lit()[:2]) == (None, ["top", studio.added("sequence")])

    make_it_your_own(studio)
    studio.workspace.check()
    assert studio.workspace.problems == []
    studio.session.restart()
    studio.session.send(MakeNoise((3.5, 10.5), 15))
    studio.run(1)
    assert studio.world.agents[guard.id].branch == "Investigate"
    studio.run(6)
    assert thief.id not in studio.world.agents
    studio.click_asset("archetypes/guard.json")
    studio.fill("Health", "40")
    studio.session.restart()
    studio.session.send(Teleport(thief.id, (8.5, 3.5)))
    studio.run(0.5)
    assert studio.world.agents[guard.id].branch == "Flee"
