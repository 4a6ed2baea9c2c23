"""The light at each place, against brute force; and what it does to sight, in the present and the past."""

import math
import os
import random

import numpy as np
import pytest

from behaviours.senses.perceiving import all_seen
from runtime import EditAssets, Kill, Remove, SetThingKey, SetTiles, Spawn, Teleport, Use, World, WriteKey
from runtime.features.light.commands import SwitchCarriedLight
from runtime.features.light.sources import Sources
from runtime.features.light.traits import LightTraits
from runtime.features.senses.perceiving import can_see, cones_holding, sees_place
from runtime.world import population
from tests.support.geometry import crossed, random_map
from tests.support.light import GUARD, WATER, dark_house, dark_world, light_at
from tests.support.runs import check_past_and_saves, play, run_of, why
from tests.support.things import GAP, PLAYER, keys_of, thing
from tests.support.worlds import SIGHT, errand

LEVEL, FRAMES = "levels/here.json", 150
SEEDS = int(os.environ.get("SKULK_SEEDS", 0))
SHINES = {"lamp": (6, 1), "wall_torch": (5, 0.9), "fireplace": (8, 1.1)}


def lively_house(seed):
    """With its commands: torches move and fall, doors swing, lamps go out, and the level is edited."""
    rng = random.Random(seed)
    tiles, spot = random_map(rng, "#", 14)
    lamps = [thing(rng.choice(list(SHINES)), spot(), id=f"lamp{n}") for n in range(4)]
    gaps = rng.sample([(x, y) for y, row in enumerate(tiles) for x, one in enumerate(row) if one == "#"], 4)
    for x, y in gaps:
        tiles[y] = f"{tiles[y][:x]}.{tiles[y][x + 1 :]}"
    doors = [thing("door", (x + 0.5, y + 0.5), id=f"door{n}") for n, (x, y) in enumerate(gaps[1:])]
    torches = [{"reach": rng.uniform(2, 9), "brightness": 0.5, "burns_for": 1} for _ in range(3)]
    torches[0]["key"] = "stop"
    agents = [
        {"at": spot(), "keys": {"goal": spot(), "stop": True}, "carried_light": one, "team": f"t{n}"}
        | {"sight": SIGHT | {"half_angle": 180}, "suspicion": {}, "sees_in_dark": n / 2}
        for n, one in enumerate(torches)
    ]
    zones = [{"id": "yard", "at": [0, 0], "size": [5, 14], "ambient": 0.2}]
    project = dark_house(agents, lamps + doors, tiles=tiles, root=errand(), zones=zones)
    edited = project.documents[LEVEL] | {"things": [lamps[0] | {"at": spot()}, *lamps[1:], *doors]}
    commands = [
        *(SetThingKey(rng.choice(doors)["id"], "open", rng.random() < 0.7) for _ in range(5)),
        *(SetThingKey(rng.choice(lamps)["id"], "lit", rng.random() < 0.4) for _ in range(5)),
        SwitchCarriedLight("a1", False),
        WriteKey("a0", "stop", False),
        Kill("a2"),
        Remove("lamp3"),
        SetTiles(((*gaps[0], "#"),)),
        EditAssets({LEVEL: edited}),
        Spawn({"archetype": "a", "at": spot(), "carried_light": {}}),
    ]
    points = [(rng.uniform(0, 14), rng.uniform(0, 14)) for _ in range(8)]
    return (
        project,
        sorted(((rng.randrange(1, FRAMES), one) for one in commands), key=lambda cue: cue[0]),
        points,
    )


def brute_force(world, point, switched_off, fallen):
    rows = [["#" if wall else "." for wall in row] for row in world.grid.bare.opaque]
    sources = list(fallen)
    for own, one in world.level.things.items():
        if one.type == "door" and not keys_of(world, own)["open"]:
            rows[int(one.at[1])][int(one.at[0])] = "#"
        elif one.type != "door" and own in world.entities and keys_of(world, own)["lit"]:
            sources.append((one.at, *SHINES[one.type]))
    for agent in world.agents.values():
        torch = agent.spec.archetype.carried_light
        if agent.keys[torch.key] if torch.key else agent.id not in switched_off:
            sources.append((agent.at, torch.reach, torch.brightness))
    lit = [
        brightness * (1 - (math.dist(at, point) / reach) ** 2) ** 2
        for at, reach, brightness in sources
        if math.dist(at, point) < reach and "#" not in crossed(rows, at, point).values()
    ]
    return min(1, sum(lit) + 0.2 * (point[0] < 5))


