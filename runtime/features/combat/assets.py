"""The kind of asset that combat adds."""

from behaviours.assets.files import FORMAT
from behaviours.assets.kinds import AssetKind
from runtime.features.combat.abilities import Ability, read_ability

ABILITY = AssetKind(
    "abilities",
    "ability",
    "sword",
    {"format": FORMAT, "aim": "actor", "range": 1.2, "damage": 25},
    lambda _: Ability,
    {("noise_kind",): "noises", ("armour_against",): "abilities"},
    read=read_ability,
)
ASSET_KINDS = (ABILITY,)
