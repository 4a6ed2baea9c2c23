"""Where a fighter's limbs and blade are. Lengths are in radii, and it faces +x."""

import math
from typing import Literal

from runtime.features.combat.abilities import Ability
from runtime.features.combat.blocks import block_of
from runtime.features.combat.timing import Stroke, stroke_of
from runtime.features.combat.weapons import abilities_of, recoil_of
from runtime.snapshots.entities import AgentView
from runtime.view.poses import Posture, at_angle, moving_posture, walking_posture

Limb = Literal["blade", "fist", "foot", "shield"]
_WIDE = 60  # Degrees. A swing so wide is made with a blade.
_GUARD = 22.0  # Degrees from straight ahead at which a blade is carried.
_CARRIED, _LONGEST = 2.3, 3.6  # From the middle to its tip then, by its reach.


def limb_of(ability: Ability) -> Limb | None:
    """A swing is drawn by what it does, so a project's own need no art."""
    if ability.delivery != "swing":
        return None
    if abs(ability.arc_to - ability.arc_from) >= _WIDE:
        return "blade"
    if ability.lunge:
        return "shield"
    return "foot" if ability.knock_down else "fist"


def limbs_of(agent: AgentView) -> set[Limb]:
    return {limb for ability in abilities_of(agent.spec).values() if (limb := limb_of(ability))}


def posture_of(agent: AgentView, metres: float) -> Posture:
    """`metres` is the length of a radius."""
    rest = walking_posture(agent)
    if blades := [one.range for one in abilities_of(agent.spec).values() if limb_of(one) == "blade"]:
        tip = min(max(_CARRIED, 0.65 * min(blades) / metres), _LONGEST)
        rest = rest._replace(blade=(_GUARD, tip), right=(0.75, 0.8), left=(0.75, -0.6))
    if block_of(agent):
        return _blocking(rest, agent.spec.archetype.look == "knight" or "shield" in limbs_of(agent))
    stroke = stroke_of(agent) if agent.pose == "attack" else None
    if stroke and stroke.ability.delivery == "dodge" and stroke.phase == "active":
        tucked = rest.blade and (150.0, rest.blade[1])
        return rest._replace(
            stride=1.0, lean=-0.35, twist=40, left=(0.6, -0.2), right=(-0.2, 0.9), blade=tucked
        )
    if stroke and (limb := limb_of(stroke.ability)):
        reach = stroke.ability.range / metres
        return _slashing(rest, stroke, reach) if limb == "blade" else _thrusting(rest, stroke, limb, reach)
    if not agent.height:
        rest = rest._replace(lean=-min(0.2, recoil_of(agent) / 40))
    return moving_posture(agent, rest)


def _blocking(rest: Posture, has_shield: bool) -> Posture:
    """Behind its shield; or else with its blade, or its arms, across its front."""
    if has_shield:
        drawn_back = rest.blade and (55.0, rest.blade[1])
        return rest._replace(twist=25, lean=-0.1, left=(1.1, 0.0), right=(0.1, 1.1), blade=drawn_back)
    return rest._replace(lean=-0.2, left=(1.1, -0.45), right=(1.15, 0.75), blade=rest.blade and (-47.0, 2.0))


def _slashing(rest: Posture, stroke: Stroke, reach: float) -> Posture:
    """While it is active, the blade lies just where the simulation sweeps it."""
    first, last, ease = stroke.ability.arc_from, stroke.ability.arc_to, 1 - (1 - stroke.share) ** 2
    carried = rest.blade[1] if rest.blade else _CARRIED
    if stroke.phase == "wind_up":
        drawn_back = first + math.copysign(45, first - last)
        angle, tip, lean = _mix(_GUARD, drawn_back, ease), _mix(carried, reach, ease), -0.2 * ease
    elif stroke.phase == "active":
        angle, tip, lean = _mix(first, last, stroke.share), reach, 0.2
    else:
        back = stroke.share**2
        angle, tip, lean = _mix(last, _GUARD, back), _mix(reach, carried, back), 0.2 * (1 - back)
    twist = min(max((angle - _GUARD) * 0.5, -55), 55)
    left = at_angle(twist - 45, 1.0)
    return rest._replace(
        twist=twist, lean=lean, left=left, right=at_angle(angle + 12, 1.25), blade=(angle, tip)
    )


def _thrusting(rest: Posture, stroke: Stroke, limb: Limb, reach: float) -> Posture:
    share, ability = stroke.share, stroke.ability
    # From -1, drawn right back, to 1 at full stretch.
    out = {"wind_up": -min(1.0, 2 * share), "active": min(1.0, 0.5 + 3 * share)}.get(
        stroke.phase, (1 - share) ** 2
    )
    swept = {"wind_up": 0.0, "active": share}.get(stroke.phase, 1.0)
    end = at_angle(_mix(ability.arc_from, ability.arc_to, swept), reach)
    if limb == "foot":
        kick = (_mix(0.2, end[0], out), _mix(0.4, end[1], out)) if out > 0 else (0.2 + 1.5 * out, 0.5)
        return rest._replace(kick=kick, lean=-0.3 * out, twist=-20 * out, left=(0.2, -1.3))
    end = (max(1.4, min(end[0], 1.7)), 0.0) if limb == "shield" else end
    left = (_mix(0.75, end[0], out), _mix(-0.6, end[1], out)) if out > 0 else (0.75 + 0.3 * out, -0.6)
    if limb == "shield" and out < 0:
        left = (0.85, -0.6 - 0.5 * out)  # It gets in behind its shield.
    return rest._replace(left=left, lean=0.3 * out, twist=28 * (abs(out) if limb == "shield" else out))


def _mix(start: float, end: float, share: float) -> float:
    return start + (end - start) * share