@pytest.mark.parametrize("seed", range(SEEDS or 3))
def test_the_light_on_points_and_bodies_is_what_brute_force_finds(seed):
    project, commands, points = lively_house(seed)
    world, switched_off, fallen, until = World(project), set(), [], 0
    for frame in range(FRAMES):
        due = [command for when, command in commands if when == frame]
        for command in due:
            if isinstance(command, Kill):
                dying = world.agents[command.agent]
                fallen, until = [(dying.at, dying.spec.archetype.carried_light.reach, 0.5)], frame + 60
            elif isinstance(command, SwitchCarriedLight):
                switched_off.add(command.agent)
            world.send(command)
            world.apply_commands()
        expected = {}
        if due or frame % 30 == 0:
            state = switched_off, fallen if frame <= until else []
            for point in points:
                assert light_at(world, point) == pytest.approx(brute_force(world, point, *state))
            expected = {one.row: brute_force(world, one.at, *state) for one in world.agents.values()}
        world.step()
        for row, light in expected.items():
            assert 1 - world.bodies["range_cut"][row] == pytest.approx(0.2 + 0.8 * min(1, light / 0.8))
    assert not [event for event in world.events() if event.kind == "reject"]


@pytest.mark.parametrize("seed", range(SEEDS or 2))
def test_the_past_has_the_light_that_was_live_and_a_save_has_the_same_future(seed):
    project, commands, points = lively_house(seed)

    def shown(world):
        places = (*points, *(one.at for one in world.agents.values()))
        lights = [light_at(world, at) for at in places]
        return pytest.approx(lights, abs=1e-4) if isinstance(world, World) else lights  # Poses are rounded.

    check_past_and_saves(project, FRAMES, commands, shown, every=23)


def test_opening_a_door_spills_light_at_once():
    world = dark_world([], [thing("lamp", (8.5, 5.5)), thing("door", GAP)])
    assert light_at(world, (11.5, 5.5)) == 0
    world.send(SetThingKey("door", "open", True))
    world.apply_commands()
    assert (light_at(world, (11.5, 5.5)), light_at(world, (11.5, 3.5))) == (0.5625, 0)


def test_a_lamp_in_a_wall_lights_only_the_side_that_it_faces():
    world = dark_world([], [thing("wall_torch", (10.5, 2.5), facing=180)])
    assert light_at(world, (9, 2.5)) > 0.8 and light_at(world, (12, 2.5)) == 0


@pytest.mark.parametrize("hour, lights", [(0, [0.3, 0.1, 0]), (12, [1, 0.55, 0])])
def test_the_day_lights_the_yard_and_never_the_cellar(hour, lights):
    zones = [
        {"id": "cellar", "at": [14, 1], "size": [4, 4], "ambient": 0, "sky": 0},
        {"id": "house", "at": [10, 0], "size": [10, 12], "ambient": 0.1, "sky": 0.5},
    ]
    world = dark_world([], zones=zones, lighting={"ambient": 0.3}, daylight={"start": hour})
    assert [light_at(world, (x, 2)) for x in (3, 12, 15)] == pytest.approx(lights)


@pytest.mark.parametrize(
    "ambient, guard, reach, rise",
    [
        (0, {}, 1.6, 0.4),
        (0.4, {}, 4.8, 0.7),
        (0.8, {"sight": SIGHT | {"range": 6}}, 6, 1),
        (0, {"sight": SIGHT | {"range": 3}}, 1.5, 0.4),
        (0, {"sight": SIGHT | {"range": 6}, "sees_in_dark": 1}, 6, 1),
        (0, {"sight": SIGHT | {"choose": "1"}, "sees_in_dark": 0.5}, 4, 0.5),
    ],
)
def test_how_far_and_how_fast_one_is_seen_follows_the_light_and_the_watcher(ambient, guard, reach, rise):
    far, near = (2.5 + reach + 0.05, 5.5), (2.5 + reach - 0.05, 5.5)
    other = GUARD | {"id": "other", "at": [9.5, 10.5], "facing": 270, "sight": SIGHT | {"range": 4}}
    agents = [GUARD | guard, PLAYER | {"at": far}, other]
    world = dark_world(agents, lighting={"ambient": ambient}, daylight={"start": 0})
    world.step(5)
    watcher = world.agents["guard"]
    assert not all_seen(watcher) and not can_see(watcher, "thief")
    assert (sees_place(watcher, far), sees_place(watcher, near)) == (False, True)
    assert cones_holding(world, [far, near], [0]).tolist() == [[0, 1]]
    world.send(Teleport("thief", near))
    world.step(60)
    assert all_seen(watcher) == ["thief"] and can_see(watcher, "thief")
    assert world.bodies["suspicion"][[0, 2]] == pytest.approx([rise, 0])


def test_a_dog_does_not_show_its_master_what_it_sees_and_misses_one_who_hides():
    dog = GUARD | {"id": "dog", "at": [2.5, 6.5], "sees_in_dark": 1}
    world = dark_world([GUARD, dog, PLAYER | {"at": [7.5, 6]}], [thing("hiding_place", (8.5, 6))])
    world.step(5)
    assert [all_seen(world.agents[own]) for own in ("guard", "dog")] == [[], ["thief"]]
    world.send({"type": "UseThing", "agent": "thief"})
    world.step(120)
    assert not all_seen(world.agents["dog"])


