"""Finds the keys that imported trees use, and a type for each. BehaviorTree.CPP declares neither."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from behaviours.assets.problems import BadInput, Problem
from behaviours.btcpp.markup import Element
from behaviours.btcpp.outlines import Call, XmlOutline
from behaviours.btcpp.port_values import pointed_at
from behaviours.btcpp.script_parsing import ASSIGNMENTS, Phrase, parse_foreign
from behaviours.btcpp.vocabulary import BUILT_INS, CHECKS, GLOBAL, HOOKS, QUEUES, id_of, ports_of
from behaviours.engine.pausing import give_way
from behaviours.keys.comparing import number_from
from behaviours.keys.disjoint_sets import DisjointSets
from behaviours.keys.types import ValueType

_MOST_LINKS = 200_000
_MOST_SCRIPT = 1_000_000  # In characters.
# What a use says about a key, from the weakest hint to the strongest, with the type that it gives.
_HINTS = {
    "named": ValueType("string"),
    "scripted": ValueType("float"),
    "text": ValueType("string"),
    "tested": ValueType("bool"),
    **{name: ValueType(name) for name in ("string", "bool", "int", "float")},
    **{f"list of {name}": ValueType("list", of=ValueType(name)) for name in QUEUES.values()},
}
_STRENGTH = {hint: strength for strength, hint in enumerate(_HINTS)}
_CPP_TYPES = {
    "bool": "bool",
    "float|double": "float",
    r"u?int(\d+(_t)?)?|size_t|(unsigned ?)?(int|long|short)?": "int",
}
_CONSTANT = re.compile(r"[A-Z][A-Z0-9_]+")

Slot = tuple[XmlOutline, str]


@dataclass
class Uses:
    """What an import's trees do with one entry, under any of its names."""

    is_text: bool = False  # A constant or a script gives it text.
    is_literal: bool = False  # One of those gives it text or a number.
    is_scripted: bool = False  # A script can be what makes it.
    is_vector: bool = False  # A port that names it is modelled as a std::vector.
    starts_whole: bool = False  # It is given a whole number, which fixes its type there.
    counts: bool = False  # It is given something other than 0 or 1.


