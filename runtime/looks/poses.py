"""The poses that the game shows, and how the name of an animation gives a pose and a direction."""

import re
from typing import NamedTuple

from behaviours.assets.library import composed

# Degrees clockwise from the right, as an agent's facing is.
DIRECTIONS = {
    "down": 90,
    "left": 180,
    "right": 0,
    "up": 270,
    "down_left": 135,
    "down_right": 45,
    "up_left": 225,
    "up_right": 315,
}


class Pose(NamedTuple):
    """One of the poses that the game itself shows. A sheet may have any others besides."""

    when: str
    other_names: str = ""
    fallback: str = "idle"  # What is shown by a sheet that lacks it.


POSES = {
    "idle": Pose("It stands still.", "stand standing rest default", ""),
    "walk": Pose("It walks.", "walking move moving fly flying"),
    "run": Pose("It goes faster than a walk.", "running sprint dash", "walk"),
    "crouch": Pose("It crouches, and is still.", "crouching crouch_idle duck"),
    "sneak": Pose("It moves while it crouches.", "sneaking crouch_walk crawl", "walk"),
    "jump": Pose("It is off the ground.", "jumping leap", "run"),
    "climb": Pose("It climbs over an obstacle.", "climbing mantle", "jump"),
    "attack": Pose("It uses an ability.", "attacking atk slash swing melee shoot fire cast"),
    "wind_up": Pose("It winds up an ability.", "windup attack_wind_up attack_windup anticipation", "attack"),
    "strike": Pose("Its swing can hit.", "active attack_active", "attack"),
    "recovery": Pose("It recovers from using an ability.", "recover attack_recovery", "attack"),
    "block": Pose("It has a block up.", "blocking defend parry"),
    "dodge": Pose("It dodges.", "dodging roll evade", "run"),
    "hurt": Pose("It has just been wounded.", "hit damage damaged take_hit take_damage get_hit"),
    "stagger": Pose("It reels from a blow.", "staggered stun stunned", "hurt"),
    "knocked_down": Pose("It has been knocked down.", "knockdown knock_down", "dead"),
    "rising": Pose("It gets up again.", "rise get_up getup stand_up", "knocked_down"),
    "die": Pose("It has just been killed.", "death dying", "dead"),
    "dead": Pose("It lies dead.", "corpse", "die"),
    "unconscious": Pose("It lies knocked out.", "knocked_out ko", "knocked_down"),
    "carried": Pose("Its body is being carried.", "", "unconscious"),
    "carry": Pose("It walks with a body or a thing.", "carrying", "walk"),
    "sit": Pose("It sits on a bench.", "sitting seated"),
    "sleep": Pose("It lies in a bed.", "sleeping asleep"),
}
GESTURES = ("point", "wave", "kneel", "cower", "sweep", "look_about", "sniff")  # Built-in figures have these.
RESTING = ("sit", "sleep")  # And those that are seen from above have these.
LOOPING = ("idle", "walk", "run", "sneak", "carry")  # They go round for as long as they are held.
# An animation may be the first of a numbered set, as "attack1" is.
NAMES = {
    pose: [name + number for number in ("", "_1") for name in (pose, *one.other_names.split())]
    for pose, one in POSES.items()
}
_KNOWN = {name for names in NAMES.values() for name in names}

_SIDES = {"left": "left west l w", "right": "right east r e side"}
_ENDS = {"up": "up north back top u n", "down": "down south front bottom d s"}
_WAYS = {word: way for way, words in (_SIDES | _ENDS).items() for word in words.split()}
_WAYS |= {
    joint.join(pair): f"{end}_{side}"
    for end, ends in _ENDS.items()
    for side, sides in _SIDES.items()
    for one in ends.split()
    for other in sides.split()
    for pair, joint in (((one, other), "_"), ((other, one), "_"), ((one, other), ""))
    if (len(one) == 1) == (len(other) == 1)
}


def plain_name(name: str) -> str:
    """In lower case, with _ between its words and numbers: "WalkLeft02" gives "walk_left_2"."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", composed(name)).casefold()
    return "_".join(word.lstrip("0") or "0" for word in re.findall(r"[^\W\d_]+|\d+", parted))


def is_known(pose: str) -> bool:
    return pose in _KNOWN


def pose_and_direction(name: str) -> tuple[str, str]:
    """What an animation's name says, such as "Walk Left" or "run-ne". With no direction, that is ""."""
    words = plain_name(name).split("_")
    readings = [
        ("_".join(pose) or "walk", _WAYS["_".join(way)])
        for count in (2, 1)
        for pose, way in ((words[:-count], words[-count:]), (words[count:], words[:count]))
        if "_".join(way) in _WAYS
    ]
    readings.append(("_".join(words), ""))  # "Wind up" has no direction, and "wind up left" only one.
    return next((reading for reading in readings if is_known(reading[0])), readings[0])


def animation_name(pose: str, direction: str) -> str:
    return f"{pose}_{direction}" if direction else pose
