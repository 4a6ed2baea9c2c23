"""Children by priority."""

from behaviours.engine.selecting import SelectorBase


class Selector(SelectorBase):
    """Tries its children left to right until one succeeds.

    A child that it has moved past takes over again when its conditions become true, if one of them
    aborts `lower_priority` or `both`.
    """

    icon = "call-split"
    search_words = "or, else, choose, priority, fallback, try, otherwise, decide, branch"
