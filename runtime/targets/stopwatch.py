"""How long each running node's own work takes."""

from collections import defaultdict
from collections.abc import Callable, Collection
from typing import Any

from behaviours.engine.attachments import Condition, Service
from behaviours.engine.mind import Mind
from behaviours.engine.node import Node
from behaviours.engine.part import Part
from behaviours.engine.pausing import work_clock
from runtime.debugging.profile import PartId, part_id

_TIMED: dict[type[Part], tuple[str, ...]] = {
    Node: ("enter", "resume"),
    Condition: ("admits", "holds"),
    Service: ("run_if_due",),
}


class Stopwatch:
    """A profiler that times each part's own work, without its children's.

    It slows the trees, so it runs only when asked.
    """

    def __init__(self) -> None:
        self.seconds: defaultdict[PartId, float] = defaultdict(float)
        self._watched: dict[Mind, dict[str, Part]] = {}
        self._undo: list[tuple[Part, str, Any]] = []
        self._inner = 0.0  # What the calls beneath the current one have taken.

    def attach(self, minds: Collection[Mind]) -> None:
        """Call it again after agents have been added or their trees edited."""
        if len(minds) == len(self._watched) and all(self._watched.get(mind) is mind.parts for mind in minds):
            return
        self.detach()
        self._watched = {mind: mind.parts for mind in minds}
        for part in (part for mind in minds for part in mind.parts.values()):
            for name in (name for kind, names in _TIMED.items() if isinstance(part, kind) for name in names):
                self._undo.append((part, name, vars(part).get(name)))
                setattr(part, name, self._timing(getattr(part, name), part_id(part.plan)))

    def detach(self) -> None:
        for part, name, own in self._undo:
            if own is None:
                delattr(part, name)
            else:
                setattr(part, name, own)
        self._watched, self._undo = {}, []

    def _timing(self, call: Callable[[], Any], key: PartId) -> Callable[[], Any]:
        def timed() -> Any:
            outer, self._inner, start = self._inner, 0.0, work_clock()
            result = call()
            spent = work_clock() - start
            self.seconds[key] += spent - self._inner
            self._inner = outer + spent
            return result

        return timed
