from dataclasses import replace

import pytest

from behaviours.senses.settings import Senses
from runtime import World, open_project
from runtime.features.senses.view import cones
from tests.support.sheets import CAMERA, drawn


def test_the_band_to_crouch_in_starts_where_it_does_by_day_and_ends_sooner(qapp, monkeypatch):
    world, bands, band = World(open_project("courtyard")), [], cones.Fan.band
    guard = world.agents["north"]
    sight = Senses.of(guard.spec.archetype).sight
    monkeypatch.setattr(cones, "sight_scale", lambda _: 0.8)
    monkeypatch.setattr(cones.Fan, "band", lambda fan, *ends: bands.append(ends) or band(fan, *ends))
    world.step()
    drawn(world, replace(CAMERA, x=guard.at[0], y=guard.at[1]), switches=("cones",))
    assert pytest.approx((sight.near, 0.8 * sight.range)) in bands
