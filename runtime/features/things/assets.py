"""The kind of asset that things add, and the kinds of thing that come with Skulk."""

import json
from functools import cache
from importlib.resources import files

from behaviours.assets.files import FORMAT, Document
from behaviours.assets.kinds import AssetKind
from runtime.features.things.document import ThingKind

_TEMPLATE = {
    "format": FORMAT,
    "keys": {"on": {"type": "bool"}},
    "looks": [{"when": "on", "icon": "toggle-switch"}, {"icon": "toggle-switch-off-outline"}],
    "uses": {"switch": {"duration": 0.5, "effects": "on = not on"}},
}


@cache
def stock_kinds() -> dict[str, Document]:
    """By name. Placing one copies it into the project, which never depends on these."""
    found = sorted((files(__package__) / "kinds").iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".json"): json.loads(file.read_text("utf-8")) for file in found}


THING = AssetKind(
    "things",
    "thing",
    "door",
    _TEMPLATE,
    lambda _: ThingKind,
    {("extends",): "things", ("uses", "*", "tree"): "trees"},
    shipped=stock_kinds,
)
ASSET_KINDS = (THING,)
