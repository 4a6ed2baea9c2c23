"""A project's own overlays, and the layers that they come among."""

import subprocess
import sys

import pytest
from PySide6.QtGui import QImage, QPainter

from behaviours.custom import guarding
from runtime import Overlay
from runtime.debugging.recorded import RecordedSnapshot
from runtime.recording.recorder import Recorder
from runtime.snapshots.blending import Blending
from runtime.view.camera import Camera
from runtime.view.colours import DARK
from runtime.view.overlay import title_of
from runtime.view.scene import Scene
from tests.runtime.view.test_drawing import differing, picture
from tests.support.extending import SMELL_SECTION, add_code, add_examples, edit, world_in

pytestmark = pytest.mark.usefixtures("qapp")
CAMERA = Camera(200, 200, 5, 5, 20)  # It shows from (0, 0) to (10, 10).
RED = [0, 0, 255]
GOOD = """
class Good(Overlay):
    def draw(self, snapshot, canvas):
        canvas.circle((2, 2), 1, "#ff0000", fill=True)
"""


def world_drawing(folder, *lines, before="", after=""):
    """The first of the lines is line 6, unless something comes before."""
    body = "".join(f"        {line}\n" for line in lines)
    add_code(folder, f"class Mine(Overlay):\n{before}    def draw(self, snapshot, canvas):\n{body}{after}")
    return world_in(folder)


def seen(world, camera=CAMERA, report=pytest.fail):
    return picture(world, Scene(lambda overlay: True, report), camera)


@pytest.mark.parametrize(
    ("call", "inside", "outside"),
    [
        ("circle((5, 5), 2, '#ff0000', fill=True)", (100, 62), (100, 58)),
        ("rectangle((1, 2), (3, 1), '#ff0000', fill=True)", (79, 59), (80, 59)),
        ("polygon([(1, 1), (5, 1), (1, 5)], '#ff0000', fill=True)", (55, 55), (65, 65)),
        ("line([(1, 1), (5, 1), (5, 5)], '#ff0000', width=4)", (100, 60), (60, 60)),
        ("rectangle(canvas.visible[0], (1, 1), '#ff0000', fill=True)", (0, 0), (20, 0)),
    ],
)
def test_shapes_are_placed_in_metres(starter, call, inside, outside):
    pixels = seen(world_drawing(starter, f"canvas.{call}"))
    assert pixels[inside[::-1]].tolist() == RED and pixels[outside[::-1]].tolist() != RED


def test_a_colour_can_be_the_themes_and_opacity_lets_the_ground_through(starter):
    world = world_drawing(starter, "canvas.circle((5, 5), 2, 'alarmed', opacity=0.5, fill=True)")
    ground, alarmed = picture(world, camera=CAMERA)[100, 100], bytes.fromhex(DARK.alarmed[1:])[::-1]
    assert seen(world)[100, 100] == pytest.approx((ground + list(alarmed)) / 2, abs=2)


def test_text_is_not_read_as_markup(starter):
    plain, marked = (
        seen(world_drawing(starter, f"canvas.text((5, 5), {text!r})")) for text in ("A", "<b>A</b>")
    )
    assert differing(plain, marked) > 60


def test_the_game_shows_only_an_overlay_that_asks(starter):
    line = "canvas.circle((5, 5), 1, '#ff0000', fill=True)"
    pixels = picture(world_drawing(starter, line, before="    in_player = True\n", after=GOOD), camera=CAMERA)
    assert pixels[100, 100].tolist() == RED and pixels[40, 40].tolist() != RED


@pytest.mark.parametrize("on_ground", [True, False])
def test_an_overlay_on_the_ground_is_under_the_agents(starter, on_ground):
    line = "canvas.rectangle((-99, -99), (999, 999), '#ff0000', fill=True)"
    world = world_drawing(starter, line, before=f"    on_ground = {on_ground}\n")
    pixels = seen(world, Camera(200, 200, *next(iter(world.agents.values())).at, 20))
    assert pixels[0, 0].tolist() == RED and (pixels[100, 100].tolist() != RED) == on_ground


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("while True: pass", "without returning"),
        ("canvas.circle((1, 1), 1, 'alarmd')", "alarmed"),
        ("canvas.circle(None, 1)", "a point is (x, y)"),
        ("canvas.line([(0, 0), (float('nan'), 1)])", "a point is (x, y)"),
        ("canvas.circle((1, 1), 1e30)", "radius is a number"),
    ],
)
def test_a_fault_is_reported_once_at_its_line_and_the_rest_is_drawn(starter, monkeypatch, line, cause):
    monkeypatch.setattr(guarding, "PATIENCE", 0.2)
    faint, problems = "canvas.circle((-9, -9), 1, opacity=0.1)", []
    world = world_drawing(starter, faint, line, before="    on_ground = True\n", after=GOOD)
    first, second = (seen(world, report=problems.append) for _ in range(2))
    [problem] = problems
    assert (problem.file, problem.place) == ("nodes/mine.py", ("line 8",)) and cause in problem.message
    assert (first == second).all() and first[40, 40].tolist() == RED


def test_an_overlay_leaves_the_painter_as_it_was(starter):
    world = world_drawing(starter, "canvas.text((5, 5), 'a', opacity=0.3, size=30)")
    image = QImage(200, 200, QImage.Format.Format_RGB32)

    def state_after(scene):
        with QPainter(image) as painter:
            scene.paint(painter, world, CAMERA, DARK)
            return painter.opacity(), painter.pen(), painter.brush().color(), painter.font()

    assert state_after(Scene(lambda overlay: True)) == state_after(Scene())


def test_the_manuals_scent_is_drawn_in_the_past_and_between_steps_as_it_was_live(starter):
    add_examples(starter, "smell")
    edit(starter, "archetypes/sentry.json", **SMELL_SECTION)
    world = world_in(starter)
    recorder, camera = Recorder(world), Camera.fitting(world.grid, 600, 400)
    for _ in range(100):
        recorder.step()
    live = seen(world, camera)
    assert differing(live, picture(world, camera=camera)) > 5
    assert differing(live, seen(Blending(world).snapshot(0.5), camera)) == 0
    for _ in range(100):
        recorder.step()
    past = RecordedSnapshot(recorder.recording, world).go_to(recorder.recording.start_of(100))
    assert differing(live, seen(past, camera)) < 5 < differing(live, seen(world, camera))


@pytest.mark.parametrize(
    ("name", "title"), [("Scent", "Scent"), ("ScentTrails", "Scent trails"), ("AIHeatMap", "AI heat map")]
)
def test_an_overlay_is_named_from_its_class(name, title):
    assert title_of(type(name, (Overlay,), {})) == title


def test_declaring_an_overlay_needs_no_qt():
    code = "import sys; from runtime import Overlay; assert 'PySide6' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
