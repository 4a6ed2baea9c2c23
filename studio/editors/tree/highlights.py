"""The state of the watched agent's nodes at the moment being shown, as the cards show it."""

from itertools import chain

from behaviours.engine.mind import Mind
from behaviours.engine.node import Node
from behaviours.nodes.composites.slot import Slot
from behaviours.trace.words import seconds
from runtime.debugging.outline import is_node, own_id
from runtime.debugging.tree_snapshots import TreeSnapshot
from studio.editors.tree.items import Highlight
from studio.panels.context import Context

UNLIT = Highlight()


class Highlights:
    """The source of each card's `Highlight`, for the watched agent at the moment being shown.

    The live world's nodes can say how far they have got. For the past, the recording says what it can.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self._use = ""
        self._prefix: str | None = None
        self._mind: Mind | None = None
        self._snapshot: TreeSnapshot | None = None

    def look_at(self, file: str) -> None:
        """Of several uses of a tree, it takes the one stepped to, or else the latest to run."""
        run = self._context.session.run
        self._snapshot = snapshot = self._context.tree_snapshot
        self._mind = run.target.mind_of(snapshot.id) if run and run.is_live and snapshot else None
        if snapshot is None or file not in snapshot.plan.sources or snapshot.plan.root.file == file:
            self._prefix = "" if snapshot and snapshot.plan.root.file == file else None
            return
        parts = snapshot.plan.parts
        stepped = [self._context.selection.address] if self._context.session.event_reached else []
        uses = chain(stepped, (node.address for node in snapshot.running()), [self._use], parts)
        self._use = next((own for own in uses if own in parts and parts[own].file == file), "")
        self._prefix = self._use.rpartition("/")[0] + "/" if self._use else None

    def of(self, key: str) -> Highlight:
        if self._prefix is None or self._snapshot is None:
            return UNLIT
        if self._mind:
            node = self._mind.parts.get(self._prefix + key)
            return _live(node) if isinstance(node, Node) else UNLIT
        return self._past(self._snapshot, self._prefix + key)

    def _past(self, snapshot: TreeSnapshot, address: str) -> Highlight:
        node, run = snapshot.plan.parts.get(address), self._context.session.run
        if node is None or run is None or not is_node(node):
            return UNLIT
        status = snapshot.status_of(node)
        note = snapshot.plan.slots.get(node.values["slot"], "") if node.cls is Slot else status.reason
        if status.outcome == "running" and node.cls.kind == "task":
            began = run.recording.event(status.event if status.event >= 0 else snapshot.field(node, "_began"))
            note = f"for {seconds(snapshot.frame - began.frame)}" if began else ""
        figures = ((own_id(part.address), snapshot.reading(part)) for part in node.decorators)
        refused_by = own_id(status.refused_by.address) if status.refused_by else ""
        return Highlight(status.outcome, note, refused_by, tuple(pair for pair in figures if pair[1]))


def _live(node: Node) -> Highlight:
    outcome, decorated = node.outcome, node.decorated_node
    if not outcome and decorated is None and not isinstance(node, Slot):
        return UNLIT
    note = node.progress() if outcome == "running" or isinstance(node, Slot) else node.feedback_message
    if decorated is None:
        return Highlight(outcome, note)
    figures = ((own_id(part.plan.address), part.progress()) for part in decorated.attachments)
    refused_by = own_id(decorated.refused_by.plan.address) if decorated.refused_by else ""
    return Highlight(outcome, note, refused_by, tuple(pair for pair in figures if pair[1]))
