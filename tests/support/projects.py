"""Puts files into a project's folder."""

import json

import pytest

from runtime.project.folder import asset_paths


def write_files(folder, files):
    """Each is bytes, text or a document."""
    for file, content in files.items():
        text = json.dumps(content) if isinstance(content, dict) else content
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder


def link(path, target):
    path.parent.mkdir(exist_ok=True)
    try:
        path.symlink_to(target, target.is_dir())
    except OSError:
        pytest.skip("this account cannot make symbolic links")
    if not path.is_symlink():
        pytest.skip("Wine makes no symbolic links")


def with_hidden_include(folder):
    """The project then needs art/env.txt, which cannot be packed."""
    fields = json.loads((folder / "project.json").read_text())
    write_files(folder, {"project.json": fields | {"include": ["art"]}, ".env": ""})
    link(folder / "art/env.txt", folder / ".env")
    return folder


def file_away(folder, inner="by kind/deep"):
    """Moves every asset into a subfolder, as a person might with a file manager."""
    for file, path in asset_paths(folder):
        target = folder / file.partition("/")[0] / inner / path.name
        target.parent.mkdir(parents=True, exist_ok=True)
        path.rename(target)
    return folder
