"""The studio follows a target that runs by itself, and says what that cannot serve."""

from runtime import World, open_project
from runtime.recording.recorder import Recorder
from runtime.targets.attached import AttachedTarget
from runtime.world.commands import WriteKey


class Unstoppable(AttachedTarget):
    """A program that runs a frame between polls, and serves nothing."""

    def __init__(self):
        self.recorder = Recorder(World(open_project("practice")))
        super().__init__("elsewhere:1", self.recorder.recording)

    def poll(self):
        if not self.ending:
            self.recorder.step()


def test_the_studio_follows_a_program_and_says_what_it_cannot_serve(studio, qtbot):
    session, commands, target = studio.session, studio.window.commands, Unstoppable()
    session.attach(target)
    qtbot.waitUntil(lambda: session.snapshot.frame > 5)
    assert studio.window.run_bar.banner.toolTip() and session.playing
    assert commands["play"].reason == "this program cannot be paused"
    assert commands["step"].reason == "this program cannot be stepped"
    assert "detach first" in commands["restart"].reason
    session.send(WriteKey("guard", "target", None))
    assert "elsewhere:1 cannot do that" in studio.window.statusBar().currentMessage()
    session.seek_frame(2)
    end = target.recording.end
    qtbot.waitUntil(lambda: target.recording.end > end + 2)
    assert session.snapshot.frame == 2
    session.seek_present()
    qtbot.waitUntil(lambda: session.playing)
    session.open_level(target.recording.level)
    commands["detach"].trigger()
    assert session.attached is target and not session.playing
    assert commands["play"].reason == "you have detached"
