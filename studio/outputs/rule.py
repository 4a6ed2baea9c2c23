"""The one rule for outputs: unless it is forced, each replaces only an earlier output of its own kind."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import combinations, count
from pathlib import Path
from typing import NamedTuple

from behaviours.assets.problems import BadInput, Problem
from behaviours.assets.replacing import replacing


class OutputKind(NamedTuple):
    """A kind of output. `recognises` goes by what is at the path, and never by its name."""

    title: str
    recognises: Callable[[Path], bool]
    is_folder: bool = False


class Output(NamedTuple):
    """A path that is to be written, and the kind of output that goes there."""

    path: Path
    kind: OutputKind


class NotOurs(BadInput):
    """The refusal to replace something that an output may replace only if it is forced."""

    def __init__(self, path: Path, cause: str) -> None:
        message = f"it {cause}, so it is not overwritten; choose another name, or add --force"
        super().__init__(Problem(str(path), (), message))
        self.cause = cause


class _Abandoned(Exception):
    """The exception that ends a trial write before anything is replaced."""


def check_outputs(outputs: Sequence[Output], inputs: Sequence[Path] = (), force: bool = False) -> None:
    """Raises `BadInput` unless all of them may be written, and can be. It changes nothing."""
    for one, other in combinations(outputs, 2):
        if not _is_stream(one.path) and (_holds(one.path, other.path) or _holds(other.path, one.path)):
            message = f"{one.kind.title} and {other.kind.title} cannot both go there; give each its own name"
            raise BadInput(Problem(str(other.path), (), message))
    for output in outputs:
        try:
            _check_output(output, inputs, force)
        except OSError as error:
            raise BadInput(Problem(str(output.path), (), f"cannot be written: {error.strerror}")) from None


def has_content(path: Path) -> bool:
    """Whether writing there would lose something. An empty file, as from mktemp, or a device would not."""
    return path.is_dir() or (path.is_file() and path.stat().st_size > 0)


def unfinished_path(path: Path) -> Path:
    """Where an output goes while it is not good enough to replace an earlier one."""
    if not has_content(path):
        return path
    words = (f"unfinished-{number}" if number > 1 else "unfinished" for number in count(1))
    paths = (path.with_name(f"{path.stem}.{word}{path.suffix}") for word in words)
    return next(free for free in paths if not os.path.lexists(free))


def _check_output(output: Output, inputs: Sequence[Path], force: bool) -> None:
    path, kind = output
    is_input = any(_holds(path, source) for source in inputs)
    if not kind.is_folder:
        _try_writing(path)
    elif is_input:
        raise BadInput(Problem(str(path), (), "what is being exported is in there; choose another name"))
    if force or not has_content(path):
        return
    if is_input:
        raise NotOurs(path, "is what this command reads")
    if not kind.recognises(path):
        raise NotOurs(path, f"is not {kind.title} as Skulk wrote it")


def _try_writing(path: Path) -> None:
    """In the nearest folder that exists, so that a refusal leaves no new folder behind."""
    real = Path(os.path.realpath(path))
    trial = path if path.exists() else next(one for one in (real, *real.parents) if one.parent.exists())
    if not trial.parent.is_dir():
        raise BadInput(Problem(str(path), (), f"cannot be written: {trial.parent} is not a folder"))
    with suppress(_Abandoned), replacing(trial):
        raise _Abandoned


def _is_stream(path: Path) -> bool:
    return os.path.exists(path) and not (path.is_file() or path.is_dir())  # noqa: PTH110


def _holds(outer: Path, inner: Path) -> bool:
    """Whether the second is the first, or inside it, by whatever links and spelling."""
    with suppress(OSError):
        if outer.samefile(inner):
            return True
    # Without case, which Windows and macOS ignore in names that do not exist yet too.
    first, second = (Path(os.path.realpath(path).casefold()) for path in (outer, inner))
    return second.is_relative_to(first)
