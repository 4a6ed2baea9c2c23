"""Writing a key."""

from typing import Any

from py_trees.common import Status

from behaviours.engine.declaring import key_param, param
from behaviours.engine.node import SUCCESS
from behaviours.engine.task import Task
from behaviours.keys.values import Key


class SetKey(Task):
    """Writes a key, and succeeds at once."""

    icon = "pencil"
    search_words = "remember, set, store, write, variable, memory, save, blackboard, flag, forget"
    label = "{key} ← {value}"

    key: Key = key_param(doc="The key to write.", writes=True)
    value: Any = param(doc="Its new value.", like="key")

    def update(self) -> Status:
        self.key.set(self.value)
        return SUCCESS
