"""What a mission's card says of a run."""

from pathlib import Path

from runtime import Teleport, World, open_project
from runtime.features.missions.progress import quest_log
from studio.features.missions.graph import progress_words


def test_the_card_of_a_capture_or_defence_says_what_keeps_it_open():
    world = World(open_project(Path(__file__).parents[1] / "samples" / "squad-1"))

    def after(frames, *moves):
        for move in moves:
            world.send(Teleport(*move))
        world.step(frames)
        return [progress_words(world, quest, {}) for quest in quest_log(world)]

    assert after(12, ("heavy", (5.5, 2.5))) == ["open · enemy has it", "locked"]
    assert after(12, ("ann", (7.5, 4.5))) == ["open · contested", "locked"]
    assert after(400, ("heavy", (10.5, 6.5))) == ["done", "open · 100% · 1 to defeat"]


def test_a_card_says_that_its_mission_is_optional_or_a_checkpoint():
    assert progress_words(None, None, {"optional": True, "checkpoint": True}) == "optional · checkpoint"
    assert progress_words(None, None, {"checkpoint": False}) == ""
