"""Skulk's tree language. The names exported here are its public API; the modules beneath are not."""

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
