"""Reads a project's history from git, and never touches the work tree or the index."""

import atexit
import io
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from behaviours.assets import limits
from behaviours.assets.library import composed
from behaviours.assets.problems import BadInput, Problem, quoted
from behaviours.assets.walking import is_hidden, leads_out
from behaviours.custom.sources import is_python, node_files
from runtime.project import settings
from runtime.project.folder import open_project
from runtime.project.media import Media, MediaFile, is_searched, kind_of
from runtime.project.project import Project

# Git sets these for a hook or a driver, and they mean something else from another folder.
_OF_THE_CALLER = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")
_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\n(?:.*\n)*?oid sha256:([0-9a-f]{64})\nsize (\d+)\n")
_LFS_POINTER_BYTES = 1024
_LINK = "120000"


class Commit(NamedTuple):
    """One commit, as a log lists it."""

    id: str
    short: str
    date: str
    author: str
    subject: str


class _Entry(NamedTuple):
    """One file of a commit."""

    path: str  # From the project's folder.
    blob: str
    size: int
    is_link: bool


class Repository:
    """The git repository that holds a project's folder, at its top or further in.

    Making one, and every method, raises `BadInput` if git is missing or refuses.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        if not self.folder.is_dir():
            raise BadInput(Problem(str(folder), (), "no such folder"))
        self.top = Path(os.fsdecode(self.run("rev-parse", "--show-toplevel").removesuffix(b"\n")))

    def run(self, *arguments: str, given: bytes = b"", statuses: Collection[int] = (0,)) -> bytes:
        """What a git command prints, run in the project's folder. Any status but these is an error."""
        environment = {name: value for name, value in os.environ.items() if name not in _OF_THE_CALLER}
        try:
            ended = subprocess.run(
                # A folder that was sent by someone else can name a program of its own as the monitor.
                ["git", "-c", "core.fsmonitor=false", *arguments],
                cwd=self.folder,
                input=given,
                capture_output=True,
                env=environment | {"LC_ALL": "C", "GIT_TERMINAL_PROMPT": "0"},
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            is_missing = isinstance(error, FileNotFoundError) and self.folder.is_dir()
            cause = "git is not installed, or is not on the PATH" if is_missing else error.strerror
            raise self._fault(f"cannot run git: {cause}") from None
        if ended.returncode in statuses:
            return ended.stdout
        said = " ".join(ended.stderr.decode(errors="replace").split()).removeprefix("fatal: ")
        if said.startswith("not a git repository"):
            raise self._fault("this folder is not in a git repository; `git init` starts one")
        raise self._fault(f"git says: {said}")

    def commit(self, revision: str = "HEAD") -> Commit:
        """The commit that a branch, a tag, an id or such as `HEAD~2` names."""
        if not (found := self._resolve(revision)):
            if revision == "HEAD":
                raise self._fault("the repository has no commit yet")
            raise self._fault(f"git knows no revision {quoted(revision)}")
        return self._commits("-1", found, "--")[0]

    def has(self, revision: str) -> bool:
        return bool(self._resolve(revision))

    def log(self, most: int = 200) -> list[Commit]:
        """The latest commits that touch the project, newest first."""
        return self._commits(f"-{most}", "HEAD", "--", ".") if self.has("HEAD") else []

    def branches(self) -> list[str]:
        """Branches and tags, the most recently changed first."""
        listed = self.run(
            "for-each-ref", "--sort=-creatordate", "--format=%(refname:short)",
            "refs/heads", "refs/remotes", "refs/tags",
        )  # fmt: skip
        return [name for name in os.fsdecode(listed).split("\n") if name and not name.endswith("/HEAD")]

    def merge_base(self, one: str, other: str) -> Commit:
        """Where the histories of two revisions part."""
        found = self.run("merge-base", self.commit(one).id, self.commit(other).id, statuses=(0, 1))
        if not found:
            cause = "have no commit in common; in a shallow clone, fetch more of the history"
            raise self._fault(f"{quoted(one)} and {quoted(other)} {cause}")
        return self.commit(found.decode().strip())

    def ignored(self, files: Collection[str]) -> set[str]:
        """Those of the project's files that git ignores and does not track."""
        given = b"".join(os.fsencode(f"./{file}") + b"\0" for file in files)
        # It gives up with 128 at a path inside a submodule or behind a link.
        found = self.run("check-ignore", "-z", "--stdin", given=given, statuses=(0, 1, 128)) if files else b""
        return {os.fsdecode(one).removeprefix("./") for one in found.split(b"\0") if one}

    def blobs(self, ids: Sequence[str]) -> list[bytes]:
        """As they are stored: no filter is run."""
        given = "".join(f"{blob}\n" for blob in ids).encode()
        stream, contents = io.BytesIO(self.run("cat-file", "--batch", given=given) if ids else b""), []
        for blob in ids:
            size = stream.readline().split()[-1]
            if not size.isdigit():
                raise self._fault(f"the repository lacks the object {blob}; try `git fetch`")
            contents.append(stream.read(int(size)))
            stream.readline()
        return contents

    def project_at(self, revision: str = "HEAD", trust: bool = False) -> Project:
        """The project as it was then, which is empty if it did not exist yet.

        A broken file is in `library.broken`, even project.json. Its Python is run only with `trust`.
        """
        entries = self._entries(self.commit(revision).id)
        runs_code = trust and bool(node_files(entry.path for entry in entries))
        passing = Path(tempfile.mkdtemp(prefix="skulk-")).resolve()
        atexit.register(shutil.rmtree, passing, ignore_errors=True)
        folder = passing / "revision" / (self.folder.name or "project")
        try:
            # Python may open any file, and nothing else needs more than the text.
            self._write([entry for entry in entries if runs_code or _is_read(entry)], folder)
            project = _open_copy(folder, trust)
            # An asset in a subfolder is named like a sprite sheet.
            assets = {*project.documents, *project.library.broken, *project.library.unread}
            others = [entry for entry in entries if composed(entry.path) not in assets]
            media = Media(self._media(others, folder).copy)
        except OSError as error:
            raise self._fault(f"{quoted(revision)} cannot be unpacked: {error.strerror}") from None
        finally:
            if not runs_code:
                shutil.rmtree(passing, ignore_errors=True)
        kept = folder if runs_code else None
        return Project(
            project.documents, project.library.broken, kept, project.code, media, project.library.unread
        )

    def _resolve(self, revision: str) -> str:
        """It goes by standard input, where nothing is an option."""
        if not revision.strip() or re.search(r"[\0\r\n]", revision):
            return ""
        for suffix in ("", "^{commit}"):  # One step would add the suffix to the text of `:/words`.
            given = os.fsencode(f"{revision}{suffix}\n")
            # It gives up with 128 at such as `@{upstream}` on a branch that has none.
            found = self.run("cat-file", "--batch-check=%(objectname)", given=given, statuses=(0, 128))
            if not re.fullmatch(r"[0-9a-f]{40,64}", revision := os.fsdecode(found).strip()):
                return ""
        return revision

    def _commits(self, *arguments: str) -> list[Commit]:
        fields = "--format=%H%x00%h%x00%as%x00%an%x00%s"
        listed = self.run("log", "-z", "--no-show-signature", "--encoding=UTF-8", fields, *arguments)
        words = listed.decode(errors="replace").split("\0")
        return [Commit(*words[start : start + 5]) for start in range(0, len(words) - 4, 5)]

    def _entries(self, commit: str) -> list[_Entry]:
        entries = []
        for line in self.run("ls-tree", "-r", "-z", "--long", commit, "--", ".").split(b"\0")[:-1]:
            head, _, path = os.fsdecode(line).partition("\t")
            mode, kind, blob, size = head.split()
            # Hidden names include "..". On Windows, the other two marks could lead out of the folder.
            is_left_out = any(
                is_hidden(part) or part in ("", "node_modules") or (os.name == "nt" and {*part} & {*"\\:"})
                for part in path.split("/")
            )
            if kind == "blob" and not is_left_out:
                entries.append(_Entry(path, blob, int(size) if size.isdigit() else 0, mode == _LINK))
        return entries

    def _write(self, entries: list[_Entry], folder: Path) -> None:
        small = [entry for entry in entries if entry.size <= limits.FILE_BYTES]
        if sum(entry.size for entry in small) > limits.UNPACKED_BYTES:
            raise self._fault(f"the revision is larger than the limit of {limits.UNPACKED_BYTES >> 20} MB")
        contents = dict(zip(small, self.blobs([entry.blob for entry in small]), strict=True))
        folder.mkdir(parents=True)
        for entry in sorted(entries, key=lambda entry: entry.is_link):
            path = folder / entry.path
            if entry.is_link and leads_out(folder, entry.path):
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            if entry.is_link and os.name != "nt":
                path.symlink_to(os.fsdecode(contents.get(entry, b"")))
                continue
            with path.open("wb") as file:
                file.write(contents.get(entry, b""))
                file.truncate(entry.size)  # One that is too large is then refused as it is on disk.
        for path in (folder / entry.path for entry in entries if entry.is_link):
            if path.is_symlink() and leads_out(folder, str(path)) and not leads_out(folder, str(path.parent)):
                path.unlink()  # Whatever is out there is no part of the revision.
                path.symlink_to(folder.parent.parent / "outside")

    def _media(self, entries: list[_Entry], folder: Path) -> dict[str, MediaFile]:
        by_path = {str(folder / entry.path): entry for entry in entries if not entry.is_link}
        found = {
            composed(entry.path): target
            for entry in entries
            if kind_of(entry.path) and is_searched(folder, entry.path)
            if (target := by_path.get(os.path.realpath(folder / entry.path)) if entry.is_link else entry)
        }
        small = [entry.blob for entry in found.values() if entry.size < _LFS_POINTER_BYTES]
        held = dict(zip(small, self.blobs(small), strict=True))
        return {path: StoredFile(self, one.blob, one.size, held.get(one.blob)) for path, one in found.items()}

    def _fault(self, message: str) -> BadInput:
        return BadInput(Problem(str(self.folder), (), message))


class StoredFile(MediaFile):
    """A picture, sound or sheet in a commit, which is read only when it is asked for."""

    def __init__(self, repository: Repository, blob: str, size: int, data: bytes | None) -> None:
        self._repository, self._data, self._fault = repository, data, ""
        self.blob = self.version = blob
        self.size = size
        if pointer := _LFS_POINTER.match(data or b""):
            self.digest, self.size = pointer[1].decode(), int(pointer[2])
            self._fault = "it is kept by Git LFS, and not in the commit"

    @property
    def _source(self) -> bytes:  # type: ignore[override]
        if self._data is None:
            [self._data] = self._repository.blobs([self.blob])
        return self._data


def _open_copy(folder: Path, trust: bool) -> Project:
    """Opens a passing copy, whose project.json may be missing or broken."""
    try:
        return open_project(folder / settings.FILE, trust)
    except BadInput as error:
        existed = os.path.lexists(folder / settings.FILE)
        problems = [Problem(settings.FILE, one.place, one.message) for one in error.problems]
    (folder / settings.FILE).unlink(missing_ok=True)
    (folder / settings.FILE).write_text("{}")
    project = open_project(folder, trust)
    documents = {file: one for file, one in project.documents.items() if file != settings.FILE}
    broken = {**project.library.broken, **({settings.FILE: problems} if existed else {})}
    return Project(documents, broken, folder, project.code)


def _is_read(entry: _Entry) -> bool:
    path = entry.path.lower()
    return entry.is_link or is_python(path) or path.endswith((".json", ".csv", "pyvenv.cfg"))
