"""Choosing which of a level's units go."""

import pytest

from runtime import World
from runtime.features.squads.commands import ChooseSquad
from runtime.features.squads.traits import SquadTraits
from runtime.lint.checking import check_project
from tests.support.runs import check_past_and_saves, play
from tests.support.worlds import REST, project


def game(size=2, **last):
    agents = [{"at": [2 + 2 * index, 2], "player": True} for index in range(4)]
    agents[3] |= last
    return project([*agents, {"at": [9, 9], "team": "foes"}], root=REST, squad_size=size)


def after(world, *units):
    if units:
        world.send(ChooseSquad(*units))
    world.step()
    return list(world.agents), [event.detail for event in world.events() if event.kind == "reject"]


def test_with_no_choice_the_first_go_after_those_who_must():
    assert after(World(game())) == (["a0", "a1", "a4"], [])
    assert after(World(game(always_in_squad=True))) == (["a0", "a3", "a4"], [])
    assert after(World(game(0))) == (["a0", "a1", "a2", "a3", "a4"], [])


def test_a_choice_is_saved_with_the_world():
    world, other = World(game()), World(game())
    assert after(world, ("a3", "a1")) == (["a1", "a3", "a4"], [])
    other.restore(world.save())
    assert after(other) == after(world) and other.state_hash() == world.state_hash()


def test_a_recording_shows_the_choice_and_resumes_with_it():
    def shown(world):
        return world.frame and (list(world.agents), SquadTraits.of(world).left_out())

    run, seen = check_past_and_saves(game(), 80, [(0, ChooseSquad(("a3", "a1")))], shown)
    assert seen[-1] == (["a1", "a3", "a4"], ("a0", "a2"))
    hashed = run.live.state_hash()
    assert run.resume(40) and play(run, 80).live.state_hash() == hashed


@pytest.mark.parametrize(
    "units, words",
    [
        (("a1", "a2", "a3"), "it names 3 units, and the squad has 2 places"),
        (("a3", "a4"), 'unknown unit "a4"'),
        (("a1", "a2"), "a3 is always in the squad"),
    ],
)
def test_a_bad_choice_is_refused_and_the_usual_squad_goes(units, words):
    agents, (refusal,) = after(World(game(always_in_squad=True)), units)
    assert agents == ["a0", "a3", "a4"] and words in refusal


def test_it_is_too_late_to_choose_once_the_level_has_begun():
    world = World(game())
    world.step()
    assert after(world, ("a0",)) == (
        ["a0", "a1", "a4"],
        ["a squad is chosen once, before the level's first frame"],
    )


def test_a_squad_with_nothing_to_choose_is_reported():
    def warned(project):
        return [one.message for one in check_project(project) if one.place == ("squad_size",)]

    assert warned(game()) == []
    assert warned(game(4)) == ["there is nothing to choose: all 4 of its player agents would fit"]
    assert warned(game(1, always_in_squad=True))
