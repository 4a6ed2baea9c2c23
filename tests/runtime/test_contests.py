"""Missions to capture and to defend a zone."""

from runtime import Kill, Teleport, World
from runtime.features.missions.contests import contest_of
from runtime.features.missions.progress import quest_log
from runtime.lint.checking import check_project
from tests.support.runs import check_past_and_saves
from tests.support.trees import node
from tests.support.worlds import REST, project

CAPTURE = {"id": "hill", "kind": "capture", "zone": "top", "seconds": 4, "lose_after": 2}
DEFEND = CAPTURE | {"kind": "defend"}
PLACES = {"a0": ((11, 3), (2, 2)), "a1": ((13, 5), (2, 9)), "a2": ((13, 3), (5, 9))}  # In, and out.


def game(mission, root=REST, **more):
    agents = [
        {"at": [2, 2], "player": True, "tree": None},
        {"at": [2, 9], "team": "foes"},
        {"at": [5, 9], "team": "monks", "tree": None},
    ]
    settings = {"attitudes": [{"teams": ["agents", "monks"], "attitude": "neutral"}]}
    zones = [{"id": "top", "at": [10, 2], "size": [4, 4]}, {"id": "wall", "at": [0, 0], "size": [3, 1]}]
    return project(agents, root=root, settings=settings, missions=[mission], zones=zones, **more)


def stand(world, seconds, *inside):
    for own in world.agents:
        world.send(Teleport(own, PLACES[own][own not in inside]))
    world.step(round(60 * seconds))
    contest = contest_of(world, "hill")
    return contest.holder, contest.held / 60, contest.lost / 60


def test_a_capture_gains_only_while_no_enemy_is_in_the_zone_and_keeps_its_gains_when_left():
    world = World(game(CAPTURE))
    assert stand(world, 1, "a0", "a2") == ("players", 1, 0)
    assert stand(world, 5, "a0", "a1") == ("contested", 1, 0)
    assert stand(world, 5, "a2") == ("nobody", 1, 0)
    assert quest_log(world)[0].stayed == 0.25
    stand(world, 2.9, "a0")
    assert world.outcome is None
    stand(world, 0.1, "a0")
    assert world.outcome == "won"


def test_enemies_undo_a_capture_and_then_win_but_not_before_it_has_begun():
    world = World(game(CAPTURE))
    assert stand(world, 5, "a1") == ("enemies", 0, 0)
    stand(world, 1, "a0")
    assert stand(world, 2, "a1") == ("enemies", 0, 1)
    assert stand(world, 1.5, "a0") == ("players", 0.5, 0)
    stand(world, 2.4, "a1")
    assert world.outcome is None
    stand(world, 0.1, "a1")
    assert (world.outcome, quest_log(world)[0].state) == ("lost", "failed")


def test_with_no_time_to_lose_in_a_capture_is_only_undone():
    world = World(game(CAPTURE | {"lose_after": 0}))
    stand(world, 1, "a0")
    assert stand(world, 5, "a1") == ("enemies", 0, 0) and world.outcome is None


def test_a_defence_runs_its_clock_wherever_the_players_are_and_ends_once_the_zone_is_clear():
    world = World(game(DEFEND))
    assert stand(world, 2) == ("nobody", 2, 0)
    assert stand(world, 1, "a1") == ("enemies", 3, 1)
    assert stand(world, 3, "a0", "a1") == ("contested", 4, 1) and world.outcome is None
    stand(world, 0.1, "a0")
    assert world.outcome == "won"


def test_a_defence_is_lost_to_enemies_who_have_the_zone_and_is_not_won_by_the_dead():
    world = World(game(DEFEND))
    stand(world, 2, "a1")
    assert world.outcome == "lost"
    world = World(game(DEFEND))
    world.send(Kill("a0"))
    world.step(300)
    assert world.outcome is None


def test_a_defence_that_names_a_team_waits_for_the_last_of_it():
    world = World(game(DEFEND | {"team": "foes"}))
    stand(world, 5, "a0")
    assert world.outcome is None
    world.send(Kill("a1"))
    world.step(6)
    assert world.outcome == "won"


def test_a_contest_is_saved_and_its_changes_of_hands_are_logged():
    world, other = World(game(CAPTURE)), World(game(CAPTURE))
    stand(world, 1, "a0")
    other.restore(world.save())
    assert stand(world, 1, "a0", "a1") == stand(other, 1, "a0", "a1") == ("contested", 1, 0)
    assert world.state_hash() == other.state_hash()
    changes = [event.detail for event in world.events() if event.kind == "zone_holder"]
    assert changes == ["held by a0", "contested: a0 against a1"]


def test_the_past_shows_a_contest_as_it_stood():
    moves = [(5, Teleport("a0", PLACES["a0"][0])), (90, Teleport("a1", PLACES["a1"][0]))]
    _, seen = check_past_and_saves(game(CAPTURE), 120, moves, lambda world: contest_of(world, "hill"))
    assert [one.holder for one in seen] == ["nobody", "players", "players", "contested"]


def test_a_tree_can_ask_who_has_the_zone_and_how_far_they_have_got():
    asking = node(
        "WaitFor", id="ask", condition="zone_holder('hill') == 'players' and zone_progress('hill') > 0.5"
    )
    world = World(game(CAPTURE, node("Sequence", asking, REST)))
    stand(world, 1.9, "a0")
    assert world.agents["a1"].mind.parts["ask"].outcome == "running"
    stand(world, 0.6, "a0")
    assert world.agents["a1"].mind.parts["ask"].outcome == "success"


def test_a_contest_that_cannot_work_is_reported():
    def problems(mission):
        return [
            (one.place[-1], one.message) for one in check_project(game(mission)) if "missions" in one.place
        ]

    assert problems(CAPTURE) == problems(DEFEND | {"team": "foes"}) == []
    assert problems(CAPTURE | {"zone": None}) == [("zone", "it names no zone, so it can never be done")]
    assert problems(CAPTURE | {"zone": "wall"}) == [("zone", "it has no floor, so no one can stand in it")]
    assert [field for field, _ in problems(DEFEND | {"seconds": 0})] == ["seconds"]
    assert "the players' own team" in problems(DEFEND | {"team": "agents"})[0][1]
    assert 'did you mean "foes"' in problems(DEFEND | {"team": "foe"})[0][1]
