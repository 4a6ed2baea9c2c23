"""Runs a project's overlay so that an exception or a hang in it spoils nothing else."""

import sys
from collections.abc import Callable
from pathlib import Path
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from behaviours.assets.problems import Problem
from behaviours.custom.guarding import Fault, guarded
from behaviours.custom.sources import NODES
from runtime.project.project import Project
from runtime.view.layer import Layer
from runtime.view.overlay import Overlay
from runtime.view.viewport import Viewport

# Those that have failed. All scenes share it, so that one is reported once. Reloaded code has new classes.
faults: WeakKeyDictionary[type[Overlay], Problem] = WeakKeyDictionary()


class GuardedOverlay(Layer):
    """The layer that stands in a scene for a project's overlay. After a fault it draws no more."""

    def __init__(self, kind: type[Overlay], project: Path, report: Callable[[Problem], None]) -> None:
        self.kind, self._folder, self._report = kind, project / NODES, report
        self._overlay: Overlay | None = None

    def paint(self, view: Viewport) -> None:
        if self.kind in faults:
            return
        view.painter.save()
        try:
            source = self._folder / f"{self.kind.__module__.rpartition('.')[2]}.py"
            guarded(self._folder, source, self._paint, view)
        except Fault as fault:
            faults[self.kind] = fault.problem(f"the overlay {self.kind.__name__} is turned off: ")
            self._report(faults[self.kind])
        finally:
            view.painter.restore()

    def _paint(self, view: Viewport) -> None:
        if self._overlay is None:
            self._overlay = self.kind()
        self._overlay.paint(view)


def print_problem(problem: Problem) -> None:
    print(problem, file=sys.stderr)


def overlay_problems(project: Project) -> list[Problem]:
    """Why each of its overlays that has failed is off. They are warnings: the game runs without them."""
    return [replace(faults[kind], severity="warning") for kind in project.own(Overlay) if kind in faults]
