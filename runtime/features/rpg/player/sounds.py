"""What spells, loot and a new level sound like."""

from typing import ClassVar

from behaviours.engine.events import Event
from runtime.features.rpg.ability_fields import Spell
from runtime.features.rpg.systems import Rpg
from runtime.features.rpg.view.casts import spell_of
from runtime.player.sound.effects import Cue, Sounds
from runtime.player.sound.synth import BRASSY, chime, hiss, knock, mixed, shaped, tone
from runtime.world.world import World

_CASTS = {"physical": "swing", "fire": "flame", "frost": "ice", "lightning": "zap", "chaos": "zap"}
_DEALINGS = {"quest_accepted": "pickup", "quest_ready": "treasure", "quest_paid": "treasure"}
_DEALINGS |= dict.fromkeys(("coins", "bought", "sold"), "clink")


class RpgSounds(Sounds):
    """The RPG's sounds. A spell's take the place of a shot's and a blast's."""

    effects: ClassVar = {
        "flame": lambda: mixed((0, 0.5, shaped(hiss(0.35, 150, 900), 0.05, 2))),
        "ice": lambda: mixed(
            (0, 0.15, shaped(hiss(0.25, 3000, 8000))), (0, 1, chime((96, 91, 100), 0.03, 0.2, 0.07))
        ),
        "zap": lambda: mixed(
            (0, 0.2, shaped(tone(0.16, 1800, 220, BRASSY))), (0, 0.2, shaped(hiss(0.12, 2000, 7000)))
        ),
        "hex": lambda: mixed(
            *((0, 0.14, shaped(tone(0.35, pitch, pitch / 2, BRASSY), 0.04)) for pitch in (330, 349))
        ),
        "burst": lambda: knock(0.5, 120, 40, 700, 0.7),
        "clink": lambda: chime((93, 98), 0.05, 0.16, 0.1),
        "treasure": lambda: chime((84, 91, 96, 100), 0.06, 0.7, 0.15),
        "level": lambda: chime((60, 67, 72, 76, 79, 84), 0.07, 1.0, 0.22),
    }
    by_kind: ClassVar = {"loot": "pickup", "level_up": "level"}
    priority = 1

    def cue_for(self, world: World, event: Event, has_sounded: bool) -> Cue | None:
        kind, detail = event.kind, event.detail
        if kind in ("launch", "blast") and Rpg.find(world) and (spell := spell_of(world, event)):
            element = Spell.of(spell).damage_type
            if kind == "blast" and spell.damage > 0 and element not in ("frost", "lightning"):
                return Cue("burst", detail[0])
            return Cue(_CASTS.get(element, "hex"), detail[0])
        if kind == "drop":
            return Cue("clink" if detail[1] in ("common", "magical") else "treasure", detail[0])
        if kind in _DEALINGS:
            return Cue(_DEALINGS[kind])
        if kind == "summon":
            return Cue("hex", detail)
        return super().cue_for(world, event, has_sounded)
