"""Two builds of each of the dungeon's trees, with no talent in common, each played on the same floors.

python -m tests.benchmarks.builds [SEEDS]
"""

import math
import sys
from statistics import median

from msgspec.structs import replace

from behaviours.engine.dice import Dice
from runtime import Aim, Use
from runtime.features.combat.weapons import abilities_of
from runtime.features.rpg import augments, floors, loot, minions, talents
from runtime.features.rpg.character import Character
from runtime.features.rpg.rules import rules_of
from tests.support.delver import GAME, caves
from tests.support.newcomer import Newcomer

RULES, LEVEL, FLOOR = rules_of(GAME), 26, 10
# A weapon, and two talents of each tier. An augment names its spell after a colon.
BUILDS = {
    "Fire, from afar": (
        "staff",
        "fireball kindling forked_flame:fireball deep_well meteor wildfire "
        "white_heat wide_burst:meteor cataclysm:meteor pyromania",
    ),
    "Fire, up close": (
        "staff",
        "flame_lash cinder_skin ember_ward storm_core:flame_lash sunlance overcharge:flame_lash "
        "infernal_form quickening:ember_ward firestorm phoenix",
    ),
    "Steel, in the thick": (
        "longsword",
        "whirlwind iron_skin serration:whirlwind war_cry riposte radiance "
        "blade_stance earthshaker bloodthirst juggernaut",
    ),
    "Steel, at range": (
        "hunting_bow",
        "knife_throw footwork heavy_hands long_reach:knife_throw marksman ricochet:attack "
        "twin_blades battle_rush:attack executioner consecration:attack",
    ),
    "Grave, with minions": (
        "staff",
        "raise_dead wither bone_craft thrift:wither frost_nova malice "
        "blood_pact bone_ward:wither legion doom:frost_nova",
    ),
    "Grave, alone": (
        "staff",
        "soul_bolt grave_hunger plague_bolt:soul_bolt bone_spear siphon:soul_bolt grave_chill:bone_spear "
        "miasma shroud lich reap",
    ),
    "No talents": ("longsword", ""),
}


def character_of(build):
    """It spends its points by the game's own rules, and wears common gear of its level."""
    weapon, plan = BUILDS[build]
    character = replace(floors.create(GAME, Character()), level=LEVEL, floor=FLOOR, items_made=99)
    picks = [own.partition(":")[::2] for own in plan.split()]
    for index, (name, _) in enumerate(picks):
        for _ in range(2 if index % 2 and index < 8 else 3):
            character = talents.with_point(RULES, character, name, 1)
    gear = [
        loot.roll_item(RULES, Dice(0, ""), own, LEVEL, "common", base)
        for own, base in enumerate((weapon, "cuirass", "great_helm", "breeches", "boots"), 10)
    ]
    on = tuple(name for name, _ in picks if RULES.talents[name][0].kind == "sustained")
    character = replace(
        character, equipped=character.equipped | {one.type: one for one in gear}, sustained=on
    )
    for name, spell in picks:
        if spell:
            character = augments.moved(RULES, character, name, spell)
    return character


class Veteran(Newcomer):
    """A newcomer who uses whichever skill with a cooldown is ready and in reach, and else its first."""

    def _prepare(self):
        return []

    def _fight(self, foe):
        if foe.id not in self.world.agents:
            return self._steer((0, 0))
        foe = self.world.agents[foe.id]
        gap, known = math.dist(foe.at, self.hero.at), abilities_of(self.hero.spec)
        taught = [name for name in augments.spells_known(RULES, self.rpg.character) if name != "attack"]
        for name in (*sorted(taught, key=lambda name: -known[name].cooldown), "attack"):
            spell = known[name]
            reach = (0.7 * spell.blast or math.inf) if spell.aim == "self" else spell.range
            is_needless = (spell.damage < 0 and self.hero.health > 0.7 * self.hero.max_health) or (
                spell.summons and len(minions.of_master(self.rpg, "hero")) >= spell.summon_count
            )
            if gap < reach and not is_needless and self._is_ready(name):
                return [*self._steer((0, 0)), Aim("hero", self._bearing(foe.at)), Use("hero", name, foe.at)]
        return self._go(foe.at)


def main(seeds=50):
    game = caves(size=56, count=70)
    print("| Build | Floors won | Median time of those, s |\n| --- | --- | --- |")
    for build in BUILDS:
        players = (Veteran(game, seed, character=character_of(build)) for seed in range(seeds))
        times = [one.world.frame / 60 for one in players if one.play(300) == "won"]
        print(f"| {build} | {len(times)} of {seeds} | {median(times or [math.nan]):.0f} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
