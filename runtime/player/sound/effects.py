"""The sound effects, and which of a world's events makes which."""

from collections.abc import Callable

from behaviours.engine.events import Event
from behaviours.keys.types import Point
from runtime.features.rpg.ability_fields import Spell
from runtime.features.rpg.view.spells import spell_named
from runtime.features.senses.events import FOOTSTEPS
from runtime.player.sound.synth import Wave, chime, hiss, mixed, shaped, tone
from runtime.world.world import World

_BRASSY = (1, 0.6, 0.4, 0.25)


def _knock(seconds: float, start: float, end: float, bright: float, gain: float) -> Wave:
    body, crack = shaped(tone(seconds, start, end)), shaped(hiss(seconds, start, bright), fall=5)
    return mixed((0, 0.5 * gain, body), (0, 0.6 * gain, crack))


def _whoosh(seconds: float, low: float, high: float) -> Wave:
    return mixed((0, 0.9, shaped(hiss(seconds, low, high), seconds / 2, 1.6)))


EFFECTS: dict[str, Callable[[], Wave]] = {
    "shot": lambda: _knock(0.28, 190, 50, 3500, 0.8),
    "throw": lambda: _whoosh(0.3, 300, 900),
    "swing": lambda: _whoosh(0.2, 700, 2200),
    "ricochet": lambda: _knock(0.09, 1500, 700, 6000, 0.25),
    "hit": lambda: _knock(0.16, 150, 60, 1100, 0.7),
    "blast": lambda: _knock(1.3, 80, 26, 420, 1.0),
    "step": lambda: _knock(0.07, 110, 70, 900, 0.22),
    "thud": lambda: _knock(0.12, 260, 140, 1800, 0.5),
    "call": lambda: mixed(
        (0, 0.2, shaped(tone(0.16, 1300, 2100), 0.03, 0.6)),
        (0.18, 0.2, shaped(tone(0.3, 2100, 1500), 0.03, 0.8)),
    ),
    "alarm": lambda: mixed(
        *(
            (0.13 * beat, 0.3, shaped(tone(0.2, 466 + 156 * beat, partials=_BRASSY), 0.01, 1))
            for beat in (0, 1)
        )
    ),
    "door": lambda: mixed(
        (0, 0.5, shaped(hiss(0.6, 60, 260), 0.08, 0.7)), (0.5, 1, _knock(0.25, 90, 50, 700, 0.6))
    ),
    "teleport": lambda: mixed((0, 0.22, shaped(tone(0.22, 300, 1900, _BRASSY), 0.02, 1.2))),
    "heal": lambda: chime((72, 76, 79), 0.06, 0.4, 0.18),
    "pickup": lambda: chime((81, 88), 0.07, 0.3),
    "mission": lambda: chime((69, 73, 76, 81), 0.1, 0.8, 0.22),
    "won": lambda: chime((60, 64, 67, 72, 76, 79, 84), 0.11, 1.5, 0.2),
    "lost": lambda: chime((57, 53, 50, 45), 0.28, 1.6),
    "flame": lambda: mixed((0, 0.5, shaped(hiss(0.35, 150, 900), 0.05, 2))),
    "ice": lambda: mixed(
        (0, 0.15, shaped(hiss(0.25, 3000, 8000))), (0, 1, chime((96, 91, 100), 0.03, 0.2, 0.07))
    ),
    "zap": lambda: mixed(
        (0, 0.2, shaped(tone(0.16, 1800, 220, _BRASSY))), (0, 0.2, shaped(hiss(0.12, 2000, 7000)))
    ),
    "hex": lambda: mixed(
        *((0, 0.14, shaped(tone(0.35, pitch, pitch / 2, _BRASSY), 0.04)) for pitch in (330, 349))
    ),
    "burst": lambda: _knock(0.5, 120, 40, 700, 0.7),
    "shatter": lambda: mixed(
        *((0.05 * n, 1, _knock(0.14, 420 - 70 * n, 110, 3200, 0.6 - 0.12 * n)) for n in range(4))
    ),
    "clink": lambda: chime((93, 98), 0.05, 0.16, 0.1),
    "treasure": lambda: chime((84, 91, 96, 100), 0.06, 0.7, 0.15),
    "level": lambda: chime((60, 67, 72, 76, 79, 84), 0.07, 1.0, 0.22),
    "move": lambda: chime((76,), 0, 0.07, 0.18),
    "choose": lambda: chime((69, 76), 0.05, 0.18, 0.22),
    "back": lambda: chime((69, 62), 0.05, 0.16, 0.2),
}
_AT_FIRST_DETAIL = {
    "sweep": "swing",
    "strike": "swing",
    "pickup": "pickup",
    "report": "alarm",
    "teleport": "teleport",
    "loot": "pickup",
    "level_up": "level",
}
_CASTS = {"physical": "swing", "fire": "flame", "frost": "ice", "lightning": "zap", "chaos": "zap"}


def spell_effect_of(world: World, event: Event) -> tuple[str, Point] | None:
    """Where an RPG's sounds differ from the usual ones."""
    kind, detail = event.kind, event.detail
    if kind in ("launch", "blast") and (spell := spell_named(world, event.subject)):
        is_boom = (
            kind == "blast" and spell.damage > 0 and Spell.of(spell).damage_type not in ("frost", "lightning")
        )
        return "burst" if is_boom else _CASTS.get(Spell.of(spell).damage_type, "hex"), detail[0]
    if kind == "drop":
        return "clink" if detail[1] in ("common", "magical") else "treasure", detail[0]
    return ("hex", detail) if kind == "summon" else None


def effect_of(event: Event, has_sounded: bool) -> tuple[str, Point | None] | None:
    """With where it comes from, if anywhere. `has_sounded` is whether its cause has made a sound already."""
    kind, detail = event.kind, event.detail
    if kind in _AT_FIRST_DETAIL:
        return _AT_FIRST_DETAIL[kind], detail[0]
    if kind == "launch":
        return "shot" if detail[3] == "shot" else "throw", detail[0]
    if kind == "impact" and not detail[1]:
        return "ricochet", detail[0]
    if kind == "wound":
        return "hit" if detail[1] > 0 else "heal", detail[0]
    if kind == "blast" and detail[2]:
        return "blast", detail[0]
    if kind == "noise" and not has_sounded:
        return "step" if event.subject == FOOTSTEPS else "call" if detail[2] else "thud", detail[0]
    if kind == "shatter":
        return "shatter", detail[1]
    if kind == "round":
        return "mission", None
    if kind == "outcome":
        return "lost" if event.subject.startswith(("lost", "won by bot ")) else "won", None
    return (kind, None) if kind == "door" or (kind, detail) == ("mission", "done") else None
