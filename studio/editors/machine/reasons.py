"""Reads what is typed on an arrow: a condition, or a whole reason such as "on success, if seen"."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from behaviours.assets.files import Document
from behaviours.engine.transitions import ENDINGS
from behaviours.expressions.tokens import ExpressionError
from behaviours.keys.declarations import KeySpec
from behaviours.keys.types import NUMBERS
from runtime.project.project import Project
from studio.documents.changes import as_typed
from studio.inspector.node_form import code_editor

FIELDS = ("on", "trigger", "after", "when")
_RESULTS = {words: result for result, words in ENDINGS.items()} | {"on end": "end", "always": "always"}
PHRASES = (*ENDINGS.values(), "after 1 s", "always")
_CLAUSE = re.compile(
    rf"\s*(?:(?P<on>{'|'.join(_RESULTS)})"
    r"|after\s+(?P<seconds>\d{1,9}(?:\.\d*)?|\.\d+)\s*(?:seconds?|s)?"
    r"|(?:after\s+(?P<after>[^\W\d][\w/]*)|on\s+(?P<trigger>[^\W\d][\w/]*)))"
    r"\s*(?:,|$|(?<=\s)(?=(?:if|on|after)\s))"
)


class Reason(NamedTuple):
    """The parameters that a text gives a transition, and where in it each key and the condition start."""

    params: Document
    starts: dict[str, int]


def read_reason(text: str) -> Reason:
    params: Document = {}
    starts, at = {}, 0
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
    return Reason(params, starts)


def fault_in(text: str, project: Project, keys: Mapping[str, KeySpec]) -> ExpressionError | None:
    params, starts = read_reason(text)
    for field, types, noun in (("trigger", ("trigger",), "a trigger"), ("after", NUMBERS, "a number")):
        if field in starts:
            name = params[field]["key"] if field == "after" else params[field]
            if name not in keys or keys[name].type.name not in types:
                cause = f"{name} is not {noun}" if name in keys else f"unknown key {name}"
                return ExpressionError(cause, starts[field], starts[field] + len(name))
    check = code_editor(project, keys, "condition").fault
    if check and "when" in params and (error := check(params["when"])):
        cause = str(error).partition(": ")[2]
        return ExpressionError(cause, error.start + starts["when"], error.end + starts["when"])
    return None
