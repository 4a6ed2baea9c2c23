"""A project as it travels to a worker."""

import json
import shutil
import tempfile
import threading
import weakref
import zlib
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import msgspec

from behaviours.assets.problems import BadInput, Problem, Report
from runtime.packing.choosing import Contents, contents_of_run
from runtime.project.folder import own_code, unpack_project
from runtime.project.project import Project

ONE_AT_A_TIME = threading.Lock()  # A Dask worker may have threads, which would share a project's caches.

_copies: str | None = None


def keep_copies_in(folder: str) -> None:
    """For a worker, which is ended with no chance to tidy up, so that its pool can."""
    global _copies
    _copies = folder


class PackedProject(NamedTuple):
    """All that a worker needs besides Skulk itself. It has the project's Python only if that is trusted."""

    data: bytes
    release: str

    @classmethod
    def of(cls, project: Project) -> "PackedProject":
        contents = contents_of_run(project)
        if not project.code.is_loaded:  # Nothing else reads a file that is not an asset.
            contents = Contents(contents.documents, {}, [])
        files = {file: data.decode("latin-1") for file, data in contents.files.items()}
        whole = [contents.documents, files, msgspec.to_builtins(contents.refused)]
        return cls(zlib.compress(json.dumps(whole).encode()), _release())

    def unpacked(self, owner: object) -> Project:
        """Raises `BadInput`. The folder that its Python needs goes when `owner` does."""
        if self.release != _release():
            message = f"the worker has Skulk {_release()}, but the project was sent by {self.release}"
            raise BadInput(Problem("", (), message))
        documents, files, refused = json.loads(zlib.decompress(self.data))
        Report(msgspec.convert(refused, list[Problem])).raise_errors()
        if not files:
            return Project(documents)
        folder = Path(tempfile.mkdtemp(prefix="skulk-", dir=_copies)).resolve()
        weakref.finalize(owner, shutil.rmtree, folder, ignore_errors=True)
        unpack_project(documents, {file: text.encode("latin-1") for file, text in files.items()}, folder)
        code = own_code(folder, trust=True)
        Report(code.problems).raise_errors()
        return Project(documents, code=code)


def _release() -> str:
    return metadata.version("skulk-studio")
