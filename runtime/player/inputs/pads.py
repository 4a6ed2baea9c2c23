"""Gamepads, polled through SDL. With no SDL there are simply none."""

import ctypes
import math
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Literal

from behaviours.keys.types import Point
from runtime.platform.sdl import load_sdl
from runtime.player.inputs.bindings import PAD

DEAD_ZONE = 0.22
_FULL = 32767
_PULLED, _LET_GO = 0.55, 0.35  # A trigger is a button. The gap keeps it from chattering.


@dataclass(eq=False)
class Pad:
    """One connected gamepad, with the state of its sticks and buttons.

    `number` is the lowest that was free when it was plugged in, so one that is plugged back keeps it.
    """

    number: int
    name: str
    left: Point = (0.0, 0.0)  # Each stick is at most 1 long, and exactly 0 in its dead zone. y runs down.
    right: Point = (0.0, 0.0)
    held: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class PadEvent:
    """One change to a gamepad: it is plugged in or unplugged, or a button is pressed or released."""

    kind: Literal["plugged", "unplugged", "pressed", "released"]
    pad: Pad
    input: str = ""  # As the bindings name it: `pad:a`.


class Pads:
    """The connected gamepads, polled for events through SDL.

    SDL has one queue of events, so keep one of these open at a time.
    """

    def __init__(self) -> None:
        sdl = load_sdl()
        self._sdl = sdl if sdl and sdl.SDL_InitSubSystem(sdl.SDL_INIT_GAMECONTROLLER) == 0 else None
        self._open: dict[int, tuple[Pad, Any]] = {}  # With its handle, by SDL's instance id.

    @property
    def connected(self) -> list[Pad]:
        return sorted((pad for pad, _ in self._open.values()), key=lambda pad: pad.number)

    def poll(self) -> list[PadEvent]:
        """Updates the sticks, and gives what has happened. A pad lets go of its buttons as it is lost."""
        if (sdl := self._sdl) is None:
            return []
        sdl.SDL_PumpEvents()
        events, raw = self._find_new(), sdl.SDL_Event()
        # Buttons come from the queue, so that a tap between two polls is not missed.
        while sdl.SDL_PollEvent(ctypes.byref(raw)):
            is_button = raw.type in (sdl.SDL_CONTROLLERBUTTONDOWN, sdl.SDL_CONTROLLERBUTTONUP)
            if is_button and raw.cbutton.which in self._open:
                name = PAD + sdl.SDL_GameControllerGetStringForButton(raw.cbutton.button).decode()
                events += _hold(self._open[raw.cbutton.which][0], name, bool(raw.cbutton.state))
        for instance, (pad, handle) in list(self._open.items()):
            if sdl.SDL_GameControllerGetAttached(handle):
                events += self._read_axes(pad, handle)
            else:
                events += self._lose(instance)
        return events

    def close(self) -> None:
        if self._sdl:
            for instance in list(self._open):
                self._lose(instance)
            self._sdl.SDL_QuitSubSystem(self._sdl.SDL_INIT_GAMECONTROLLER)
            self._sdl = None

    def _find_new(self) -> list[PadEvent]:
        sdl: Any = self._sdl
        events = []
        for index in range(sdl.SDL_NumJoysticks()):
            instance = sdl.SDL_JoystickGetDeviceInstanceID(index)
            is_new = instance not in self._open and sdl.SDL_IsGameController(index)
            if is_new and (handle := sdl.SDL_GameControllerOpen(index)):
                taken = {pad.number for pad in self.connected}
                name = (sdl.SDL_GameControllerName(handle) or b"Gamepad").decode(errors="replace")
                pad = Pad(next(number for number in count(1) if number not in taken), name)
                self._open[instance] = pad, handle
                events.append(PadEvent("plugged", pad))
        return events

    def _read_axes(self, pad: Pad, handle: Any) -> list[PadEvent]:
        sdl: Any = self._sdl
        axes = [sdl.SDL_GameControllerGetAxis(handle, axis) / _FULL for axis in range(6)]
        pad.left, pad.right = _stick(axes[0], axes[1]), _stick(axes[2], axes[3])
        events = []
        for name, pull in ((PAD + "lefttrigger", axes[4]), (PAD + "righttrigger", axes[5])):
            events += _hold(pad, name, pull > (_LET_GO if name in pad.held else _PULLED))
        return events

    def _lose(self, instance: int) -> list[PadEvent]:
        sdl: Any = self._sdl
        pad, handle = self._open.pop(instance)
        sdl.SDL_GameControllerClose(handle)
        pad.left = pad.right = (0.0, 0.0)
        released = [event for name in sorted(pad.held) for event in _hold(pad, name, False)]
        return [*released, PadEvent("unplugged", pad)]


def _hold(pad: Pad, name: str, is_down: bool) -> list[PadEvent]:
    if is_down == (name in pad.held):
        return []
    pad.held ^= {name}
    return [PadEvent("pressed" if is_down else "released", pad, name)]


def _stick(x: float, y: float) -> Point:
    """The dead zone is round, and the tilt rises from nothing at its edge."""
    length = math.hypot(x, y)
    if length <= DEAD_ZONE:
        return 0.0, 0.0
    scale = (min(length, 1.0) - DEAD_ZONE) / (1 - DEAD_ZONE) / length
    return x * scale, y * scale
