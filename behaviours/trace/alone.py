"""Runs one tree with no world, and tells what its stubs do."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from behaviours.assets.loose_files import LooseFiles
from behaviours.assets.problems import BadInput, Problem, Report, quoted, unknown
from behaviours.custom.guarding import NodeError
from behaviours.custom.loading import UNTRUSTED, functions_in, load_modules, nodes_in
from behaviours.custom.sources import node_files, python_files, read_sources
from behaviours.engine.engine import Engine
from behaviours.engine.events import Event
from behaviours.engine.plan import TreePlan
from behaviours.expressions.installed import InstalledFunctions
from behaviours.nodes.services.stub_service import StubService
from behaviours.nodes.tasks.stub import Stub
from behaviours.trees.catalog import Catalog
from behaviours.trees.compiler import compile_tree

_AGENT = "agent"
_TRACED = ("start", "success", "failure", "abort", "tick")


def load_tree(path: Path, catalog: Catalog, report: Report, trust: bool = False) -> TreePlan:
    """Compiles a tree file on its own. Raises `BadInput` if it cannot be built.

    If it is in a project and `trust` is given, it can use that project's own nodes.
    """
    library, project = LooseFiles(path), path.resolve().parent.parent
    if trust:
        modules, installed = (
            load_modules(project, read_sources(project, report), report),
            InstalledFunctions(),
        )
        catalog = catalog | nodes_in(modules, report)
        library.functions = {**installed, **functions_in(modules, report)}
        report.raise_errors()
    elif node_files(python_files(project)):
        library.note_on_unknown_types = UNTRUSTED
    plan = compile_tree(library, path.stem, catalog, report)
    if plan is None:
        raise BadInput(*report.errors)
    return plan


def run_alone(plan: TreePlan, frames: int, settings: Iterable[str] = (), seed: int = 0) -> Iterator[Event]:
    """Every event of one agent. Each setting is `FRAME:KEY=JSON`."""
    writes = defaultdict(list)
    for setting in settings:
        frame, label, value = _read_setting(setting, plan)
        writes[frame].append((label, value))
    engine = Engine(seed)
    mind = engine.add(_AGENT, plan)
    mind.keys["self"].value = _AGENT
    for frame in range(frames):
        mark = engine.log.end
        for label, value in writes.get(frame, ()):
            engine.log.turn_to(_AGENT)
            mind.keys[label].set(value)
        engine.think()
        if engine.log.end > mark:
            yield from engine.log.since(mark)
        if engine.faults:
            raise NodeError(*engine.faults)
        engine.next_frame()


def trace_line(event: Event, plan: TreePlan) -> str | None:
    """`FRAME EVENT NAME` for an event of a stub."""
    part = plan.parts.get(event.subject) if event.kind in _TRACED else None
    is_stub = part and issubclass(part.cls, Stub | StubService)
    return f"{event.frame} {event.kind} {part.name}" if part and is_stub else None


def _read_setting(setting: str, plan: TreePlan) -> tuple[int, str, Any]:
    try:
        match = re.fullmatch(r"\s*(\d{1,12})\s*:\s*([^=]+?)\s*=(.*)", setting, re.DOTALL)
        if match is None:
            raise ValueError("expected FRAME:KEY=JSON, such as 2:alarm=true")
        label = match[2]
        if label not in plan.keys:
            raise ValueError(unknown("key", label, plan.keys))
        try:
            value = json.loads(match[3])
        except (json.JSONDecodeError, RecursionError):
            raise ValueError(f"{quoted(match[3])} is not JSON; text needs double quotes round it") from None
        return int(match[1]), label, plan.keys[label].type.coerce(value)
    except ValueError as error:
        raise BadInput(Problem(f"--set {setting}", (), str(error))) from None
