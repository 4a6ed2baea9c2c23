"""What an import gives, before anything is written."""

from typing import NamedTuple

from behaviours.assets.files import Document
from behaviours.assets.problems import Problem


class Imported(NamedTuple):
    """The result of an import: the documents to add to a project, and notes on them."""

    documents: dict[str, Document]  # By file, such as "trees/guard.json". The main one is first.
    notes: list[Problem]  # The import report.
