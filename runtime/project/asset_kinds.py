"""Every kind of asset and every table that Skulk reads: the core's, and those that features declare."""

import re

from behaviours.assets.files import FORMAT
from behaviours.assets.kinds import BLACKBOARD, TABLE, TREE, AssetKind, Table
from behaviours.custom.declared import DECLARATIONS
from levels.document import LevelFile
from levels.layout import LEVEL_LAYOUT
from levels.stamp import StampFile
from runtime.plugins.discovery import declared
from runtime.project import settings

ARCHETYPE = AssetKind(
    "archetypes",
    "archetype",
    "account",
    {"format": FORMAT, "team": "guards"},
    lambda project: project.archetype_file,
    {("extends",): "archetypes"},
)
LEVEL = AssetKind(
    "levels",
    "level",
    "map",
    {"format": FORMAT, "tiles": ["#" * 24, *["#" + "." * 22 + "#"] * 16, "#" * 24]},
    lambda _: LevelFile,
    {("generator", field): "archetypes" for field in ("hero", "boss", "most", "monsters", "others")}
    | {("generator", "themes", "*", *path): "archetypes" for path in (("boss",), ("packs", "*", "members"))},
    layout=LEVEL_LAYOUT,
)
STAMP = AssetKind(
    "stamps",
    "stamp",
    "stamper",
    {"format": FORMAT, "size": [5, 5], "tiles": ["#####", *["#...#"] * 3, "##.##"]},
    lambda _: StampFile,
    can_be_named=False,
    layout=LEVEL_LAYOUT,
)

_OF_FEATURES = declared("assets", "ASSET_KINDS")
_OF_RUNTIME = declared("assets", "ASSET_KINDS", "runtime")  # Its upper layers plug in as features do.
# By folder, in the order that the studio lists them.
ASSET_KINDS: dict[str, AssetKind] = {
    kind.folder: kind
    for kind in (TREE, ARCHETYPE, LEVEL, STAMP, BLACKBOARD, *_OF_FEATURES, TABLE, *_OF_RUNTIME, DECLARATIONS)
}
TABLES: dict[str, Table] = {table.name: table for table in declared("tables", "TABLES")}
_PATH = re.compile(r"([^./\\:\0][^/\\:\0]*/)*[^/\\:\0]+\.\w+")  # Within a kind's folder.


def is_document(file: str) -> bool:
    """Whether it is project.json, or is where an asset could be. A sprite sheet could be there too."""
    kind, _, name = file.partition("/")
    is_asset = kind in ASSET_KINDS and ASSET_KINDS[kind].holds(file) and _PATH.fullmatch(name) is not None
    return is_asset or file == settings.FILE


def is_like_a_level(file: str) -> bool:
    """Whether it places agents and things in the fields that a level does."""
    return LEVEL.holds(file) or STAMP.holds(file)
