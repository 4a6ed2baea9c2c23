"""The frames of a picture, and which of them shows each pose in each direction at each moment."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from runtime.looks.poses import DIRECTIONS, LOOPING, NAMES, POSES

STEP = 5  # Degrees. Facings are told apart no more finely.
_HAIR = 1e-6  # Seconds. A sum of lengths can be off by less, and a frame would then begin a step late.
Box = tuple[int, int, int, int]  # Left, top, width and height, in pixels.


class Frame(NamedTuple):
    """One frame of a sheet. It was drawn on a canvas, whose empty edges may have been trimmed off."""

    box: Box  # In the picture.
    canvas: tuple[int, int]
    offset: tuple[int, int] = (0, 0)  # Of the box, on the canvas.
    seconds: float = 0.1
    pivot: tuple[float, float] | None = None  # On the canvas.


class Clip(NamedTuple):
    """An animation: the numbers of its frames in the order that they play, and when each ends."""

    frames: tuple[int, ...]
    ends: tuple[float, ...]
    loops: bool = True  # If not, it stays on its last frame.

    @classmethod
    def of(cls, frames: Sequence[int], seconds: Sequence[float], loops: bool = True) -> "Clip":
        return cls(tuple(frames), tuple(accumulate(seconds)), loops)

    @property
    def seconds(self) -> float:
        return self.ends[-1]

    def frame_at(self, seconds: float) -> int:
        """Past its end, the last."""
        return self.frames[min(bisect_right(self.ends, seconds + _HAIR), len(self.frames) - 1)]


class Cue(NamedTuple):
    """What an entity is to show: a pose, and how far it is through it."""

    pose: str
    seconds: float = 0.0  # Since it began, or on any steady clock if that is not known.
    plays_once: bool = False  # It is known when it began.
    share: float | None = None  # Of an act that the whole animation is fitted to.


class Shot(NamedTuple):
    """The frame that answers a cue."""

    frame: int
    is_mirrored: bool = False
    turn: int = 0  # Degrees clockwise.


Clips = dict[str, dict[str, Clip]]  # By pose, and then by direction, which is "" for any.


@dataclass(eq=False)
class Sheet:
    """A picture's frames, and its animations by pose and direction."""

    picture: str
    frames: Sequence[Frame]
    clips: Clips
    faces: str = "right"  # The way in which frames that have no direction look.
    mirrors: bool = True
    _chosen: dict[tuple[str, int], tuple[Clip, bool]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._names = {pose: pose for pose in self.clips}
        for pose, names in NAMES.items():
            if own := next((name for name in names if name in self.clips), None):
                self._names[pose] = own

    @property
    def has_directions(self) -> bool:
        return any(direction for ways in self.clips.values() for direction in ways)

    @property
    def last_resort(self) -> str:
        """The animation that serves if it has no idle."""
        return self._names.get("idle") or self._names.get("walk") or next(iter(self.clips))

    @cached_property
    def alike_steps(self) -> list[int]:
        """For each `STEP` of a facing, the first at which every pose shows the same."""
        kinds = {tuple(sorted(ways)): ways for ways in self.clips.values()}.values()
        shown = [[self._nearest(ways, facing) for ways in kinds] for facing in range(0, 360, STEP)]
        return [shown.index(one) for one in shown]

    def own_name(self, pose: str) -> str | None:
        """What it calls a pose, if it has it."""
        return self._names.get(pose)

    def stand_in(self, pose: str) -> str | None:
        """That pose or the nearest that it has. With None, it shows its `last_resort`."""
        for _ in POSES:
            if pose in self._names or not pose:
                break
            pose = POSES[pose].fallback if pose in POSES else "idle"
        return pose if pose in self._names else "idle" if "idle" in self._names else None

    def clip(self, pose: str, facing: float) -> tuple[Clip, bool]:
        """The animation that shows a pose at a facing, and whether it is mirrored."""
        key = pose, round(facing / STEP) % (360 // STEP) * STEP
        if key not in self._chosen:
            shown = self.stand_in(pose)
            name = self._names[shown] if shown else self.last_resort
            way, is_mirrored = self._nearest(self.clips[name], key[1])
            clip = self.clips[name][way]
            if shown is None and "walk" in self._names:  # It must not walk on the spot.
                clip = Clip(clip.frames[:1], clip.ends[:1])
            self._chosen[key] = clip._replace(loops=clip.loops or shown in (*LOOPING, None)), is_mirrored
        return self._chosen[key]

    def shot(self, cue: Cue, facing: float, turns: bool) -> Shot:
        """One that `turns` is seen from above, and is turned to its facing instead of being mirrored."""
        ahead = DIRECTIONS[self.faces]
        clip, is_mirrored = self.clip(cue.pose, ahead if turns else facing)
        if cue.share is not None:
            seconds = cue.share * clip.seconds
        elif cue.plays_once:
            seconds = cue.seconds
        else:
            seconds = (cue.seconds + _HAIR) % clip.seconds if clip.loops else clip.seconds
        turn = (round(facing / STEP) * STEP - ahead) % 360 if turns else 0
        return Shot(clip.frame_at(seconds), is_mirrored, turn)

    def _nearest(self, ways: dict[str, Clip], facing: int) -> tuple[str, bool]:
        drawn = {DIRECTIONS[way or self.faces]: (way, False) for way in sorted(ways)}
        if self.mirrors:
            drawn = {(180 - angle) % 360: (way, True) for angle, (way, _) in drawn.items()} | drawn

        def miss(angle: int) -> tuple[int, bool]:
            # Walkers often go just between two directions, where the least wobble would flicker.
            is_vertical, is_leftward = angle % 180 == 90, 90 < angle < 270
            return abs((angle - facing + 180) % 360 - 180) + (STEP + 1) * is_vertical, is_leftward

        return drawn[min(drawn, key=miss)]
