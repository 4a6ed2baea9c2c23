"""Sets a git repository up to merge a project's files with `skulk merge`."""

import shlex
import sys
from pathlib import Path

from behaviours.assets.files import read_bytes, write_bytes
from behaviours.assets.problems import BadInput, Problem
from runtime.project import settings
from runtime.project.asset_kinds import ASSET_KINDS
from runtime.versioning.git import Repository

ATTRIBUTES = ".gitattributes"
_HEADING = "# Skulk merges these by meaning, once `skulk setup-git` has been run in the clone."


def set_up(folder: Path) -> list[str]:
    """Gives what to tell the user. It is safe to repeat. Raises `BadInput` if the folder is not in git."""
    repository, path = Repository(folder), folder / ATTRIBUTES
    if not (folder / settings.FILE).is_file():
        message = "the file does not exist; give the project's folder, as in `skulk setup-git game`"
        raise BadInput(Problem(str(folder / settings.FILE), (), message))
    old = read_bytes(path, str(path)) if path.exists() else b""
    patterns = [f"/{settings.FILE}", *(f"/{kind.folder}/**/*{kind.suffix}" for kind in ASSET_KINDS.values())]
    wanted = [line.encode() for line in (_HEADING, *(f"{one} merge=skulk" for one in patterns))]
    if missing := [line for line in wanted if line not in old.splitlines()]:
        end = b"\r\n" if b"\r\n" in old else b"\n"
        write_bytes(path, old + (end if old[-1:] not in (b"", b"\n") else b"") + end.join(missing) + end)
    for name, value in _configuration().items():
        repository.run("config", "--local", "--replace-all", f"merge.skulk.{name}", value)
    return [
        f"git now merges this project's files with Skulk, in the clone at {repository.top}.",
        f"Commit {path}." if missing else f"{path} was ready.",
        "git does not share the other half of the setting, so each teammate runs `skulk setup-git` once "
        "after cloning, or chooses File › Set up git merging.",
    ]


def _configuration() -> dict[str, str]:
    # By its full path, as a git client seldom has this Python on its PATH. With -P, so that no file of
    # the repository is taken for a module. git reads "%%" as a per cent sign.
    python = shlex.quote(Path(sys.executable).as_posix()).replace("%", "%%")
    return {
        "name": "Skulk's merge by meaning",
        # If that Python has gone, git would leave ours as it is, with no sign of theirs.
        "driver": f"if test -x {python}; then {python} -P -m studio merge %O %A %B --path=%P; "
        "else git merge-file -L ours -L base -L theirs %A %O %B; fi",
        # Where branches have several common ancestors, a merge of those would settle its clashes unseen.
        "recursive": "binary",
    }
