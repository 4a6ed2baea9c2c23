from runtime.kernels.preparing import Preparation
from runtime.recording.warm_up import kernel_steps
from studio.running import kernel_watch
from tests.support.kernels import compiling_elsewhere, first_calls


def test_a_level_is_edited_while_the_game_is_compiled_and_then_runs(open_studio, monkeypatch, qtbot, qtlog):
    work = Preparation(kernel_steps)
    work.left = ("movement", "senses")
    monkeypatch.setattr(kernel_watch, "preparation", lambda: work)
    with first_calls(monkeypatch) as called, compiling_elsewhere(lambda: bool(work.left)):
        studio = open_studio("manor", "build")
        window, session = studio.window, studio.session
        window.files.start()
        before = session.snapshot.grid.solid.sum()
        studio.type("b")
        studio.pick_option("water")
        studio.drag((4.5, 30.5), (6.5, 30.5))
        qtbot.waitUntil(lambda: session.snapshot.grid.solid.sum() > before)
        window.arranger.use("debug")
        window.grab()
        session.step()
        assert window.statusBar().currentMessage() == "The game cannot run until it has been compiled."
        session.play()
        qtbot.wait(100)
        assert window.run_bar.banner.text() == "First start: compiling movement and 1 more…"
        assert session.snapshot.frame == 0 and not called
        assert not [record for record in qtlog.records if "QPainter" in record.message]
        work.left = ()
        qtbot.waitUntil(
            lambda: session.snapshot.frame > 0 and not window.run_bar.banner.text().startswith("First")
        )
