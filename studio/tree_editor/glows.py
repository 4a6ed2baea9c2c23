"""The live state of the watched agent's nodes, as the cards show it."""

from behaviours.engine.mind import Mind
from behaviours.engine.node import Node
from behaviours.engine.part import Part
from behaviours.nodes.composites.slot import Slot
from studio.tree_editor.items import Glow

UNLIT = Glow()


class Glows:
    def __init__(self) -> None:
        self._use = ""

    def prefix(self, mind: Mind, file: str) -> str | None:
        """What stands before a tree's ids in the agent's addresses. Of several uses, the latest to run."""
        if mind.plan.root.file == file:
            return ""
        if file not in mind.plan.sources:
            return None
        running = (node.plan.address for node in mind.running() if node.plan.file == file)
        known = (address for address, part in mind.plan.parts.items() if part.file == file)
        kept = self._use if self._use in mind.parts and mind.parts[self._use].plan.file == file else ""
        self._use = next(running, None) or kept or next(known, "")
        return self._use.rpartition("/")[0] + "/" if self._use else None


def glow_of(node: Part | None) -> Glow:
    if not isinstance(node, Node):
        return UNLIT
    outcome, shell = node.outcome, node.shell
    if not outcome and shell is None and not isinstance(node, Slot):
        return UNLIT
    note = node.progress() if outcome == "running" or isinstance(node, Slot) else node.feedback_message
    readings = tuple(
        (_own_id(part), reading)
        for part in (shell.attachments if shell else ())
        if (reading := part.progress())
    )
    return Glow(outcome, note, _own_id(shell.refused_by) if shell and shell.refused_by else "", readings)


def _own_id(part: Part) -> str:
    return part.plan.address.rpartition("/")[2]
