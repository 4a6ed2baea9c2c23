"""Projects with their own Python, and the manual's examples of it."""

import json
import re
import textwrap
from pathlib import Path

from runtime import World, open_project

_PAGE = (Path(__file__).parents[2] / "docs/extending.md").read_text("utf-8")
_NAMES = ("smell", "curfew", "muffling", "mud", "steps")
EXAMPLES = dict(
    zip(_NAMES, re.findall(r"^```python\n(.*?)^```", _PAGE, re.DOTALL | re.MULTILINE), strict=True)
)
SMELL_SECTION = json.loads(re.search(r"^```json\n(.*?)^```", _PAGE, re.DOTALL | re.MULTILINE)[1])
HEAD = "from py_trees.common import Status\nfrom behaviours import *\nfrom runtime import *\n"


def add_examples(folder, *names):
    (folder / "nodes").mkdir(exist_ok=True)
    for name in names:
        (folder / f"nodes/{name}.py").write_text(EXAMPLES[name], "utf-8")


def add_code(folder, code):
    """It starts at line 4."""
    (folder / "nodes").mkdir(exist_ok=True)
    (folder / "nodes/mine.py").write_text(HEAD + textwrap.dedent(code).lstrip(), "utf-8")


def edit(folder, file, **fields):
    path = folder / file
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps((json.loads(path.read_text("utf-8")) if path.exists() else {}) | fields))


def world_in(folder):
    return World(open_project(folder, trust=True))


def comes_back_the_same(world, frames):
    """Whether a copy that is restored from its saved state goes on as it does."""
    again = World(world.first_project)
    again.restore(json.loads(json.dumps(world.save())))
    for one in (world, again):
        one.step(frames)
    return again.state_hash() == world.state_hash()
