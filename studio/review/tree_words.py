"""Changes to a tree's nodes, decorators and services, in words."""

from collections import Counter
from functools import cached_property
from typing import Any

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.assets.wording import counted
from behaviours.engine.declaring import Param
from behaviours.engine.part import Part
from behaviours.trees.catalog import part_title
from behaviours.trees.document import members, part_ids, walk
from runtime.names.naming import as_object
from runtime.versioning.changes import Change, Comparison
from runtime.versioning.nodes import NODES
from runtime.versioning.parts import ABSENT
from studio.documents.changes import value_at
from studio.documents.machines import FROM_ANY_STATE, TRANSITIONS, is_state, target_of
from studio.review.entries import Entry, Kind
from studio.review.field_words import FieldWords, value_change
from studio.review.labels import Field, as_json, in_sentence, label_of, ordinal, short

_OWN_FIELDS = {"name": "", "comment": "", "disabled": False}
_ABORT = Field(
    "abort mode", default="none", choices={"lower_priority": "lower priority"}
)  # As cards have it.


class _Tree:
    """One version of a tree, with what to call each of its parts."""

    def __init__(self, document: Document, catalog: dict[str, type[Part]]) -> None:
        self.document, self._catalog = document, catalog

    @cached_property
    def ids(self) -> dict[Place, str]:
        return dict(part_ids(self.document))

    @cached_property
    def _places(self) -> dict[str, Place]:
        return {own: place for place, own in self.ids.items()}

    @cached_property
    def _counts(self) -> Counter[str]:
        nodes = ((place, part) for place, part in walk(self.document) if not _is_attached(place))
        return Counter(self._plain_name(place) for place, _ in nodes)

    def part(self, place: Place) -> Document:
        return as_object(value_at(self.document, place))

    def cls(self, place: Place) -> type[Part] | None:
        return self._catalog.get(str(self.part(place).get("type")))

    def title(self, place: Place) -> str:
        return part_title(self.part(place), self._catalog)

    def state(self, own: Any) -> str:
        return self.title(self._places[str(own)]) if str(own) in self._places else str(own) or "nowhere"

    def name(self, place: Place) -> str:
        """Enough to find it: with the named node above it if it has no name, and its id if it has a twin."""
        if _is_attached(place):
            part, host = self.part(place), place[:-2]
            if part.get("type") in TRANSITIONS:
                source = "Any state" if part["type"] == FROM_ANY_STATE else self.name(host)
                return f"Transition from {source} to {self.state(target_of(part))}"
            twins = [
                at
                for at, _ in members(self.part(host), str(place[-2]))
                if self.title((*place[:-1], at)) == self.title(place)
            ]
            return f"{self.name(host)} › {self.title(place)}" + (
                f" {twins.index(int(place[-1])) + 1}" if twins[1:] else ""
            )
        name = self._plain_name(place)
        return f"{name} [{self.ids[place]}]" if self._counts[name] > 1 else name

    def described(self, place: Place) -> str:
        """As its card reads, with how much it holds."""
        part, cls = self.part(place), self.cls(place)
        given, notes = as_object(part.get("params")), []
        if cls:
            text = {key: param.text(given.get(key, param.default)) for key, param in cls.params.items()}
            if part["type"] in TRANSITIONS:
                text["to"] = self.state(target_of(part))
            notes = [cls.title() if part.get("name") else "", short(cls.phrase(text))]
        if held := sum(1 for _ in walk({"root": part})) - 1:
            notes.append(f"with {counted(held, 'more part')}")
        about = ", ".join(filter(None, notes))
        return (
            ("state " if is_state(self.document, place) else "")
            + self.title(place)
            + (f" ({about})" if about else "")
        )

    def where(self, place: Place) -> str:
        if len(place) <= 2:
            return "the root" if place == ("root",) else "the drafts"
        return self.name(place[:-2])

    def _plain_name(self, place: Place) -> str:
        above = (place[:length] for length in range(len(place), 0, -2))
        named = next((one for one in above if self.part(one).get("name")), place)
        return self.title(place) if named == place else f"{self.title(named)} › {self.title(place)}"


