"""Finds the known name that is nearest to a misspelt one."""

import difflib
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from behaviours.assets.ids import label_of

_FEW = 10  # Up to this many names are all compared.
_SHORTLIST = 3
_NEARLY = 0.85  # Of what the best shares, for another to be worth comparing too.


class Spellings:
    """A list of known names. Comparing a name with each is slow, so a long list is narrowed by an index."""

    def __init__(self, known: Sequence[str]) -> None:
        self.by_fold = {name.casefold(): name for name in known}
        self._folds = list(self.by_fold)
        self._by_label = {label_of(fold): fold for fold in reversed(self._folds)}
        self._found: dict[str, str | None] = {}

    def nearest(self, name: str) -> str | None:
        """None if nothing is near."""
        fold = name[:100].casefold()
        if fold not in self._found:
            if fold in self.by_fold or fold in self._by_label:
                near = [fold if fold in self.by_fold else self._by_label[fold]]
            else:
                near = difflib.get_close_matches(fold, self._shortlist(fold), n=1)
            self._found[fold] = self.by_fold[near[0]] if near else None
        return self._found[fold]

    def _shortlist(self, fold: str) -> list[str]:
        """Those that share the largest part of their letters, and of their pairs of letters, with it."""
        if len(self._folds) <= _FEW:
            return self._folds
        holders, lengths = self._index
        lists = [holders[gram] for gram in _grams(fold) if gram in holders]
        if not lists:
            return []
        # Numbered names share most of their letters, and what they all have need not be counted for each.
        telling = [one for one in lists if len(one) < len(lengths)] or lists[:1]
        shared = np.bincount(np.concatenate(telling), minlength=len(lengths)) + (len(lists) - len(telling))
        shares = shared / (lengths + len(fold))
        close = np.flatnonzero(shares >= _NEARLY * shares.max())
        return [self._folds[at] for at in close[np.argsort(-shares[close], kind="stable")[:_SHORTLIST]]]

    @cached_property
    def _index(self) -> tuple[dict[str, NDArray[np.intp]], NDArray[np.intp]]:
        holders = defaultdict(list)
        for at, fold in enumerate(self._folds):
            for gram in _grams(fold):
                holders[gram].append(at)
        lengths = np.array([len(fold) + 1 for fold in self._folds])
        return {gram: np.array(places) for gram, places in holders.items()}, lengths


def _grams(text: str) -> set[str]:
    """Its letters and pairs of letters. One that comes again is marked, so that it counts again."""
    grams: set[str] = set()
    for gram in (*text, *map(str.__add__, f"^{text}", f"{text}$")):
        while gram in grams:
            gram += "\0\0"
        grams.add(gram)
    return grams


@lru_cache(64)  # A lint asks about one list for every misspelling.
def spellings_of(known: tuple[str, ...]) -> Spellings:
    return Spellings(known)
