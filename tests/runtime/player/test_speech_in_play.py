"""What a player reads and hears of a line."""

import pytest

from runtime import World
from runtime.player.sound.soundtrack import Soundtrack
from runtime.player.storage.options import OptionValues
from runtime.project.media import MediaFile
from runtime.view.labels import LabelPlacer
from tests.support.media import wav
from tests.support.speech import line, say, talkers
from tests.support.worlds import REST, once, room


@pytest.mark.parametrize(
    ("x", "loudness", "shown"), [(44, 8, "Halt!"), (8, 40, "Old tom: Halt!"), (8, 20, None)]
)
def test_a_line_is_a_bubble_in_view_and_a_subtitle_out_of_view_but_in_earshot(
    play, monkeypatch, x, loudness, shown
):
    thief = (40, 6), REST, {"player": True, "tree": None, "hearing": None, "team": "thieves"}
    speaker = (x, 6), once(say(loudness=loudness)), {"id": "old_tom"}
    gamer = play(talkers([line("Halt", seconds=5)], thief, speaker, tiles=room(90, 16)))
    gamer.run(0.1)
    texts, paint = set(), LabelPlacer.paint

    def noting(labels, *given, **more):
        paint(labels, *given, **more)
        texts.update(one.face.text for one in labels.placed if "Halt" in one.face.text)

    monkeypatch.setattr(LabelPlacer, "paint", noting)
    gamer.widget.grab()
    assert texts == {shown} - {None}


@pytest.mark.parametrize(
    ("sound", "ear", "heard"), [("", 5, "murmur"), ("halt.wav", 5, "file"), ("", 30, None)]
)
def test_a_line_is_heard_as_its_recording_or_a_murmur_and_not_from_afar(sound, ear, heard):
    game = talkers([line("halt", sound=sound)], ((3, 3), once(say())))
    world, played = World(game.edited({"halt.wav": (file := MediaFile(wav()))})), []
    track = Soundtrack(OptionValues(), world.project)
    track.speaker.play = lambda source, gain, pan: played.extend([source] if gain else [])
    world.step()
    track.listen(world, [(ear, 3)])
    kinds = ["file" if one is file else "murmur" if 0.05 < abs(one()).max() < 1 else "?" for one in played]
    assert kinds == ([heard] if heard else [])
