"""The courtyard's later maps, as scripted players play them. The benchmark has the same over 50 seeds."""

import pytest

from runtime import open_project
from runtime.lint.checking import check_project
from tests.benchmarks.courtyard import PLAYERS


@pytest.mark.parametrize(
    "level, name, outcome",
    [
        ("mill", "By the ford and the postern", "won"),
        ("mill", "Rushes each guard", "lost"),
        ("farm", "Uses cover, and restocks", "won"),
        ("farm", "Does nothing", "lost"),
    ],
)
def test_care_wins_and_haste_or_idleness_loses(level, name, outcome):
    kind, squad = PLAYERS[level][name]
    player = kind(open_project("courtyard"), level, 2, squad)
    assert player.play() == outcome
    assert {type(command).__name__ for _, command in player.world.history} <= {
        "ChooseSquad",
        "GiveOrder",
        "SetGait",
    }


def test_a_mistake_in_one_map_raises_no_warning_about_what_it_places():
    project, file = open_project("courtyard"), "levels/mill.json"
    broken = project.edited({file: project.documents[file] | {"squad_size": -1}})
    assert [one.file for one in check_project(broken)] == [file]
