import pytest

from runtime import EditAssets, GoTo, Kill, Remove, Teleport, Use, World, WriteKey
from runtime.features.bodies.commands import PickUp, PutDown
from runtime.features.evidence.rules import clues_in
from runtime.features.things.commands import SetThingKey, UseThing
from tests.support.evidence import (
    FOUND,
    GUARD,
    KILL,
    LAMP,
    LIT,
    MATE,
    MEND,
    OUT,
    STAYING,
    THIEF,
    after,
    found,
    scene,
    victim,
    world_with,
)
from tests.support.runs import play, run_of, why
from tests.support.things import GAP, keys_of, thing, two_rooms, uses
from tests.support.trees import node, when
from tests.support.worlds import REST, errand, results, room


def told(world, agent="guard"):
    return [world.agents[agent].keys[name] for name in ("kind", "what", "where", "culprit")]


def test_a_lamp_that_is_out_is_noticed_once_and_again_only_after_it_has_been_lit():
    world = after(world_with(LAMP), OUT, frames=120)
    assert found(world) == [("guard", "lamp", "lamp_out", "")]
    assert told(world) == ["lamp_out", "lamp", (7.5, 5.5), None]
    assert world.bodies["suspicion"][0] == 0.5
    assert len(found(after(after(world, LIT), OUT))) == 2


@pytest.mark.parametrize(
    ("kind", "use", "evidence"),
    [
        ("door", "open", "door_open"),
        ("lamp", "put_out", "lamp_out"),
        ("chest", "loot", "chest_emptied"),
        ("bell", "disable", "bell_disabled"),
        ("key", "take", "key_taken"),
    ],
)
def test_one_who_is_seen_leaving_a_shipped_thing_amiss_is_the_culprit(kind, use, evidence):
    world = world_with(thing(kind, (8.5, 5.5)), agents=(GUARD, THIEF | {"at": [7.5, 6.2]}))
    after(world, UseThing("thief", kind, use), frames=150)
    assert found(world) == [("guard", kind, evidence, "thief")]


def test_what_was_done_unseen_is_found_later_with_no_culprit():
    world = world_with(thing("lamp", (15.5, 5.5)), agents=(GUARD, THIEF | {"at": [15.5, 6.2]}))
    assert not found(after(world, UseThing("thief", "lamp"), frames=60))
    assert found(after(world, Teleport("guard", (12, 5.5)))) == [("guard", "lamp", "lamp_out", "")]


@pytest.mark.parametrize(
    ("placed", "kinds"),
    [
        ({"keys": {"lit": False}}, []),
        ({"keys": {"lit": False}, "amiss": {"lamp_out": True}}, ["lamp_out"]),
        ({"amiss": {"lamp_out": False}}, []),
        ({"amiss": {"lamp_out": False, "left_burning": "lit"}}, ["left_burning"]),
    ],
)
def test_a_thing_as_it_was_placed_is_not_amiss_unless_it_says_so(placed, kinds):
    world = after(after(world_with(LAMP | placed)), OUT)
    assert [one[2] for one in found(world)] == kinds


def test_a_door_that_a_friend_left_open_or_opened_by_a_lever_alarms_no_one():
    mate = {"id": "mate", "at": [14.5, 5.5], "shuts_doors": False}
    lever = thing("lever", (12.5, 8.5), wires=[{"key": "on", "thing": "door", "other_key": "open"}])
    world = world_with(thing("door", GAP), lever, agents=(GUARD, mate), tiles=two_rooms())
    after(world, GoTo("mate", (8, 4)), frames=200)
    assert keys_of(world, "door")["open"] and not found(world)
    after(world, SetThingKey("door", "open", False), Teleport("mate", (12.5, 7.5)))
    after(world, UseThing("mate", "lever"), frames=60)
    assert keys_of(world, "door")["open"] and not found(world)
    after(after(world, SetThingKey("door", "open", False)), SetThingKey("door", "open", True))
    assert ("guard", "door", "door_open", "") in found(world)


def test_a_lamp_on_a_wall_is_seen_from_the_open_side_of_that():
    tiles = [row if y != 5 else f"{row[:7]}#{row[8:]}" for y, row in enumerate(room())]
    assert found(after(world_with(LAMP, tiles=tiles), OUT))


