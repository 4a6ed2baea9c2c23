"""Compares games by their assets, for when no id says whether two are the same."""

import hashlib
import json
from collections.abc import Mapping
from functools import cache

from behaviours.assets.files import Document
from behaviours.assets.kinds import folder_of
from levels import examples
from runtime.project import settings
from runtime.project.folder import asset_paths
from runtime.scenarios.assets import SCENARIO

# A digest of each asset, by the path that it would have in no subfolder.
Digests = dict[str, str]


def digests_of(documents: Mapping[str, Document]) -> Digests:
    def digest(document: Document) -> str:
        text = json.dumps(document | {"format": None}, sort_keys=True)  # Saving a file adds its format.
        return hashlib.blake2b(text.encode(), digest_size=6).hexdigest()

    return {
        f"{folder_of(file)}/{file.rpartition('/')[2]}": digest(document)
        for file, document in documents.items()
        if file != settings.FILE and not SCENARIO.holds(file)
    }


def share_unchanged(one: Digests, other: Digests) -> float:
    """Of the smaller one's assets, since an export holds only some of its project's."""
    return len(one.items() & other.items()) / max(1, min(len(one), len(other)))


def has_same_layout(one: Digests, other: Digests) -> bool:
    """Whether half of the smaller one's assets have namesakes in the other."""
    return 2 * len(one.keys() & other.keys()) >= min(len(one), len(other))


def is_revision_of(one: Digests, other: Digests) -> bool:
    """Whether they look like one game at two times. Many games share an example's files."""
    own, others = one.keys() - _files_of_examples(), other.keys() - _files_of_examples()
    have_parted = bool(own and others) and own.isdisjoint(others)
    return has_same_layout(one, other) and share_unchanged(one, other) > 0 and not have_parted


@cache
def _files_of_examples() -> frozenset[str]:
    folders = (examples.FOLDER / name for name in examples.example_names())
    return frozenset(file for folder in folders for file, _ in asset_paths(folder))
