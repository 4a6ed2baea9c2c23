"""What reaches the speaker from a project's own WAV and Ogg files."""

import ctypes
import threading

import numpy as np
import pytest

from behaviours.assets import limits
from runtime import MakeNoise, Use, World
from runtime.player.sound.sound_files import facts_of
from runtime.player.sound.soundtrack import Soundtrack
from runtime.player.sound.synth import RATE
from runtime.player.storage.options import OptionValues
from runtime.project.media import MediaFile
from tests.support.gamer import SENTRY, SQUAD, yard
from tests.support.media import ogg, wav

EAR = (4.5, 10.5)


class Game:
    """A soundtrack and its world, with a tap on the samples that the mixer sends to the device."""

    def __init__(self, files, settings=None, abilities=None, music=0, effects=10, agents=SQUAD, level=()):
        project = yard(agents, objective=None, **dict(level))
        changes = {file: MediaFile(data) for file, data in files.items()}
        changes["project.json"] = project.documents["project.json"] | (settings or {})
        for name, fields in (abilities or {}).items():
            changes[file] = project.documents[file := f"abilities/{name}.json"] | fields
        self.latest = project.edited(changes)
        self.world = World(self.latest.showing(lambda: self.latest.media))
        self.options = OptionValues(music=music, effects=effects)
        self.sound = Soundtrack(self.options, self.world.project)

    def run(self, frames=1, **more):
        for _ in range(frames):
            self.world.step()
            self.sound.listen(self.world, [EAR])
            self.sound.keep_time(1, True, **more)

    def cues(self, frames):
        heard = []
        self.sound.play = lambda name, *_: heard.append(name)
        self.run(frames)
        return heard

    def samples(self):
        """The next tenth of a second, as rows of left and right."""
        from sdl2 import sdlmixer

        blocks, full = [], threading.Event()

        @sdlmixer.mix_func
        def tap(_, stream, length):
            blocks.append(ctypes.string_at(stream, length))
            if sum(map(len, blocks)) > 0.4 * RATE:
                full.set()

        sdlmixer.Mix_SetPostMix(tap, None)
        is_full = full.wait(20)
        sdlmixer.Mix_SetPostMix(sdlmixer.mix_func(), None)
        assert is_full
        return np.frombuffer(b"".join(blocks), np.int16).reshape(-1, 2) / 32768

    def pitch(self):
        left = self.samples()[:, 0]
        return pytest.approx(np.abs(np.fft.rfft(left)).argmax() * RATE / len(left), abs=30)


@pytest.fixture
def game():
    games = []
    yield lambda *given, **more: games.append(Game(*given, **more)) or games[-1]
    for one in games:
        one.sound.speaker.close()


@pytest.mark.parametrize(
    "form",
    [
        {"bits": 8, "rate": 11_025},
        {"bits": 16, "rate": 48_000},
        {"bits": 24, "rate": 96_000},
        {"bits": 32, "rate": 22_050, "is_float": True},
    ],
    ids=str,
)
@pytest.mark.parametrize("gains", [(1,), (1, 0.5)])
def test_a_wav_keeps_its_pitch_its_loudness_and_its_sides(game, form, gains):
    playing = game({"a.wav": wav(900, 2, gains=gains, **form)}, {"sounds": {"won": "a.wav"}})
    playing.sound.play("won")
    assert playing.pitch() == 900
    assert np.abs(playing.samples()).max(0) == pytest.approx([0.5, 0.5 * gains[-1]], abs=0.02)


def test_a_noises_file_is_quieter_from_afar_and_comes_from_its_side(game):
    playing = game({"sounds/é.ogg": ogg(1500, 2)}, {"noise_sounds": {"noise": "sounds\\e\u0301.ogg"}})
    playing.world.send(MakeNoise((13.5, 10.5)))
    playing.run()
    left, right = np.abs(playing.samples()).max(0)
    assert playing.pitch() == 1500 and left == pytest.approx(right / 2, rel=0.05)
    playing.sound.speaker.forget(lambda file: True)
    playing.sound.play("sounds/é.ogg")
    assert right == pytest.approx(np.abs(playing.samples()).max() * (1 - 9 / 34) ** 1.5, rel=0.05)


