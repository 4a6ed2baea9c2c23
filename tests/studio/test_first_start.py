from runtime import open_project
from studio.documents.slices import SlicedJobs
from tests.support.kernels import compiling_elsewhere, first_calls


def test_a_level_is_edited_while_the_game_is_compiled_and_then_runs(open_studio, monkeypatch, qtbot, qtlog):
    with first_calls(monkeypatch) as called, compiling_elsewhere("light", "movement", "senses") as work:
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
        assert window.run_bar.banner.text() == "First start: compiling light…"
        assert session.snapshot.frame == 0 and not called
        assert not [record for record in qtlog.records if "QPainter" in record.message]
        work.left = ("movement", "senses")
        qtbot.waitUntil(lambda: session.snapshot.frame > 2, timeout=60_000)
        assert window.run_bar.banner.text() == "First start: still compiling" and not called
        work.left = ()
        qtbot.waitUntil(
            lambda: "move_all" in called and not window.run_bar.banner.text().startswith("First"),
            timeout=60_000,
        )


def test_another_project_opens_before_it_is_checked(open_studio, monkeypatch, qtbot):
    studio = open_studio("blank")
    with monkeypatch.context() as patch:
        patch.setattr(SlicedJobs, "finish", lambda jobs: None)
        project = open_project("practice")
        studio.workspace.open(project.edited({"trees/spin.json": {"root": {"type": "Selecter"}}}))
    assert studio.window.run_bar.problem_count.text() == "Checking…" and not studio.workspace.problems
    qtbot.waitUntil(lambda: studio.workspace.is_checked, timeout=60_000)
    assert "trees/spin.json" in {one.file for one in studio.workspace.problems}
