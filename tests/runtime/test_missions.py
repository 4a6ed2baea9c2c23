"""Missions: their order, each kind, their mistakes, and looking back at them."""

import pytest

from runtime import EditAssets, Kill, Teleport, World
from runtime.features.missions.progress import quest_log
from runtime.lint.checking import check_project
from tests.support.runs import play, run_of
from tests.support.trees import node
from tests.support.worlds import REST, project

GATHER = {"id": "gather", "kind": "collect", "item": "ore", "count": 2}
SMELT = {"id": "smelt", "kind": "craft", "after": ["gather"], "item": "ore", "count": 2, "makes": "bar"}
BRING = {
    "id": "bring",
    "kind": "deliver",
    "after": ["smelt"],
    "item": "bar",
    "zone": "hall",
    "lights": "lamp",
}
HUNT = {"id": "hunt", "kind": "defeat", "targets": ["a1"]}
CHAIN = [GATHER, SMELT | {"zone": "forge", "seconds": 1}, BRING]
ORE, MORE_ORE, FORGE, HALL = (4, 2), (6, 2), (11, 3), (16, 3)


def game(missions, **more):
    things = [{"kind": "pickup", "at": list(at), "item": "ore"} for at in (ORE, MORE_ORE)]
    zones = [{"id": "forge", "at": [10, 2], "size": [2, 2]}, {"id": "hall", "at": [15, 2], "size": [2, 2]}]
    agents = [{"at": [2, 2], "player": True, "tree": None}, {"at": [2, 9], "team": "foes"}]
    things.append({"id": "lamp", "at": [18, 3]})
    return project(agents, missions=missions, things=things, zones=zones, **{"root": REST} | more)


def visit(world, *places, frames=12, who="a0"):
    for place in places:
        world.send(Teleport(who, place))
        world.step(frames)
    return [quest.state for quest in quest_log(world)]


def test_a_chain_opens_in_order_and_ends_the_game():
    world = World(game([*CHAIN, HUNT | {"optional": True}]))
    assert visit(world, HALL, FORGE, ORE, frames=90) == ["open", "locked", "locked", "open"]
    assert quest_log(world)[0][2:5] == (1, 2, (MORE_ORE,))
    assert visit(world, MORE_ORE, HALL) == ["done", "open", "locked", "open"]
    assert visit(world, FORGE, HALL, FORGE, frames=48)[1] == "open", "leaving starts the stay again"
    assert quest_log(world)[1].stayed == pytest.approx(0.8, abs=0.1)
    assert visit(world, FORGE, frames=30)[1:3] == ["done", "open"] and world.game_state.items == {"bar": 1}
    assert visit(world, HALL) == ["done", "done", "done", "open"]
    assert (world.outcome, world.game_state.items, world.game_state.lit) == ("won", {}, ("lamp",))


def test_only_a_player_gathers_or_reaches():
    world = World(game([GATHER, {"id": "go", "zone": "hall"}]))
    assert visit(world, ORE, MORE_ORE, HALL, who="a1") == ["open", "open"]
    assert visit(world, HALL) == ["open", "done"] and world.outcome is None


@pytest.mark.parametrize("whom", [{"targets": ["a1"]}, {"targets": [], "team": "foes"}])
def test_a_defeat_before_its_mission_opens_still_counts(whom):
    world = World(game([GATHER, HUNT | whom | {"after": ["gather"]}]))
    assert quest_log(world)[1][2:4] == (0, 1)
    world.send(Kill("a1"))
    assert visit(world, ORE) == ["open", "locked"]
    assert visit(world, MORE_ORE) == ["done", "done"] and world.outcome == "won"


def test_a_tree_can_wait_for_a_mission():
    world = World(
        game(CHAIN, root=node("Sequence", node("WaitFor", condition="mission_done('gather')"), REST))
    )
    visit(world, ORE, frames=30)
    assert world.agents["a1"].task == "Wait For"
    visit(world, MORE_ORE, frames=30)
    assert world.agents["a1"].task == "Wait"


def test_an_edit_in_play_keeps_what_is_done():
    world = World(game(CHAIN))
    visit(world, ORE, MORE_ORE)
    world.send(EditAssets({"levels/here.json": world.level.document | {"missions": [GATHER, SMELT, BRING]}}))
    assert visit(world, ORE) == ["done", "done", "open"]


@pytest.mark.parametrize(
    "missions, severity, message",
    [
        (
            [GATHER | {"after": ["bring"]}, SMELT, BRING],
            "error",
            '"gather" waits for "bring" waits for "smelt" wa',
        ),
        ([GATHER | {"after": ["gather"]}], "error", "missions[0].after: a cycle"),
        ([GATHER, SMELT | {"after": ["gathr"]}], "error", 'unknown mission "gathr"; did you mean "gather"'),
        ([GATHER, GATHER], "error", 'duplicate id "gather"'),
        ([GATHER, {"id": "go", "zone": "hal"}], "error", 'missions[1].zone: unknown zone "hal"'),
        ([GATHER, {"id": "go"}], "warning", "it names no zone, so it can never be done"),
        ([GATHER, HUNT | {"targets": ["a2"]}], "error", 'unknown agent "a2"'),
        ([GATHER, HUNT | {"targets": []}], "warning", "it names no one, so it is done at once"),
        ([GATHER, HUNT | {"team": "fose"}], "warning", 'unknown team "fose"'),
        ([GATHER | {"count": 3}], "warning", 'it needs 3 of "ore", but only 2 can be had'),
        ([GATHER, SMELT, SMELT | {"id": "again", "after": ["smelt"]}], "warning", 'of "ore", but only 0 can'),
        (
            [GATHER, SMELT | {"after": ["bring"]}, BRING | {"after": []}],
            "warning",
            'of "bar", but only 0 can',
        ),
        ([GATHER, SMELT | {"makes": ""}], "warning", "it makes nothing"),
        ([GATHER | {"lights": "lamb"}], "error", 'unknown thing "lamb"'),
    ],
)
def test_a_mistake_is_linted(missions, severity, message):
    assert check_project(game(CHAIN)) == []
    assert [problem.severity for problem in check_project(game(missions)) if message in str(problem)] == [
        severity
    ]


def test_the_past_shows_the_missions_as_they_stood(monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 120)
    places, logs = (ORE, MORE_ORE, FORGE, FORGE, HALL), {}
    commands = [(50 * index + 10, Teleport("a0", place)) for index, place in enumerate(places)]

    def seen(run):
        return quest_log(run.snapshot), run.snapshot.game_state

    run = play(run_of(game(CHAIN)), 300, commands, lambda run: logs.update({run.moment.frame: seen(run)}))
    hashed = run.live.state_hash()
    assert run.live.outcome == "won"
    for frame in range(299, 0, -1):
        run.seek_frame(frame)
        assert seen(run) == logs[frame]
    assert run.resume(140) and play(run, 300).live.state_hash() == hashed
