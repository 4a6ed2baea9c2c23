"""The kind of asset that combat adds."""

from behaviours.assets.files import FORMAT
from behaviours.assets.kinds import AssetKind
from runtime.project.abilities import Ability

ABILITY = AssetKind(
    "abilities",
    "ability",
    "sword",
    {"format": FORMAT, "aim": "actor", "range": 1.2, "damage": 25},
    lambda: Ability,
    {("summons",): "archetypes", ("status",): "statuses", ("noise_kind",): "noises"},
)
ASSET_KINDS = (ABILITY,)
