"""What was stored of a level with a choice of squad and a zone to fight over opens whole."""

from pathlib import Path

from runtime import World, open_project
from runtime.features.combat.weapons import armour_against
from runtime.features.missions.contests import contest_of
from runtime.features.missions.game_fields import Contest
from runtime.features.missions.progress import quest_log
from runtime.features.profiles.kinds import profile_of
from runtime.features.squads.traits import SquadTraits
from runtime.lint.checking import check_project
from runtime.player.storage.identity import game_folder
from runtime.player.storage.saves import resume

SAMPLES = Path(__file__).parents[1] / "samples"


def test_the_level_keeps_its_squad_missions_and_profile():
    world = World(project := open_project(SAMPLES / "squad-1"))
    assert not check_project(project)
    world.step()
    assert list(world.agents) == ["ann", "dee", "heavy"]
    assert [(one.kind, one.seconds, one.lose_after, one.team) for one in world.level.missions.values()] == [
        ("capture", 1, 2.5, ""),
        ("defend", 4, 3, "them"),
    ]
    heavy = world.agents["heavy"].spec
    assert (profile_of(heavy).icon, profile_of(heavy).advice) == ("shield", "Go round.")
    assert armour_against(heavy, "knife") and not armour_against(heavy, "gun")


def test_the_save_keeps_the_chosen_squad_and_both_sides_time():
    project = open_project(SAMPLES / "squad-1")
    world = resume(project, game_folder(project), SAMPLES / "save-1-squad.skulksave")
    assert list(world.agents) == ["cy", "dee", "heavy"] and SquadTraits.of(world).left_out() == ("ann", "bo")
    assert [quest.state for quest in quest_log(world)] == ["done", "open"]
    assert contest_of(world, "keep") == Contest("enemies", 84, 60, True)
    world.step(110)
    assert world.outcome is None
    world.step(10)
    assert world.outcome == "lost"


def test_armour_against_a_misspelt_ability_is_reported():
    project, file = open_project(SAMPLES / "squad-1"), "abilities/plate.json"
    (problem,) = check_project(project.edited({file: project.documents[file] | {"armour_against": ["knif"]}}))
    assert problem.place == ("armour_against",) and 'did you mean "knife"' in problem.message
