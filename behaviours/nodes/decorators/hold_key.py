"""A key that says a branch is running."""

from typing import Any

from behaviours.engine.attachments import Scope
from behaviours.engine.declaring import key_param, param
from behaviours.keys.values import Key


class HoldKey(Scope):
    """Keeps a key at a value while its node runs, and then puts it back.

    A write meanwhile takes effect when the hold ends. Of several holds on one key the latest prevails.
    """

    icon = "pin"
    search_words = "temporarily, during, flag, state"
    label = "hold {key}: {value}"

    key: Key = key_param(doc="The key to hold.", writes=True, lasting=True)
    value: Any = param(doc="What to hold it at.", like="key")

    def begin(self) -> None:
        self.mind.effects += 1
        self.key.hold(self.owner, self.value)

    def end(self) -> None:
        self.key.release(self.owner)
