import numpy as np
import pytest

from runtime import GoTo, MakeNoise, Teleport, Use, World
from runtime.debugging.reading import read_recording
from runtime.player.running import clock as clock_module
from runtime.player.running import game as game_module
from runtime.player.running.game import Game
from runtime.player.sound import music
from runtime.player.sound.soundtrack import EFFECTS, Soundtrack
from runtime.player.storage.options import OptionValues
from tests.support.gamer import SQUAD, yard


@pytest.fixture
def clock(qapp, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(clock_module, "perf_counter", lambda: now[0])
    return now


@pytest.fixture
def walking(clock):
    game = Game(yard(SQUAD, objective=None))
    game.send(GoTo("scout", (24.5, 6.5)))
    game.step(30)
    game.play()
    yield game
    game.play(False)


def drawn_x(game):
    with game.between_steps() as shown:
        return shown.agents["scout"].at[0]


def test_the_world_keeps_its_own_bodies_while_a_blend_is_drawn(walking, clock):
    clock[0] += 1.5 / 60
    walking.tick()
    scout, bodies = walking.world.agents["scout"], walking.world.bodies
    at = scout.at
    with walking.between_steps() as shown:
        assert walking.world.bodies is bodies and scout.at == at
        assert shown.agents["scout"].at[0] < at[0] and shown.agents["scout"] is shown.entities["scout"]
        assert walking.snapshot is shown
    assert walking.snapshot is walking.world


@pytest.mark.parametrize("hertz", [50, 75, 144])
def test_a_walker_is_drawn_equally_far_on_at_every_refresh_and_the_state_is_untouched(walking, clock, hertz):
    places = []
    for _ in range(40):
        clock[0] += 1 / hertz
        walking.tick()
        places.append(drawn_x(walking))
    steps = np.diff(places[3:])
    assert steps.min() > 0 and steps.max() == pytest.approx(steps.min())
    undrawn = World(yard(SQUAD, objective=None))
    undrawn.send(GoTo("scout", (24.5, 6.5)))
    undrawn.step(walking.world.frame)
    assert walking.world.state_hash() == undrawn.state_hash()


def test_a_teleport_is_not_drawn_as_a_slide(walking):
    walking.send(Teleport("scout", (20.5, 6.5)))
    assert drawn_x(walking) == 20.5


def test_a_slow_machine_slows_the_game_and_builds_up_no_debt(walking, clock, monkeypatch):
    step = walking.world.step
    monkeypatch.setattr(walking.world, "step", lambda: step() or clock.append(clock.pop() + 0.05))
    clock[0] += 5
    for turn in range(1, 6):
        walking.tick()
        assert walking.world.frame == 30 + turn


def test_a_recording_holds_only_the_last_minutes(walking, tmp_path, monkeypatch):
    monkeypatch.setattr(game_module, "_RECORDED", 60)
    walking.step(3700)
    walking.save_recording(tmp_path / "run.skulkrec")
    recording = read_recording(tmp_path / "run.skulkrec")
    assert 0 < recording.first <= recording.end - 60 and recording.end == 3730


@pytest.fixture
def sound():
    sound = Soundtrack(OptionValues(), yard(SQUAD))
    yield sound
    sound.speaker.close()


def test_events_are_heard_once_each_by_where_they_are(sound, monkeypatch):
    heard, world = [], World(yard(SQUAD, objective=None))
    monkeypatch.setattr(sound, "play", lambda *effect: heard.append(effect))
    world.send(Use("rifleman", "rifle"))
    world.send(MakeNoise((25, 10.5)))
    for _ in range(45):
        world.step()
        sound.listen(world, [(8, 10.5)])
    effects = {name: (gain, pan) for name, gain, pan in heard}
    assert [name for name, *_ in heard if name != "ricochet"] == ["thud", "shot"]
    assert effects["shot"][1] < 0 < effects["thud"][1] and effects["shot"][0] > effects["thud"][0] > 0


def test_the_volumes_reach_the_mixer_and_a_fight_brings_in_the_drums():
    world = World(yard(SQUAD, objective=None))
    sound = Soundtrack(chosen := OptionValues(music=10, effects=0), world.project)
    from sdl2 import sdlmixer

    def volumes():
        sound.listen(world, [(8, 10.5)])
        sound.keep_time(2, True)
        return [sdlmixer.Mix_Volume(channel, -1) for channel in (0, 1)]

    sound.play("won")
    assert volumes() == [128, 0] and sdlmixer.Mix_Playing(-1) == 2
    chosen.effects = 5
    sound.play("won")
    assert sdlmixer.Mix_Playing(-1) == 3 and 0 < sdlmixer.Mix_Volume(2, -1) < 64
    world.send(Use("rifleman", "rifle"))
    world.step(45)
    assert volumes() == [128, 128]
    chosen.music = 0
    assert volumes() == [0, 0]
    sound.speaker.close()


def test_every_sound_is_audible_and_none_clips():
    for make in (*EFFECTS.values(), lambda: music.calm() + music.tense()):
        assert 0.05 < np.abs(make()).max() <= 1


def test_with_no_audio_device_the_game_plays_in_silence(launch, monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    player = launch()
    player.choose("Play")
    player.run(0.2)
    assert not player.window.sound.speaker.is_open and player.world.frame == 12
    assert not capfd.readouterr().err
