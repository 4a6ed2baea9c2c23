"""Finds where an imported node or script runs differently here than in BehaviorTree.CPP 4.10."""

from collections.abc import Callable, Iterator

from behaviours.btcpp.key_finding import Uses
from behaviours.btcpp.markup import Element
from behaviours.btcpp.script_parsing import ASSIGNMENTS, Phrase, Script
from behaviours.btcpp.vocabulary import SUBTREES, id_of
from behaviours.keys.declarations import KeySpec

_SAME_VALUE = "only a new value counts as an update here, not the same one written again"
_ALWAYS = {
    "UnsetBlackboard": "a key cannot be removed here, so it goes back to 0, false or empty",
    **dict.fromkeys(("SkipUnlessUpdated", "WaitValueUpdate", "WasEntryUpdated"), _SAME_VALUE),
    **dict.fromkeys(("Sleep", "Delay", "Timeout"), "it counts game time here, rounded to frames of 1/60 s"),
}
_TEXT_AS_TEST = "tests text, which BehaviorTree.CPP refuses or reads as a number"
_UPSET_BY_A_SKIP = ("_onHalted", "_skipIf", "_successIf", "_failureIf")
_ENDS_AT_ONCE = ("AlwaysSuccess", "AlwaysFailure", "Script", "ScriptCondition", "SetBlackboard")


def node_differences(
    element: Element, format: int, skips: list[bool], is_skipped_by_children: bool
) -> Iterator[str]:
    """`skips` says of each child whether it can be skipped."""
    own = id_of(element)
    if own in _ALWAYS:
        yield _ALWAYS[own]
    if format == 3 and own.startswith(("Repeat", "RetryUntil")):
        yield "its passes take a frame each here, as in format 4, where format 3 makes them in one tick"
    if is_skipped_by_children and any(name in element.attributes for name in _UPSET_BY_A_SKIP):
        yield (
            "when its children skip it, BehaviorTree.CPP leaves it running, so that its _onHalted fires and "
            "its pre-conditions are not tested again; here it ends"
        )
    if own == "Precondition" and (skips[0] or not _ends_at_once(element.children[0])):
        yield "it is tested again here after its child is skipped or halted, which BehaviorTree.CPP omits"
    if own in ("IfThenElse", "WhileDoElse"):
        first = element.children[0]
        if skips[0]:
            yield "it is skipped here if its first child is, which BehaviorTree.CPP does not provide for"
        if not first.children and first.tag not in ("Condition", *SUBTREES) and not _ends_at_once(first):
            yield (
                "its first child starts afresh each time here; BehaviorTree.CPP does not always reset it, "
                "so a stateful action would not start again"
            )


def _ends_at_once(element: Element) -> bool:
    return element.tag == "Condition" or id_of(element) in _ENDS_AT_ONCE


def script_differences(
    script: Script, is_test: bool, key: Callable[[str], tuple[KeySpec, Uses]]
) -> Iterator[str]:
    """`key` gives the declaration of a name in the script, and what the whole import does with it."""
    yield from script.remarks
    if not is_test and any(one.kind not in ASSIGNMENTS for one in script.statements):
        yield "has a statement that assigns nothing"
    phrases = [phrase for statement in script.statements for phrase in statement.walk()]
    tests = script.statements[-1:] if is_test else []
    for phrase in phrases:
        kind, parts = phrase.kind, phrase.parts
        tests += parts if kind in ("&&", "||") else ()
        if kind in ("/", "/=") and not (parts[1].kind == "constant" and parts[1].value):
            yield "gives none here if it divides by 0, and infinity in BehaviorTree.CPP"
        if kind in ASSIGNMENTS and key(parts[0].value)[1].starts_whole and _may_be_fraction(phrase):
            name = parts[0].value
            yield f"may give a fraction to {name}, which starts whole: an error in BehaviorTree.CPP"
        if kind in ("?", "!") and _is_text(parts[0], key):
            yield _TEXT_AS_TEST
    for test in tests:
        uses = key(test.value)[1] if test.kind == "key" else Uses()
        if _is_text(test, key) or uses.is_text:
            yield _TEXT_AS_TEST
        elif uses.starts_whole and uses.counts:
            yield f"tests {test.value}, which BehaviorTree.CPP refuses for a whole number other than 0 or 1"


def _is_text(phrase: Phrase, key: Callable[[str], tuple[KeySpec, Uses]]) -> bool:
    if phrase.kind == "key":
        return key(phrase.value)[0].type.name == "string"
    return isinstance(phrase.value, str)


def _may_be_fraction(assignment: Phrase) -> bool:
    def may_be(phrase: Phrase) -> bool:
        if phrase.kind in ("+", "-", "*", "negate", "?"):
            return any(map(may_be, phrase.parts[phrase.kind == "?" :]))
        return phrase.kind == "/" or (isinstance(phrase.value, float) and not phrase.value.is_integer())

    return assignment.kind == "/=" or may_be(assignment.parts[1])
