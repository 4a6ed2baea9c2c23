"""Changes to a document's fields, and to the items of its lists, in words."""

from collections.abc import Iterator
from typing import Any

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from runtime.project.asset_kinds import is_like_a_level
from runtime.project.project import Project
from runtime.versioning.changes import Change
from runtime.versioning.fields import id_field
from runtime.versioning.parts import ABSENT
from studio.documents.changes import value_at
from studio.review.entries import Entry, Kind
from studio.review.labels import (
    Field,
    arrow,
    field_of_agent,
    field_of_file,
    ordinal,
    short,
    singular,
    summary,
    value_words,
)

_FORMATTING = ("format", "$schema")


class FieldWords:
    """The wording of the changes to one file."""

    def __init__(self, project: Project, file: str, before: Document, after: Document) -> None:
        self.project, self.file, self.before, self.after = project, file, before, after

    def entries(self, changes: list[Change]) -> Iterator[Entry]:
        """None for a change that leaves the meaning as it was."""
        for change in changes:
            if entry := self.entry(change):
                yield entry

    def entry(self, change: Change) -> Entry | None:
        if change.address[0] in _FORMATTING:
            return None
        subjects, label, field = self.names(change)
        subject = " › ".join(subjects)
        if label:
            text = value_change(label, field, change.before, change.after, self._inherits(change))
            return self.made(change, "changed", subject, text) if text else None
        holder, item = " › ".join(subjects[:-1]), subjects[-1]
        if change.kind == "moved":
            places = (ordinal(side[-1] + 1) for side in (change.before, change.after))
            return self.made(change, "moved", subject, "moved from {} to {} in the list".format(*places))
        if change.kind == "added":
            return self.made(change, "added", holder, f"added {item}{_about(change.after)}")
        if change.kind == "removed":
            return self.made(change, "removed", holder, f"removed {item}{_about(change.before)}")
        words = arrow(field.words(change.before), field.words(change.after), (change.before, change.after))
        return self.made(change, "changed", subject, words)

    def made(self, change: Change, kind: Kind, subject: str, text: str) -> Entry:
        return Entry(
            self.file, kind, subject, text, () if _has_gone(change) else change.after_place or (), change
        )

    def names(self, change: Change) -> tuple[list[str], str, Field]:
        """The items that hold a change, such as "agent guard_1"; and the label of its field in the last."""
        document, place = self.side_of(change)
        subjects: list[str] = []
        labels: list[str] = []
        field = field_of_file(self.project, self.file)
        for length, step in enumerate(place, 1):
            is_keys = length > 1 and place[length - 2] == "keys"
            if isinstance(step, int) or field.holds_named or is_keys:
                item = value_at(document, place[:length])
                name = step if isinstance(step, str) else item[own] if (own := id_field(item)) else step + 1
                noun = singular(labels.pop()) if labels else "item"
                subjects.append(" ".join((*labels, noun, str(name))))
                labels, field = [], field.inside(step)
                continue
            field = (
                field_of_agent(self.project, step)
                if self._is_agent(place[: length - 1])
                else field.inside(step)
            )
            labels.append(field.label)
        return subjects, " ".join(labels), field

    def side_of(self, change: Change) -> tuple[Document, Place]:
        """A document that has what changed, and its place there."""
        if _has_gone(change):
            return self.before, change.before_place or ()
        return self.after, change.after_place or ()

    def _is_agent(self, place: Place) -> bool:
        return (
            len(place) == 2
            and place[0] == "agents"
            and (is_like_a_level(self.file) or "expect" in self.after)
        )

    def _inherits(self, change: Change) -> bool:
        """Whether a value that is left out comes from another file, and not from a default."""
        place = self.side_of(change)[1]
        if self._is_agent(place[:2]):
            return len(place) > 2 and place[2] in self.project.overridable
        if place[0] in ("legend", "terrain") and len(place) > 2 + (place[0] == "terrain"):
            return place[0] == "terrain" and place[1] == "layers"
        extends = self.before.get("extends") or self.after.get("extends")
        return bool(extends) and place[0] not in ("extends", "description") and "keys" not in place[:1]


def _has_gone(change: Change) -> bool:
    """Whether it is of an item that the later version lacks, perhaps with its whole list."""
    is_item = change.kind == "removed" and isinstance((change.before_place or ("",))[-1], int)
    return is_item or change.after_place is None


def value_change(label: str, field: Field, before: Any, after: Any, inherits: bool = False) -> str:
    """Empty if one side only spells out the default."""
    if not inherits:
        if field.is_default(after if before is ABSENT else before) and ABSENT in (before, after):
            return ""
        before, after = (field.default if one is ABSENT else one for one in (before, after))
    if _are_names(before) and _are_names(after):
        gained, lost = (
            [one for one in own if one not in other] for own, other in ((after, before), (before, after))
        )
        if gained or lost:
            kept = ([one for one in own if one in other] for own, other in ((after, before), (before, after)))
            parts = [
                f"{verb} {short(', '.join(own))}" for verb, own in (("gains", gained), ("loses", lost)) if own
            ]
            return f"{label} {' and '.join(parts)}" + (
                "" if next(kept) == next(kept) else ", and is reordered"
            )
    sides = ("inherited" if inherits and one is ABSENT else _words(field, one) for one in (before, after))
    return f"{label} {arrow(next(sides), next(sides), (before, after))}"


def _words(field: Field, value: Any) -> str:
    return "on" if value == {} and field.default is None else field.words(value)


def _are_names(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(one, str) and len(one) < 40 for one in value)


def _about(item: Any) -> str:
    """What follows the name of an item that came or went."""
    if not isinstance(item, dict):
        is_point = isinstance(item, list) and len(item) == 2
        return f" at {value_words(item)}" if is_point else f" = {short(value_words(item))}"
    rest = {name: one for name, one in item.items() if name not in (id_field(item), "at", "description")}
    return (f" at {value_words(item['at'])}" if "at" in item else "") + (
        f" ({short(summary(rest))})" if rest else ""
    )
