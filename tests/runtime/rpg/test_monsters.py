"""Spells, monsters, caves and breakable tiles: each as the world shows it."""

import math
import os
import random
from collections import Counter

import networkx
import pytest

from behaviours.assets.problems import Report
from runtime import EditAssets, GoTo, Steer, Use, World
from runtime.features.combat.weapons import abilities_of
from runtime.features.rpg.commands import Arrive, Learn
from runtime.features.rpg.item_commands import Equip, SpawnItem
from runtime.features.rpg.systems import Rpg
from runtime.features.rpg.traits import RpgTraits
from tests.support.delver import GAME, caves, pit, wearing
from tests.support.runs import play, run_of, why
from tests.support.worlds import room, run_until

SEEDS = int(os.environ.get("SKULK_SEEDS", 0))
STILL = {"speed": 0, "sight": None, "health": 1000}
HARDY = {"health": 1e6}
FIRE = {
    "fireball": 3,
    "kindling": 3,
    "storm_core": 1,
    "deep_well": 3,
    "meteor": 3,
    "wildfire": 3,
    "infernal_form": 1,
}


def mage(**ranks):
    return wearing({"spell_crit": -5}, level=sum(ranks.values()), talents=ranks)


def cast(world, name, point=None, frames=60):
    world.send(Use("hero", name, point))
    world.step(frames)


def used(world, own):
    return [event.subject for event in world.events(own) if event.kind == "used"]


def lost(*agents):
    return [agent.max_health - agent.health for agent in agents]


def test_a_spell_checks_cost_and_cooldown_and_its_splash_spares_friends():
    world, hero, near, beside, far = pit(
        ("rat", 1.5, STILL), ("rat", 2.5, STILL), ("rat", 6, STILL), character=mage(fireball=1)
    )
    cast(world, "fireball", frames=30)
    assert lost(near) > lost(beside) > lost(far) == lost(hero) == [0]
    for _ in range(25):
        cast(world, "fireball", frames=25)
    assert any(
        str(event.detail).startswith("it needs 7 mana") for event in world.events() if event.kind == "reject"
    )


def test_a_bolt_bounces_to_as_many_as_its_rank_allows_and_never_back():
    rats = [("rat", 3 + 2 * index, STILL | {"at": [13 + 2 * index, 10 + index % 2]}) for index in range(5)]
    for rank, hit in ((1, 3), (2, 4)):
        world, _, *victims = pit(*rats, character=mage(soul_bolt=rank))
        cast(world, "soul_bolt", frames=120)
        blows = Counter(event.subject for event in world.events() if event.kind == "blow")
        assert blows == {one.id: 1 for one in victims[:hit]}


def test_an_augment_turns_the_fireball_to_lightning_that_can_shock():
    world, _, imp = pit(("imp", 3, STILL), character=mage(fireball=3, kindling=2, storm_core=3))
    for _ in range(5):
        cast(world, "fireball", frames=30)
    assert {
        event.detail[2] for event in world.events() if event.kind == "blow" and event.detail[5] == "fireball"
    } == {"lightning"}
    assert "shocked" in Rpg.of(world).statuses_of(imp)


def test_infernal_form_reserves_mana_burns_those_near_heals_from_fire_and_doubles_frost():
    def fight(is_on):
        monsters = ("imp", 2, STILL), ("wight", -5, STILL)
        world, hero, imp, _ = pit(
            *monsters, character=mage(**FIRE), hero={"creature": {"stats": {"health_regen": 0}}}
        )
        world.bodies["health"][hero.row] = 100
        cast(world, "infernal_form" if is_on else "flask 3")
        world.send(Use("m0", "ember", hero.at))
        world.send(Use("m1", "frost_bolt", hero.at))
        world.step(90)
        blows = {e.detail[5]: e.detail[1] for e in world.events() if e.kind == "blow" and e.subject == "hero"}
        return float(world.bodies["max_mana"][hero.row]), lost(imp)[0], blows["ember"], blows["frost_bolt"]

    off, on = fight(False), fight(True)
    assert on[0] == pytest.approx(0.55 * off[0]) and on[1] > off[1] == 0
    assert on[2] < 0 < off[2] and on[3] == pytest.approx(2 * off[3])


