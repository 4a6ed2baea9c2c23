"""One pack of a demo, in a debug build of Godot and in a release build."""

import json
import shutil
import socket
import subprocess

import pytest

from tests.support.godot import GODOT, GODOT_RELEASE, ROOT, environment, needs_godot, run_script
from tests.support.godot_scenes import PRACTICE, demo_with

pytestmark = needs_godot

SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://ports.gd" id="1"]
[node name="Ports" type="Node"]
script = ExtResource("1")
"""


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = demo_with(PRACTICE, tmp_path_factory.mktemp("release") / "project")
    for script in ("pack.gd", "ports.gd"):
        shutil.copy(ROOT / "tests/godot/scenes" / script, folder)
    (folder / "ports.tscn").write_text(SCENE)
    (folder / ".godot").mkdir()  # An export has the editor's list of classes.
    (folder / ".godot/global_script_class_cache.cfg").write_text("list=[]\n")
    settings = folder / "project.godot"
    settings.write_text(settings.read_text().replace("yard_2d.tscn", "ports.tscn"))
    files = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
    packed = folder.with_name("game.pck")
    assert run_script(folder, "pack.gd", packed, *files).stderr == ""
    return packed


def played(pack, *command):
    """The first port is asked for on the command line, and the second by the game's code."""
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        ports = f"--skulk-listen={one.getsockname()[1]}", f"--by-code={other.getsockname()[1]}"
    arguments = "--headless", "--fixed-fps", "60", "--quit-after", "600", "--", *ports
    run = subprocess.run(
        [*command, *arguments], capture_output=True, encoding="utf-8", timeout=120, env=environment(pack)
    )
    assert run.stderr == ""
    return json.loads(run.stdout.splitlines()[-1])


def test_a_debug_build_listens_when_asked(pack):
    assert played(pack, GODOT, "--main-pack", pack) == {"debug": True, "minds": 2, "taken": [True, True]}


@pytest.mark.skipif(GODOT_RELEASE is None, reason="Godot's release build was not found: run .ci/get-godot")
def test_a_release_build_runs_its_agents_and_never_listens(pack):
    assert played(pack, GODOT_RELEASE, pack) == {"debug": False, "minds": 2, "taken": [False, False]}
