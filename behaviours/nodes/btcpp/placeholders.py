"""Stand-ins for nodes that another program implements."""

from collections.abc import Mapping
from typing import Any, Literal

from py_trees.common import Status

from behaviours.engine.declaring import Param, param
from behaviours.engine.node import FAILURE, SUCCESS
from behaviours.engine.stepping import SequenceBase
from behaviours.nodes.tasks.stub import Stub

_ID = "The name of its type in the other program."
_PORTS = "Kept for export. Each is text or a key."


class Placeholder(Stub):
    """Stands for another program's action or condition. It keeps the ports, and runs as a Stub."""

    icon = "puzzle-plus-outline"

    stands_for: str = param(doc=_ID, fixed=True, suggest="MyAction")
    category: Literal["action", "condition", "subtree"] = param(
        "action", doc="What the other program takes it for.", fixed=True
    )
    ports: Any = Param(role="ports", default=None, doc=_PORTS)

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return text["ports"] or "placeholder"


class PlaceholderBranch(SequenceBase):
    """Stands for another program's control or decorator. It keeps the ports, and runs each child in turn."""

    icon = "puzzle-plus-outline"
    pauses = False

    stands_for: str = param(doc=_ID, fixed=True, suggest="MyControl")
    runs_as: Literal["sequence", "selector"] = param("sequence", doc="How it runs here.", fixed=True)
    ports: Any = Param(role="ports", default=None, doc=_PORTS)

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return text["ports"] or f"as a {text['runs_as']}"

    @property
    def goes_on(self) -> Status:
        return SUCCESS if self.runs_as == "sequence" else FAILURE