def test_a_skeleton_ignores_bleeding_and_is_hurt_by_holy_healing():
    ranks = {"whirlwind": 3, "iron_skin": 3, "serration": 3, "war_cry": 1, "radiance": 1}
    world, hero, skeleton, rat = pit(("skeleton", 2, STILL), ("rat", -2, STILL), character=mage(**ranks))
    cast(world, "whirlwind", frames=40)
    assert (Rpg.of(world).statuses_of(skeleton), Rpg.of(world).statuses_of(rat)) == ([], ["bleeding"])
    cut = lost(skeleton, rat)
    world.step(300)
    assert lost(skeleton) == cut[:1] and lost(rat) > [1.5 * cut[1]] and not Rpg.of(world).statuses_of(rat)
    world.bodies["health"][hero.row], before = 50, lost(skeleton, rat)
    cast(world, "radiance", frames=20)
    assert lost(skeleton)[0] > before[0] + 20 and lost(rat) == before[1:] and hero.health > 90


def test_a_frozen_monster_neither_moves_nor_acts():
    world, _, ogre = pit(
        ("rat", 3, {"health": 999}),
        character=mage(soul_bolt=3, raise_dead=3, bone_craft=3, plague_bolt=1, frost_nova=1),
    )
    cast(world, "frost_nova", frames=15)
    at = ogre.at
    world.step(80)
    assert Rpg.of(world).statuses_of(ogre) == ["frozen"] and ogre.at == at and not used(world, "m0")
    run_until(world, lambda: used(world, "m0"), seconds=3)


def test_minions_follow_fight_and_go_when_their_time_is_up():
    world, *_ = pit(("rat", 25, {"speed": 0}), character=mage(raise_dead=1))
    cast(world, "raise_dead", frames=400)
    cast(world, "raise_dead")
    assert len(Rpg.of(world).minions) == 2
    world.send(GoTo("hero", (29, 10)))
    run_until(world, lambda: "m0" not in world.agents, seconds=15)
    assert Rpg.of(world).character.experience == 4
    run_until(world, lambda: list(world.agents) == ["hero"], seconds=90)


def test_distance_tips_the_choice_and_why_gives_the_weights():
    def share_shot(gap):
        firsts = []
        for seed in range(20):
            world, _, imp = pit(("imp", gap), seed=seed)
            world.step(2)
            firsts.append(imp.keys["spell"])
        return firsts.count("ember") / 20

    assert share_shot(1) < 0.45 < 0.7 < share_shot(9)
    run = play(run_of(pit(("imp", 9))[0].project), 5)
    assert "chose it: the weights were Strike 1.2, Shoot 8.3, Heal 0 and" in why(run, "m0")


def test_a_caster_writes_its_range_and_walks_until_it_is_in_range_and_in_sight():
    world, hero, shaman = pit(("shaman", 9.5), hero=HARDY)
    run_until(world, lambda: used(world, "m0"), seconds=3)
    assert shaman.keys["reach"] == pytest.approx(6.3) == pytest.approx(math.dist(hero.at, shaman.at), abs=0.1)


def test_a_coward_flees_a_healer_heals_and_a_summoner_summons():
    world, hero, goblin = pit(("goblin", 2), hero=HARDY)
    world.step(30)
    assert goblin.branch == "Fight"
    run_until(
        world,
        lambda: (
            world.send(GoTo("hero", goblin.at))
            or world.send(Use("hero", "attack", goblin.at))
            or goblin.branch == "Flee"
        ),
        seconds=9,
    )
    world.send(Steer("hero", (0, 0)))
    run_until(world, lambda: math.dist(goblin.at, hero.at) > 6, seconds=3)
    world, _, ogre, _ = pit(("ogre", 5, STILL), ("shaman", 6), hero=HARDY)
    world.bodies["health"][ogre.row] = 100
    run_until(world, lambda: ogre.health > 120, seconds=5)
    world, *_ = pit(("necromancer", 6), hero=HARDY)
    run_until(world, lambda: any(used(world, own) for own in Rpg.of(world).minions), seconds=12)
    assert {world.agents[own].team for own in Rpg.of(world).minions} == {"monsters"}


def test_the_boss_goes_through_its_phases():
    (world, _, keeper), phases = pit(("keeper", 4), hero=HARDY), []
    for share in (1, 0.6, 0.3, 1):
        world.bodies["health"][keeper.row], known = share * keeper.max_health, len(used(world, "m0"))
        keeper.fill("self.health", keeper.health, None)
        world.step(900)
        phases.append(set(used(world, "m0")[known:]) - {"slam"})
    assert phases[:2] == [set(), {"call_host", "ember_fan"}] and phases[2] >= {"enrage", "quake"}
    assert phases[3] == {"quake"}  # Healing does not take it back.


