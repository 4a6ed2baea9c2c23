"""When the game mode of levels that lead to each other is used."""

from runtime.features.campaign.order import has_order
from runtime.player.modes.host import ModeEntry, ModeHost
from runtime.player.modes.mode import GameMode


def _make(window: ModeHost) -> GameMode:
    from runtime.features.campaign.player.campaign_mode import CampaignMode

    return CampaignMode(window)


MODES = (ModeEntry(_make, lambda world: has_order(world.project), has_order, is_fallback=True),)
