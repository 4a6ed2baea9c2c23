"""Playing the demos' scenes in Godot, with no window."""

import json
import shutil

from runtime.godot.exporting import export_to_godot
from runtime.project.folder import open_project
from tests.support.godot import ROOT, godot

PRACTICE = ROOT / "levels/examples/practice"


def demo_with(design, folder):
    """A copy of the demos, to which a Skulk project has been exported."""
    shutil.copytree(ROOT / "examples/godot", folder, ignore=shutil.ignore_patterns("addons", ".godot"))
    shutil.copy(ROOT / "tests/godot/scenes/play.gd", folder)
    export_to_godot(open_project(str(design), False), folder)
    return folder


def write_design(folder, documents):
    basics = {"project": {"name": "Bodies"}, "levels/room": {"tiles": ["###", "#.#", "###"]}}
    for name, document in (basics | documents).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.json").write_text(json.dumps({"format": 1} | document))
    return folder


def play_with_errors(folder, **play):
    """Each sampled frame's agents by id, and Godot's errors. `play.gd` says what can be asked."""
    (folder / "play.json").write_text(json.dumps(play))
    most = str(2 * play["frames"] + 300)
    run = godot(folder, "--fixed-fps", "60", "--quit-after", most, "-s", "play.gd", "--", "res://play.json")
    return [json.loads(line) for line in run.stdout.splitlines()], run.stderr


def play(folder, **play):
    frames, errors = play_with_errors(folder, **play)
    assert errors == "", errors
    return frames
