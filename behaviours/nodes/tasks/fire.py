"""Firing a trigger."""

from collections.abc import Mapping
from typing import Any

from py_trees.common import Status

from behaviours.engine.declaring import key_param, param
from behaviours.engine.node import SUCCESS
from behaviours.engine.task import Task
from behaviours.keys.values import Key


class Fire(Task):
    """Fires a trigger, and succeeds at once."""

    icon = "bullhorn"
    search_words = "signal, send, raise, emit, notify, event, trigger"

    key: Key = key_param(doc="The trigger.", types=("trigger",), writes=True, title="Trigger")
    value: Any = param(None, doc="What it carries. If unset, the trigger's default.", like="key")

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return text["key"] + (f" with {text['value']}" if text["value"] != "none" else "")

    def update(self) -> Status:
        self.key.set(self.key.spec.default if self.value is None else self.value)
        return SUCCESS
