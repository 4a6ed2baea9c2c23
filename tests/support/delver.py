"""Small set-ups under the dungeon's rules, and a scripted player."""

import math

from runtime import Aim, GoTo, Steer, Use, World, open_project
from runtime.features.combat.acting import Acting
from runtime.features.combat.weapons import supply_of
from runtime.features.missions.progress import quest_log
from runtime.features.rpg import talents
from runtime.features.rpg.character import Character, Item
from runtime.features.rpg.commands import Arrive, Learn
from runtime.features.rpg.item_commands import Equip
from runtime.features.rpg.systems import Rpg
from tests.support.worlds import room

GAME = open_project("dungeon")
CAVES, TOWN = "levels/caves.json", "levels/town.json"


def pit(*monsters, character=None, tiles=None, seed=0, edits=None, hero=None):
    """The hero at (10, 10) faces right. Each monster is (archetype, metres to its right, more fields)."""
    placed = [
        {"id": f"m{index}", "archetype": kind, "at": [10 + gap, 10], "facing": 180} | dict(*more)
        for index, (kind, gap, *more) in enumerate(monsters)
    ]
    agents = [{"id": "hero", "archetype": "hero", "at": [10, 10]} | (hero or {}), *placed]
    level = {"tiles": tiles or room(40, 20), "agents": agents}
    world = World(GAME.edited({TOWN: level} | (edits or {})), seed=seed)
    if character:
        world.send(Arrive("hero", character))
        world.apply_commands()
    return world, *world.agents.values()


def wearing(stats, weapon_class="sword", spell="slash", **more):
    weapon = Item(
        0,
        "short_sword",
        "Sword",
        "weapon",
        innate={"weapon_damage": 10},
        spell=spell,
        weapon_class=weapon_class,
    )
    worn = {"weapon": weapon, "relic": Item(1, "idol", "Idol", "relic", stats=stats)} | more.pop(
        "equipped", {}
    )
    return Character(equipped=worn, items_made=9, **more)


def rejections(world, *commands):
    mark = world.log.end
    for command in commands:
        world.send(command)
    world.step()
    return [event.detail for event in world.log.since(mark) if event.kind == "reject"]


def table_with(table, cells):
    """The edit that sets cells, given by row's name and then by column, in every rank of those rows."""
    file = f"tables/{table}.csv"
    head, *rows = GAME.documents[file]["rows"]
    rows = [[cells.get(row[0], {}).get(*pair) for pair in zip(head, row, strict=True)] for row in rows]
    return {file: GAME.documents[file] | {"rows": [head, *rows]}}


def caves(**fields):
    level = GAME.documents[CAVES]
    return GAME.edited({CAVES: level | {"generator": level["generator"] | fields}})


def delve(world):
    """What a plain player does next: dresses, learns, drinks, fights what is near, and follows the quest log."""
    rpg, hero = Rpg.find(world), Rpg.of(world).hero
    character, commands = rpg.character, []
    for item in rpg.inventory:
        worn = character.equipped.get(item.type)
        if item.type not in ("consumable", "flask", "ring", "weapon") and (
            not worn or len(worn.stats) < len(item.stats)
        ):
            return [Equip("hero", item.id)]
    for name in ("fireball", "iron_skin", "kindling", "deep_well", "raise_dead"):
        if not talents.why_not_spend(rpg.rules, character, name):
            return [Learn("hero", name)]
    foes = [one for one in world.agents_near(hero.at, 9) if hero.is_hostile_to(one.id)]
    foes = [one for one in foes if hero.surroundings.shot_is_clear(one.at)]
    is_free = "hero" not in Acting.of(world).acts
    if hero.health < hero.max_health / 2 and supply_of(hero, "flask 1").ready <= world.frame and is_free:
        return [Use("hero", "flask 1")]
    if foes:
        foe = min(foes, key=lambda one: math.dist(one.at, hero.at))
        gap, (dx, dy) = math.dist(foe.at, hero.at), (foe.at[0] - hero.at[0], foe.at[1] - hero.at[1])
        spell = "fireball" if rpg.mana_of(hero) > 12 else "attack" if gap < 2.2 else None
        backs_off = gap < 3 and (spell == "fireball" or (foe.phase == "wind_up" and foe.radius > 0.4))
        move = Steer("hero", (-dx, -dy) if backs_off else (0, 0)) if spell else GoTo("hero", foe.at)
        commands = [Aim("hero", math.degrees(math.atan2(dy, dx))), move]
        return commands + [Use("hero", spell, foe.at)] * bool(spell and is_free)
    if hero.health < 0.8 * hero.max_health:
        return [Steer("hero", (0, 0))]
    quests = [quest for quest in quest_log(world) if quest.state == "open" and quest.places]
    places = [drop.at for drop in world.game_state.drops] + list(quests[-1].places)
    places = [at for at in places if hero.surroundings.can_reach(at)] or quests[0].places
    return [GoTo("hero", min(places, key=lambda at: math.dist(at, hero.at)))]


def play_floor(world, seconds=900, until=lambda: False):
    world.step()
    while world.outcome is None and world.frame < 60 * seconds and not until():
        for command in delve(world):
            world.send(command)
        world.step(10)
    return world
