"""Coming back to a floor, and giving one up."""

import msgspec
import pytest

from runtime import Teleport
from runtime.features.rpg import floors, minions, statuses
from runtime.features.rpg.ability_fields import Spell
from runtime.features.rpg.character import Character, Coins, Drop
from runtime.features.rpg.systems import Rpg
from runtime.world.world import World
from tests.runtime.player.test_dungeon import SAFE, STAIRS
from tests.support.adventurer import Adventurer


def on_a_floor(launch):
    user = Adventurer(launch(SAFE).window)
    user.create("Ann")
    user.walk_to(STAIRS)
    user.live(3, lambda: user.world.level.floor)
    return user


def arrived(character, project=SAFE):
    world = floors.enter(project, msgspec.json.decode(msgspec.json.encode(character), type=Character), 4)
    world.apply_commands()
    assert not [event for event in world.events() if event.kind == "reject"]
    return world


def standing(world: World):
    rpg = Rpg.of(world)
    return [
        (
            agent.placement.archetype,
            [round(number, 3) for number in (*agent.at, agent.facing, agent.health, agent.max_health)],
            {name: one.until - world.frame for name, one in rpg.afflictions.get(own, {}).items()},
            own in rpg.minions and (rpg.minions[own].master, rpg.minions[own].until - world.frame),
        )
        for own, agent in world.agents.items()
    ]


def in_mid_fight():
    world = arrived(floors.create(SAFE, Character(floor=1)))
    rpg = Rpg.of(world)
    monster = next(agent for agent in world.agents.values() if agent is not rpg.hero)
    world.send(Teleport(monster.id, world.navigator.free_place((24.0, 24.0), 1.0)))
    world.step(20)
    spell = next(one for one in map(rpg.rules.spell, rpg.rules.spells) if Spell.of(one).summons)
    minions.summon(rpg, rpg.hero, spell, rpg.hero.at, 0)
    rpg.wound(monster, 0.4 * monster.health, "physical", "hero", "attack", "", None)
    harmful = next(name for name, status in rpg.rules.statuses.items() if status.harmful)
    statuses.inflict(rpg, monster, harmful, "hero", 1.0, None)
    world.step(5)
    assert rpg.minions and rpg.afflictions and monster.health < monster.max_health
    return world, monster


def test_monsters_and_minions_are_where_and_as_they_were_left():
    world, _ = in_mid_fight()
    again = arrived(floors.leave(world))
    assert standing(again) == standing(world)


def test_a_monster_that_an_update_has_changed_is_as_the_level_has_it():
    world, monster = in_mid_fight()
    character = floors.leave(world)
    living = [msgspec.structs.replace(one, archetype="yeti") for one in character.delve.living]
    living = [msgspec.structs.replace(one, spawned=one.spawned and {"archetype": "yeti"}) for one in living]
    delve = msgspec.structs.replace(character.delve, living=tuple(living))
    again = arrived(msgspec.structs.replace(character, delve=delve))
    other = again.agents[monster.id]
    assert other.health == other.max_health and not Rpg.of(again).minions


def test_continue_counts_down_over_the_monsters_and_the_map_that_were_left(launch):
    user = on_a_floor(launch)
    start = user.rpg.hero.at
    for at in (
        max((one.at for one in user.world.agents.values()), key=lambda at: abs(at[0] - start[0])),
        start,
    ):
        user.window.game.send(Teleport("hero", at))
        user.live(0.3)
    user.press("Esc")
    known, before = user.screen.hud.fog.known.copy(), standing(user.world)
    user.choose("Quit to the title")
    user = Adventurer(launch(SAFE).window)
    user.choose("Continue")
    assert user.window.game.countdown == 3 and standing(user.world) == before
    assert user.screen.hud.fog.known == pytest.approx(known, abs=0.06)
    picture = user.screen.grab().toImage()
    assert picture.pixelColor(picture.width() // 2, picture.height() // 2).lightness() > 20


def test_returning_to_town_asks_first_and_counts_what_would_be_lost(launch):
    user = on_a_floor(launch)
    sword, far = user.rpg.character.equipped["weapon"], (1.0, 1.0)
    drops = [Drop(msgspec.structs.replace(sword, id=90 + own), far, is_dropped=not own) for own in range(3)]
    user.world.update_state(drops=tuple(drops), coins=(Coins(1200, far), Coins(34, far)))
    user.press("Esc")
    user.choose("Return to town")
    assert user.window.menu.page.text.split("\n\n")[1:] == [
        "Still on the ground, and lost if you go: 2 items and coins worth 1,234.",
        "What you dropped yourself comes with you.",
    ]
    user.press("Return")
    assert (user.page, user.world.level.floor) == ("Paused", 1)
    user.choose("Return to town", "Give up the floor")
    assert (user.page, user.world.level_name) == (None, "town")
