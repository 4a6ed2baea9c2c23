"""The first record of a trace: what the run is of, and all that it declares."""

import msgspec

from behaviours.assets.files import Document
from behaviours.custom.stand_ins import Declaration, Signature
from behaviours.trace.kinds import EventKind

TRACE_FORMAT = 2


class Declarations(msgspec.Struct):
    """The node types, functions and kinds of event that a trace may name. Each chunk names its columns."""

    nodes: dict[str, Declaration] = {}
    functions: dict[str, Signature] = {}
    events: list[EventKind] = []


class Header(msgspec.Struct, kw_only=True):
    """The project, level and seed of a run, with what a viewer needs if it lacks the code that made it."""

    format: int = TRACE_FORMAT
    release: str
    level: str | None = None
    seed: int = 0
    documents: dict[str, Document]
    sources: dict[str, str] = {}  # Python and data. Latin-1 maps each byte to a character and back.
    media: dict[str, bytes] = {}  # Pictures, sheets and sounds that are not in `sources`, in base64.
    features: list[str] = []  # Those that the run used.
    statuses_only: bool = False  # Its program reports what its nodes did, and nothing of why.
    built_in: Declarations = msgspec.field(default_factory=Declarations)  # Of the program that ran it.
    own: Declarations = msgspec.field(default_factory=Declarations)  # Of the Python in `sources`.
