"""Reading and atomically writing one versioned JSON file, or one table."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from behaviours.assets import limits
from behaviours.assets.csv_text import csv_bytes, parse_csv
from behaviours.assets.json_text import REPEATED, json_text
from behaviours.assets.problems import BadInput, Place, Problem, quoted
from behaviours.assets.replacing import cause_of, replacing, retry

FORMAT = 1
SCHEMA = "$schema"  # A field that any JSON file may have, for a text editor.

# A file's content as it was written. Documents are never changed in place: an edit makes a new one.
Document = dict[str, Any]

# Not the row of equals signs between the two, which people also draw under a table.
_CONFLICT = re.compile(r"^(<{7}|>{7})(\s|$)", re.MULTILINE)
# A tree level takes two levels of JSON. The slack is for parameters and unknown fields.
_NESTING = 2 * limits.TREE_LEVELS + 50
_MERGED_BY_LINES = (
    "merge-conflict marker; finish the merge and save the file, or have Skulk merge it: "
    "run `skulk setup-git`, and then `git checkout --merge` with this file's path"
)
_TOO_DEEP = f"nested too deeply; the limit for a tree is {limits.TREE_LEVELS} levels"


class _Repeated(dict[str, Any]):
    """An object that names `field` twice, which JSON readers otherwise settle silently."""

    field = ""
    pairs: list[tuple[str, Any]]


def is_table(file: str) -> bool:
    return file.lower().endswith(".csv")


def read_document(path: Path, name: str) -> Document:
    """Reads a file. `name` is what errors call it."""
    return parse_document(read_bytes(path, name), name)


def read_bytes(path: Path, name: str) -> bytes:
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise _bad(name, (), f"the file is larger than the limit of {limits.FILE_BYTES >> 20} MB")
        if not path.is_file():
            raise _bad(name, (), "expected a file")
        return retry(path.read_bytes) if sys.platform == "win32" else path.read_bytes()
    except FileNotFoundError:
        raise _bad(name, (), "the file does not exist") from None
    except OSError as error:
        raise _bad(name, (), f"cannot be read: {cause_of(error)}") from None


def parse_document(data: bytes, name: str, newest: int = FORMAT) -> Document:
    """`newest` is the latest format of this kind of file."""
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise _bad_encoding(error, name) from None
    if is_table(name):
        _refuse_unfinished_merge(text, name)
        return parse_csv(text, encoding, name)
    document = _parse(text, name)
    check_format(document, name, newest)
    return document


def check_format(document: Document, name: str, newest: int = FORMAT) -> None:
    version = document.get("format", FORMAT)
    if type(version) not in (int, float) or not version >= 1 or version % 1:
        raise _bad(name, ("format",), f"expected the number {newest}, got {quoted(version)}")
    if version > newest:
        message = f"format {version} is newer than this release reads ({newest}); upgrade Skulk to open it"
        raise _bad(name, ("format",), message)


def document_bytes(document: Document, name: str) -> bytes:
    if is_table(name):
        return csv_bytes(document)
    lead = {SCHEMA: None} if next(iter(document), "") == SCHEMA else {}
    return json_text(lead | {"format": FORMAT} | document).encode()


def write_document(path: Path, document: Document) -> None:
    write_bytes(path, document_bytes(document, path.name))


def write_bytes(path: Path, data: bytes) -> None:
    """Replaces the file in one step, so that a failure leaves the old one whole."""
    with replacing(path) as draft:
        draft.write_bytes(data)


def _parse(text: str, name: str) -> Document:
    try:
        document = json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        _refuse_unfinished_merge(text, name)
        raise _syntax_error(error, name) from None
    except RecursionError:
        raise _bad(name, (), _TOO_DEEP) from None
    except ValueError:
        raise _bad(name, (), "holds a number with too many digits") from None
    if not isinstance(document, dict):
        raise _bad(name, (), f"expected an object in braces, got {quoted(document)}")
    if isinstance(
        patrols := document.get("patrols"), _Repeated
    ):  # The level opens, so that it can be mended.
        document["patrols"] = dict(kept_apart(patrols.pairs))
    _check_content(document, (), name)
    return document


def kept_apart(pairs: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    seen = Counter[str]()
    for name, value in pairs:
        yield name + REPEATED * seen[name], value
        seen[name] += 1


def _bad_encoding(error: UnicodeDecodeError, name: str) -> BadInput:
    line = error.object[: error.start].decode(error.encoding).count("\n") + 1
    expected = error.encoding.upper().removesuffix("-LE").removesuffix("-BE")
    return _bad(name, (f"line {line}",), f"the text is not {expected}; save the file as UTF-8")


def _refuse_unfinished_merge(text: str, name: str) -> None:
    if marker := _CONFLICT.search(text):
        line = text.count("\n", 0, marker.start()) + 1
        raise _bad(name, (f"line {line}",), _MERGED_BY_LINES)


def _object(pairs: list[tuple[str, Any]]) -> Document:
    fields = dict(pairs)
    if len(fields) == len(pairs):
        return fields
    repeated = _Repeated(fields)
    repeated.pairs = pairs
    repeated.field = Counter(field for field, _ in pairs).most_common(1)[0][0]
    return repeated


def _check_content(value: dict[str, Any] | list[Any], place: Place, name: str) -> None:
    """Refuses what parses as JSON but could not be saved again as it is."""
    if len(place) > _NESTING:
        raise _bad(name, place[:3], _TOO_DEEP)
    if isinstance(value, _Repeated):
        raise _bad(name, place, f"duplicate name {quoted(value.field)}; keep one of them")
    for step, item in value.items() if isinstance(value, dict) else enumerate(value):
        if _half_a_character(step) or _half_a_character(item):
            raise _bad(name, place, "holds a \\u escape that is only half of a character")
        if isinstance(item, dict | list):
            _check_content(item, (*place, step), name)


def _half_a_character(text: object) -> bool:
    return isinstance(text, str) and not text.isascii() and re.search("[\ud800-\udfff]", text) is not None


def _syntax_error(error: json.JSONDecodeError, name: str) -> BadInput:
    text = error.doc
    if not text.strip():
        return _bad(name, (), "the file is empty")
    rest = text[error.pos : error.pos + 2]
    if not text[error.pos :].strip():
        cause = "the file ends too soon"
    elif rest[0] in "]}" and text[: error.pos].rstrip().endswith(","):
        cause = "a comma follows the last item"
    elif rest in ("//", "/*"):
        cause = "JSON has no comments"
    elif rest[0] in "'“”":
        cause = 'text needs straight double quotes (")'
    else:
        cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
    return _bad(name, (f"line {error.lineno}, column {error.colno}",), f"not valid JSON: {cause}")


def _bad(name: str, place: Place, message: str) -> BadInput:
    return BadInput(Problem(name, place, message))