class KeyFinder:
    """The inference of the keys that imported trees use, and of their types.

    `trees` has each tree after those that it calls.
    """

    def __init__(self, trees: list[XmlOutline], models: dict[str, Element]) -> None:
        nodes = (element.attributes for tree in trees for element, _ in tree.nodes())
        if sum(len(one.get(name, "")) for one in nodes for name in (*HOOKS, "code", "if")) > _MOST_SCRIPT:
            message = f"its scripts are past the limit of {_MOST_SCRIPT:,} characters in all"
            raise BadInput(Problem(trees[-1].source.file, (), message))
        self._models = models
        self._same = DisjointSets[Slot]()  # Keys that must have one type.
        self._entries = DisjointSets[Slot]()  # Keys that are one entry, across subtrees.
        self._hints: dict[XmlOutline, dict[str, str]] = {tree: {} for tree in trees}
        self._given: set[Slot] = set()
        self._links = 0
        self._facts: list[tuple[Slot, str]] = []  # Each with the field of `Uses` that it makes true.
        self.written: set[Slot] = set()
        for tree in trees:
            for element, _ in tree.nodes():
                self._node(tree, element)
        for tree in trees:
            for call in tree.calls.values():
                self._share(tree, call)
        self._strongest: dict[Slot, str] = {}
        for tree, hints in self._hints.items():
            for name, hint in hints.items():
                group = self._same.set_of((tree, name))
                self._strongest[group] = _stronger(hint, self._strongest.get(group, hint))
        self._set = {self._entries.set_of(slot) for slot in self.written | self._given}
        self._uses: dict[Slot, Uses] = {}
        for slot, fact in self._facts:
            setattr(self.uses(*slot), fact, True)
        self.constants: dict[str, int] = {}
        self.inputs: dict[str, None] = {}

    def uses(self, tree: XmlOutline, name: str) -> Uses:
        return self._uses.setdefault(self._same.set_of((tree, name)), Uses())

    def is_compared_with_text(self, tree: XmlOutline, name: str) -> bool:
        return self._strongest[self._same.set_of((tree, name))] == "string"

    def declarations(self, tree: XmlOutline) -> dict[str, dict[str, Any]]:
        """Also notes the names that nothing sets, as `constants` or `inputs`."""
        keys: dict[str, dict[str, Any]] = {}
        for name in self._hints[tree]:
            group = self._same.set_of((tree, name))
            kind = _HINTS[self._strongest[group]]
            fields = keys[name] = {"type": kind.name}
            fields |= {"of": kind.of.name} if kind.of else {}
            if self._entries.set_of((tree, name)) in self._set or self._strongest[group] == "named":
                continue
            # One that only meets a port's text is its own name, which is how the library matches an enum.
            is_named = self._strongest[group] == "text" and self._hints[tree][name] == "scripted"
            if _CONSTANT.fullmatch(name) and (kind.name == "float" or is_named):
                number = self.constants.setdefault(name, len(self.constants) + 1)
                keys[name] |= {
                    "default": name if is_named else number,
                    "description": "A made-up value for the program's constant.",
                }
            else:
                self.inputs[name.removeprefix(GLOBAL)] = None
                keys[name]["default"] = [] if kind.of else kind.start
        return dict(sorted(keys.items(), key=lambda item: item[0] in self.constants))

    def shared(self, caller: XmlOutline, call: Call) -> dict[str, str]:
        """The caller's key for each of the subtree's that it shares."""
        tree, shared = call.tree, {}
        constants = set(map(tree.key_name, call.constants))
        for name in self._hints[tree]:
            if name.startswith(GLOBAL):
                shared[name] = name if caller.is_called else name.removeprefix(GLOBAL)
            elif call.sharing and name not in constants and (name[0], call.sharing) != ("_", "_autoremap"):
                shared[name] = name
        return shared | {tree.key_name(port): caller.key_name(key) for port, key in call.pointers.items()}

    def _share(self, caller: XmlOutline, call: Call) -> None:
        self._links += len(self._hints[call.tree])
        if self._links > _MOST_LINKS:
            message = f"its subtrees' uses are past the limit of {_MOST_LINKS:,} keys in all"
            raise BadInput(Problem(caller.source.file, (), message))
        for inner, outer in self.shared(caller, call).items():
            self._hints[caller].setdefault(outer, "named")
            self._same.join([(caller, outer), (call.tree, inner)])
            self._entries.join([(caller, outer), (call.tree, inner)])
            if (call.tree, inner) in self.written:
                self.written.add((caller, outer))

    def _use(self, tree: XmlOutline, name: str, hint: str) -> Slot:
        name, hints = tree.key_name(name), self._hints[tree]
        hints[name] = _stronger(hint, hints.get(name, hint))
        return tree, name

    def _node(self, tree: XmlOutline, element: Element) -> None:
        give_way()
        for attribute, hook in HOOKS.items():
            if attribute in element.attributes:
                self._script(tree, element.attributes[attribute], hook.param)
        own, ports = id_of(element), ports_of(element)
        if call := tree.calls.get(id(element)):
            for inner, outer in call.pointers.items():
                self._use(call.tree, inner, "named")
                self._use(tree, outer, "named")
            for port, text in call.constants.items():
                number = number_from(text) if tree.source.format == 4 else None
                self._given.add(slot := self._use(call.tree, port, "text" if number is None else "named"))
                self._note_value(slot, text if number is None else number)
            return
        built_in = BUILT_INS.get(own)
        kinds = (
            {name: port.kind for port in built_in.ports for name in (port.name, port.in_3)}
            if built_in
            else {}
        )
        slots = {}
        for port, text in ports.items():
            kind, key = kinds.get(port, ""), pointed_at(port, text, tree.source.format)
            if kind == "key" and (key or text):
                slots[port] = self._use(tree, key or text, "named")
            elif key:
                slots[port] = self._use(tree, key, kind if kind in _HINTS else self._modelled(own, port))
                if "vector<" in self._cpp_type(own, port):
                    self._facts.append((slots[port], "is_vector"))
            elif kind in ("condition", "script"):
                self._script(tree, text, kind)
        if built_in:
            self._built_in(own, slots)

    def _built_in(self, own: str, slots: dict[str, Slot]) -> None:
        hints = {}
        if own in QUEUES:
            hints = {"queue": f"list of {QUEUES[own]}", "value": QUEUES[own]}
        elif own in CHECKS:
            hints = dict.fromkeys(("value_A", "value_B"), CHECKS[own])
        elif own.startswith("Switch"):
            hints = dict.fromkeys(slots, "text")
        elif own == "SetBlackboard" and len(slots) == 2:
            self._same.join(slots.values())
        elif own == "SetBlackboard":
            hints = {"output_key": "text"}
            if "output_key" in slots:
                self._note_value(slots["output_key"], "")
        for port, (tree, name) in slots.items():
            self._hints[tree][name] = _stronger(self._hints[tree][name], hints.get(port, "named"))
            if port in ("output_key", "key") or (own in QUEUES and port == "value"):
                self.written.add((tree, name))

    def _note_value(self, slot: Slot, value: object) -> None:
        """`value` is None for one that is worked out."""
        facts = {
            "is_literal": value is not None,
            "is_text": isinstance(value, str),
            "starts_whole": type(value) is int,
            "counts": value not in (0, 1),
        }
        self._facts += [(slot, fact) for fact, holds in facts.items() if holds]

    def _cpp_type(self, own: str, port: str) -> str:
        modelled = self._models[own].children if own in self._models else ()
        found = next((one.attributes for one in modelled if one.attributes.get("name") == port), {})
        return found.get("type", "").removeprefix("std::")

    def _modelled(self, own: str, port: str) -> str:
        cpp = self._cpp_type(own, port)
        return next((hint for name, hint in _CPP_TYPES.items() if cpp and re.fullmatch(name, cpp)), "named")

    def _script(self, tree: XmlOutline, source: str, purpose: str) -> None:
        with suppress(ValueError):
            for statement in parse_foreign(source).statements:
                self._phrase(tree, statement, "tested" if purpose == "condition" else "scripted")

    def _phrase(self, tree: XmlOutline, phrase: Phrase, hint: str) -> None:
        kind, parts = phrase.kind, phrase.parts
        if kind == "key":
            self._use(tree, phrase.value, hint)
        elif kind == "?":
            for part, own in zip(parts, ("tested", hint, hint), strict=True):
                self._phrase(tree, part, own)
        elif kind in (":=", "=", "==", "!="):
            for part, other in (parts, parts[::-1]):
                self._phrase(tree, part, _hint_from(other))
            if keys := [self._use(tree, key, "scripted") for part in parts for key in _keys_given_by(part)]:
                self._same.join(keys)
        else:
            for part in parts:
                self._phrase(tree, part, "tested" if kind in ("!", "&&", "||") else "float")
        if kind in ASSIGNMENTS:
            self.written.add(slot := (tree, tree.key_name(parts[0].value)))
            value = parts[1].value if parts[1].kind == "constant" else None
            # Only := can make an entry, and so give it its type.
            if kind == ":=":
                self._note_value(slot, value)
                self._facts.append((slot, "is_scripted"))
            elif kind != "=" or value not in (0, 1):
                self._note_value(slot, None)


def _stronger(*hints: str) -> str:
    return max(hints, key=_STRENGTH.__getitem__)


def _hint_from(phrase: Phrase) -> str:
    """What it says about a key that it is assigned to or compared with."""
    if phrase.kind == "constant":
        return {bool: "bool", str: "string"}.get(type(phrase.value), "float")
    if phrase.kind == "?":
        return _stronger(*map(_hint_from, phrase.parts[1:]))
    is_number = phrase.kind in ("+", "-", "*", "/", "negate")
    return "scripted" if phrase.kind == "key" else "float" if is_number else "bool"


def _keys_given_by(phrase: Phrase) -> list[str]:
    if phrase.kind == "?":
        return [key for part in phrase.parts[1:] for key in _keys_given_by(part)]
    return [phrase.value] if phrase.kind == "key" else []
