"""Why an agent in a game of its own does not see or hear someone."""

import pytest

from runtime.debugging.event_index import EventIndex
from runtime.debugging.reading import read_recording
from runtime.debugging.why.explaining import explain
from tests.support.games import game_of
from tests.support.trees import node, part
from tests.support.worlds import REST, SIGHT, room

THIEF = {"id": "thief", "at": [9, 4], "tree": None, "team": "thieves"}
CHASE = node("Wait", id="chase", seconds=99, on=[part("KeyTest", key="target", test="set", abort="both")])
BEHIND_THE_PILLAR, HIDDEN = (9.5, 6.5), "the game said that the line was blocked"


@pytest.fixture
def why(tmp_path):
    """Runs a watcher at (4, 4), who faces east, for some frames and then records `play`."""

    def answer(play, *others, entity="", before=0, sight=None, **more):
        tiles = room()
        tiles[5] = tiles[5][:7] + "#" + tiles[5][8:]
        watcher = {"at": [4, 4], "sight": SIGHT | {"interval": 0.2} | (sight or {})}
        watcher["hearing"] = {"range": 12, "through_walls": 0.5}
        root = node("Selector", CHASE, REST)
        runner, game = game_of(tmp_path, watcher, *(others or [THIEF]), tiles=tiles, root=root, **more)
        runner.step(before)
        with runner.record(tmp_path / "run.skulkrec"):
            play(runner, game)
        recording = read_recording(tmp_path / "run.skulkrec")
        sections = explain(EventIndex(recording), "a0", recording.latest, entity=entity)
        return "\n".join(text for one in sections for text in (one.title, *(line.text for line in one.lines)))

    return answer


def standing_at(place, frames=30):
    def play(runner, game):
        game.at["thief"] = place
        runner.step(frames)

    return play


@pytest.mark.parametrize(
    ("place", "reason"),
    [
        ((15, 4), "thief is 11.0 m away, past its sight range of 8 m."),
        ((4, 7), "thief is 90° to its right, outside its cone's half angle of 45°."),
        (BEHIND_THE_PILLAR, f"thief is in range and in its cone, but {HIDDEN}"),
    ],
)
def test_it_names_the_one_rule_that_keeps_the_nearest_enemy_out_of_sight(why, place, reason):
    text = why(standing_at(place))
    assert f"Cannot see thief, because\n{reason}" in text and (HIDDEN in text) == (HIDDEN in reason)


def test_the_game_is_not_blamed_before_the_agent_has_looked(why):
    def step_into_view(runner, game):
        standing_at((15, 4), 25)(runner, game)
        standing_at((9, 4), 3)(runner, game)

    assert "It may not have looked since" in why(step_into_view)


def test_a_sighting_from_before_the_recording_is_known(why):
    assert "Sees thief\nthief is 5.0 m away" in why(standing_at((9, 4)), before=20)


@pytest.mark.parametrize(
    ("place", "reason"),
    [
        ((15, 4), "thief is 11.0 m away, past its lose-sight range"),
        (BEHIND_THE_PILLAR, "It was still in its cone"),
    ],
)
def test_a_loss_of_sight_in_the_very_frame_of_a_move_has_its_reason(why, place, reason):
    def vanish(runner, game):
        runner.step(20)
        standing_at(place, 3)(runner, game)

    assert f"a0 lost sight of thief. {reason}" in why(vanish, sight={"interval": 0})


def test_teams_and_tags_count_for_bodies_that_have_no_tree(why):
    play, friend = standing_at((9, 4)), THIEF | {"team": "agents"}
    assert "thief is on the team agents, which is friendly" in why(play, friend, entity="thief")
    assert "thief is not tagged loud" in why(play, entity="thief", sight={"tags": ["loud"]})
    assert "Sees thief" in why(play, THIEF | {"tags": ["loud"]}, sight={"tags": ["loud"]})


def test_it_keeps_to_the_one_that_it_is_watching(why):
    text = why(standing_at((9, 4)), THIEF, THIEF | {"id": "mate", "at": [11, 3]}, entity="mate")
    assert "Cannot see mate, because\nIt is watching thief" in text


@pytest.mark.parametrize(
    ("at", "loudness", "reason"),
    [((15, 4), 5, "and the noise carries 5 m"), (BEHIND_THE_PILLAR, 8, "behind a wall, as the game said")],
)
def test_it_says_why_a_noise_was_not_heard(why, at, loudness, reason):
    text = why(lambda runner, game: (runner.step(2), runner.noise(at, loudness, "bang"), runner.step(2)))
    assert "Did not hear the bang" in text and reason in text
