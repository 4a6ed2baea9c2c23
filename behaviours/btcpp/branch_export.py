"""Writes a branch. Decorators and services become elements round their node, in the order that they nest."""

from collections.abc import Callable
from dataclasses import replace

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.btcpp.markup import Element
from behaviours.btcpp.node_export import NodeWriter, enabled
from behaviours.btcpp.port_values import text_from
from behaviours.btcpp.spelling import respelled
from behaviours.btcpp.vocabulary import MODIFIERS
from behaviours.engine.attachments import ABORTS_SELF
from behaviours.engine.declaring import bound_key
from behaviours.expressions.tokens import spelled
from behaviours.trees.catalog import Catalog

# From the inside out. Pre- and post-conditions come just inside the modifiers.
_NESTING = ("loop", "limit", "service", "scope", "condition", "rating", "transition")
# Conditions that keep something from entry to exit, so that one test does not stand for them.
_LASTING = ("Cooldown", "Claim", "OnTrigger", "Unless", "While")
_NEXT_PASS = "a pass that follows a long one starts in the same tick, and not in the next"


class BranchWriter:
    """The exporter of a node, with its attachments and children, as nested XML elements."""

    def __init__(
        self, nodes: NodeWriter, catalog: Catalog, same_format: bool, warn: Callable[[Place, str], None]
    ) -> None:
        self._nodes, self._catalog, self._same_format, self._warn = nodes, catalog, same_format, warn

    def branch(self, part: Document, place: Place) -> Element:
        for group in ("decorators", "services", "children"):
            for index, one in enumerate(part.get(group, ())):
                if one.get("disabled") is True:
                    self._warn((*place, group, index), "it is disabled, and is left out")
        hooks, hooked = self._nodes.hooks(part)
        attached = [
            ((*place, "decorators", at), one) for at, one in enabled(part, "decorators") if at not in hooked
        ]
        attached += [((*place, "services", at), one) for at, one in enabled(part, "services")]
        inner = [found for kind in _NESTING for found in attached[::-1] if self._kind(found[1]) == kind]
        element = self._nodes.head(part)
        element.attributes |= {} if inner else hooks
        element = self._spelled(element, part, place)
        children = [self.branch(child, (*place, "children", at)) for at, child in enabled(part, "children")]
        if part["type"] == "StateMachine" and children:  # Transitions name its states by these.
            ids = [str(child.get("id", "")) for _, child in enabled(part, "children")]
            element.attributes["states"] = ";".join(ids)
            self._nodes.declare_port(element.tag, "states")
        element.children += self._backgrounded(part, place, children)
        for where, one in inner:
            element = self._wrapped(one, element, self._is_committed(part))
            self._flush(where)
        element.attributes |= hooks if inner else {}
        for where, one in reversed([found for found in attached if self._kind(found[1]) == "modifier"]):
            if one["type"] in MODIFIERS.values() and any(
                at < int(where[-1]) for at in self._scripts(part, hooked)
            ):
                self._nodes.notes.append("its node's post-conditions see the result before this changes it")
            element = replace(self._spelled(self._nodes.head(one), one, where), children=[element])
        return element

    def _kind(self, part: Document) -> str:
        return self._catalog[part["type"]].kind

    def _scripts(self, part: Document, hooked: set[int]) -> list[int]:
        return [at for at in hooked if part["decorators"][at]["type"] == "Afterwards"]

    def _is_committed(self, part: Document) -> bool:
        return any(one["type"] == "Commit" for _, one in enabled(part, "decorators"))

    def _spelled(self, element: Element, part: Document, place: Place) -> Element:
        if "xml" in part:
            was_read = respelled(element, part["xml"], self._same_format)
            if was_read[0].tag != element.tag and self._same_format:  # It is as the file had it.
                self._nodes.notes.clear()
            element, left_out = was_read
            self._nodes.notes += [f"the attribute {name} is left out" for name in left_out]
        self._flush(place)
        return element

    def _flush(self, place: Place) -> None:
        for note in self._nodes.notes:
            self._warn(place, note)
        self._nodes.notes.clear()

    def _backgrounded(self, part: Document, place: Place, children: list[Element]) -> list[Element]:
        if part["type"] != "SimpleParallel":
            return children
        if self._nodes.params(part)["finish"] != "immediate":
            self._warn(place, "it is written as a Parallel, which does not wait for the background to end")
        return [children[0], _round("KeepRunningUntilFailure", _round("ForceSuccess", children[1]))]

    def _wrapped(self, part: Document, inner: Element, is_committed: bool) -> Element:
        nodes, kind, params = self._nodes, part["type"], self._nodes.params(part)
        if self._kind(part) == "condition" and kind not in _LASTING:
            is_guard = params["abort"] in ABORTS_SELF and not is_committed
            test = nodes.labelled(self._test(part, params), part)
            return Element("ReactiveSequence" if is_guard else "Sequence", {}, [test, inner])
        try:
            if kind == "TimeLimit":
                element = Element("Timeout", {"msec": nodes.msec(params["seconds"])}, [inner])
                element.attributes["msec"] = str(max(1, int(element.attributes["msec"])))  # 0 is no limit.
                nodes.notes.append(
                    "Timeout counts real time, and fails a node that would end on the deadline"
                )
            elif kind == "Loop":
                element = self._loop(params, inner)
            elif "to" in params and self._kind(part) == "transition":
                raise ValueError(
                    f"BehaviorTree.CPP has no transitions: nothing there will go to {params['to']}"
                )
            else:
                raise ValueError("")
        except ValueError as error:
            element = replace(nodes.custom(part, str(error), "Decorator"), children=[inner])
        return nodes.labelled(element, part)

    def _loop(self, params: Document, inner: Element) -> Element:
        count, until = params["count"], params["until"]
        if bound_key(count) or bound_key(until):
            raise ValueError("its settings come from keys")
        if not count and until != "success":
            return _round(
                "KeepRunningUntilFailure", _round("ForceSuccess", inner) if until == "never" else inner
            )
        self._nodes.notes.append(_NEXT_PASS)
        if until == "success":
            return Element("RetryUntilSuccessful", {"num_attempts": text_from(count or -1)}, [inner])
        if until == "never":
            self._nodes.notes.append("it ends with success, and not with the result of its last pass")
            inner = _round("ForceSuccess", inner)
        return Element("Repeat", {"num_cycles": text_from(count)}, [inner])

    def _test(self, part: Document, params: Document) -> Element:
        nodes = self._nodes
        if params.get("notify") == "value":
            nodes.notes.append("a new value of its key does not start the node again")
        try:
            if part["type"] not in ("Check", "KeyTest"):
                raise ValueError("")
            source = params["condition"] if part["type"] == "Check" else _key_test(params)
            return Element("ScriptCondition", {"code": nodes.expression(source, "condition")})
        except ValueError as error:
            return nodes.custom(part, str(error))


def _round(tag: str, inner: Element) -> Element:
    return Element(tag, {}, [inner])


def _key_test(params: Document) -> str:
    """As an expression."""
    key, test, value = spelled(bound_key(params["key"]) or params["key"]), params["test"], params["value"]
    if bound_key(test):
        raise ValueError("its test comes from a key")
    if test in ("set", "unset"):
        return f"not {key}" if test == "unset" else key
    if (other := bound_key(value)) is not None:
        return f"{key} {test} {spelled(other)}"
    if isinstance(value, list):
        raise ValueError("scripts have no points or lists")
    if isinstance(value, str):
        return f'{key} {test} "{value}"' if "'" in value else f"{key} {test} '{value}'"
    return f"{key} {test} {text_from(value) or 'none'}"
