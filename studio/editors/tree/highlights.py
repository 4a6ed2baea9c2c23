"""The state of the watched agent's nodes at the moment being shown, as the cards show it."""

from behaviours.nodes.composites.slot import Slot
from behaviours.trace.trace import Trace
from behaviours.trace.words import seconds
from runtime.debugging.outline import is_node, own_id
from runtime.debugging.tree_snapshots import TreeSnapshot
from studio.editors.tree.marks import UNLIT, Highlight
from studio.panels.context import Context


class Highlights:
    """The source of each card's `Highlight`, for the watched agent at the moment being shown."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._prefix: str | None = None
        self._snapshot: TreeSnapshot | None = None
        self._found: dict[str, Highlight] = {}

    def look_at(self, file: str) -> None:
        run, self._found = self._context.session.run, {}
        self._snapshot = snapshot = self._context.tree_snapshot
        if run and snapshot and not self._context.session.is_in_frame:
            run.target.focus_on(snapshot.id)
        self._prefix = self._context.use_of(snapshot, file) if snapshot else None

    def of(self, key: str) -> Highlight:
        if self._prefix is None or self._snapshot is None or self._context.session.run is None:
            return UNLIT
        if key not in self._found:
            recording = self._context.session.run.recording
            self._found[key] = highlight_of(self._snapshot, self._prefix + key, recording)
        return self._found[key]

    def running(self) -> list[str]:
        """The keys of the running nodes, parents first."""
        if (prefix := self._prefix) is None or self._snapshot is None:
            return []
        addresses = (node.address for node in self._snapshot.running())
        return [address.removeprefix(prefix) for address in addresses if address.startswith(prefix)]


def highlight_of(snapshot: TreeSnapshot, address: str, recording: Trace) -> Highlight:
    node = snapshot.plan.parts.get(address)
    if node is None or not is_node(node):
        return UNLIT
    status, note = snapshot.status_of(node), None
    if status.outcome != "running" and node.cls is not Slot:
        note = status.reason
    elif node.cls.kind == "task" and status.event >= recording.start_of(snapshot.frame).event:
        note = "starting"  # Inside a frame, bodies are as they were before it began.
    elif (note := snapshot.progress(node)) is None and node.cls.kind == "task":
        began = recording.event(status.event if status.event >= 0 else snapshot.field(node, "_began"))
        note = f"for {seconds(snapshot.frame - began.frame)}" if began else ""
    if forced := snapshot.forced_result(node):
        note = f"forced {forced}"
    figures = []
    for part in (*node.decorators, *node.services):
        figure = snapshot.progress(part)
        if figure := snapshot.reading(part) if figure is None else figure:
            figures.append((own_id(part.address), figure))
    refused_by = own_id(status.refused_by.address) if status.refused_by else ""
    highlight = Highlight(status.outcome, note or "", refused_by, tuple(figures), bool(forced))
    return UNLIT if highlight == UNLIT else highlight
