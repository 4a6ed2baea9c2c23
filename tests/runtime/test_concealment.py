"""What other features can do to sight and suspicion."""

import math

import numpy as np
import pytest

from behaviours.senses import suspicion
from runtime import Teleport, World
from runtime.features.senses.concealment import Concealment
from runtime.features.senses.perceiving import alertness_of, cones_holding
from runtime.snapshots.snapshot import Snapshot
from runtime.world.feature import Feature
from tests.support.runs import play, run_of, why
from tests.support.worlds import REST, SIGHT, project


class Fog(Concealment, Feature):
    """It lies south of y = 6."""

    def sight_factors(self):
        is_in = self.world.bodies.rows["y"] > 6
        return np.where(is_in, 0.5, 1), np.where(is_in, 0.25, 1)

    def range_factors_at(self, points):
        return np.where(points[:, 1] > 6, 0.5, 1)

    def why_concealed(self, entity):
        return "the fog was thick"


@pytest.fixture
def foggy(monkeypatch):
    for kind in (World, Snapshot):
        monkeypatch.setattr(
            kind, "feature_types", lambda world, usual=kind.feature_types: [*usual(world), Fog]
        )
    me = {"id": "me", "at": [2.5, 6.5], "sight": SIGHT, "suspicion": {}}
    return project([me, {"id": "it", "team": "them", "tree": None, "at": [8.5, 6.5]}], root=REST)


def test_a_feature_shortens_and_slows_sight_and_why_gives_its_words(foggy):
    run = run_of(foggy)
    play(run, 5)
    assert "it is 6.0 m away, and can be seen only within 4.0 m: the fog was thick" in why(run, "me")
    world = World(foggy)
    world.send(Teleport("it", (6, 6.5)))
    world.step(60)
    assert world.bodies["suspicion"][0] == pytest.approx(0.25)


def test_the_cones_that_hold_points_are_found_together(foggy):
    points = [(8.5, 5.5), (8.5, 7.5), (5.5, 7.5), (1.5, 6.5), (11, 5.5)]
    world = World(foggy)
    assert cones_holding(world, points).tolist() == [[0, 0], [0, 2]]
    assert not len(cones_holding(world, points, among=[1])) and not len(cones_holding(world, []))


def test_a_feature_raises_and_calms_suspicion(foggy):
    me, seen = World(foggy).agents["me"], []
    for amount in (0.5, math.inf, -1, -1):
        suspicion.change(me, amount, "a body", None)
        seen.append((me.world.bodies["suspicion"][0], alertness_of(me)))
    assert seen == [(0.5, "suspicious"), (2, "alert"), (1, "alert"), (0, "idle")]
