"""Real git repositories, which no setting of the machine reaches."""

import json
import os
import subprocess
from pathlib import Path

_ALONE = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{who}_NAME": "Test author" for who in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{who}_EMAIL": "author@example.com" for who in ("AUTHOR", "COMMITTER")},
}


def git(folder: Path, *arguments: str) -> str:
    ended = subprocess.run(["git", *arguments], cwd=folder, env=os.environ | _ALONE, capture_output=True)
    assert ended.returncode == 0, ended.stderr
    return ended.stdout.decode().strip()


def commit(folder: Path, subject: str = "Edit") -> str:
    git(folder, "add", "-A")
    git(folder, "commit", "-q", "--allow-empty", "-m", subject)
    return git(folder, "rev-parse", "HEAD")


def start_repository(folder: Path) -> str:
    git(folder, "init", "-q", "-b", "main")
    return commit(folder, "Start")


def write_files(folder: Path, files: dict) -> None:
    """Each is a document, text, bytes, or None to delete it."""
    for file, content in files.items():
        path = folder / file
        path.parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            path.unlink()
            continue
        text = json.dumps(content) if isinstance(content, dict) else content
        path.write_bytes(text.encode() if isinstance(text, str) else text)
