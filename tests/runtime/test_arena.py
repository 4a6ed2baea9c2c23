"""Generated maps, matches, the weapons and the bots."""

import math
import os
import random
from collections import Counter

import networkx
import numpy as np
import pytest

from behaviours.assets.problems import BadInput, Report
from behaviours.engine.dice import Dice
from levels.generators.buildings import Buildings
from levels.rounds import RoundSeed
from runtime import EditAssets, Kill, Remove, Teleport, Use, World, open_project
from runtime.features.combat.weapons import ammo_of, usable_by, weapon_of
from runtime.features.match.player.storage import MatchSaves
from runtime.features.match.scores import BREAK, scores, seconds_left
from runtime.lint.checking import check_project
from runtime.paths.mesh import Mesh
from runtime.world.headless import run_headless
from tests.support.runs import play, run_of
from tests.support.worlds import room, run_until

LEVEL = "levels/arena.json"
GAME = open_project("arena")
SEEDS = int(os.environ.get("SKULK_SEEDS", 0))


def game(generator=None, **match):
    level = GAME.documents[LEVEL]
    changed = {"generator": level["generator"] | (generator or {}), "match": level["match"] | match}
    return GAME.edited({LEVEL: level | changed})


def yard(*agents, things=()):
    """No match: these fighters, with all the weapons, on open floor."""
    weapons = list(GAME.library.rows("weapons", Report()))
    placed = [
        {"id": own, "team": own, "archetype": "fighter", "abilities": weapons} | one
        for own, one in zip("abcd", agents, strict=False)
    ]
    lying = [{"id": name, "kind": "pickup", "ability": name, "rounds": 24, "at": at} for name, at in things]
    world = World(GAME.edited({LEVEL: {"tiles": room(60, 40), "agents": placed, "things": lying}}))
    return world, *world.agents.values()


def shots(world):
    return [event for event in world.events() if event.kind == "launch"]


def stray(shot):
    (x, y), (to_x, to_y), *_ = shot.detail
    return math.degrees(math.atan2(to_y - y, to_x - x))


