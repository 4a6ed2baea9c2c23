"""Deciding for 1,000 agents in Godot, beside Beehave running the same logic in the same process.

Run: python -m tests.benchmarks.godot_deciding [BEEHAVE_CHECKOUT]
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from behaviours.expressions.functions import FUNCTIONS
from behaviours.plan.writing import plan_data
from runtime.godot.contents import asset_bytes
from tests.benchmarks.deciding import BRANCHES, GUARDS, document, flips
from tests.support.godot import GODOT, bare_project, godot, run_script
from tests.support.trees import compiled

AGENTS, WARM_UP, FRAMES = 1000, 300, 1200
_AUTOLOADS = """
[autoload]
BeehaveGlobalMetrics="*res://addons/beehave/metrics/beehave_global_metrics.gd"
BeehaveGlobalDebugger="*res://addons/beehave/debug/global_debugger.gd"
"""


def measure(folder, beehave):
    """Mean ms a frame, by engine."""
    shutil.copytree(Path(__file__).with_name("godot"), bare_project(folder), dirs_exist_ok=True)
    (folder / "trees").mkdir()
    (folder / "trees/main.json").write_bytes(asset_bytes(plan_data(compiled(document()), FUNCTIONS)))
    workload = {"agents": AGENTS, "warm_up": WARM_UP, "guards": GUARDS, "branches": BRANCHES}
    (folder / "workload.json").write_text(json.dumps(workload | {"flips": flips(AGENTS, WARM_UP + FRAMES)}))
    if beehave:
        shutil.copytree(beehave / "addons/beehave", folder / "addons/beehave")
        with (folder / "project.godot").open("a") as settings:
            settings.write(_AUTOLOADS)
        godot(folder, "--import")  # Beehave's scripts know each other by the editor's list of classes.
    done = run_script(folder, "deciding.gd")
    assert done.returncode == 0 and done.stdout, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


if __name__ == "__main__":
    if GODOT is None:
        sys.exit("Godot 4 was not found: set SKULK_GODOT, or run .ci/get-godot")
    with tempfile.TemporaryDirectory() as scratch:
        means = measure(Path(scratch) / "game", Path(sys.argv[1]) if sys.argv[1:] else None)
    for name, mean in means.items():
        share = f"   1/{means['Beehave'] / mean:.1f} of Beehave" if "Beehave" in means else ""
        print(f"{name:20} {mean:8.3f} ms a frame{share}")