class TreeWords(FieldWords):
    """The wording of the changes to one tree."""

    def __init__(self, words: FieldWords, comparison: Comparison) -> None:
        super().__init__(words.project, words.file, words.before, words.after)
        self._old, self._new = (_Tree(one, dict(self.project.catalog)) for one in (self.before, self.after))
        self._old_nodes, self._new_nodes = comparison.before[NODES], comparison.after[NODES]

    def entry(self, change: Change) -> Entry | None:
        if change.address[0] != NODES:
            return super().entry(change)
        key, inner = change.address[1], change.address[2:]
        old, new = self._old, self._new
        was, place = self._old_nodes.places.get(key), self._new_nodes.places.get(key)

        def entry(kind: Kind, subject: str, text: str, at: Place) -> Entry:
            return Entry(self.file, kind, subject, text, at, change, part=new.ids.get(at, ""))

        if place is None:
            host = self._new_nodes.places.get(self._old_nodes.holder(key)[0], ())
            subject = new.name(host) if host else old.where(was).capitalize()
            return entry("removed", subject, f"removed {old.described(was)}", host)
        if was is None:
            subject = new.where(place) if len(place) > 2 else new.where(place).capitalize()
            rank = f", {ordinal(place[-1] + 1)}" if place[-2:-1] == ("children",) else ""
            return entry("added", subject, f"added {new.described(place)}{rank}", place)
        if not inner:
            return entry("moved", new.name(place), self._move(key, was, place), place)
        if inner == ("name",) and change.after != "" and ABSENT not in (change.before, change.after):
            return entry("renamed", new.name(place), f"renamed from {old.title(was)}", place)
        text = self._edit(change, inner, was, place)
        return entry("changed", self._subject(place, inner), text, place) if text else None

    def _move(self, key: str, was: Place, place: Place) -> str:
        if self._old_nodes.holder(key) == self._new_nodes.holder(key) and len(place) > 1:
            first, second = (ordinal(int(one[-1]) + 1) for one in (was, place))
            return f"moved from {first} to {second} in {self._new.where(place)}"
        rank = f", {ordinal(int(place[-1]) + 1)}" if place[-2:-1] == ("children",) else ""
        return f"moved from {self._old.where(was)} to {self._new.where(place)}{rank}"

    def _subject(self, place: Place, inner: tuple[str, ...]) -> str:
        """An abort mode is spoken of as its node's, unless the node has several."""
        if inner == ("params", "abort") and _is_attached(place):
            classes = (
                self._new.cls((*place[:-1], at))
                for at, _ in members(self._new.part(place[:-2]), "decorators")
            )
            if sum("abort" in cls.params for cls in classes if cls) == 1:
                return self._new.name(place[:-2])
        return self._new.name(place)

    def _edit(self, change: Change, inner: tuple[str, ...], was: Place, place: Place) -> str:
        before, after = change.before, change.after
        if inner[0] == "folded":
            return ""
        if inner[0] == "position":
            return "put elsewhere on the graph"
        if inner == ("disabled",) and (before is True) != (after is True):
            return "disabled" if after is True else "enabled"
        if inner[0] != "params" or len(inner) == 1:
            field = Field(default=_OWN_FIELDS.get(inner[0], ABSENT))
            return value_change(" ".join(map(label_of, inner)), field, before, after)
        cls = self._new.cls(place) or self._old.cls(was)
        field = (
            _field_of(cls.params[inner[1]]) if cls and inner[1] in cls.params else Field(label_of(inner[1]))
        )
        if (
            inner[1] == "to"
            and self._new.part(place).get("type") in TRANSITIONS
            and ABSENT not in (before, after)
        ):
            before, after = self._old.state(before), self._new.state(after)
            before, after = (change.before, change.after) if before == after else (before, after)
        if inner[2:] == ("key",) and ABSENT not in (before, after):
            return value_change(field.label, field, {"key": before}, {"key": after})
        if inner[2:]:
            return value_change(" ".join((field.label, *inner[2:])), Field(), before, after)
        return value_change(field.label, field, before, after)


def _field_of(param: Param) -> Field:
    if param.name == "abort":
        return _ABORT
    default = ABSENT if param.required else as_json(param.default)
    return Field(in_sentence(param.title) or label_of(param.name), None, default, param.unit, param.choices)


def _is_attached(place: Place) -> bool:
    return place[-2:-1] in (("decorators",), ("services",))
