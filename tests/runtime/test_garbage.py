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


_A_BUSY_RUN = """
import gc
from runtime.world.garbage import set_aside_garbage

set_aside_garbage()
gc.collect()
before, orders = gc.get_stats()[2]["collections"], [[] for _ in range(2000)]
for frame in range(1000):
    orders[frame % 2 :: 2] = [[] for _ in range(1000)]
    gc.collect(1)
assert 1 <= gc.get_stats()[2]["collections"] - before < 10
"""


def test_fewer_than_one_in_a_hundred_busy_frames_has_a_full_collection():
    subprocess.run([sys.executable, "-c", _A_BUSY_RUN], check=True)


def test_python_starts_no_full_collection_in_a_program_that_makes_its_own():
    program = _A_BUSY_RUN.replace("import set_aside_garbage", "import *\nstop_full_collections()")
    program = program.replace("assert 1 <=", "assert 0 ==")
    subprocess.run([sys.executable, "-c", program], check=True)