@pytest.mark.parametrize("batch", range(SEEDS // 25 or 8))
def test_every_spawn_and_weapon_can_be_reached_at_the_lobbys_extremes(batch):
    for seed in range(25 * batch, 25 * batch + 25):
        size = 160 if seed % 25 == 0 else (32, 33, 56)[seed % 3]
        fields = {
            "size": size,
            "fences": seed % 5 / 4,
            "length": (None, 32, 47, 96)[seed % 4],
            "density": (0, 1, 0.5)[seed // 3 % 3],
            "height": (0, 40)[seed // 9 % 2],
        }
        level = game(fields, players=4, bots=12).level("arena", Report(), RoundSeed(seed, 1 + seed % 2))
        places = [one.placement.at for one in level.agents.values()] + [
            one.at for one in level.things.values()
        ]
        mesh = Mesh(level.grid, 1)
        assert (level.grid.columns, level.grid.rows) == (size, fields["length"] or size)
        assert len(level.agents) == 16 and len(set(places)) == len(places) >= 22
        assert {mesh.region_at(at) for at in places} == {mesh.region_at(places[0])} != {0}
        assert len({thing.ability for thing in level.things.values()}) == 5


@pytest.mark.parametrize("seed", range(5))
def test_a_building_is_walled_round_and_every_room_has_a_way_in(seed):
    buildings, tiles = (
        Buildings({(x, y) for x in range(1, 7) for y in range(1, 6)}, Dice(seed, "")),
        np.full((29, 33), "."),
    )
    buildings.trace(tiles)
    floor = networkx.grid_2d_graph(29, 33).subgraph(zip(*(tiles == ".").nonzero(), strict=True))
    assert networkx.is_connected(floor) and (tiles[4, 4:29] == "#").mean() > 0.6
    assert max(Counter(buildings.room_of.values()).values()) <= 5 and len(buildings.room_of) == 30


def test_density_and_height_shape_the_map():
    def share(symbol, **fields):
        grid = game(fields).level("arena", Report()).grid
        return (grid.tiles[1:-1, 1:-1] == list(grid.legend).index(symbol)).mean()

    assert 0 == share("#", density=0) < share("#", density=0.3) < share("#", density=1)
    assert 0 == share("^", height=0) < share("^", height=40) and share("=", density=1) > 0


@pytest.mark.parametrize("seed", range(SEEDS or 3))
def test_bots_play_a_match_to_its_end(seed):
    world = World(GAME, seed=seed)
    result = run_headless(world, 36_000)
    assert result["outcome"].startswith("won by bot") and len(world.game_state.winners) >= 3


@pytest.mark.parametrize(
    "survivors, outcome",
    [
        (["bot 1", "bot 2", "bot 1"], "won by bot 1"),
        (["bot 1", None, "bot 2"], "drawn"),
        ([None] * 3, "drawn"),
    ],
)
def test_most_rounds_wins_and_each_round_has_a_new_map(survivors, outcome):
    world, maps = World(game(bots=2, bot="fighter", tie_break=False)), set()
    for survivor in survivors:
        maps.add(world.grid.tiles.tobytes())
        assert [agent.team for agent in world.agents.values()] == ["bot 1", "bot 2"] and not world.outcome
        for agent in [one for one in world.agents.values() if one.team != survivor]:
            world.send(Kill(agent.id))
        world.step(BREAK + 1)
    assert (world.outcome, len(maps)) == (outcome, 3) and scores(world)["bot 2"] == survivors.count("bot 2")


def test_a_round_is_drawn_after_its_time():
    world = World(game(bots=2, bot="fighter", rounds=1, tie_break=False))
    world.step(90 * 60)
    assert (world.outcome, seconds_left(world)) == (None, 0)
    world.step()
    assert (world.outcome, world.game_state.winners) == ("drawn", ("",))


def test_a_decider_is_played_again_if_no_one_is_left_and_on_time_goes_to_the_nearest_the_middle():
    run = run_of(game(bots=3, bot="fighter", rounds=2, seconds=1))
    world = run.live

    def after(*commands, frames=BREAK + 1):
        play(run, world.frame + frames, [(world.frame, command) for command in commands])
        return list(world.agents)

    after(Kill("bot 2"), Kill("bot 3"))
    assert after(Kill("bot 1 r2"), Kill("bot 2 r2")) == ["bot 1 r3", "bot 3 r3"]
    began = world.frame
    after(frames=5)
    assert after(Kill("bot 1 r3"), Kill("bot 3 r3")) == ["bot 1 r4", "bot 3 r4"] and not world.outcome
    after(Teleport("bot 1 r4", (2, 2)), Teleport("bot 3 r4", (28, 28)), frames=62)
    assert (world.outcome, world.game_state.winners) == ("won by bot 3", ("bot 1", "bot 3", "", "bot 3"))
    run.seek_frame(began)
    assert list(run.snapshot.agents) == ["bot 1 r3", "bot 3 r3"]


def test_the_levels_of_skill_are_checked():
    def problems(**match):
        return [one.message for one in check_project(game(**match))]

    assert problems() == [] and "unknown archetype" in problems(skills=["normal", "hrd"])[0]
    assert "offers no choice of skill" in problems(skills=["easy"])[0]


@pytest.mark.parametrize(
    "project, message",
    [
        (game(bots=1), "match: a match needs at least two fighters"),
        (game(bot="bott"), 'unknown archetype "bott"'),
        (game({"size": 4000}), "generator.size: expected a whole number <= 160"),
        (
            GAME.edited({LEVEL: {"tiles": room(), "match": {}}}),
            '5 fighters need as many markers tagged "spawn"',
        ),
        (GAME.edited({LEVEL: {}}), 'the level needs rows of "tiles", or a "generator"'),
    ],
)
def test_a_match_that_cannot_be_set_up_says_why(project, message):
    with pytest.raises(BadInput, match=message):
        World(project)


def test_one_ranked_weapon_is_held_at_a_time_and_the_bit_gun_is_always_left():
    lying = {
        "assault_rifle": (5, 5),
        "burst_rifle": (9, 5),
        "rocket_launcher": (13, 5),
        "submachine_gun": (17, 5),
    }
    (world, fighter), held = yard({"at": [2, 2]}, things=lying.items()), []
    for at in lying.values():
        world.send(Teleport("a", at))
        world.step(7)
        held += usable_by(fighter)
    assert held == ["assault_rifle", "burst_rifle", "rocket_launcher", "rocket_launcher"]
    world.send(Remove("submachine_gun"))
    for _ in range(24 * 4):
        world.send(Use("a", "rocket_launcher", (40, 30)))
        world.step(45)
    assert (len(shots(world)), weapon_of(fighter), ammo_of(fighter)) == (24, "bit_gun", 1)


def fired(name, frames, others=(), point=None):
    world, *fighters = yard({"at": [20, 20]}, *others, things=[(name, (20, 20))])
    world.step()
    for _ in range(frames):
        world.send(Use("a", name, point))
        world.step()
    return world, *fighters


def test_the_guns_differ_as_their_rows_say():
    rifle, burst, smg = (
        shots(fired(name, 60)[0]) for name in ("assault_rifle", "burst_rifle", "submachine_gun")
    )
    assert stray(rifle[0]) == 0 and max(abs(stray(shot)) for shot in rifle) > 5
    assert np.diff([shot.frame for shot in burst[:4]]).tolist() == [4, 4, 34]
    assert max(abs(stray(shot)) for shot in burst) <= 0.4 and len(smg) >= 1.5 * len(rifle)


def test_the_guitars_wave_kills_abreast_and_a_rocket_kills_its_owner_too():
    world, *_ = fired("sonic_guitar", 30, [{"at": [25, 20 + side]} for side in (-2, 0, 2)])
    assert list(world.agents) == ["a"]
    world, *_ = fired("rocket_launcher", 30, [{"at": [22, 20]}, {"at": [22, 26]}])
    assert list(world.agents) == ["c"]


def test_a_bot_attacks_before_it_fetches_and_fetches_only_what_is_better_and_in_its_cone():
    lying = [("assault_rifle", (25, 20)), ("burst_rifle", (28, 20)), ("rocket_launcher", (15, 20))]
    world, bot, _ = yard({"at": [20, 20], "archetype": "bot"}, {"at": [24, 22]}, things=lying)
    world.step(10)
    assert (bot.branch, bot.keys["gun"]) == ("Attack", "assault_rifle")
    run_until(world, lambda: "b" not in world.agents, seconds=3)
    run_until(world, lambda: weapon_of(bot) == "assault_rifle", seconds=3)
    world.step(20)
    assert bot.branch == "Roam" and {"burst_rifle", "rocket_launcher"} <= world.entities.keys()


def test_a_bot_keeps_to_its_path_until_it_arrives():
    world, bot = yard({"at": [20, 20], "archetype": "bot"})
    world.step(3600)
    events = [event for event in world.events("a") if event.kind in ("path", "arrived")]
    assert [event.kind for event in events[:6]] == ["path", "arrived"] * 3 and bot.walked > 200


def test_each_bot_keeps_an_aim_error_of_its_own_which_scatters_its_shots():
    first, second = (game(bots=12).level("arena", Report(), RoundSeed(4, number)) for number in (1, 2))
    errors = [one.overrides["aim_error"] for one in first.agents.values()]
    assert errors == [one.overrides["aim_error"] for one in second.agents.values()]
    assert len(set(errors)) > 9 and 3 <= min(errors) < max(errors) <= 14
    world, _ = yard({"at": [20, 20], "aim_error": 12})
    for frame in range(0, 1200, 30):
        world.send(Use("a", "bit_gun"), frame)
    world.step(1200)
    assert 10 < max(abs(stray(shot)) for shot in shots(world)) <= 14


@pytest.mark.parametrize("seed", range(SEEDS or 2))
def test_a_match_rewinds_and_is_saved_across_rounds_and_edits(seed, monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 240)
    project, views, saves = game({"size": 32}, bots=8, rounds=9, seconds=3), {}, {}
    edit = EditAssets({LEVEL: game({"size": 36}, bots=9, rounds=9, seconds=3).documents[LEVEL]})

    def seen(world):
        agents = [(one.id, weapon_of(one), ammo_of(one), one.task) for one in world.agents.values()]
        return agents, list(world.entities), world.game_state, world.grid.tiles.tobytes()

    def note(run):
        views[run.moment.frame] = seen(run.live)
        if run.moment.frame % 300 == 0:
            saves[run.moment.frame] = run.live.save()

    run = play(run_of(project, seed=seed), 1000, [(400, edit)], note)
    hashed, rng = run.live.state_hash(), random.Random(seed)
    assert run.live.game_state.round >= 4
    for frame in rng.sample(range(1000), 25):
        run.seek_frame(frame)
        assert seen(run.snapshot) == views[frame]
    for frame in rng.sample(range(401, 1000), 2):
        assert run.resume(frame) and play(run, 1000).live.state_hash() == hashed
    fresh = World(project)
    fresh.restore(saves[600])
    fresh.step(400)
    assert fresh.state_hash() == hashed


def test_a_save_from_before_the_town_had_fences_keeps_its_map():
    earlier = game({"fences": 0, "size": 48}, bot="bot", skills=[])
    played = MatchSaves().as_played(GAME, earlier, "arena")
    then, now = (project.level("arena", Report()) for project in (earlier, played))
    assert (now.baked["tiles"], now.things, now.match.bot) == (then.baked["tiles"], then.things, "normal")
