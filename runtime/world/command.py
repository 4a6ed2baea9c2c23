"""What every command has."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, ClassVar

import msgspec

from behaviours.assets.files import Document
from behaviours.assets.problems import unknown
from behaviours.assets.reserved_names import COMMANDS
from behaviours.trees.catalog import classes_in
from runtime.plugins.discovery import classes_of, declared
from runtime.project.project import Project
from runtime.world.guarding import call_own

if TYPE_CHECKING:
    from runtime.world.entities import Agent
    from runtime.world.world import World


class Command(msgspec.Struct, frozen=True, tag=True):
    """The base of commands: the plain data by which a world is changed from outside."""

    is_input: ClassVar[bool] = False  # It is a player's control of its `agent`, and not a poke or an edit.

    @property
    def agent_id(self) -> str:
        """Of the agent that it is for, or "" for none."""
        own = getattr(self, "agent", "")
        return own if isinstance(own, str) else ""

    @classmethod
    def load_fault(cls) -> str:
        """Why a project cannot have this class, or ""."""
        if cls.__name__ in COMMANDS:
            return f"there is a command called {cls.__name__} already; rename this one"
        return "it needs an apply method" if cls.apply is Command.apply else ""

    def apply(self, world: World) -> None:
        """Raises `ValueError` or `BadInput`, having changed nothing, if it cannot be carried out."""
        raise NotImplementedError


def agent_named(world: World, name: str) -> Agent:
    if name not in world.agents:
        raise ValueError(unknown("agent", name, world.agents))
    return world.agents[name]


@cache
def built_in_commands() -> dict[str, type[Command]]:
    found = (
        *classes_in("runtime.world.commands", Command),
        *classes_of("commands", Command),
        *declared("commands", "MORE_COMMANDS"),
    )
    return {kind.__name__: kind for kind in found}


def command_types(project: Project) -> dict[str, type[Command]]:
    """By the name that files use."""
    return built_in_commands() | {kind.__name__: kind for kind in project.own(Command)}


def read_command(data: Document, project: Project) -> Command:
    """Raises `ValueError` or `msgspec.ValidationError` if it is not one of the project's commands."""
    known, name = command_types(project), str(data.get("type"))
    if name not in known:
        raise ValueError(unknown("command", name, known))
    return msgspec.convert(data, known[name])


def carry_out(command: Command, world: World) -> None:
    """Raises `ValueError` or `BadInput` if it is refused. Any other error in a project's own is a fault."""
    if type(command) not in world.project.code.classes:
        return command.apply(world)

    def refusal() -> ValueError | None:
        try:
            command.apply(world)
        except ValueError as error:
            return error
        return None

    where = f"the command {type(command).__name__}"
    if error := call_own(world.project, world.engine, command.apply, where, command.agent_id, refusal):
        raise error
    return None
