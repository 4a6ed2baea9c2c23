"""Tidying up after a branch."""

from typing import Any

from behaviours.engine.attachments import Scope
from behaviours.engine.declaring import Param
from behaviours.keys import triggers


class ClearKeys(Scope):
    """Puts keys back to their defaults when its node ends or is aborted. A waiting trigger is used up."""

    icon = "broom"
    search_words = "forget, reset, erase, unset, wipe"
    label = "then clear {keys}"

    keys: Any = Param(role="keys", doc="The keys to clear.", writes=True, suggest=[])  # Their labels.

    def end(self) -> None:
        self.restart()
        for label in self.keys:
            triggers.consume(self.mind.keys[label], self.mind)

    def restart(self) -> None:
        """A trigger is left waiting, since it may be what the node is restarting for."""
        self.mind.effects += 1
        for key in (self.mind.keys[label] for label in self.keys):
            if not key.spec.is_trigger:
                key.set(key.spec.default)

    def detach(self) -> None:
        """Its node goes on, so the keys are still in use."""
