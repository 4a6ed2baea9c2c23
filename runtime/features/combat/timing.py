"""How far an agent is through an act or through getting up, in a live world or in the past."""

from typing import NamedTuple

from behaviours.engine.clock import frames
from behaviours.engine.events import Event
from runtime.features.combat.abilities import Ability
from runtime.features.combat.acts import RISING_FRAMES, active_frames
from runtime.features.combat.traits import act_of
from runtime.features.combat.weapons import abilities_of
from runtime.snapshots.entities import AgentView


class Stroke(NamedTuple):
    """An agent's progress through one use of an ability."""

    ability: Ability
    phase: str
    share: float  # Of the phase, from 0 to 1.
    name: str  # Of the ability.


def stroke_of(agent: AgentView) -> Stroke | None:
    world, phase = agent.world, agent.phase
    if not phase:
        return None
    act, began = act_of(agent), _latest(agent, "wind_up", "used", "guard")
    name = act.ability if act else began.subject if began else ""
    if (ability := abilities_of(agent.spec).get(name)) is None:
        return None
    lengths = {"wind_up": frames(ability.wind_up), "recovery": frames(ability.recovery)}
    length, done = lengths.get(phase, active_frames(ability)), 0
    if act:
        is_swinging = phase == "active" and not ability.is_defence
        done = act.swept if is_swinging else length - (act.due - world.frame)
    elif began and ability.is_defence:
        has_dodged = phase == "recovery" and ability.delivery == "dodge"
        done = world.frame - began.frame - (active_frames(ability) if has_dodged else 0)
    elif began:
        sweeps = [
            event.frame for event in world.recent if event.kind == "sweep" and event.cause == began.number
        ]
        done = len(sweeps) if phase == "active" else world.frame - max(sweeps, default=began.frame)
    return Stroke(ability, phase, min(max(done / max(1, length), 0.0), 1.0), name)


def risen_share(agent: AgentView) -> float:
    """Of one whose pose is "rising"."""
    began = _latest(agent, "reel")
    end = began.frame + RISING_FRAMES if began else agent.world.bodies["reels_until"].item(agent.row)
    return min(max(1 - float(end - agent.world.frame) / RISING_FRAMES, 0.0), 1.0)


def _latest(agent: AgentView, *kinds: str) -> Event | None:
    return next((event for event in reversed(agent.world.recent_of(agent.id)) if event.kind in kinds), None)
