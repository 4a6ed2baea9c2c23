"""The clashes that a merge leaves in a file. The file holds our side of each, and lists both sides."""

import json
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta

from behaviours.assets.problems import BadInput, Problem, quoted

CLASHES = "clashes"  # The field of a document, and the code of the problem.
FORMAT = 1
HELP = (
    "A merge could not combine these edits. The rest of this file has ours. Choose in the studio, under "
    "Project › Settle clashes; or copy in what you want of theirs, and delete this list."
)
_Index = Annotated[int, Meta(ge=0, lt=4096)]


class Step(msgspec.Struct, frozen=True, omit_defaults=True):
    """Part of one side of a clash: what that side has at an address."""

    at: Annotated[tuple[str, ...], Meta(min_length=1, max_length=300)]  # Fields, and the ids of lists' items.
    value: Any = UNSET
    removed: bool = False
    parent: tuple[str, str] | None = None  # Of a node: its parent's id and list; "" for the tree's own.
    after: str | None = None  # Of an item: the one before it; "" if it is first.
    order: tuple[str, ...] = ()  # Of a list: its items.
    tiles: tuple[
        tuple[_Index, _Index, str], ...
    ] = ()  # Of a grid: a column, a row, and the cells from there.


class Clash(msgspec.Struct, frozen=True, omit_defaults=True):
    """Two edits that cannot both be made."""

    what: str
    why: str
    ours: Annotated[tuple[Step, ...], Meta(min_length=1)]
    theirs: Annotated[tuple[Step, ...], Meta(min_length=1)]
    base: tuple[Step, ...] = ()  # What both started from, where that is a value or tiles.
    # For an id that both sides added: the other files that name it. The steps only point at the two that it
    # may mean, which are both kept.
    uses: tuple[str, ...] | None = None


def clashes_in(document: dict[str, Any], file: str) -> list[Clash]:
    """Raises `BadInput` if the list is damaged."""
    if (stored := document.get(CLASHES)) is None:
        return []
    version = stored.get("format") if isinstance(stored, dict) else None
    if version != FORMAT:
        cause = f"expected format {FORMAT}, got {quoted(version)}; a later one needs a later Skulk"
    else:
        try:
            return msgspec.convert(stored.get("list"), list[Clash])
        except msgspec.ValidationError as error:
            cause = str(error)
    message = f"its list of a merge's clashes cannot be read: {cause}"
    raise BadInput(Problem(file, (CLASHES,), message, code=CLASHES))


def with_clashes(document: dict[str, Any], clashes: list[Clash]) -> dict[str, Any]:
    """In place of any that it has. They go first, where they are seen."""
    rest = {name: value for name, value in document.items() if name != CLASHES}
    if not clashes:
        return rest
    listed = json.loads(
        json.dumps(msgspec.to_builtins(clashes))
    )  # With lists for tuples, as if it were read.
    return {CLASHES: {"format": FORMAT, "help": HELP, "list": listed}} | rest


def clash_problems(document: dict[str, Any], file: str) -> list[Problem]:
    if CLASHES not in document:
        return []
    try:
        clashes = clashes_in(document, file)
    except BadInput as error:
        return list(error.problems)
    return [
        Problem(file, (CLASHES, "list", index), f"unsettled merge clash: {one.what}: {one.why}", code=CLASHES)
        for index, one in enumerate(clashes)
    ]


def settled(document: dict[str, Any], file: str) -> dict[str, Any]:
    """The document, to be used. Raises `BadInput` if it has a clash, since only half of that would run."""
    if problems := clash_problems(document, file):
        raise BadInput(*problems)
    return document