@pytest.mark.parametrize("ability", ["attack", "fireball"])
def test_breaking_a_wall_opens_paths_and_sight_on_the_next_frame(ability):
    tiles = [row[:11] + ("&" if y == 10 else "#") + row[12:] for y, row in enumerate(room(40, 20))]
    sight = {"sight": {"interval": 0}, "speed": 0}
    world, hero, rat = pit(
        ("rat", 5, sight | {"at": [15, 10.5]}),
        tiles=tiles,
        character=mage(fireball=1),
        hero={"at": [10, 10.5]},
    )
    world.send(Use("hero", ability))
    run_until(world, lambda: any(event.kind == "shatter" for event in world.recent), seconds=1)
    assert rat.keys["foe"] is None and hero.surroundings.can_reach(rat.at)
    world.step()
    assert rat.keys["foe"] == "hero" and world.changed_tiles == {(11, 10): "."}


@pytest.mark.parametrize("seed", range(SEEDS or 24))
def test_every_cave_is_connected(seed):
    fields = {"size": (48, 49, 64, 96)[seed % 4], "rock": (0.3, 0.45, 0.55)[seed % 3], "floor": 1 + seed // 2}
    level = caves(seed=seed, count=50, **fields).level("caves", Report())
    rows, columns = (~level.grid.solid | (level.grid.strength > 0)).nonzero()
    floor = set(zip(columns.tolist(), rows.tolist(), strict=True))
    graph = networkx.Graph(
        (at, to) for at in floor for to in ((at[0] + 1, at[1]), (at[0], at[1] + 1)) if to in floor
    )
    assert networkx.is_connected(graph) and len(graph) == len(floor) > 250
    hero, stairs = level.agents["hero"].placement.at, level.things["way down"].at
    assert tuple(map(int, stairs)) in floor and math.dist(hero, stairs) > 11


@pytest.mark.parametrize("seed", range(SEEDS or 2))
def test_a_fight_rewinds_is_saved_and_shows_its_past(seed, monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 120)
    kinds = ("rat", "goblin", "skeleton", "slime", "shaman", "necromancer", "imp", "wight", "keeper")
    tiles = [row.replace("....", "...B") if y % 4 == 0 else row for y, row in enumerate(room(40, 20))]
    game = pit(*((kind, 2 + index) for index, kind in enumerate(kinds)), tiles=tiles, hero={"health": 2000})[
        0
    ].project
    rng, views, saves, spells = random.Random(seed), {}, {}, GAME.documents["tables/spells.csv"]
    character = wearing(
        {"ignite_chance": 30, "freeze_chance": 10}, level=30, talents=FIRE | {"raise_dead": 1}
    )
    commands = [
        (3, Arrive("hero", character)),
        (4, SpawnItem((10, 10), "cap", "epic")),
        (200, Equip("hero", 9)),
    ]
    commands += [
        (300, Learn("hero", "iron_skin")),
        (350, EditAssets({"tables/spells.csv": spells | {"rows": [*spells["rows"], ["new"]]}})),
    ]
    for frame in range(10, 700, 15):
        name = rng.choice(["attack", "fireball", "meteor", "raise_dead", "infernal_form"])
        commands.append((frame, Use("hero", name, (rng.uniform(8, 18), rng.uniform(6, 14)))))

    def seen(world):
        figures = [
            (one.id, round(one.max_health), RpgTraits.of(world).statuses_of(one), one.task)
            for one in world.agents.values()
        ]
        return (
            figures,
            world.game_state,
            world.changed_tiles,
            list(abilities_of(RpgTraits.of(world).hero.spec)),
        )

    def note(run):
        views[run.moment.frame] = seen(run.live)
        if run.moment.frame == 401:
            saves[401] = run.live.save()

    run = play(run_of(game, seed=seed), 700, sorted(commands, key=lambda pair: pair[0]), note)
    hashed = run.live.state_hash()
    assert {"afflicted", "died", "summon", "shatter", "loot"} <= {event.kind for event in run.live.events()}
    for frame in rng.sample(range(700), 25):
        run.seek_frame(frame)
        assert seen(run.snapshot) == views[frame]
    for frame in rng.sample(range(351, 700), 3):
        assert run.resume(frame) and play(run, 700).live.state_hash() == hashed
    fresh = World(game)
    fresh.restore(saves[401])
    for frame, command in (pair for pair in commands if pair[0] > 401):
        fresh.send(command, frame)
    fresh.step(299)
    assert fresh.state_hash() == hashed
