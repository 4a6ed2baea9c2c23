"""The poses that fighting asks of a sprite sheet."""

import math

from behaviours.engine.clock import FRAMES_A_SECOND, frames
from runtime.features.combat.acts import active_frames
from runtime.features.combat.blocks import block_of
from runtime.features.combat.timing import risen_share, stroke_of
from runtime.looks.poses import plain_name
from runtime.looks.sheet import Cue, Sheet
from runtime.snapshots.entities import AgentView

LONGEST_HURT = 1.5  # Seconds of a wound's animation that are shown.
_POSES = {"wind_up": "wind_up", "active": "strike", "recovery": "recovery"}  # By phase.


def cue_of_act(agent: AgentView, sheet: Sheet) -> Cue | None:
    """An animation named after the ability, or that of the phase, or "attack". Each is fitted to its time."""
    if block := block_of(agent):
        held = next(filter(sheet.own_name, (plain_name(block.name), "block")), None)
        return Cue(held, block.age / FRAMES_A_SECOND, plays_once=True) if held else None
    if agent.is_staggered or (stroke := stroke_of(agent)) is None:
        return None
    ability, pose = stroke.ability, plain_name(stroke.name)
    if ability.is_defence:
        if ability.delivery == "block" or stroke.phase != "active":
            return None
        return Cue(pose if pose in sheet.clips else "dodge", share=stroke.share)
    if pose not in sheet.clips:
        if sheet.own_name(_POSES[stroke.phase]):
            return Cue(_POSES[stroke.phase], share=stroke.share)
        if not sheet.own_name(pose := "attack"):
            return None
    is_swing = ability.delivery == "swing" or stroke.phase == "active"
    lengths = [frames(ability.wind_up), active_frames(ability) if is_swing else 0, frames(ability.recovery)]
    index = list(_POSES).index(stroke.phase)
    return Cue(pose, share=(sum(lengths[:index]) + stroke.share * lengths[index]) / max(1, sum(lengths)))


def cue_of_harm(agent: AgentView, sheet: Sheet, usual: Cue, since_wound: float) -> Cue:
    if usual.pose == "rising":
        risen = risen_share(agent)
        if sheet.own_name("rising"):
            return Cue("rising", share=risen)
        if fall := next((pose for pose in ("knocked_down", "die") if sheet.own_name(pose)), None):
            return Cue(fall, share=1 - risen)  # It falls, backwards.
        return Cue("knocked_down" if risen < 0.6 else "idle", plays_once=True)
    if usual.pose == "knocked_down":
        return Cue("knocked_down", math.inf, plays_once=True)
    if since_wound >= LONGEST_HURT or sheet.stand_in(usual.pose) == "stagger" or not sheet.own_name("hurt"):
        return usual
    is_hurt = usual.pose == "stagger" or since_wound < sheet.clip("hurt", agent.facing)[0].seconds
    return Cue("hurt", since_wound, plays_once=True) if is_hurt else usual


def cue_of_death(sheet: Sheet, facing: float, since_wound: float, clock: float) -> Cue:
    """A sheet that has both plays "die" and then goes on to "dead"."""
    if not (sheet.own_name("die") and sheet.own_name("dead")):
        return Cue("die" if sheet.stand_in("die") in ("die", "dead") else "knocked_down", since_wound, True)
    is_dying = since_wound < sheet.clip("die", facing)[0].seconds
    return Cue("die", since_wound, plays_once=True) if is_dying else Cue("dead", clock)
