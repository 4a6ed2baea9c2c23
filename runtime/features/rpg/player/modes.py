"""When the RPG's game mode is used."""

from behaviours.assets.problems import Report
from runtime.features.rpg.project_fields import RpgField
from runtime.features.rpg.systems import Rpg
from runtime.player.modes.host import ModeEntry, ModeHost
from runtime.player.modes.mode import GameMode
from runtime.project.project import Project
from runtime.world.world import World


def _make(window: ModeHost) -> GameMode:
    from runtime.features.rpg.player.dungeon_mode import DungeonMode

    return DungeonMode(window)


def _has_hero(world: World) -> bool:
    rpg = Rpg.find(world)
    return rpg is not None and rpg.hero is not None


def _is_rpg(project: Project) -> bool:
    return RpgField.of(project.settings(Report())).rpg is not None


MODES = (ModeEntry(_make, plays=_has_hero, gives_title=_is_rpg),)
