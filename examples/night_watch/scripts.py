"""Plays the game from a file, for tests and demonstrations."""

from pathlib import Path

import msgspec
from pygame import Vector2

from .heist import Controls, Heist


class Cue(msgspec.Struct, forbid_unknown_fields=True):
    """What the player does from one frame on."""

    frame: int
    put: tuple[float, float] | None = None  # It is there at once.
    go: tuple[float, float] | None = None
    run: bool = False
    throw: tuple[float, float] | None = None


class Script:
    """A player who follows a JSON list of cues."""

    def __init__(self, path: Path | None) -> None:
        cues = msgspec.json.decode(path.read_bytes(), type=list[Cue]) if path else []
        self._cues = sorted(cues, key=lambda cue: -cue.frame)
        self._corners: list[Vector2] = []
        self._is_running = False

    def controls(self, heist: Heist) -> Controls:
        player, throw = heist.player, None
        while self._cues and self._cues[-1].frame <= heist.runner.frame:
            cue = self._cues.pop()
            if cue.put:
                player.at, self._corners = Vector2(cue.put), []
            if cue.go:
                self._corners = heist.yard.find_path(player.at, cue.go, player.radius)
                self._is_running = cue.run
            throw = Vector2(cue.throw) if cue.throw else throw
        while self._corners and player.at.distance_to(self._corners[0]) < 0.08:
            self._corners.pop(0)
        return Controls(self._corners[0] - player.at if self._corners else Vector2(), self._is_running, throw)
