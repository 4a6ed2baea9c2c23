"""The debugger's page of the RPG."""

from runtime.features.rpg.traits import RpgTraits
from studio.features.rpg.creature import CreaturePanel
from studio.panels.context import Context
from studio.panels.page import Page


def _is_rpg(context: Context) -> bool:
    snapshot = context.session.snapshot
    return bool(snapshot and RpgTraits.find(snapshot))


PAGES = (Page("Creature", CreaturePanel, _is_rpg, manual="rpg.md"),)
