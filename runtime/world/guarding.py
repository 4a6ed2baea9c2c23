"""Calls a project's own code from a world, outside any node."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from behaviours.custom.guarding import Fault, guarded
from behaviours.custom.sources import NODES
from behaviours.custom.wrapping import report_fault
from behaviours.engine.engine import Engine
from runtime.project.project import Project

T = TypeVar("T")


def call_own(
    project: Project, engine: Engine, method: Any, where: str, agent: str, call: Callable[[], T]
) -> T | None:
    """Gives None after a fault, which is logged for `agent` and raised once the frame is complete.

    `method` is the project's own that `call` runs.
    """
    assert project.code.folder is not None
    folder, source = project.code.folder / NODES, Path(method.__code__.co_filename)
    try:
        return guarded(folder, source if source.is_relative_to(folder) else folder, call)
    except Fault as fault:
        report_fault(engine, fault, where, agent, where)
        return None
