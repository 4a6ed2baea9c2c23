"""Aiming down a weapon's sights, and the phases of a boss."""

import math

import pytest

from runtime import EditAssets, Steer, Use, UseSights, World, open_project
from runtime.features.bosses.functions import boss_phase
from runtime.features.combat.harm import hurt
from runtime.features.combat.sights import spread_share
from runtime.scenarios.lint import check_with_scenarios
from tests.support.runs import play, run_of, why
from tests.support.worlds import room

GAME = open_project("relics")
CARBINE, WARDEN = "abilities/carbine.json", "archetypes/warden.json"


def field(*others, **carbine):
    agents = [{"id": "seeker", "archetype": "seeker", "at": [5.5, 20.5]}, *others]
    level = {"tiles": room(60, 40), "agents": agents}
    return GAME.edited({"levels/highlands.json": level, CARBINE: GAME.documents[CARBINE] | carbine})


def strays(raised_at):
    world = World(field(spread=8))
    if raised_at is not None:
        world.send(UseSights("seeker"), raised_at)
    world.step(30)
    for _ in range(6):
        world.send(Use("seeker", "carbine"))
        world.step(10)
    shots = (event.detail for event in world.events() if event.kind == "launch")
    return [math.atan2(end[1] - start[1], end[0] - start[0]) for start, end, *_ in shots]


def test_sights_tighten_spread_and_recoil_but_not_at_once():
    loose = strays(None)
    assert len(loose) == 6 and strays(0) == pytest.approx([0.3 * one for one in loose])
    assert strays(30)[0] == pytest.approx(loose[0]) and strays(30)[-1] == pytest.approx(0.3 * loose[-1])


def test_sights_slow_the_walk_until_they_are_lowered_or_edited_away():
    world = World(field())
    seeker, paces = world.agents["seeker"], []
    world.send(Steer("seeker", (1, 0)))
    edit = EditAssets({CARBINE: GAME.documents[CARBINE] | {"has_sights": False}})
    for command in (
        UseSights("seeker"),
        UseSights("seeker", False),
        UseSights("seeker"),
        edit,
        UseSights("seeker"),
    ):
        world.send(command)
        start = seeker.at[0]
        world.step(60)
        paces.append((seeker.at[0] - start) / 3.4)
    assert paces == pytest.approx([0.55, 1, 0.55, 1, 1], abs=0.02)
    assert [one.detail for one in world.events() if one.kind == "reject"] == ["its carbine has no sights"]


def test_sights_are_saved_and_are_in_the_past_and_in_why(monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 60)
    run, shares = run_of(field()), {}

    def share():
        return spread_share(run.snapshot.agents["seeker"], "carbine")

    commands = [(0, Steer("seeker", (1, 0))), (50, UseSights("seeker")), (170, UseSights("seeker", False))]
    play(run, 200, commands, lambda run: shares.update({run.moment.frame: share()}))
    hashed = run.live.state_hash()
    for frame in (40, 55, 130, 190, 100):
        run.seek_frame(frame)
        assert share() == shares[frame]
    assert "It has 30% of its carbine's spread, and 55% of its speed." in why(run, "seeker")
    assert run.resume(150) and play(run, 200).live.state_hash() == hashed


def test_a_bosss_phase_follows_its_health():
    world = World(field({"id": "warden", "archetype": "warden", "at": [50, 20], "health": 100}))
    warden, phases = world.agents["warden"], []
    for damage in (0, 32, 1, 33, 1, -60):
        hurt(warden, damage, "", warden.at, None)
        phases.append(boss_phase.run(warden, "warden"))
    assert phases == [1, 1, 2, 2, 3, 1] and boss_phase.run(warden, "seeker") is None


@pytest.mark.parametrize(
    "file, changes, said",
    [
        (WARDEN, {"boss": {"phases": [{"at": 0.5}]}}, "the first phase begins at full health"),
        (
            WARDEN,
            {"boss": {"phases": [{}, {"at": 0.3}, {"at": 0.6}]}},
            "phase 2, which therefore never comes",
        ),
        (WARDEN, {"boss": {"phases": [{}, {"at": 0}]}}, "at 0 it is dead"),
        ("abilities/repair.json", {"has_sights": True}, "only a weapon can have sights"),
    ],
)
def test_lint_finds_phases_and_sights_that_cannot_work(file, changes, said):
    problems = check_with_scenarios(GAME.edited({file: GAME.documents[file] | changes}))
    assert any(said in one.message and one.file == file for one in problems)
