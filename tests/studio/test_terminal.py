"""What the commands print, whatever a project's names hold."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from runtime.player.launching import play_from_arguments
from studio.cli import shell

ODD = "\x1b]0;x\x07\x9b2J\r\u202e[/bold]\nforged"
SPELLED = r"\x1b]0;x\x07\x9b2J\r\u202e[/bold]\nforged"
NODE = """from behaviours import Task
class Loud(Task):
    def update(self):
        print("\\x1b[2J")
        raise ValueError(self.name)  # \x1b[2J
"""


def project_with(folder, root):
    agent = {"id": f"a{ODD}", "team": ODD, "at": [1.5, 1.5], "tree": "main"}
    fact = {"type": "key", "agent": agent["id"], "key": "word", "test": "==", "value": f"not {ODD}"}
    files = {
        "project.json": {"name": ODD, f"field{ODD}": 1},
        "levels/room.json": {"tiles": ["...", "...", "..."], "agents": [agent]},
        "trees/main.json": {"keys": {"word": {"type": "string", "default": ODD}}, "root": root},
        "scenarios/one.json": {"seconds": 0.2, "expect": [{"that": [fact]}]},
    }
    for file, document in files.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text(json.dumps(document))
    return folder


def assert_harmless(text):
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", text)
    assert not re.search(r"^\s*forged", text, re.MULTILINE)


def test_no_command_lets_a_name_drive_the_terminal_or_start_a_line(skulk, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "400")
    folder = project_with(tmp_path / "game", {"type": "Stub", "name": ODD, "params": {"seconds": 9}})
    recording = tmp_path / "run"
    for command in (
        ("run", folder, "--seconds", 0.2, "--record", recording),
        ("explain", recording),
        ("explain", recording, "--agent", f"a{ODD}"),
        ("explain", recording, "--agent", "b"),
        ("check", folder),
        ("test", folder),
        ("trace", folder / "trees/main.json"),
    ):
        said = "".join(skulk(*command)[1:])
        assert_harmless(said)
        assert SPELLED in said, command
    assert list(json.loads(skulk("run", folder, "--seconds", 0, "--json")[1])["agents"]) == [f"a{ODD}"]


def test_what_a_node_prints_and_raises_is_spelled_out(skulk, tmp_path):
    folder = project_with(tmp_path / "game", {"type": "Loud", "name": ODD})
    (folder / "nodes").mkdir()
    (folder / "nodes/loud.py").write_text(NODE)
    for command in (
        ("run", folder, "--trust", "--record", tmp_path / "run"),
        ("explain", tmp_path / "run"),
        ("explain", tmp_path / "run", "--agent", f"a{ODD}"),
        ("test", folder, "--trust"),
    ):
        said = "".join(skulk(*command)[1:])
        assert_harmless(said)
        assert SPELLED in said, command


def test_the_player_spells_names_out_too(tmp_path, monkeypatch, capsys):
    folder = project_with(tmp_path, {"type": "Stub", "params": {"seconds": {"key": ODD}}})
    monkeypatch.setattr(sys, "argv", ["play", str(folder)])
    assert play_from_arguments("play") == 2
    assert_harmless(said := capsys.readouterr().err)
    assert r"\u202e" in said


@pytest.mark.parametrize("setting", [{"PYTHONIOENCODING": "cp1252"}, {"LC_ALL": "C", "PYTHONUTF8": "0"}])
def test_piped_output_is_utf_8(setting):
    command = [sys.executable, "-m", "studio", "nodes"]
    assert "×" in subprocess.run(command, env=os.environ | setting, capture_output=True).stdout.decode()


@pytest.mark.parametrize(
    ("name", "spelled"),
    [
        ("cmd", r'''skulk C:\game "my game\\" "it's" "$5&6" 9^%PATH^% "a=1,2"'''),
        ("pwsh", r'''skulk C:\game "my game\\" "it's" "`$5&6" "9%PATH%" "a=1,2"'''),
        ("bash", r"""skulk 'C:\game' 'my game\' 'it'"'"'s' '$5&6' 9%PATH% a=1,2"""),
    ],
)
def test_a_command_is_quoted_for_the_shell_that_runs_skulk_on_windows(monkeypatch, name, spelled):
    monkeypatch.setattr(shell.shellingham, "detect_shell", lambda: (name, ""))
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        line = shell.command_line("skulk", r"C:\game", "my game\\", "it's", "$5&6", "9%PATH%", "a=1,2")
    assert line == spelled


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("bash"), reason="needs bash")
def test_a_command_with_control_characters_can_still_be_pasted():
    assert_harmless(line := shell.command_line("printf", "%s", f"é'{ODD}"))
    assert subprocess.run(["bash", "-c", line], capture_output=True).stdout.decode() == f"é'{ODD}"
