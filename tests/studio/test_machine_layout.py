"""A machine's graph lays itself out legibly. Shapely checks it, and shares no code with it."""

import copy
import itertools
import os
import random

import pytest
from shapely import LineString, box

from runtime import open_project
from studio.editors.machine.diagram import Diagram
from studio.editors.machine.drawing import SCALES, Drawing, places_for
from studio.editors.tree.cards import cards_of
from tests.support.trees import node, part, tree

FILE = "trees/machine.json"
REASONS = ("seen", "not seen and health < 20", "self.health < 0.34 * self.max_health", "alarm", "x > 0.5")
SEEDS = range(int(os.environ.get("SKULK_SEEDS", "8")))


@pytest.fixture(scope="module")
def project(qapp):
    return open_project("blank")


def random_machine(rng, count):
    """Every state can be reached, and most transitions are between states that are near in the list."""
    links = [(rng.randrange(max(0, to - 4), to), to) for to in range(1, count)]
    for source in rng.choices(range(count), k=round(0.8 * count)):
        links.append((source, min(max(source + rng.randint(-5, 5), 0), count - 1)))
    states = [node("Sequence", id=f"s{at}", name=f"State {at}") | {"decorators": []} for at in range(count)]
    for source, to in links:
        states[source]["decorators"].append(part("Transition", to=f"s{to}", when=rng.choice(REASONS)))
    general = [part("FromAnyState", to=f"s{rng.randrange(count)}", when="dead")] * rng.randrange(2)
    return node("StateMachine", *states, id="machine", on=general)


def diagram_of(project, machine):
    project = project.edited({FILE: tree(machine)})
    return Diagram(cards_of(project, FILE)[0], project.documents[FILE], project.catalog)


def shape(own):
    return box(*own.rect.getCoords())


def lines_of(drawing):
    return [LineString([(point.real, point.imag) for point in line]) for line in drawing.lines]


def assert_legible(drawing):
    boxes, lines = {own: shape(one) for own, one in drawing.boxes.items()}, lines_of(drawing)
    labels = [shape(label.box) for label in drawing.labels if label]
    assert not any(
        one.intersects(other) for one, other in itertools.combinations([*boxes.values(), *labels], 2)
    )
    drawn = list(zip(drawing.diagram.links, lines, drawing.labels, strict=True))
    for ends, line, label in drawn:
        assert not [own for own, one in boxes.items() if own not in ends and line.intersects(one)], ends
        assert boxes[ends[0]].distance(line.interpolate(0)) < 4
        assert boxes[ends[1]].distance(line.interpolate(1, normalized=True)) < 4
        assert label is None or shape(label.box).intersects(line)
    for (ends, line, _), (other_ends, other, _) in itertools.combinations(drawn, 2):
        assert set(ends) != set(other_ends) or line.hausdorff_distance(other) > 4


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_overlaps_at_any_scale_and_the_nearest_says_everything(project, seed):
    rng = random.Random(seed)
    diagram = diagram_of(project, random_machine(rng, 2 + seed * 5 % 14))
    places = places_for(diagram, {})
    for scale in SCALES:
        assert_legible(Drawing(diagram, places, scale))
    assert Drawing(diagram, places).says_all


def test_few_arrows_cross(project):
    crossings = arrows = 0
    for seed in range(8):
        diagram = diagram_of(project, random_machine(random.Random(seed), 8 + seed))
        drawn = zip(map(set, diagram.links), lines_of(Drawing(diagram, places_for(diagram, {}))), strict=True)
        pairs = itertools.combinations(drawn, 2)
        crossings += sum(not ends & others and one.crosses(other) for (ends, one), (others, other) in pairs)
        arrows += len(diagram.arrows)
    assert crossings < arrows / 10


@pytest.mark.parametrize("seed", SEEDS)
def test_states_that_were_put_anywhere_are_still_drawn_apart(project, seed):
    rng = random.Random(seed)
    machine = random_machine(rng, 8)
    for state in machine["children"]:
        state["position"] = rng.choice([[0, 0], [rng.randrange(700), rng.randrange(500)]])
    diagram = diagram_of(project, machine)
    assert_legible(Drawing(diagram, places_for(diagram, {})))


@pytest.mark.parametrize("seed", range(4))
def test_an_edit_moves_no_state_that_was_there(project, seed):
    machine = random_machine(random.Random(seed), 9)
    before = Drawing(diagram := diagram_of(project, machine), places := places_for(diagram, {}))
    machine = copy.deepcopy(machine)
    machine["children"][3]["decorators"].append(part("Transition", to="new", when="seen"))
    machine["children"][1:2] = [node("Wait", id="new", seconds=1)]
    after = Drawing(diagram := diagram_of(project, machine), places_for(diagram, places))
    kept = diagram.states.keys() - {"new"}
    assert {own: after.boxes[own] for own in kept} == {own: before.boxes[own] for own in kept}
    assert_legible(after)


def test_a_hundred_states_are_legible(project):
    diagram = diagram_of(project, random_machine(random.Random(1), 100))
    drawing = Drawing(diagram, places_for(diagram, {}))
    assert_legible(drawing)
    assert sum(bool(label and label.is_whole) for label in drawing.labels) > 0.95 * len(diagram.arrows)
