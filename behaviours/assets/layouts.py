"""What comparing and merging need to know about a kind of file."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

FieldPath = tuple[str, ...]  # In which "*" is each item of a list.


class Layout(NamedTuple):
    """How a kind of file is taken apart. By default, objects by field and lists by their items' ids."""

    shape: Literal["fields", "tree", "table"] = "fields"
    # Rows with a character for each tile, and the character that missing rows stand for, if there is one.
    grids: Mapping[FieldPath, str] = {}
    ragged_grids: tuple[FieldPath, ...] = ()  # The same, where a space is no tile and a row may stop early.
    picture_grids: tuple[FieldPath, ...] = ()  # Rows of a picture layer's cells.
    # Objects that only hold other things, so that an empty one means the same as none.
    collections: frozenset[str] = frozenset({"params", "keys", "slots"})
    renamable: frozenset[str] = frozenset({"keys"})  # Those of them whose entries people rename.
