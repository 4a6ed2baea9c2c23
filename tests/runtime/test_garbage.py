import subprocess
import sys

_TWO_WORLDS = """
import gc, weakref
from runtime.world.garbage import set_aside_garbage

class World: ...

world = World()
world.circle, first = world, weakref.ref(world)
set_aside_garbage()
assert not any(one is world for one in gc.get_objects()), "no collection looks at it"
del world
set_aside_garbage()
assert first() is None, "it is freed once the next is built"
"""


def test_a_world_is_left_alone_by_the_collector_until_the_next_is_built():
    subprocess.run([sys.executable, "-c", _TWO_WORLDS], check=True)
