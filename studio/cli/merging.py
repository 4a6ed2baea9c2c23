"""`skulk merge`, which git runs for each file that both sides have changed. It must start quickly."""

import sys
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

from behaviours.assets import limits
from behaviours.assets.clashes import clashes_in, with_clashes
from behaviours.assets.files import (
    Document,
    document_bytes,
    is_table,
    parse_document,
    read_bytes,
    write_bytes,
)
from behaviours.assets.problems import BadInput, Problem
from runtime.platform.terminal import say
from studio.documents.merge_ids import merged_apart

_SETTINGS = "project.json"
_MOST_LINES = 20


def merge_files(base: Path, ours: Path, theirs: Path, path: str) -> int:
    """Writes `ours`. Gives 0, or 1 if something is left to settle. `path` is the file's real name."""
    folder, file = _in_project(path)
    contents = [
        read_bytes(one, str(one)) if one.is_file() or not one.exists() else b""
        for one in (base, ours, theirs)
    ]
    try:
        sides = [_read(contents[at], file, side) for at, side in ((1, "ours"), (2, "theirs"))]
    except BadInput as error:
        return _keep_both(ours, contents, path, str(error))
    old: Document = {}
    with suppress(BadInput):  # With no base, only what the sides agree on is taken for granted.
        old = _read(contents[0], file, "the base")
    try:
        merged, new_ids = merged_apart(file, old, sides[0], sides[1], cache(lambda: _documents_in(folder)))
        if new_ids and folder:
            from studio.documents.merge_uses import clashes_over_uses  # It brings in the whole engine.

            every = merged.clashes + clashes_over_uses(folder, file, contents[2], new_ids)
            merged = merged._replace(document=with_clashes(merged.document, every), clashes=every)
        data = document_bytes(merged.document, file)
        if len(data) > limits.FILE_BYTES:
            raise BadInput(Problem("", (), f"it would be past the limit of {limits.FILE_BYTES >> 20} MB"))
        parse_document(data, file)  # Each side can be within a limit, and both together past it.
    except BadInput as error:
        return _keep_both(
            ours, contents, path, f"the merged file cannot be used: {error.problems[0].message}"
        )
    except Exception:
        # git would take an untouched file for a conflict with nothing to settle, and theirs would be lost.
        _keep_both(ours, contents, path, "Skulk failed")
        raise
    write_bytes(ours, data)
    lines = [f"note: {path}: {note}" for note in (*new_ids, *merged.notes)]
    clashes = [f"clash: {path}: {one.what}: {one.why}" for one in merged.clashes]
    for listed in (lines, clashes):
        more = [f"… and {len(listed) - _MOST_LINES:,} more"] if len(listed) > _MOST_LINES else []
        say(*listed[:_MOST_LINES], *more, file=sys.stderr)
    if clashes:
        say(
            "Both sides are kept in the file. In the studio, choose Project › Settle clashes.",
            file=sys.stderr,
        )
    return 1 if clashes else 0


def _in_project(path: str) -> tuple[Path | None, str]:
    """The project's folder, if it is on disk, and the file's name in it."""
    given = Path(path)
    for folder in given.parents:
        if (folder / _SETTINGS).is_file():
            return folder, given.relative_to(folder).as_posix()
    steps = PurePosixPath(path.replace("\\", "/")).parts
    if is_table(path):
        return None, f"tables/{steps[-1]}"
    from runtime.project.asset_kinds import ASSET_KINDS

    start = next((at for at in reversed(range(len(steps) - 1)) if steps[at] in ASSET_KINDS), -1)
    return None, "/".join(steps[start:])


def _read(data: bytes, file: str, side: str) -> Document:
    try:
        document = parse_document(data, file)
        clashes_in(document, file)
    except BadInput as error:
        problem = error.problems[0]
        where = f"{problem.where}: " if problem.where else ""
        raise BadInput(Problem("", (), f"{side} cannot be read: {where}{problem.message}")) from None
    return document if data.strip() else {}


def _documents_in(folder: Path | None) -> dict[str, Document]:
    from runtime.project.folder import open_project

    with suppress(BadInput):
        return dict(open_project(folder).documents) if folder else {}
    return {}


def _keep_both(ours: Path, contents: list[bytes], path: str, cause: str) -> int:
    mine, other = (data if data.endswith(b"\n") or not data else data + b"\n" for data in contents[1:])
    write_bytes(ours, b"<<<<<<< ours\n" + mine + b"=======\n" + other + b">>>>>>> theirs\n")
    advice = "The file has both versions between conflict markers. Mend it on its branch, and merge again."
    say(f"error: {path}: {cause}", advice, file=sys.stderr)
    return 1