def test_why_gives_the_light_on_one_who_is_not_seen_and_the_lamp_that_shows_one_who_is():
    lamp = thing("lamp", (8.5, 3.5), keys={"lit": False})
    project = dark_house([GUARD, PLAYER | {"at": [8.5, 5.5]}], [lamp], lighting={})
    run = play(run_of(project), 20, [(10, SetThingKey("lamp", "lit", True))])
    assert "The light where thief stands is 0.89: 0.79 from lamp and 0.10 of ambient" in why(run, "guard")
    run.seek_frame(5)
    assert "6.0 m away, and can be seen only within 2.4 m: the light there was 0.1." in why(run, "guard")


@pytest.mark.parametrize("delivery, beside_its_line", [("shot", False), ("lob", True), ("direct", True)])
def test_water_puts_out_the_lights_that_it_reaches_and_why_says_whose_it_was(delivery, beside_its_line):
    things = [thing("lamp", at, id=own) for own, at in (("aimed", (9.7, 2.5)), ("passed", (5, 2.9)))]
    things += [thing("lamp", (11.1, 2.5), id="walled"), thing("lamp", (9.5, 8), id="far")]
    thief = PLAYER | {"at": [2.5, 2.5], "abilities": ["water"], "carried_light": {}}
    bearer = {"at": [9.5, 3.5], "carried_light": {"key": "stop"}, "keys": {"stop": True}}
    extra = {"abilities/water.json": WATER | {"delivery": delivery, "douses": 2}}
    run = play(
        run_of(dark_house([thief, bearer], things, extra=extra)), 60, [(1, Use("thief", "water", (9.5, 2.5)))]
    )
    world = run.live
    assert [keys_of(world, one["id"])["lit"] for one in things] == [False, beside_its_line, True, True]
    assert [one.id for one in LightTraits.of(world).lit_bearers] == ["thief"]
    assert "thief's water puts out aimed" in why(run, "thief", entity="aimed")


@pytest.mark.parametrize("burns_for, lights", [(0, [0, 0]), (1, [1, 0])])
def test_a_torch_goes_out_or_burns_on_where_its_bearer_dies(burns_for, lights):
    world, found = dark_world([{"at": [3, 3], "carried_light": {"burns_for": burns_for}}]), []
    world.send(Kill("a0"))
    for _ in lights:
        world.step(40)
        found.append(light_at(world, (3, 3)))
    assert found == lights


def test_one_who_is_knocked_out_drops_its_torch_and_picks_it_up_on_coming_round():
    cosh = {"wind_up": 0, "knocks_out": "anyone", "unconscious_for": 0.5}
    agents = [
        {"at": [3, 3], "carried_light": {"brightness": 0.4}},
        PLAYER | {"at": [4, 3], "abilities": ["cosh"]},
    ]
    run = play(
        run_of(dark_house(agents, extra={"abilities/cosh.json": cosh})), 60, [(1, Use("thief", "cosh"))]
    )
    for frame, carried in ((59, 1), (15, 0)):
        run.seek_frame(frame)
        light = LightTraits.of(run.snapshot)
        assert (len(light.lit_bearers), len(light.dropped)) == (carried, 1 - carried)
        assert light.light_at((3, 3)) == pytest.approx(0.4, abs=0.01)


def test_a_body_that_is_cleared_away_drops_no_second_torch():
    world = dark_world([{"at": [3, 3], "carried_light": {}}], settings={"bodies_stay": True})
    world.send(Kill("a0"))
    world.step()
    population.remove(world, world.entities["a0"])
    assert len(LightTraits.of(world).dropped) == 1


def test_lamps_are_cast_again_only_on_bodies_that_have_moved(monkeypatch):
    walker = {"at": [3, 3], "keys": {"goal": [8, 8]}}
    world = dark_world([walker, PLAYER | {"at": [15, 5]}], [thing("lamp", (5, 5))], root=errand())
    world.step(10)
    lamps, counts, cast = LightTraits.of(world).lamps, [], Sources.cast
    monkeypatch.setattr(
        Sources, "cast", lambda own, grid, at: counts.append(len(at) * (own is lamps)) or cast(own, grid, at)
    )
    world.step(10)
    assert np.sum(counts) == 10 and LightTraits.of(world).lamps is lamps


def test_a_level_with_no_lighting_has_no_such_feature_and_is_lit_all_over():
    world = dark_world([{"at": [3, 3]}], [thing("lamp", (15, 5))], lighting=None)
    assert LightTraits.find(world) is None and world.agents["a0"].surroundings.light_at("a0") == 1
