"""What speech adds to the game's state."""

import msgspec
from msgspec import UNSET, UnsetType

from behaviours.assets.added_fields import AddedFields


class Request(msgspec.Struct, frozen=True):
    """An agent's wish to say a line of a topic."""

    agent: str
    topic: str
    priority: int
    loudness: float
    noise_kind: str
    event: int  # What led to it.
    node: str = ""  # The address of the node that asked. An answer has none.
    until: int = 0  # The last frame in which it waits for its turn.
    ticket: int | None = None  # The start of a node that runs until the exchange is over.
    asker: str = ""  # That node's agent.
    turn: int = 1  # Its place in the exchange.
    partner: str = ""  # Whom it answers.


class Speech(msgspec.Struct, frozen=True):
    """A line that is being said."""

    request: Request
    text: str
    began: int
    ends: int
    event: int
    answer: str
    hearers: tuple[str, ...]  # Those who could answer it.


class Talk(msgspec.Struct, frozen=True):
    """All that is being said, waits to be said, and has been said."""

    speeches: tuple[Speech, ...] = ()
    waiting: tuple[Request, ...] = ()
    said: dict[str, tuple[str, ...]] = {}  # By topic, the lines that are used up, the latest last.
    # For each node that has yet to learn how its line ended: its ticket, the event, and why it failed or "".
    endings: tuple[tuple[int, int, str], ...] = ()


class SpeechState(AddedFields):
    """Speech's part of the game's state."""

    talk: Talk | UnsetType = UNSET


def talk_in(state: msgspec.Struct) -> Talk:
    return SpeechState.of(state).talk or Talk()
