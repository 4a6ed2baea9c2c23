"""A branch that a trigger starts."""

from typing import Any

from behaviours.engine.attachments import Condition
from behaviours.engine.declaring import key_param, state
from behaviours.keys import triggers
from behaviours.keys.values import Key


class OnTrigger(Condition):
    """Lets its node start when a trigger has fired, and uses that firing up.

    With `abort` `self` or `both`, a new firing restarts the node. It never aborts it otherwise.
    """

    icon = "flash"
    search_words = "event, on, react, hear, interrupt, when, signal, listen"
    label = "on {key}"

    key: Key = key_param(doc="The trigger.", types=("trigger",), reads=True, title="Trigger")
    into: Key | None = key_param(
        doc="A key that gets a copy of the value it carried.",
        writes=True,
        optional=True,
        like="key",
        title="Copy value to",
    )
    active: bool = state(False)

    @property
    def timed(self) -> bool:
        return True

    @property
    def notifies(self) -> bool:
        return True

    def observes(self) -> Any:
        return self.key.fired

    def check(self) -> bool:
        return triggers.is_pending(self.key, self.mind_view, self.frame)

    def recheck(self) -> bool:
        if self.active or not self.check():
            return self.active
        self.mind.wake_at(triggers.expiry(self.key))
        return True

    def wake_on_change(self) -> None:
        self.recheck()

    def moved_since_entry(self) -> bool:
        return self.check()

    def begin(self) -> None:
        self.active = True
        triggers.consume(self.key, self.mind)
        if self.into:
            self.into.set(self.key.value)

    def end(self) -> None:
        self.active = False