def test_the_volume_options_apply_to_files(game):
    playing = game({"a.wav": wav(900, 2)}, {"music": "a.wav"}, music=5, effects=0)
    playing.run(2)
    playing.sound.play("a.wav")
    assert np.abs(playing.samples()).max() == pytest.approx(0.5 * 0.5**1.6, abs=0.01)
    playing.options.music = 0
    playing.run(2)
    assert not playing.samples().any()


@pytest.mark.parametrize(
    "files, fields, heard",
    [
        (["use.wav", "land.wav", "noise.wav"], {"sound": "use.wav", "landing_sound": "land.wav"}, "use land"),
        (["noise.wav"], {"sound": "missing.wav"}, "noise ricochet"),
        ([], {"sound": "missing.wav"}, "shot ricochet"),
    ],
)
def test_an_ability_has_its_own_sound_or_its_noises_or_the_built_in_one(game, files, fields, heard):
    rifle = {"rifle": fields | {"noise_kind": "bang", "range": 60}}
    playing = game(dict.fromkeys(files, wav()), {"noise_sounds": {"bang": "noise.wav"}}, rifle)
    playing.world.send(Use("rifleman", "rifle"))
    assert [name.removesuffix(".wav") for name in playing.cues(90)] == heard.split()


def test_a_swing_sounds_once_though_it_lasts_many_frames(game):
    knife = {"knife": {"delivery": "swing", "active": 0.3, "sound": "a.wav", "noise": 0}}
    playing = game({"a.wav": wav()}, abilities=knife)
    playing.world.send(Use("scout", "knife"))
    assert playing.cues(90) == ["a.wav"]


def test_music_is_the_projects_then_the_levels_and_the_tense_in_a_fight(game):
    files = {
        "title.ogg": ogg(500, 3),
        "level.wav": wav(1000, 3, bits=64, is_float=True),
        "fight.ogg": ogg(2000, 3),
    }
    files["shot.wav"], rifle = wav(), {"rifle": {"sound": "shot.wav"}}
    level = {"music": "level.wav", "tense_music": "fight.ogg"}
    playing = game(files, {"music": "title.ogg"}, rifle, 10, 0, (*SQUAD, SENTRY), level)
    playing.run(2, is_in_level=False)
    assert playing.pitch() == 500
    playing.run(2)
    assert playing.pitch() == 1000
    playing.world.send(Use("rifleman", "rifle"))
    playing.run(45)
    assert playing.pitch() == 2000


def test_music_loops_and_follows_its_file(game):
    playing = game({"a.wav": wav(500, 0.04)}, {"music": "a.wav"}, music=10)
    playing.run(2)
    assert [playing.pitch(), playing.pitch()] == [500, 500]
    playing.latest = playing.latest.edited({"a.wav": MediaFile(wav(1200))})
    playing.run(2)
    assert playing.pitch() == 1200
    playing.latest = playing.latest.edited({"a.wav": MediaFile(b"RIFF")})
    playing.run(3)
    assert playing.sound.speaker.stream_position is None and playing.samples().any()


def test_long_music_is_never_decoded_whole(game, monkeypatch):
    playing = game({"long.ogg": ogg(700, limits.MUSIC_SECONDS - 1)}, {"music": "long.ogg"}, music=10)
    monkeypatch.delattr("sdl2.sdlmixer.Mix_LoadWAV_RW")
    playing.run(2)
    assert playing.pitch() == 700


@pytest.mark.parametrize("data", [wav(seconds=0.01), ogg(seconds=8)], ids=["wav", "ogg"])
def test_a_file_that_stops_anywhere_short_of_its_end_is_refused(data):
    assert not facts_of(MediaFile(data)).fault
    assert all(facts_of(MediaFile(data[:length])).fault for length in range(len(data) - 8))


@pytest.mark.parametrize("rate", [2, 44_100])
def test_a_wav_with_less_than_one_sample_never_reaches_the_mixer(rate):
    whole = wav(seconds=1, rate=rate)
    assert facts_of(MediaFile(whole[:40] + bytes([1, 0, 0, 0]) + whole[44:])).fault_as(is_music=False)
