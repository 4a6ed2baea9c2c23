"""Turns the elements of one tree into nodes."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import msgspec

from behaviours.assets.blackboards import KeyFields
from behaviours.assets.files import Document
from behaviours.assets.problems import Report, quoted
from behaviours.btcpp.differences import node_differences, script_differences
from behaviours.btcpp.key_finding import KeyFinder, Uses
from behaviours.btcpp.markup import Element
from behaviours.btcpp.node_export import NodeWriter, Trees
from behaviours.btcpp.outlines import Call, XmlOutline
from behaviours.btcpp.port_values import pointed_at, value_from
from behaviours.btcpp.script_import import ScriptImporter
from behaviours.btcpp.script_parsing import Phrase, parse_foreign
from behaviours.btcpp.spelling import comment_from, spelling_data
from behaviours.btcpp.vocabulary import (
    BUILT_INS,
    CHECKS,
    HOOKS,
    MODIFIERS,
    QUEUES,
    SHARING,
    SUBTREES,
    Port,
    id_of,
    ports_of,
)
from behaviours.engine.clock import frames
from behaviours.engine.declaring import Param, bound_key
from behaviours.engine.node import Composite
from behaviours.engine.pausing import give_way
from behaviours.keys.comparing import number_from
from behaviours.keys.declarations import KeySpec, declare
from behaviours.keys.types import ValueType
from behaviours.nodes.btcpp.parallels import counted
from behaviours.trees.catalog import worldless_nodes

_ASIDES = ("_description", "_uid", "_fullpath", "_fullPath")
_LIKE_A_SELECTOR = re.compile("Fallback|Selector|Recovery|RoundRobin")
_EMPTIED = "sets {} here, but can empty an entry that a script or a loop made there; set it in a script"
_USED_UP = "uses up {}, as it does a SharedQueue; set copies if your program gives it a vector or text"


@dataclass
class Shared:
    """What the trees of one import have in common."""

    report: Report
    finder: KeyFinder
    models: Mapping[str, Element]
    names: Mapping[XmlOutline, str]
    keys: dict[XmlOutline, dict[str, KeySpec]] = field(default_factory=dict)
    skippable: set[XmlOutline] = field(default_factory=set)
    repeated: dict[str, list[tuple[str, int]]] = field(default_factory=dict)  # Where each note applies.


class NodeReader:
    """The importer of one tree's XML elements as nodes.

    The subtrees that the tree calls must have been read already.
    """

    def __init__(self, tree: XmlOutline, shared: Shared, tree_id: Callable[[str], str]) -> None:
        self._tree, self._shared = tree, shared
        self.declarations = shared.finder.declarations(tree)
        self._keys = shared.keys[tree] = {}
        declare(self._keys, msgspec.convert(self.declarations, dict[str, KeyFields]), "", Report())
        self._scripts = ScriptImporter(self._keys, tree.key_name)
        self._writer = NodeWriter(worldless_nodes(), self._keys, tree.source.format, Trees(tree_id), True)

    def root(self) -> Document:
        if self._tree.source.root is None:
            return {"type": "Sequence"}
        part, can_skip = self._node(self._tree.source.root)
        if can_skip:
            self._shared.skippable.add(self._tree)
        return part

    def _node(self, element: Element) -> tuple[Document, bool]:
        """The node, and whether it can be skipped."""
        give_way()
        holds_nodes = element.tag not in SUBTREES
        below = [self._node(child) for child in element.children] if holds_nodes else []
        children, skips = [part for part, _ in below], [can_skip for _, can_skip in below]
        own, hooks = id_of(element), self._hooks(element)
        if call := self._tree.calls.get(id(element)):
            part, can_skip = self._subtree(element, call), call.tree in self._shared.skippable
        else:
            part = self._built_in_or_placeholder(element)
            can_skip = _can_skip(part, skips)
            if not part["type"].startswith("Placeholder"):
                for note in node_differences(
                    element, self._tree.source.format, skips, can_skip and any(skips)
                ):
                    self._note(element, f"{own}: {note}")
            part = _plainer(part, skips)
        is_modifier = part["type"] == "ChangeResult" and not (hooks or can_skip)
        part = {"type": MODIFIERS[own]} if is_modifier else part
        name = element.attributes.get("name") or part.get("params", {}).get("stands_for")
        fields = {"type": part["type"], "name": name, "comment": comment_from(element.before)}
        fields |= {"params": part.get("params"), "decorators": hooks, "xml": None}
        part = fields | {"children": [] if is_modifier else children}
        read = replace(element, children=[]) if holds_nodes else element
        part["xml"] = spelling_data(read, self._writer.plain({key: one for key, one in part.items() if one}))
        part = {key: one for key, one in part.items() if one}
        if is_modifier:
            inner = {key: one for key, one in children[0].items() if key != "children"}
            return inner | {"decorators": [part, *inner.get("decorators", ())]} | _children_of(
                children[0]
            ), False
        skipping = (hook["type"] == "While" or hook["params"].get("then") == "skipped" for hook in hooks)
        return part, can_skip or any(skipping)

    def _built_in_or_placeholder(self, element: Element) -> Document:
        own, cause = id_of(element), self._tree.unmet.get(id(element))
        if cause is None and own in BUILT_INS:
            try:
                return self._built_in(element, own)
            except ValueError as error:
                cause = str(error)
        params: Document = {"stands_for": own or element.tag}
        is_subtree = id(element) in self._tree.unmet
        if element.children and not is_subtree:
            kind = "PlaceholderBranch"
            is_selector = len(element.children) > 1 and _LIKE_A_SELECTOR.search(own)
            params |= {"runs_as": "selector"} if is_selector else {}
            runs = f"runs its children as a {params.get('runs_as', 'sequence')}"
        else:
            kind, runs = "Placeholder", "succeeds at once"
            model = self._shared.models.get(own, element)
            if is_subtree or "Condition" in (element.tag, model.tag):
                params["category"] = "subtree" if is_subtree else "condition"
        if ports := {port: self._pointer(port, text) or text for port, text in ports_of(element).items()}:
            params["ports"] = ports
        note = f"{'the subtree ' if is_subtree else ''}{own} became a placeholder that {runs}"
        self._note(element, f"{note}: {cause}" if cause else note)
        return {"type": kind, "params": params}

    def _built_in(self, element: Element, own: str) -> Document:
        """Raises `ValueError` if it cannot be run."""
        built_in, given, count = BUILT_INS[own], ports_of(element), len(element.children)
        cls = worldless_nodes()[built_in.type]
        least, most = cls.child_count if issubclass(cls, Composite) else (0, 0)
        if built_in.type == "Switch":
            least = most = len(built_in.ports)
        if count < least or (most is not None and count > most):
            raise ValueError(f"it cannot have {count} {'child' if count == 1 else 'children'}")
        if own == "Parallel" and "threshold" in given:  # The oldest form fails only when it cannot succeed.
            given = {"success_count": given.pop("threshold"), "failure_count": "-1"} | given
        params = {name: value for name, value in built_in.fixed.items() if value != cls.params[name].default}
        texts = {}
        for port in built_in.ports:
            text = given.pop(port.name, given.pop(port.in_3, None))
            if text is None and port.required:
                raise ValueError(f"it needs the port {port.name}")
            if port.kind == "other" and text is not None:
                texts[port.name] = text
            elif text or port.required:
                try:
                    params[port.param] = value = self._port(element, port, text or "")
                    if cls.params[port.param].role == "value":
                        self._check(cls.params[port.param], value)
                except ValueError as error:
                    raise ValueError(f"{port.name}={quoted(text)} cannot be used; {error}") from None
        params |= self._others(element, texts, params)
        for port_name in given:
            self._warn(element, f"{own} has no port {port_name}; it is kept for export")
        return {"type": built_in.type, "params": params}

    def _check(self, param: Param, value: Any) -> None:
        if (key := bound_key(value)) is None:
            param.coerce(value)
        elif fault := "it cannot come from a key here" if param.fixed else param.key_fault(self._keys[key]):
            raise ValueError(fault)

    def _port(self, element: Element, port: Port, text: str) -> Any:
        pointer = self._pointer(port.name, text)
        if port.kind == "key":
            if not text:
                raise ValueError("it names no key")
            return pointer["key"] if pointer else self._tree.key_name(text)
        if port.kind == "condition" or port.kind == "script":
            if pointer:
                raise ValueError("a script cannot come from a key here")
            return self._script(element, port.name, text, port.kind)
        return pointer or (text.lower() if port.kind == "result" else value_from(text, ValueType(port.kind)))

    def _others(self, element: Element, texts: Mapping[str, str], params: Document) -> Document:
        """The parameters that are not one port each."""
        own = id_of(element)
        if own.startswith("Switch"):
            return self._switch(element, texts)
        if own in QUEUES:
            item = ValueType(QUEUES[own])
            if "item" in params and not self._keys[params["item"]].type.takes(item):
                raise ValueError(f"the key {params['item']} is used for another type too")
            queue = self._typed("queue", texts["queue"], ValueType("list", of=item))
            uses = self._shared.finder.uses(self._tree, queue["key"]) if bound_key(queue) else None
            if uses and uses.starts_whole:
                self._warn(
                    element, f"{own}: BehaviorTree.CPP takes a list of one number for no list; add a ;"
                )
            if uses and (uses.is_literal or uses.is_vector):
                return {"queue": queue, "copies": True}
            if uses:
                self._warn(element, f"{own} {_USED_UP.format(queue['key'])}")
            return {"queue": queue}
        if own in CHECKS:
            sides = tuple(
                Phrase("key", key)
                if (key := pointed_at(port, text, self._tree.source.format))
                else Phrase("constant", value_from(text, ValueType(CHECKS[own])))
                for port, text in texts.items()
            )
            return {"condition": self._scripts.rewritten([Phrase("==", None, sides)], "condition")}
        if BUILT_INS[own].type == "SetKey":
            kind = self._keys[params["key"]].type
            is_text = "value" in texts and not self._pointer("value", texts["value"])
            is_untyped = kind.of or self._shared.finder.uses(self._tree, params["key"]).is_scripted
            if is_text and is_untyped and self._tree.source.format == 4:
                self._warn(element, f"{own} {_EMPTIED.format(params['key'])}")
            start = [] if kind.of else kind.start
            return {"value": self._typed("value", texts["value"], kind) if texts else start}
        return {}

    def _switch(self, element: Element, texts: Mapping[str, str]) -> Document:
        own = id_of(element)
        values: Document = {port: self._pointer(port, text) or text for port, text in texts.items()}
        variable = values.get("variable")
        is_number = (key := bound_key(variable)) is not None and self._keys[key].type.name != "string"
        cases = {port.name: values.get(port.name, "") for port in BUILT_INS[own].ports[1:]}
        for port, case in cases.items():
            if case == "" and not is_number:
                self._warn(element, f"{own}: {port} is empty, so here it matches a variable that is not set")
            elif is_number and isinstance(case, str) and case and number_from(case) is None:
                if case in self._shared.finder.constants and case in self._keys:
                    cases[port] = {"key": case}
                else:
                    self._warn(element, f"{own}: {key} is a number here, so it never matches {quoted(case)}")
        return {"variable": variable, "cases": cases}

    def _typed(self, port: str, text: str, kind: ValueType) -> Any:
        pointer = self._pointer(port, text)
        if pointer and not kind.takes(self._keys[pointer["key"]].type):
            raise ValueError(f"the key {pointer['key']} is used for another type too")
        if not pointer:
            kind.coerce(value_from(text, kind))
        return pointer or value_from(text, kind)

    def _pointer(self, port: str, text: str) -> dict[str, str] | None:
        key = pointed_at(port, text, self._tree.source.format)
        return {"key": self._tree.key_name(key)} if key else None

    def _subtree(self, element: Element, call: Call) -> Document:
        called, finder = call.tree, self._shared.finder
        keys, shared = self._shared.keys[called], finder.shared(self._tree, call)
        constants = {called.key_name(port): text for port, text in call.constants.items()}
        is_isolated = not call.sharing or any(name not in shared and name not in constants for name in keys)
        bind: Document = {name: {"key": key} for name, key in shared.items() if is_isolated or name != key}
        for name, text in constants.items():
            try:
                keys[name].type.coerce(value := value_from(text, keys[name].type))
            except ValueError as error:
                self._warn(element, f"{name}={quoted(text)} is kept for export, but not passed on: {error}")
                continue
            bind[name] = value
            is_number = self._tree.source.format == 4 and number_from(text) is not None
            if is_number and finder.is_compared_with_text(called, name):
                self._warn(element, f"{name}={quoted(text)} is text here, but a number in BehaviorTree.CPP")
            if (called, name) in finder.written:
                self._warn(element, f"{name} is set again on each entry here, though the subtree changes it")
        for child in (child for child in element.children if child.tag != "remap"):
            self._warn(child, f"<{child.tag}> in a subtree's use does not run; it is kept for export")
        order = {name: at for at, name in enumerate(element.attributes)}
        bind = dict(sorted(bind.items(), key=lambda item: order.get(item[0], len(order))))
        params = {"tree": self._shared.names[called], "bind": bind, "isolated": is_isolated}
        return {"type": "RunSubtree", "params": {name: value for name, value in params.items() if value}}

    def _hooks(self, element: Element) -> list[Document]:
        hooks = []
        for name in element.attributes:
            if name[0] == "_" and name not in HOOKS and name not in (*SHARING, *_ASIDES):
                self._warn(element, f"the attribute {name} means nothing here; it is kept for export")
        for name, hook in HOOKS.items():
            if source := element.attributes.get(name, "").strip():
                try:
                    if text := self._script(element, name, source, hook.param):
                        self._writer.expression(text, hook.param)  # Or it could not go back on its node.
                        hooks.append({"type": hook.type, "params": {**hook.fixed, hook.param: text}})
                except ValueError as error:
                    self._warn(element, f"{name}={quoted(source)} is kept for export, but not run: {error}")
        return hooks

    def _script(
        self, element: Element, name: str, source: str, purpose: Literal["condition", "script"]
    ) -> str:
        script = parse_foreign(source)
        text = self._scripts.rewritten(script.statements, purpose)
        for note in dict.fromkeys(script_differences(script, purpose == "condition", self._key)):
            self._warn(element, f"{name}={quoted(source)} {note}")
        return text

    def _key(self, name: str) -> tuple[KeySpec, Uses]:
        name = self._tree.key_name(name)
        return self._keys[name], self._shared.finder.uses(self._tree, name)

    def _note(self, element: Element, message: str) -> None:
        """For what is said once, however many nodes it applies to."""
        self._shared.repeated.setdefault(message, []).append((self._tree.source.file, element.line))

    def _warn(self, element: Element, message: str) -> None:
        self._shared.report.warn(self._tree.source.file, (f"line {element.line}",), message)


def _children_of(part: Document) -> Document:
    return {"children": part["children"]} if "children" in part else {}


def _can_skip(part: Document, children: list[bool]) -> bool:
    kind, params = part["type"], part["params"]
    if kind == "RunOnce" and params.get("then_skip", True):
        return True
    if (kind == "WhenUpdated" and "otherwise" not in params) or "skipped" in params.values():
        return True
    if kind in ("KeepRunningUntilFailure", "LoopQueue"):
        return False
    needs_all = kind.startswith(("Skipping", "Reactive", "Sequence", "Parallel", "Placeholder"))
    return any(children) and (all(children) or not needs_all)


def _plainer(part: Document, skips: list[bool]) -> Document:
    """One of Skulk's own nodes, where that does the same."""
    kind, params = part["type"], part["params"]
    if kind in ("SkippingSequence", "SkippingFallback") and not params and not _can_skip(part, skips):
        return {"type": "Sequence" if kind == "SkippingSequence" else "Selector"}
    if any(map(bound_key, params.values())):
        return part
    if kind == "Sleep" and (frames(params["msec"] / 1000) or not params["msec"]):
        return {"type": "Wait", "params": {"seconds": params["msec"] / 1000}}
    if kind == "SkippingParallel" and not any(skips):
        successes = counted(params.get("successes", -1), len(skips))
        failures = counted(params.get("failures", 1), len(skips))
        if successes and failures:
            wanted = {} if params.get("successes", -1) == -1 else {"successes": successes}
            return {"type": "Parallel", "params": wanted | ({"failures": failures} if failures > 1 else {})}
    return part
