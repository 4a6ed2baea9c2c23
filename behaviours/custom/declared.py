"""Node types whose code is in another program, as a project's `declarations` folder holds them."""

from collections.abc import Mapping
from functools import lru_cache

import msgspec

from behaviours.assets.files import FORMAT, Document
from behaviours.assets.kinds import DECLARATIONS
from behaviours.custom.stand_ins import Declaration, declarations_of, stand_ins
from behaviours.trees.catalog import Catalog

GAME_FILE = f"{DECLARATIONS.folder}/game.json"


def declarations_document(catalog: Catalog) -> Document:
    nodes = declarations_of(dict(sorted(catalog.items())))
    return {"format": FORMAT, "nodes": msgspec.json.decode(msgspec.json.encode(nodes))}


def declared_types(documents: Mapping[str, Document], known: Catalog, for_viewing: bool) -> Catalog:
    found: Catalog = {}
    for file in sorted(filter(DECLARATIONS.holds, documents)):
        found |= _types_in(msgspec.json.encode(documents[file].get("nodes", {})))
    return found


@lru_cache(16)
def _types_in(nodes: bytes) -> Catalog:
    try:
        return stand_ins(msgspec.json.decode(nodes, type=dict[str, Declaration]))
    except ValueError:
        return {}
