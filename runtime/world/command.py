"""What every command has."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, ClassVar

import msgspec

from behaviours.assets.files import Document
from behaviours.assets.problems import unknown
from behaviours.keys.types import Point, ValueType
from behaviours.trees.catalog import classes_in
from runtime.plugins.discovery import classes_of
from runtime.project.project import Project

if TYPE_CHECKING:
    from runtime.world.entities import Agent
    from runtime.world.world import World

_POINT = ValueType("point")


class Command(msgspec.Struct, frozen=True, tag=True):
    """The base of commands: the plain data by which a world is changed from outside."""

    is_input: ClassVar[bool] = False  # It is a player's control of its `agent`, and not a poke or an edit.

    @property
    def agent_id(self) -> str:
        """Of the agent that it is for, or "" for none."""
        own = getattr(self, "agent", "")
        return own if isinstance(own, str) else ""

    def apply(self, world: World) -> None:
        """Raises `ValueError` or `BadInput`, having changed nothing, if it cannot be carried out."""
        raise NotImplementedError


def checked_point(value: Point) -> Point:
    point: Point = _POINT.coerce(value or ())
    return point


def agent_named(world: World, name: str) -> Agent:
    if name not in world.agents:
        raise ValueError(unknown("agent", name, world.agents))
    return world.agents[name]


@cache
def built_in_commands() -> dict[str, type[Command]]:
    found = (*classes_in("runtime.world.commands", Command), *classes_of("commands", Command))
    return {kind.__name__: kind for kind in found}


def command_types(project: Project) -> dict[str, type[Command]]:
    """By the name that files use."""
    return built_in_commands()


def read_command(data: Document, project: Project) -> Command:
    """Raises `ValueError` or `msgspec.ValidationError` if it is not one of the project's commands."""
    known, name = command_types(project), str(data.get("type"))
    if name not in known:
        raise ValueError(unknown("command", name, known))
    return msgspec.convert(data, known[name])
