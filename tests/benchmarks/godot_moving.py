"""Sensing and moving for `practice` guards in Godot, in 2D and 3D.

Run: python -m tests.benchmarks.godot_moving [GUARDS]
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from tests.support.godot import GODOT, godot
from tests.support.godot_scenes import PRACTICE, demo_with

if __name__ == "__main__":
    if GODOT is None:
        sys.exit("Godot 4 was not found: set SKULK_GODOT, or run .ci/get-godot")
    guards = sys.argv[1] if sys.argv[1:] else "200"
    with tempfile.TemporaryDirectory() as scratch:
        folder = demo_with(PRACTICE, Path(scratch) / "game")
        shutil.copy(Path(__file__).with_name("godot") / "moving.gd", folder)
        for space in ("2D", "3D"):
            run = godot(
                folder, "--fixed-fps", "60", "--quit-after", "2000", "-s", "moving.gd", "--", guards, space
            )
            assert run.stdout and not run.stderr, run.stderr
            found = json.loads(run.stdout)
            costs = ", ".join(f"{name} {ms:.2f}" for name, ms in found["ms"].items())
            print(f"{space}: ms a frame: {costs}; at the end: {found['states']}")
