"""The kind of asset that queries add."""

from behaviours.assets.files import FORMAT
from behaviours.assets.kinds import AssetKind
from runtime.features.queries.document import file_struct, keys_in

_TEMPLATE = {
    "format": FORMAT,
    "generator": {"type": "grid", "around": "self", "radius": 6},
    "tests": [{"type": "path_length", "to": "self", "purpose": "both"}],
}
QUERY = AssetKind("queries", "query", "dots-grid", _TEMPLATE, file_struct, keys_in=keys_in)
ASSET_KINDS = (QUERY,)
