"""Commands that a project's own Python sends."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import msgspec

from behaviours.assets.problems import BadInput
from runtime.world.command import Command, carry_out, read_command

if TYPE_CHECKING:
    from runtime.world.world import World


class NodeCommands:
    """The queue of commands sent from inside the simulation.

    They are state and not input: a replay runs the node again, so to record them would apply each twice.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self.waiting: list[tuple[int, Any]] = []  # Each as plain data, after the frame that it is for.
        self.were_applied = False  # In the latest frame.

    def add(self, command: Command, frame: int) -> None:
        # Through JSON, so that it is the same after a save, and the node cannot change it afterwards.
        self.waiting.append((frame, msgspec.json.decode(msgspec.json.encode(command))))

    def apply(self) -> None:
        if not self.waiting:
            self.were_applied = False
            return
        world, log = self._world, self._world.log
        due = [data for frame, data in self.waiting if frame <= world.frame]
        self.were_applied = bool(due)
        if due:
            self.waiting = [(frame, data) for frame, data in self.waiting if frame > world.frame]
        for data in due:
            agent = data.get("agent")
            sent = log.writer = log.add_for(agent if isinstance(agent, str) else "", "sent", data["type"])
            try:
                carry_out(read_command(data, world.project), world)
            except (BadInput, ValueError, msgspec.ValidationError) as error:
                log.add("reject", data["type"], str(error), sent)
        log.writer = None