def test_several_pieces_come_to_the_keys_in_turn_the_gravest_first():
    lamps = [thing("lamp", (6.5 + n, 6.5), id=f"lamp{n}") for n in range(3)]
    world = world_with(*lamps, agents=(GUARD, THIEF, victim()))
    after(world, *(SetThingKey(one["id"], "lit", False) for one in lamps))
    assert told(world)[1] == "lamp0"
    after(world, KILL, SetThingKey("lamp1", "lit", True))
    seen = []
    for _ in range(4):
        seen.append(told(world)[:2])
        after(world, WriteKey("guard", "where", None))
    assert seen == [["death", None], ["lamp_out", "lamp0"], ["lamp_out", "lamp2"], ["", None]]


@pytest.mark.parametrize(("seconds", "then"), [(1, "lamp1"), (4, None)])
def test_a_piece_that_has_waited_too_long_is_let_go_but_not_the_one_in_the_keys(seconds, then):
    lamps = [thing("lamp", (6.5 + n, 6.5), id=f"lamp{n}") for n in range(2)]
    world = world_with(*lamps, sense={"waits_for": 2})
    after(world, *(SetThingKey(one["id"], "lit", False) for one in lamps), frames=60 * seconds)
    assert told(world)[1] == "lamp0"
    assert told(after(world, WriteKey("guard", "where", None)))[1] == then and len(found(world)) == 2


def test_a_trigger_is_fired_for_each_piece_in_turn():
    keys = FOUND | {"where": {"type": "trigger", "of": "point", "expires": 0.5}}
    world = world_with(LAMP, thing("door", (8.5, 6.5)), keys=keys)
    after(world, OUT, SetThingKey("door", "open", True), frames=120)
    fired = [(one.frame, one.detail) for one in world.events("guard") if one.kind == "fire"]
    assert fired == [(0, (7.5, 5.5)), (36, (8.5, 6.5))]


@pytest.mark.parametrize(("once_for", "finders"), [("agent", ["guard", "mate"]), ("team", ["guard"])])
def test_it_is_noticed_once_by_each_or_by_the_nearest_for_the_team(once_for, finders):
    sense = {"reactions": {"*": {"once_for": once_for}}}
    world = after(world_with(LAMP, agents=(MATE, GUARD, THIEF, victim((7, 6))), sense=sense), OUT)
    assert [one[0] for one in found(world)] == finders
    assert [one[0] for one in found(after(world, KILL)) if one[2] == "death"] == ["guard", "mate"]


def test_of_two_guards_one_puts_each_thing_right():
    things = [LAMP, thing("bell", (8.5, 7.5)), thing("locked_door", (9.5, 3.5))]
    world = world_with(*things, agents=(GUARD | {"carries": ["key"]}, MATE), root=MEND)
    after(
        world,
        OUT,
        SetThingKey("bell", "disabled", True),
        SetThingKey("locked_door", "open", True),
        frames=900,
    )
    assert sorted(one[1:] for one in uses(world)) == [
        ("bell", "mend"),
        ("lamp", "light"),
        ("locked_door", "lock"),
    ]
    assert ("mate", "failure", "guard is putting lamp right already") in results(world)
    assert sum(one.kind == "reserved" for one in world.events()) == 3


@pytest.mark.parametrize(("kind", "change"), [("lamp", OUT), ("key", Remove("key"))])
def test_one_who_asks_whether_a_thing_is_amiss_sleeps_until_it_is(kind, change):
    asks = node("Check", condition=f"is_amiss('{kind}')", abort="both")
    root = node("Selector", node("Wait", id="fret", seconds=99, on=[asks]), REST)
    world = after(world_with(thing(kind, (15, 5)), agents=(GUARD | {"evidence": None},), root=root))
    assert world.agents["guard"].mind.due > 1000
    assert after(world, change).agents["guard"].mind.parts["fret"].outcome == "running"


@pytest.mark.parametrize("settings", [None, STAYING])
def test_a_witness_notices_a_death_once_and_one_who_comes_later_finds_a_body(settings):
    agents = GUARD, MATE | {"facing": 180}, THIEF | {"at": [8.5, 5.5]}, victim()
    world = after(world_with(agents=agents, settings=settings), KILL, frames=60)
    assert found(world) == [("guard", "victim", "death", "thief")]
    assert told(world) == ["death", "victim" if settings else None, (7.5, 5.5), "thief"]
    assert world.bodies["suspicion"][0] == 2
    assert found(after(world, Teleport("mate", (10.5, 5.5))))[1:] == [("mate", "victim", "body", "")]


