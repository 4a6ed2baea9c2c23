"""The decorators that a state machine reads."""

from behaviours.engine.declaring import param
from behaviours.engine.transitions import StateSetting, TransitionBase


class Transition(TransitionBase):
    """Leads from its node, a state of a State Machine, to a state of that machine or of one round it."""

    icon = "arrow-right-top"
    label = "→ {to}"
    search_words = "change state, next state, arrow, link"


class FromAnyState(TransitionBase):
    """A transition from every state of its node, which is a State Machine.

    With `on: always` it is tested before the state's own transitions, and otherwise after them.
    """

    icon = "asterisk"
    label = "any state → {to}"
    search_words = "anystate, global transition, wildcard"


class LeastTime(StateSetting):
    """Keeps a State Machine in this state for a while, so that it cannot flicker.

    It holds back `always` transitions that are not `urgent`. A state that ends is left at once.
    """

    icon = "timer-lock-outline"
    label = "stays at least {seconds}"
    slot = "least time"
    search_words = "minimum time, flicker, debounce, dwell"

    seconds: float = param(doc="It replaces the machine's own.", unit="s", minimum=0, suggest=1.0, fixed=True)


class FinalState(StateSetting):
    """Marks a state as one that is not meant to be left. No From Any State transition leads out of it."""

    icon = "flag-checkered"
    label = "final state"
    slot = "final state"
    search_words = "last state, terminal"
