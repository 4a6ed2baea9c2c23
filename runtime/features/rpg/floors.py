"""Takes a character from the town down through the floors. Each visit is a world of its own."""

from msgspec.structs import replace

from behaviours.assets.problems import BadInput, Problem, Report
from runtime.features.rpg import hero, trade
from runtime.features.rpg.character import Character, with_ledger
from runtime.features.rpg.commands import Arrive
from runtime.features.rpg.project_fields import RpgField
from runtime.features.rpg.rules import rules_of
from runtime.features.rpg.systems import Rpg
from runtime.project import settings
from runtime.project.project import Project
from runtime.world.world import World


def create(project: Project, character: Character) -> Character:
    """A new one, with the starting items. Raises `BadInput`."""
    report = Report()
    rules = rules_of(project, report)
    report.raise_errors()
    if rules is None:
        raise BadInput(Problem(settings.FILE, ("rpg",), "the project does not have it switched on"))
    return hero.new_character(rules, character)


def enter(project: Project, character: Character, seed: int) -> World:
    """The place where the character is, with its arrival queued. `seed` is for a new one."""
    options, level = RpgField.of(project.settings(Report())).rpg, project.level_name()
    seed = character.delve.seed if character.delve else seed
    if character.floor and options and options.depths:
        level = project.level_name(options.depths)
        file = project.library.file("levels", level)
        document = project.documents.get(file, {})
        if isinstance(generator := document.get("generator"), dict):
            project = project.edited(
                {file: document | {"generator": generator | {"floor": character.floor, "seed": seed % 10**9}}}
            )
    world = World(project, level, seed)
    if (rpg := Rpg.find(world)) is None or rpg.hero is None:
        raise BadInput(Problem(world.level.file, (), "it has no player for a character to take the place of"))
    world.send(Arrive(rpg.hero.id, character))
    return world


def leave(world: World) -> Character:
    """The character as it is now. After a win it is on the next floor, and after its death in the town."""
    character = hero.snapshot(Rpg.of(world))
    if world.outcome == "won":
        floor = character.floor + 1 if character.floor else next_floor(character)
        if character.town:
            character = with_ledger(character, bound_for=0, sold=trade.sales_kept(character))
        return replace(character, floor=floor, deepest=max(floor, character.deepest))
    return to_town(character) if world.outcome or Rpg.of(world).hero is None else character


def next_floor(character: Character) -> int:
    """The one that the town's stairs lead to."""
    return min(character.ledger.bound_for or character.deepest, character.deepest)


def to_town(character: Character) -> Character:
    return replace(hero.leaving(character, character.delve.drops if character.delve else ()), floor=0)