@pytest.mark.parametrize(("whose", "count"), [("not_hostile", 0), ("any", 1)])
def test_an_enemys_death_is_evidence_only_if_the_sense_says_so(whose, count):
    world = world_with(agents=(GUARD, THIEF, victim(team="rats")), sense={"whose": whose})
    assert len(found(after(world, KILL))) == count


def test_a_sense_that_an_edit_switches_on_finds_what_was_there_before():
    made = scene([LAMP], (GUARD, THIEF, victim((7, 6))), errand())
    kind = made.documents["archetypes/a.json"]
    world = after(World(made.edited({"archetypes/a.json": kind | {"evidence": None}})), OUT, KILL)
    after(world, EditAssets({"archetypes/a.json": kind}))
    assert sorted(one[2] for one in found(world)) == ["body", "lamp_out"]


def test_a_branch_that_clears_its_keys_when_it_is_aborted_does_not_lose_the_graver_piece():
    watching = [when("where", test="set", notify="value", abort="both"), node("ClearKeys", keys=["where"])]
    root = node("Selector", node("Wait", seconds=1, on=watching), REST)
    world = after(after(world_with(LAMP, agents=(GUARD, THIEF, victim((7, 6))), root=root), OUT), KILL)
    assert told(world)[:3] == ["death", None, (7, 6)]
    assert told(after(world, frames=60))[0] == "lamp_out"


def test_one_who_is_knocked_out_again_after_waking_is_news_again():
    cosh = Use("thief", "cosh", (7.5, 5.5))
    world = after(after(world_with(agents=(GUARD, THIEF, victim())), cosh, frames=150), cosh)
    assert [one[1:3] for one in found(world)] == [("victim", "knock_out")] * 2


def test_in_the_dark_a_lamp_that_is_out_is_noticed_and_a_body_only_once_that_is_lit():
    agents = GUARD, THIEF, victim((10.5, 5.5))
    world = world_with(thing("lamp", (10.5, 6.5)), agents=agents, lighting={"ambient": 0})
    after(after(world, OUT), Kill("victim"))
    assert [one[2] for one in found(world)] == ["lamp_out"]
    assert [one[2] for one in found(after(world, LIT))] == ["lamp_out", "body"]


def test_where_only_deaths_are_heeded_a_body_is_not_noticed_and_is_soon_forgotten():
    world = world_with(agents=(GUARD | {"facing": 180}, THIEF, victim()), sense={"kinds": ["death"]})
    assert clues_in(after(world, KILL))
    assert not found(after(world, Teleport("guard", (10, 5.5)), frames=330)) and not clues_in(world)


@pytest.mark.parametrize(("carrier", "more"), [("thief", [("victim", "body", "thief")] * 2), ("mate", [])])
def test_a_body_is_news_again_when_an_enemy_picks_it_up_or_puts_it_down(carrier, more):
    agents = GUARD, THIEF | {"at": [8.2, 5.5]}, MATE | {"at": [7.5, 6.2]}, victim()
    world = after(world_with(agents=agents, settings=STAYING), Kill("victim"))
    after(after(world, PickUp(carrier, "victim"), frames=120), GoTo(carrier, (9, 3)), frames=150)
    assert after(world, PutDown(carrier), frames=90).entities["victim"].at[1] < 4
    assert [one[1:] for one in found(world, "guard")] == [("victim", "death", ""), *more]


def test_a_hidden_body_is_not_noticed_until_it_is_brought_out():
    agents = GUARD | {"at": [18.5, 9.5]}, THIEF | {"at": [8.2, 5.5]}, victim()
    run = run_of(scene([thing("hiding_place", (8.5, 6.3))], agents, settings=STAYING))
    hiding = [Kill("victim"), PickUp("thief", "victim"), UseThing("thief", "hiding_place", "hide_body")]
    play(run, 300, [*zip((0, 1, 120), hiding, strict=True), (270, Teleport("guard", (5.5, 6.5)))])
    assert not found(run.live) and "It is hidden in hiding_place." in why(run, "guard")
    assert found(after(run.live, UseThing("guard", "hiding_place", "search"), frames=200))
