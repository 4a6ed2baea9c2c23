"""Reads what is typed on an arrow: a condition, or a whole reason such as "on success, if seen"."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from behaviours.assets.files import Document
from behaviours.engine.transitions import ENDINGS
from behaviours.expressions.compiling import Purpose
from behaviours.expressions.tokens import ExpressionError
from behaviours.keys.declarations import KeySpec
from behaviours.keys.types import NUMBERS
from runtime.project.project import Project
from studio.documents.changes import as_typed
from studio.inspector.node_form import code_editor

_EXPRESSIONS: dict[str, Purpose] = {"when": "condition", "do": "script"}
_RESULTS = {words: result for result, words in ENDINGS.items()} | {"on end": "end", "always": "always"}
PHRASES = (*ENDINGS.values(), "after 1 s", "always")
_THEN = re.compile(r""""[^"]*"|'[^']*'|(?P<then>,\s*then\s+(?=\S)|\s+then\s+(?=[\w.]+\s*[-+*/]?=(?!=)))""")
_CLAUSE = re.compile(
    rf"\s*(?:(?P<on>{'|'.join(_RESULTS)})"
    r"|after\s+(?P<seconds>\d{1,9}(?:\.\d*)?|\.\d+)\s*(?:seconds?|s)?"
    r"|(?:after\s+(?P<after>[^\W\d][\w/]*)|on\s+(?P<trigger>[^\W\d][\w/]*)))"
    r"\s*(?:,|$|(?<=\s)(?=(?:if|on|after)\s))"
)


class Reason(NamedTuple):
    """The parameters that a text gives a transition, and where in it each key and expression starts."""

    params: Document
    starts: dict[str, int]
    needs: str  # The part of the text that says when it holds, which is before `urgent` and `then`.


def read_reason(text: str) -> Reason:
    params: Document = {}
    starts, at = {}, 0
    if then := next((found for found in _THEN.finditer(text) if found["then"]), None):
        params["do"], starts["do"], text = text[then.end() :].rstrip(), then.end(), text[: then.start()]
    if urgent := re.search(r",\s*urgent\s*$", text):
        params["urgent"], text = True, text[: urgent.start()]
    while clause := _CLAUSE.match(text, at):
        at = clause.end()
        if clause["on"]:
            params |= {} if clause["on"] == "always" else {"on": _RESULTS[clause["on"]]}
        elif clause["seconds"]:
            params["after"] = as_typed(float(clause["seconds"]), 9)
        else:
            field = "after" if clause["after"] else "trigger"
            params[field] = {"key": clause[field]} if field == "after" else clause[field]
            starts[field] = clause.start(field)
    condition = re.sub(r"^\s*(if\s+)?", "", text[at:])
    if condition:
        params["when"], starts["when"] = condition.rstrip(), len(text) - len(condition)
    return Reason(params, starts, text)


def fault_in(text: str, project: Project, keys: Mapping[str, KeySpec]) -> ExpressionError | None:
    params, starts, _ = read_reason(text)
    for field, types, noun in (("trigger", ("trigger",), "a trigger"), ("after", NUMBERS, "a number")):
        if field in starts:
            name = params[field]["key"] if field == "after" else params[field]
            if name not in keys or keys[name].type.name not in types:
                cause = f"{name} is not {noun}" if name in keys else f"unknown key {name}"
                return ExpressionError(cause, starts[field], starts[field] + len(name))
    for field, purpose in _EXPRESSIONS.items():
        check = code_editor(project, keys, purpose).fault
        if check and field in params and (error := check(params[field])):
            cause = str(error).partition(": ")[2]
            return ExpressionError(cause, error.start + starts[field], error.end + starts[field])
    return None
