"""Writes one node, decorator or service as one element, and notes where the meaning differs."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from behaviours.assets.files import Document
from behaviours.assets.problems import quoted
from behaviours.btcpp.markup import NAME, Element
from behaviours.btcpp.port_values import pointed_at, text_from
from behaviours.btcpp.script_export import ScriptExporter, entry_name, literal
from behaviours.btcpp.vocabulary import (
    BUILT_INS,
    FORBIDDEN,
    GLOBAL,
    HOOKS,
    MODIFIERS,
    QUEUES,
    RESERVED,
    Port,
)
from behaviours.engine.attachments import ABORTS_LOWER
from behaviours.engine.declaring import Param, bound_key
from behaviours.engine.part import Part
from behaviours.expressions.terms import STRING
from behaviours.expressions.tokens import spelled
from behaviours.keys.declarations import KeySpec
from behaviours.trees.catalog import Catalog, is_taken_over

_CATEGORY_OF_KIND = {"task": "Action", "condition": "Condition", "composite": "Control"}
_CPP_TYPES = {"bool": "bool", "int": "int", "float": "double"}
_JOINS = {"Afterwards": "{1}; {0}", "Unless": "({0}) || ({1})", "While": "({0}) && ({1})"}
_IN_ORDER = {
    "RandomSelector": "it is written as a Fallback, which tries its children in order and not at random",
    "UtilitySelector": "it is written as a Fallback, which tries its children in order and not by score",
}
_REACTIVE = (
    "it is written as a ReactiveFallback, which tries every earlier child again on each tick, "
    "and aborts the running one only after the other has started"
)


def enabled(part: Document, group: str) -> list[tuple[int, Document]]:
    return [(index, one) for index, one in enumerate(part.get(group, ())) if one.get("disabled") is not True]


class Trees(NamedTuple):
    """The look-ups by which an export asks about another tree, by its name."""

    id_of: Callable[[str], str]
    root_of: Callable[[str], Document | None] = lambda name: None
    keys_of: Callable[[str], Mapping[str, KeySpec]] = lambda name: {}


class NodeWriter:
    """The exporter of single nodes, decorators and services as XML elements.

    It is for the parts of one tree, which must build. `notes` and `models` gather until they are taken.
    """

    def __init__(
        self,
        catalog: Catalog,
        keys: Mapping[str, KeySpec],
        format: int,
        trees: Trees,
        is_imported: bool,
    ) -> None:
        self._catalog, self._keys, self._trees, self._is_imported = catalog, keys, trees, is_imported
        self.format = format
        self.scripts = ScriptExporter(keys, is_imported)
        self.notes = self.scripts.notes
        self.models: dict[str, Element] = {}

    def plain(self, part: Document) -> Element:
        """With its pre- and post-conditions, and without its children."""
        element = self.head(part)
        element.attributes |= self.hooks(part)[0]
        return element

    def head(self, part: Document) -> Element:
        try:
            element = self._translated(part)
        except ValueError as error:
            element = self.custom(part, str(error))
        return self.labelled(element, part)

    def labelled(self, element: Element, part: Document) -> Element:
        if (name := part.get("name")) and name != part.get("params", {}).get("stands_for"):
            first = {key: text for key, text in element.attributes.items() if key == "ID"}
            element.attributes = first | {"name": name} | element.attributes
        element.before = [f" {part['comment']} "] if part.get("comment") else []
        return element

    def hooks(self, part: Document) -> tuple[dict[str, str], set[int]]:
        """The attributes, and the indices of the decorators that they stand for."""
        attributes: dict[str, str] = {}
        taken = set()
        if self.format == 4:
            for index, one in enabled(part, "decorators"):
                if one["type"] in _JOINS:
                    for name, hook in HOOKS.items():
                        params = self.params(one)
                        if hook.type != one["type"] or not hook.fixed.items() <= params.items():
                            continue
                        if params.get("abort", "none") != ("self" if hook.type == "While" else "none"):
                            continue
                        try:
                            text = self.expression(params[hook.param], hook.param)
                        except ValueError:
                            continue
                        attributes[name] = (
                            _JOINS[hook.type].format(attributes[name], text) if name in attributes else text
                        )
                        taken.add(index)
        return attributes, taken

    def params(self, part: Document) -> Document:
        declared = self._catalog[part["type"]].params
        return {name: param.default for name, param in declared.items()} | dict(part.get("params", {}))

    def expression(self, raw: Any, purpose: str) -> str:
        """Raises `ValueError` if a script cannot say it."""
        if self.format == 3:
            raise ValueError("format 3 has no scripts")
        source = spelled(key) if (key := bound_key(raw)) else text_from(raw)
        return self.scripts.script(source) if purpose == "script" else self.scripts.condition(source)

    def port_text(self, raw: Any) -> str:
        if (key := bound_key(raw)) is not None:
            return f"{{{self._entry(key)}}}"
        text = json.dumps(raw) if isinstance(raw, dict) else text_from(raw)
        if pointed_at("port", text, self.format):
            self.notes.append(f"the text {text} will be taken for a key")
        return text

    def msec(self, seconds: Any) -> str:
        if bound_key(seconds):
            raise ValueError("a key holds seconds, and the built-in node wants milliseconds")
        return str(round(seconds * 1000))

    def custom(self, part: Document, cause: str = "", category: str = "") -> Element:
        """A node that the other program must supply, with its model."""
        cls, given = self._catalog[part["type"]], part.get("params", {})
        is_built_in = cls.__name__ in BUILT_INS and self.format in (BUILT_INS[cls.__name__].formats or (3, 4))
        own = f"Skulk{cls.__name__}" if is_built_in or cls.__name__ in RESERVED else cls.__name__
        category = category or _CATEGORY_OF_KIND.get(cls.kind, "Decorator")
        category = "Decorator" if getattr(cls, "child_count", None) == (1, 1) else category
        model = self.models.setdefault(own, _model(cls, own, category))
        element = Element(own)
        for name, raw in given.items():
            param = cls.params.get(name)
            if param and param.role == "ports":
                element.attributes |= self._ports(raw, model)
            elif param and raw is not None:
                raw = {"key": raw} if param.role == "key" and isinstance(raw, str) else raw
                element.attributes[_port_name(name)] = self.port_text(raw)
        because = f", because {cause}" if cause else ""
        self.notes.append(f"{own} is written as a custom {category.lower()}, which you must supply{because}")
        return element

    def declare_port(self, model: str, name: str) -> None:
        self._ports({name: ""}, self.models[model])

    def _entry(self, key: str) -> str:
        return key if self._is_imported and not key.startswith((GLOBAL, "self.")) else entry_name(key)

    def _ports(self, ports: Mapping[str, Any] | None, model: Element | None = None) -> dict[str, str]:
        texts = {}
        for name, raw in (ports or {}).items():
            own = _port_name(name if self._is_imported else FORBIDDEN.sub("_", name))
            texts[own] = self.port_text(raw)
            if own != name and not self._is_imported:
                self.notes.append(f"{quoted(name)} cannot be a port's name there, and is written as {own}")
        if model:
            known = {port.attributes["name"] for port in model.children}
            model.children += [Element("input_port", {"name": name}) for name in texts if name not in known]
        return texts

    def _translated(self, part: Document) -> Element:
        """Raises `ValueError`, with the cause if there is one to give, where nothing built in will do."""
        kind, params, children = part["type"], self.params(part), len(enabled(part, "children"))
        if is_taken_over(kind, self._catalog):
            raise ValueError("it is the project's own node, and not the built-in one")
        if kind in ("Placeholder", "PlaceholderBranch"):
            return self._placeholder(params, children)
        if kind == "RunSubtree":
            return self._subtree(params)
        if kind == "SetKey":
            return self._set_key(bound_key(params["key"]) or params["key"], params["value"])
        if kind in MODIFIERS.values():
            return Element(next(own for own, modifier in MODIFIERS.items() if modifier == kind))
        if kind == "Slot":
            self.notes.append(
                "the slot is written as its own child; what archetypes fill it with is left out"
            )
        if self._catalog[kind].kind == "composite" and not children:
            succeeds = "Sequence" in kind or "Parallel" in kind
            return Element("AlwaysSuccess" if succeeds else "AlwaysFailure")
        if kind == "StateMachine":
            raise ValueError("BehaviorTree.CPP has no state machines; its states are its children")
        if kind in ("Sequence", "Slot"):
            return Element("Sequence")
        if kind == "Selector" or kind in _IN_ORDER:
            is_watching = self._is_watching(part)
            if kind in _IN_ORDER:
                self.notes.append(_IN_ORDER[kind])
            if is_watching:
                self.notes.append(_REACTIVE)
            return Element("ReactiveFallback" if is_watching else "Fallback")
        if kind == "Wait" and self.format == 4:
            msec = self.msec(params["seconds"])
            if params["deviation"]:
                self.notes.append("Sleep has no deviation, so it always takes as long")
            return Element("Sleep", {"msec": msec})
        if kind in ("Parallel", "SimpleParallel"):
            kind, params = "SkippingParallel", self._thresholds(params, children)
        return self._built_in(kind, params, children)

    def _is_watching(self, selector: Document) -> bool:
        children = [child for _, child in enabled(selector, "children")]
        return any(map(self._is_watched, children if selector["type"] in _IN_ORDER else children[:-1]))

    def _is_watched(self, node: Document) -> bool:
        if any(self.params(one).get("abort") in ABORTS_LOWER for _, one in enabled(node, "decorators")):
            return True
        if node["type"] == "RunSubtree":
            root = self._trees.root_of(node["params"]["tree"])
            return root is not None and self._is_watched(root)
        sees_through = getattr(self._catalog[node["type"]], "see_through", False)
        return sees_through and any(self._is_watched(child) for _, child in enabled(node, "children"))

    def _thresholds(self, params: Document, children: int) -> Document:
        successes, failures = params.get("successes", 1) or -1, params.get("failures", 1)
        if isinstance(successes, int) and successes > children:
            self.notes.append("it wants more successes than it has children, which is an error there")
        return {
            "successes": successes,
            "failures": failures if bound_key(failures) else min(failures, children),
        }

    def _built_in(self, kind: str, params: Document, children: int) -> Element:
        options = [own for own, one in BUILT_INS.items() if one.type == kind and self.format in one.formats]
        if not options:
            is_new = any(one.type == kind for one in BUILT_INS.values())
            raise ValueError("format 3 has no such node" if is_new else "")
        if kind == "Switch":
            return self._switch(params, children)
        if kind == "LoopQueue":
            options = [own for own in options if QUEUES[own] == self._item_type(params)] or options[-1:]
            if bound_key(params["queue"]) and not params["copies"] and not self._is_imported:
                self.notes.append("its key is used up there only if it holds a SharedQueue; text is copied")
        own = next((own for own in options if BUILT_INS[own].fixed.items() <= params.items()), options[0])
        for name, value in BUILT_INS[own].fixed.items():
            if params[name] != value:
                self.notes.append(f"it is written as {own}, which runs as if {name} were {text_from(value)}")
        if own == "TryCatch" and not self._is_imported:
            self.notes.append("TryCatch needs BehaviorTree.CPP 4.9")
        element = Element(own)
        for port in BUILT_INS[own].ports:
            if params[port.param] is not None:
                name = port.in_3 if self.format == 3 and port.in_3 else port.name
                element.attributes[name] = self._built_in_port(port, params[port.param])
        return element

    def _built_in_port(self, port: Port, raw: Any) -> str:
        if port.kind in ("condition", "script"):
            return self.expression(raw, port.kind)
        raw = {"key": raw} if port.kind == "key" and isinstance(raw, str) else raw
        if (key := bound_key(raw)) is not None:
            self.scripts.used[key] = self._keys[key]
            return self.port_text(raw)
        return (
            raw.upper() if port.kind == "result" else text_from(round(raw) if port.kind == "float" else raw)
        )

    def _item_type(self, params: Document) -> str:
        queue, item = params["queue"], params["item"]
        if item:
            return self._keys[bound_key(item) or item].type.name
        if (key := bound_key(queue)) is not None:
            return str(self._keys[key].type.of)
        kinds = {type(item).__name__ for item in queue} if isinstance(queue, list) else set()
        return "float" if kinds == {"int", "float"} else kinds.pop() if len(kinds) == 1 else "string"

    def _switch(self, params: Document, children: int) -> Element:
        cases = list((params["cases"] or {}).values())
        if f"Switch{len(cases)}" not in BUILT_INS or children != len(cases) + 1:
            raise ValueError("the built-in one takes 2 to 6 cases, and one child more")
        ports = {"variable": params["variable"]} | {f"case_{at + 1}": case for at, case in enumerate(cases)}
        return Element(f"Switch{len(cases)}", self._ports(ports))

    def _set_key(self, key: str, value: Any) -> Element:
        spec = self._keys[key]
        if spec.is_trigger:
            raise ValueError("there are no triggers")
        if self.format == 4 and spec.type.name in _CPP_TYPES and not bound_key(value):
            return Element("Script", {"code": f"{entry_name(key)} := {literal(value, spec.type)}"})
        if self.format == 4 and not bound_key(value) and not self._is_imported and spec.type.name != "point":
            # SetBlackboard's text would empty an entry that a script or a loop has made.
            with suppress(ValueError):
                return Element(
                    "Script", {"code": f"{entry_name(key)} := {literal(text_from(value), STRING)}"}
                )
        if (source := bound_key(value)) is not None:
            self.scripts.used[source] = self._keys[source]
        return Element("SetBlackboard", {"value": self.port_text(value), "output_key": self._entry(key)})

    def _subtree(self, params: Document) -> Element:
        bind = {name: raw for name, raw in (params["bind"] or {}).items() if not name.startswith(GLOBAL)}
        if not self._is_imported and not all(map(bound_key, bind.values())):
            self.notes.append("a value is given to a subtree only once, and not on each entry")
        if params["isolated"] and not self._is_imported:
            self.notes.append("the subtree's own keys have no starting values there")
        if not self._is_imported:
            theirs = self._trees.keys_of(params["tree"])
            bind = {name: _as_read_there(raw, theirs.get(name)) for name, raw in bind.items()}
            unshared = [name for name in theirs if entry_name(name)[0] == "_" and name in self._keys]
            if unshared and not params["isolated"]:
                self.notes.append(f"keys that start with _ are not shared there: {', '.join(unshared)}")
        for key in filter(None, map(bound_key, bind.values())):
            with suppress(ValueError):  # The subtree's scripts may read it, so it needs a starting value.
                self.scripts.condition(spelled(key))
        sharing = {} if params["isolated"] else {"_autoremap" if self.format == 4 else "__autoremap": "true"}
        attributes = {"ID": self._trees.id_of(params["tree"])}
        attributes |= self._ports({self._entry(name): raw for name, raw in bind.items()}) | sharing
        return Element("SubTree" if self.format == 4 else "SubTreePlus", attributes)

    def _placeholder(self, params: Document, children: int) -> Element:
        own = text_from(params["stands_for"])
        if params.get("category") == "subtree":
            return Element("SubTree", {"ID": own} | self._ports(params["ports"]))
        category = params.get("category", "decorator" if children == 1 else "control").title()
        model = None
        if not self._is_imported and own not in BUILT_INS:
            model = self.models.setdefault(own, Element(category, {"ID": own}))
        ports = self._ports(params["ports"], model)
        can_be_tag = NAME.fullmatch(own) and own not in RESERVED and not FORBIDDEN.search(own)
        return Element(own, ports) if can_be_tag else Element(category, {"ID": own} | ports)


def _as_read_there(raw: Any, spec: KeySpec | None) -> Any:
    """A subtree's value gets its type from how it is spelled, and "true" would be text."""
    if isinstance(raw, bool):
        return int(raw)
    return repr(float(raw)) if isinstance(raw, int | float) and spec and spec.type.name == "float" else raw


def _port_name(name: str) -> str:
    """A port's name starts with an ASCII letter, and two are taken."""
    return name if name[:1].isalpha() and name[0].isascii() and name not in ("name", "ID") else f"port_{name}"


def _model(cls: type[Part], own: str, category: str) -> Element:
    ports = [_port_model(param) for param in cls.params.values() if param.role != "ports"]
    return Element(category, {"ID": own}, ports, before=[f" {cls.summary()} "] if cls.summary() else [])


def _port_model(param: Param) -> Element:
    direction = "input" if not param.writes else "inout" if param.reads else "output"
    attributes = {"name": _port_name(param.name)}
    if param.role == "value" and len(param.types) == 1:
        attributes["type"] = _CPP_TYPES.get(param.types[0].name, "std::string")
    if not param.required and param.default is not None:
        attributes["default"] = text_from(param.default)
    return Element(
        f"{direction}_port", attributes, text=param.doc + (f" ({param.unit})" if param.unit else "")
    )
