"""An action that is seen through."""

from behaviours.engine.attachments import Commitment


class Commit(Commitment):
    """Puts off every abort until its node has ended, apart from the node's own time limit.

    The abort then happens by the next frame, before anything else starts, if its reason still holds.
    """

    icon = "lock"
    search_words = "uninterruptible, finish, no interrupt, protect, atomic"
    label = "cannot be interrupted"
