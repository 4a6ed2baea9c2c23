"""Finds node types and subtrees from what a designer types: a name, part of one, or a word for the job."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from behaviours.engine.part import Part

_KINDS = (
    "composite",
    "task",
    "condition",
    "limit",
    "loop",
    "scope",
    "rating",
    "modifier",
    "transition",
    "service",
)
_COMMONEST = ("Selector", "Sequence")
_FILLERS = frozenset({"a", "an", "the", "to", "at", "on", "in", "of", "for", "is", "it", "and", "or", "up"})
_IMPORTED = "behaviours.nodes.btcpp."  # These are mostly for imported trees.
_LONGEST = 60

Found = type[Part] | str  # A node type, or the name of a tree.


class _Fit(IntEnum):
    """How a text fits, best first. Those from `ONE_WORD` on are guesses, for when nothing else fits."""

    NAME = auto()
    WORD = auto()
    IMPORTED_NAME = auto()  # "repeat" means Loop before it means BehaviorTree.CPP's Repeat.
    NAME_START = auto()
    INITIALS = auto()
    LATER_IN_NAME = auto()
    WORD_START = auto()
    KIND = auto()
    SUMMARY = auto()
    ONE_WORD = auto()
    SLIP = auto()
    CONSONANTS = auto()


class _Entry(NamedTuple):
    """The texts by which one node type or tree is found, in lower case."""

    found: Found
    name: list[str]
    words: Sequence[str] = ()
    kind: str = ""
    summary: Sequence[str] = ()
    is_imported: bool = False


def matching(types: Iterable[type[Part]], typed: str, trees: Iterable[str] = ()) -> list[Found]:
    """Best first. With nothing typed it is all of them, by kind."""
    entries = [*map(_entry, sorted(types, key=_usual_order)), *(_Entry(one, _split(one)) for one in trees)]
    if not typed.strip():
        return [entry.found for entry in entries]
    wanted = _split(typed[:_LONGEST].casefold())
    fits = [(fit, entry) for entry in entries if wanted and (fit := min(_fits(entry, wanted), default=None))]
    fits.sort(key=lambda pair: (pair[0][0], pair[1].is_imported, pair[0][1]))
    fits.sort(key=lambda pair: getattr(pair[1].found, "__name__", "") != typed.strip())  # Capitals and all.
    worst = max(fits[0][0][0], _Fit.SUMMARY) if fits else 0
    return [entry.found for fit, entry in fits if fit[0] <= worst]


def nothing_fits(typed: str) -> str:
    return (
        f"No node fits “{typed.strip()[:_LONGEST]}”.\n\nTry what the agent should do, such as walk, wait, "
        "shoot or if. A Stub can stand in for a node that is not written yet."
    )


def _usual_order(cls: type[Part]) -> tuple[object, ...]:
    return (
        cls.__module__.startswith(_IMPORTED),
        _KINDS.index(cls.kind),
        cls.__name__ not in _COMMONEST,
        cls.__name__,
    )


def _entry(cls: type[Part]) -> _Entry:
    """A project's type that declares no words is found by those of its summary."""
    is_imported = cls.__module__.startswith(_IMPORTED)
    declared: object = "" if is_imported else cls.search_words
    listed = declared if isinstance(declared, list | tuple) else str(declared).split(",")
    words = [word for one in listed if (word := "".join(_split(str(one))))]
    summary = [] if words or is_imported else _split(cls.summary())
    return _Entry(cls, _split(cls.title()), words, cls.kind, summary, is_imported)


def _split(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _fits(entry: _Entry, wanted: list[str]) -> Iterator[tuple[_Fit, float]]:
    """Each way in which it fits, with a rank among those that fit in that way."""
    text, name = "".join(wanted), "".join(entry.name)
    forms = _forms(text)
    if text == name:
        yield _Fit.IMPORTED_NAME if entry.is_imported else _Fit.NAME, 0
    if name.startswith(text) or name in forms:
        yield _Fit.NAME_START, 0 if name.capitalize() in _COMMONEST else len(name)
    if "".join(word[0] for word in entry.name).startswith(text):
        yield _Fit.INITIALS, len(entry.name)
    if any("".join(entry.name[start:]).startswith(text) for start in range(1, len(entry.name))):
        yield _Fit.LATER_IN_NAME, len(name)
    if entry.name and entry.name[0] in forms and (isinstance(entry.found, str) or entry.found.is_own):
        yield _Fit.WORD, 2.5  # A project's own comes after only the types for which this is a main word.
    for rank, word in enumerate(entry.words):
        if word in forms:
            yield _Fit.WORD, rank
        elif len(text) > 1 and word.startswith(text):
            yield _Fit.WORD_START, rank
    is_decorator = entry.kind not in ("", "composite", "task", "service")
    if len(text) > 2 and (entry.kind.startswith(text) or (is_decorator and "decorator".startswith(text))):
        yield _Fit.KIND, 0
    if len(text) > 3 and any(forms & _forms(word) for word in entry.summary):
        yield _Fit.SUMMARY, 0
    yield from _guesses(entry, wanted)


def _guesses(entry: _Entry, wanted: list[str]) -> Iterator[tuple[_Fit, float]]:
    text, name = "".join(wanted), "".join(entry.name)
    known = [name, *entry.words]
    # In "run away from him" the earliest and longest phrase that is known says most.
    for start in range(len(wanted)):
        for end in range(start + 1, len(wanted) + 1):
            if not _FILLERS.issuperset(phrase := wanted[start:end]):
                forms = _forms("".join(phrase))
                ranks = (rank for rank, word in enumerate(known) if word in forms)
                yield from ((_Fit.ONE_WORD, 1000 * start - 100 * len(phrase) + rank) for rank in ranks)
    if len(text) > 4:  # A name may be typed only in part.
        known += [name[:length] for length in range(len(text) - 1, len(text) + 2) if length > 4]
    yield from ((_Fit.SLIP, rank) for rank, word in enumerate(known) if _is_slip(text, word))
    letters = iter(name)
    is_abbreviation = len(text) > 2 and text[0] == name[:1] and not re.search("[aeiou]", text[1:])
    if is_abbreviation and all(letter in letters for letter in text):
        yield _Fit.CONSONANTS, len(name)


def _forms(word: str) -> set[str]:
    """With what it may be a form of: "chasing" gives "chase", and "hitting" gives "hit"."""
    if match := re.fullmatch(r"(.{2,})ing|(.{3,})ed", word):
        stem = match[1] or match[2]
        return {word, stem, stem + "e", stem[:-1] if stem[-1] == stem[-2] else stem}
    return {word, re.sub(r"(?<=...)s$", "", word), re.sub(r"(?<=[hs])es$", "", word)}


def _is_slip(typed: str, word: str) -> bool:
    """Whether one letter is wrong, extra, missing or swapped with the next.

    Most short words are a letter away from another, so less is forgiven in them.
    """
    at = next((at for at, (one, other) in enumerate(zip(typed, word, strict=False)) if one != other), None)
    at = min(len(typed), len(word)) if at is None else at
    rest, meant = typed[at:], word[at:]
    if len(word) < 4 or len(typed) < 3:
        return False
    if rest[1::-1] + rest[2:] == meant:
        return True
    if len(typed) < 4 or (at == 0 and len(typed) < 6):
        return False
    return rest[1:] in (meant, meant[1:]) or rest == meant[1:]
