"""The red on the ground that says where a boss's move will land."""

import pytest

from runtime import Use
from runtime.view.camera import Camera
from tests.runtime.view.test_drawing import differing, picture
from tests.support.delver import pit

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize(
    "boss, ability, frames, threatened, safe",
    [
        ("brood_mother", "pounce", 52, (12, 10), (12, 12)),
        ("brood_mother", "venom_spray", 50, (12, 11.5), (14, 13.5)),
        ("rime_giant", "hailstone", 85, (10, 11), (10, 13.5)),
        ("cinder_drake", "fire_breath", 62, (12.5, 11), (14, 13.5)),
    ],
)
def test_only_the_ground_that_a_move_threatens_is_marked(boss, ability, frames, threatened, safe):
    def ground(at):
        return picture(world, camera=Camera(400, 400, at[0], at[1] - 3, 40))[312:328, 192:208]

    world, *_ = pit((boss, 6, {"sight": None}), hero={"at": [3, 3]})
    world.step()
    before = ground(threatened), ground(safe)
    world.send(Use("m0", ability, (11 if ability == "fire_breath" else 10, 10)))
    world.step(frames)
    assert differing(before[0], ground(threatened)) > 200 and differing(before[1], ground(safe)) == 0
