"""Every kind of asset that a project can have: the core's, and those that features declare."""

from behaviours.assets.files import FORMAT
from behaviours.assets.kinds import BLACKBOARD, TABLE, TREE, AssetKind
from levels.document import LevelFile
from runtime.plugins.discovery import declared
from runtime.project.archetypes import ArchetypeFile

ARCHETYPE = AssetKind(
    "archetypes",
    "archetype",
    "account",
    {"format": FORMAT, "team": "guards"},
    lambda: ArchetypeFile,
    {("extends",): "archetypes"},
)
LEVEL = AssetKind(
    "levels",
    "level",
    "map",
    {"format": FORMAT, "tiles": ["#" * 24, *["#" + "." * 22 + "#"] * 16, "#" * 24]},
    lambda: LevelFile,
    {
        **{("generator", field): "archetypes" for field in ("hero", "boss", "most", "monsters", "others")},
        **{("match", field): "archetypes" for field in ("player", "bot")},
    },
)

_OF_FEATURES = declared("assets", "ASSET_KINDS")
_OF_RUNTIME = declared("assets", "ASSET_KINDS", "runtime")  # Its upper layers plug in as features do.
# By folder, in the order that the studio lists them.
ASSET_KINDS: dict[str, AssetKind] = {
    kind.folder: kind for kind in (TREE, ARCHETYPE, LEVEL, BLACKBOARD, *_OF_FEATURES, TABLE, *_OF_RUNTIME)
}
