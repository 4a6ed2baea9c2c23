"""Replacing and deleting a user's file, so that a failure leaves it as it was."""

import errno
import os
import secrets
import shutil
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from behaviours.assets.problems import BadInput, Problem

# Windows refuses to replace or delete a file while a virus scanner, an indexer or an editor has it open.
_RETRY_AFTER = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5)  # Seconds.
_T = TypeVar("_T")


class ReadOnly(BadInput):
    """The refusal to change a file that is marked read-only, as Perforce marks what is not checked out."""

    def __init__(self, path: Path, verb: str) -> None:
        message = f"cannot be {verb}: the file is read-only; check it out, or make it writable"
        super().__init__(Problem(str(path), (), message))
        self.path = path


@contextmanager
def replacing(path: Path, check: Callable[[], None] = lambda: None) -> Iterator[Path]:
    """Yields an empty draft, which becomes the file if the block ends well, and is deleted if not.

    Close the draft before the block ends. Links to the file, and its permissions, are kept.
    `check` is called just before the file is touched, and may raise to leave it alone.
    An `OSError`, the block's own too, is raised as `BadInput`.
    """
    with _reporting(path, "written"):
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, "it is a folder")
        if path.exists() and not path.is_file():
            yield path  # A device or a pipe, such as /dev/stdout, has no content to lose.
            return
        _refuse_read_only(path, "written")
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.tmp")

        def commit() -> None:
            check()
            _refuse_read_only(path, "written")
            if target.exists() and target.stat().st_nlink > 1:
                _overwrite(target, draft)
            else:
                draft.replace(target)

        draft.touch(exist_ok=False)
        try:
            _copy_permissions(target, draft)
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            retry(commit)
        finally:
            with suppress(OSError):
                retry(lambda: draft.unlink(missing_ok=True))


def delete_file(path: Path, check: Callable[[], None] = lambda: None) -> None:
    """Of a symbolic link, only the link goes. `check` is as for `replacing`. Raises `BadInput`."""

    def delete() -> None:
        check()
        if not path.is_symlink():
            _refuse_read_only(path, "deleted")
        path.unlink(missing_ok=True)

    with _reporting(path, "deleted"):
        retry(delete)


def make_writable(path: Path) -> None:
    with _reporting(path, "made writable"):
        path.chmod(path.stat().st_mode | stat.S_IWUSR)


def _refuse_read_only(path: Path, verb: str) -> None:
    """The system would not: a rename ignores the file's permissions, and so does the superuser."""
    with suppress(FileNotFoundError):
        if not path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
            raise ReadOnly(path, verb)
        if not os.access(path, os.W_OK):
            raise OSError(errno.EPERM, "you have no permission to change it")


def _copy_permissions(target: Path, draft: Path) -> None:
    """Where the system allows it: a memory stick has none, and only the superuser can give a file away."""
    with suppress(OSError):
        old = target.stat()
        draft.chmod(stat.S_IMODE(old.st_mode) | stat.S_IWUSR)
        if sys.platform != "win32":
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)


def _overwrite(target: Path, draft: Path) -> None:
    """Copies in place, since a rename would part a file from its other hard links.

    The file grows first, so that a full disk is met while the old content is still whole.
    """
    old_size, new_size = target.stat().st_size, draft.stat().st_size
    with draft.open("rb") as new:
        try:
            with target.open("ab") as file:
                new.seek(old_size)
                shutil.copyfileobj(new, file)
        except OSError:
            os.truncate(target, old_size)
            raise
        with target.open("rb+") as file:
            new.seek(0)
            shutil.copyfileobj(new, file)
            file.truncate(new_size)
            os.fsync(file.fileno())


def retry(action: Callable[[], _T]) -> _T:
    """Goes on trying for a moment, while the file may be in use by another program."""
    for seconds in _RETRY_AFTER:
        try:
            return action()
        except PermissionError as error:
            if error.errno != errno.EACCES:
                raise
        time.sleep(seconds)
    return action()


@contextmanager
def _reporting(path: Path, verb: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(Problem(str(path), (), f"cannot be {verb}: {cause_of(error)}")) from None


def cause_of(error: OSError) -> str:
    cause = error.strerror or str(error)
    if sys.platform == "win32" and error.errno == errno.EACCES:
        return f"{cause.rstrip('.')}; if another program has it open, close it there"
    return cause
