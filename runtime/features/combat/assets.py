"""The kind of asset that combat adds."""

from behaviours.assets.files import FORMAT
from behaviours.assets.kinds import AssetKind
from runtime.features.combat.abilities import Ability, read_ability
from runtime.features.combat.tables import SPELLS, WEAPONS

ABILITY = AssetKind(
    "abilities",
    "ability",
    "sword",
    {"format": FORMAT, "aim": "actor", "range": 1.2, "damage": 25},
    lambda: Ability,
    {("summons",): "archetypes", ("status",): "statuses", ("noise_kind",): "noises"},
    tables={WEAPONS: {"delivery": "shot"}, SPELLS: {"friendly_fire": False}},
    read=read_ability,
)
ASSET_KINDS = (ABILITY,)
