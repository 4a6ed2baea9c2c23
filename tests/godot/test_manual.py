"""The scripts and commands of docs/godot.md, in a Godot project that the editor has opened."""

import shlex
import textwrap

from tests.support.godot import godot, needs_godot
from tests.support.godot_scenes import write_design
from tests.support.trees import node, stub, tree
from tests.test_docs import blocks, shell_lines

pytestmark = needs_godot
PAGE = "docs/godot.md"
SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://main.gd" id="1"]
[node name="Main" type="Node"]
script = ExtResource("1")
[node name="rex" type="Node2D" parent="."]
[node name="cat" type="Node2D" parent="."]
position = Vector2(96, 128)
"""
KEYS = {"barks": {"type": "int"}, "cat": {"type": "actor", "default": "cat"}}


def test_the_manuals_scripts_declare_a_task_run_it_and_answer_a_function(skulk, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main, bark, function = blocks(PAGE, "gdscript")
    export, declare, trace = (shlex.split(line)[1:] for line in shell_lines(PAGE))
    design, game = write_design(tmp_path / "my-game", {}), tmp_path / "my-godot-project"
    assert skulk(*export)[0] == 0
    (game / "ai").mkdir()
    (game / "ai/bark.gd").write_text(bark)
    (game / "main.tscn").write_text(SCENE)
    (game / "main.gd").write_text(
        main + "\n\nfunc _enter_tree() -> void:\n" + textwrap.indent(function, "\t")
    )
    assert "ERROR" not in godot(game, "--import").stderr
    assert godot(game, *declare[declare.index("-s") :]).returncode == 0

    barking = node("Bark", times=3, count="barks", on=[node("Check", condition="distance(self, cat) == 5")])
    alarmed = stub("run", on=[node("KeyTest", key="alarm", abort="both")])
    trees = {
        "trees/dog": tree(node("Sequence", barking, stub("sit", 600)), KEYS),
        "trees/guard": tree(node("Selector", alarmed, stub("stand")), {"alarm": {"type": "bool"}}),
    }
    write_design(design, trees)
    assert skulk(*export)[0] == 0
    played = godot(game, "--fixed-fps", "60", "--quit-after", "10", "main.tscn")
    assert (played.stdout.split(), played.stderr) == (["1", "2", "3"], "")
    traced = godot(game, *trace[trace.index("-s") :])
    assert traced.stdout.splitlines() == ["0 start stand", "2 abort stand", "2 start run"]
