"""The messages of the attach protocol. docs/protocol.md describes them for other languages."""

from typing import Annotated, Any

import msgspec
from msgspec import UNSET, UnsetType

from behaviours.assets.files import Document
from behaviours.engine.state_changes import StateChange
from behaviours.trace.chunks import Newcomer, PackedChunk
from behaviours.trace.event_blocks import StoredRecord
from behaviours.trace.header import TRACE_FORMAT, Declarations
from behaviours.trace.shapes import REPORTED, Shape

PROTOCOL = 1
MOST_TRIGGERS = 1000
ENDED = "the game has ended"  # The reason that a game gives when nothing has gone wrong.
Count = Annotated[int, msgspec.Meta(ge=0, lt=1 << 53)]
Text = Annotated[str, msgspec.Meta(max_length=2000)]
Poses = dict[str, dict[str, float]]  # By entity, and then by column.
ShapeGroup = tuple[str, str, tuple[Shape, ...]]  # A body's id or "", a name, and the shapes.
_Nothing = Annotated[dict[str, Any], msgspec.Meta(max_length=0)]


class Message(msgspec.Struct, tag=str.lower, omit_defaults=True):
    """The base of all that crosses the wire. Its `type` is its class's name in lower case."""


class Ping(Message):
    """From the studio: it is still there."""


class Bye(Message):
    """The last message from either side."""

    reason: Text = ""


class Hello(Message):
    """The studio's first message."""

    protocol: Count
    token: str = ""


class Pause(Message):
    """Asks the game to wait before its next frame."""


class Resume(Message):
    """Ends a pause or a wait."""


class Step(Message):
    """Asks for one more frame, and then a pause."""


class Trigger(msgspec.Struct, frozen=True, omit_defaults=True):
    """The events at which a breakpoint may be hit. It has no condition: the studio works that out."""

    kinds: tuple[str, ...]
    id: str = ""  # The last part of the subject, or with `in_detail` of the detail.
    in_detail: bool = False
    file: str = ""  # Of the part that the event is about.
    agent: str = ""
    is_sure: bool = False  # Each such event is a hit.


class Breakpoints(Message):
    """Replaces the game's triggers."""

    triggers: Annotated[list[Trigger], msgspec.Meta(max_length=MOST_TRIGGERS)] = []


class Pass(Message):
    """The answer to `Waiting`: there was no hit."""

    frame: Count


class Watch(Message):
    """Names the agent that the studio shows."""

    agent: str


class Write(Message):
    """Writes one of an agent's keys."""

    agent: str
    key: str
    value: Any


class Edit(Message):
    """The new revision of each of some assets, or None for one that has been deleted."""

    documents: dict[str, Document | None]
    # In place of those, for a game that serves "plans": each file as JSON, and what they compile to.
    texts: dict[str, str] = {}
    trees: dict[str, Any] = {}
    archetypes: dict[str, Any] = {}
    copies: dict[str, list[str]] = {}  # By a tree's file: those that now hold what it did, as after a rename.


class Welcome(Message):
    """The game's answer to `Hello`."""

    protocol: Count
    serves: list[str] = []  # Of "pause", "write", "edit" and "plans".


class SavedKey(msgspec.Struct, array_like=True):
    """A key's value, the event that wrote it, and a trigger's latest firing: its event and its frame."""

    value: Any
    written: Count | None = None
    fired: tuple[Count, Count] | None = None


class SavedEntity(msgspec.Struct, omit_defaults=True):
    """An agent or a thing in a `State`."""

    id: str
    source: str | Document | None
    is_agent: bool = True
    keys: dict[str, SavedKey] = {}
    parts: dict[str, Document] = {}
    consumed: dict[str, Count] = {}
    suspended: bool = False
    fields: Document = {}


class Begin(Message):
    """The start of a run: a trace's `Header`, which here can hold no code and no media."""

    documents: dict[str, Document]
    format: Count = TRACE_FORMAT
    release: Text = ""
    seed: int = 0
    built_in: Declarations = msgspec.field(default_factory=Declarations)
    own: Declarations = msgspec.field(default_factory=Declarations)
    sources: _Nothing = {}
    media: _Nothing = {}


class State(Message):
    """All that a viewer needs of a run at the start of a frame."""

    frame: Count
    event: Count  # The number of the next entry.
    entities: list[SavedEntity]
    shared: dict[str, SavedKey] = {}
    edits: dict[str, Document | None] = {}
    columns: Annotated[tuple[str, ...], msgspec.Meta(max_length=200)] = REPORTED
    poses: Poses = {}
    still: bytes = b""  # The same, as a chunk packs them.
    shapes: list[ShapeGroup] = []
    timed: Annotated[tuple[str, ...], msgspec.Meta(max_length=32)] = ("trees",)
    node_states: list[StateChange] | UnsetType = UNSET


class Update(Message):
    """What has happened between two frames."""

    frame: Count  # The one that is to run next.
    entries: list[str | StoredRecord] = []
    newcomers: list[Newcomer] = []
    sources: dict[str, Document] = {}  # By id, of entities that were already there.
    poses: Poses = {}
    moves: bytes = b""  # The same, as a chunk packs them.
    shapes: list[ShapeGroup] = []
    edits: dict[str, Document | None] = {}
    commands: list[Document] = []
    node_states: list[StateChange] | UnsetType = UNSET


class Frame(Update):
    """What happened in a frame. Its poses, shapes and the rest are those with which the next one starts."""

    timings: list[float] = []


class Waiting(Message):
    """An event before this frame matched a trigger, and the game waits to hear whether it was a hit."""

    frame: Count


class Running(Message):
    """The game has ended a pause by itself."""

    reason: Text = ""


class Refused(Message):
    """A request has not been carried out."""

    request: Text  # Its type.
    reason: Text


Request = Hello | Ping | Pause | Resume | Step | Breakpoints | Pass | Watch | Write | Edit | Bye
News = Welcome | Begin | State | Update | Frame | PackedChunk | Waiting | Running | Refused | Bye
