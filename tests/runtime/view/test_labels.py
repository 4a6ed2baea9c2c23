"""Text and badges in the world never overlap."""

import random
from collections import Counter
from itertools import pairwise

import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from runtime import MakeNoise, Spawn, World
from runtime.debugging.recorded import RecordedSnapshot
from runtime.recording.recorder import Recorder
from runtime.view.camera import Camera
from runtime.view.colours import DARK
from runtime.view.figures import pixel_radius
from runtime.view.labels import Face, Label, LabelPlacer, Priority
from runtime.view.scene import Scene
from tests.support.labels import blank, check_apart, painted, pixels_of, texts_of
from tests.support.pinned import TURNS, start
from tests.support.worlds import project, room, world_of

pytestmark = pytest.mark.usefixtures("qapp")
ALL = ("labels", "tasks", "patrols", "paths")


def bunch_round(world, middle, count, dice):
    kinds = sorted({one.placement.archetype for one in world.agents.values()})
    for _ in range(count):
        at = [part + dice.uniform(-1, 1) * count**0.5 / 3 for part in middle]
        world.send(Spawn({"archetype": dice.choice(kinds), "at": at}))
    world.send(MakeNoise(middle, 10))
    world.step(20)


def check_ink(view, ratio):
    """Whatever is drawn of a label is in its box, and all text is some label's."""
    size = view.camera.width, view.camera.height
    image = blank(*size, ratio)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for one in view.labels.placed:
            one.face.draw(painter, one.box)
        for one in view.labels.placed:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
            painter.fillRect(QRectF(one.box.toAlignedRect()), "black")
    assert image == blank(*size, ratio)
    rooms = [one.box.adjusted(-1, -1, 1, 1) for one in view.labels.placed]
    assert not [text for text, box in view.texts if not any(room.contains(box) for room in rooms)]


@pytest.mark.parametrize("example", TURNS)
def test_nothing_overlaps_in_any_example_however_agents_bunch(example):
    dice, scene, drawn = random.Random(example), Scene(), 0
    world, player = start(example)
    middle = player.at
    for more in (10, 90):
        bunch_round(world, middle, more, dice)
        for scale, ratio in ((5, 1), (14, 1), (30, 2), (110, 1)):
            camera = Camera(420, 300, middle[0] + dice.uniform(-1, 1), middle[1], scale)
            chosen = min(world.agents.values(), key=lambda one: abs(complex(*one.at) - complex(*middle)))
            view = painted(world, camera, ALL, ratio, scene=scene, chosen=chosen)
            check_apart(view.labels, 420, 300)
            check_ink(view, ratio)
            if camera.visible.contains(*chosen.at):
                assert any(text.startswith(chosen.id) for text in texts_of(view.labels))
            drawn += len(view.labels.placed)
    assert drawn > 30


@pytest.mark.parametrize("seed", range(20))
def test_any_labels_are_placed_apart_or_counted(seed):
    dice, image = random.Random(seed), blank(1, 1)
    width, height, count = dice.randint(40, 500), dice.randint(40, 400), dice.randint(1, 250)
    areas = [QRectF(dice.uniform(0, width), dice.uniform(0, height), 60, 30) for _ in range(3)]
    with QPainter(image) as painter:
        labels = LabelPlacer(painter, Camera(width, height), DARK)
        labels.keep_clear(areas)
        for _ in range(count):
            faces = [
                Face(dice.uniform(4, 150) / part, dice.uniform(4, 30), lambda *_: None) for part in (1, 3)
            ]
            at, priority = (
                QPointF(dice.uniform(0, width), dice.uniform(0, height)),
                dice.choice(list(Priority)[:-1]),
            )
            labels.add(Label(at, faces, priority, dice.choice(["on", "above", "below"]), dice.uniform(0, 20)))
        labels.paint()
    check_apart(labels, width, height, areas)
    assert len(labels.placed) + labels.hidden == count


def huddle(count):
    return world_of(*({"at": [9 + 0.65 * (n % 6), 5 + 0.65 * (n // 6)]} for n in range(count)))


def test_ten_agents_in_a_huddle_are_all_named_and_none_is_covered():
    world, camera = huddle(10), Camera(600, 400, 10, 6, 24)
    view = painted(world, camera)
    assert sorted(text.split()[0] for text in texts_of(view.labels)) == sorted(world.agents)
    for agent in world.agents.values():
        at, radius = camera.to_screen(agent.at), pixel_radius(agent, camera)
        check_apart(view.labels, 600, 400, [QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius)])


def test_labels_with_no_room_are_counted_and_shown_under_the_pointer():
    world, camera = huddle(36), Camera(260, 200, 10.6, 6.6, 24)
    texts = texts_of(painted(world, camera).labels)
    missing = sorted(world.agents.keys() - {text.split()[0] for text in texts})
    assert len(missing) > 1 and f"{len(missing)} labels hidden" in texts
    for own in missing[:4]:
        view = painted(world, camera, pointer=camera.to_screen(world.agents[own].at))
        assert own in [text.split()[0] for text in texts_of(view.labels)]
        check_apart(view.labels, 260, 200)


def test_a_moved_label_has_a_line_to_its_subject():
    image = blank(200, 200)
    with QPainter(image) as painter:
        labels = LabelPlacer(painter, Camera(200, 200), DARK)
        labels.keep_clear([QRectF(0, 60, 200, 70)])
        labels.caption(QPointF(100, 100), "far")
        labels.paint()
    assert labels.placed[0].box.top() > 130 and pixels_of(image)[105:128, 99:101, 3].any(axis=1).all()


def test_headings_stack():
    image = blank(300, 200)
    with QPainter(image) as painter:
        labels = LabelPlacer(painter, Camera(300, 200), DARK)
        for text in ("Scenario one", "A query kept " + "very " * 20 + "many"):
            labels.heading(text)
        labels.paint()
    first, second = (one.box for one in labels.placed)
    assert first.left() == second.left() and 0 < second.top() - first.bottom() < 4


def test_the_labels_of_a_troop_on_the_march_seldom_jump_and_are_the_same_in_the_past():
    dice, ranks = random.Random(1), [(0.9 * (n % 3), 0.9 * (n // 3)) for n in range(10)]
    walkers = [
        {"at": [2 + x, 4 + y], "keys": {"goal": [15 + x + dice.random(), 5 + y + dice.random()]}}
        for x, y in ranks
    ]
    world, camera, scene = World(project(walkers, room())), Camera(520, 320, 10, 6, 25), Scene()
    recorder, frames, jumps = Recorder(world), [], Counter()

    def places(snapshot):
        placed = painted(snapshot, camera, scene=scene).labels.placed
        return {
            one.face.text.split()[0]: one.box.topLeft() for one in placed if "hidden" not in one.face.text
        }

    for _ in range(120):
        frames.append(places(world))
        recorder.step()
    for before, after in pairwise(frames):
        jumps.update(
            own
            for own in world.agents
            if (before.get(own, QPointF()) - after.get(own, QPointF())).manhattanLength() > 8
        )
    assert jumps.total() < 10 and all(len(frame) == 10 for frame in frames)
    past = RecordedSnapshot(recorder.recording, world)
    for frame in range(111, 0, -23):
        assert places(past.go_to(recorder.recording.start_of(frame))) == frames[frame]
