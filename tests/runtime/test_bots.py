"""The arena's bots. `tests/benchmarks/bots.py` has the same over many seeds."""

import copy

import pytest

from behaviours.trees.document import walk
from runtime import open_project
from tests.support.bots import arena, face_off, tally
from tests.support.scenarios import finished

SMALL = {"size": 36}


@pytest.mark.parametrize(
    "stronger, weaker, seeds", [("hard", "plain", 16), ("hard", "normal", 16), ("normal", "easy", 32)]
)
def test_the_more_skilled_bot_wins_most_rounds(stronger, weaker, seeds):
    """On a small map `normal` wins two rounds in three, which sixteen seeds are too few to show."""
    winners = [face_off(stronger, weaker, seed, SMALL) for seed in range(seeds)]
    assert winners.count(stronger) > winners.count(weaker)


def test_bots_fire_on_the_move_where_plain_ones_stand_still():
    plain, normal = (tally(arena(SMALL, bot=bot, rounds=1), 0) for bot in ("plain", "normal"))
    assert plain["still"] > 0.8 * plain["shots"] and normal["still"] < 0.15 * normal["shots"]


def never(tree, own):
    def change(documents):
        node = next(part for _, part in walk(documents[f"trees/{tree}.json"]) if part["id"] == own)
        node.setdefault("decorators", []).append(
            {"type": "Check", "id": "off", "params": {"condition": "false"}}
        )

    return change


def without(file, *path):
    def change(documents):
        holder = documents[file]
        for step in path[:-1]:
            holder = holder[step]
        del holder[path[-1]]

    return change


@pytest.mark.parametrize(
    "scenario, change",
    [
        ("strafes", never("fight", "strafe")),
        ("keeps_range", without("queries/strafe.json", "tests", 3)),
        ("hears", without("archetypes/bot.json", "hearing")),
        ("takes_cover", never("bot", "outranged")),
        ("leads_shots", without("archetypes/hard.json", "aim_lead")),
        ("long_shot", never("fight", "long_shot")),
        ("hunts", never("bot", "hunt")),
        ("leaps", without("archetypes/bot.json", "leaps_obstacles")),
        ("reloads_in_cover", never("bot", "hide_to_reload")),
        ("chases", never("bot", "chase")),
        ("backs_off", never("bot", "back_off")),
        ("steps_out", never("fight", "step_out")),
        ("glimpses", without("trees/bot.json", "root", "children", 2, "services")),
    ],
)
def test_a_scenario_fails_without_its_behaviour(scenario, change):
    project = open_project("arena")
    change(documents := copy.deepcopy(dict(project.documents)))
    series = finished(project.edited(documents), names=[scenario])
    assert series.passed == (0, 1) and not series.broken
