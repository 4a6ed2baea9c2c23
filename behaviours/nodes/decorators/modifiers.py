"""The three ways to change a result."""

from py_trees.common import Status

from behaviours.engine.attachments import Modifier
from behaviours.engine.node import FAILURE, SUCCESS


class ForceSuccess(Modifier):
    """Turns every result of its node into success, that of a refusal too."""

    icon = "check-circle-outline"
    search_words = "succeed, optional, ignore, always"
    label = "always succeeds"

    def modify(self, result: Status) -> Status:
        return SUCCESS


class ForceFailure(Modifier):
    """Turns every result of its node into failure."""

    icon = "close-circle-outline"
    search_words = "fail, never, always"
    label = "always fails"

    def modify(self, result: Status) -> Status:
        return FAILURE


class Invert(Modifier):
    """Swaps its node's success and failure. A refusal becomes success."""

    icon = "swap-horizontal"
    search_words = "not, negate, opposite, reverse, flip"
    label = "inverted"

    def modify(self, result: Status) -> Status:
        return FAILURE if result is SUCCESS else SUCCESS
