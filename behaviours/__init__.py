"""Skulk's tree language. The names exported here are its public API; the modules beneath are not."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from behaviours.assets.problems import BadInput, Problem
    from behaviours.custom.guarding import NodeError
    from behaviours.embedding.agents import Agent
    from behaviours.embedding.declaring import declare_nodes
    from behaviours.embedding.hosting import host_of
    from behaviours.embedding.loading import Tree, load_tree
    from behaviours.embedding.runner import Runner
    from behaviours.engine.attachments import (
        Condition,
        Limit,
        Modifier,
        PolledCondition,
        Repeater,
        Scope,
        Service,
    )
    from behaviours.engine.clock import frames
    from behaviours.engine.declaring import key_param, param, state
    from behaviours.engine.events import Event
    from behaviours.engine.task import Task
    from behaviours.expressions.functions import expression_function
    from behaviours.hosted.game import Game
    from behaviours.hosted.levels import Level
    from behaviours.hosted.project import Project, load_project
    from behaviours.hosted.runner import GameRunner
    from behaviours.keys.types import Actor, Point
    from behaviours.keys.values import Key

__all__ = [
    "Actor",
    "Agent",
    "BadInput",
    "Condition",
    "Event",
    "Game",
    "GameRunner",
    "Key",
    "Level",
    "Limit",
    "Modifier",
    "NodeError",
    "Point",
    "PolledCondition",
    "Problem",
    "Project",
    "Repeater",
    "Runner",
    "Scope",
    "Service",
    "Task",
    "Tree",
    "declare_nodes",
    "expression_function",
    "frames",
    "host_of",
    "key_param",
    "load_project",
    "load_tree",
    "param",
    "state",
]

_HOMES = {
    "assets.problems": ("BadInput", "Problem"),
    "custom.guarding": ("NodeError",),
    "embedding.agents": ("Agent",),
    "embedding.declaring": ("declare_nodes",),
    "embedding.hosting": ("host_of",),
    "embedding.loading": ("Tree", "load_tree"),
    "embedding.runner": ("Runner",),
    "engine.attachments": (
        "Condition",
        "Limit",
        "Modifier",
        "PolledCondition",
        "Repeater",
        "Scope",
        "Service",
    ),
    "engine.clock": ("frames",),
    "engine.declaring": ("key_param", "param", "state"),
    "engine.events": ("Event",),
    "engine.task": ("Task",),
    "expressions.functions": ("expression_function",),
    "hosted.game": ("Game",),
    "hosted.levels": ("Level",),
    "hosted.project": ("Project", "load_project"),
    "hosted.runner": ("GameRunner",),
    "keys.types": ("Actor", "Point"),
    "keys.values": ("Key",),
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `skulk merge`, which only reads files, need not wait for the engine.
    home = next((home for home, names in _HOMES.items() if name in names), None)
    if home is None:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = found = getattr(import_module(f"{__name__}.{home}"), name)
    return found


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
