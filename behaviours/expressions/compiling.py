"""Checks an expression's keys and types, and builds a function that works it out. Nothing is `eval`ed."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from behaviours.assets.problems import quoted, unknown
from behaviours.expressions import operators
from behaviours.expressions.functions import FUNCTIONS, Function
from behaviours.expressions.parsing import COMPARISONS, Syntax, parse_expression, parse_script
from behaviours.expressions.terms import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    STRING,
    Run,
    Term,
    common_type,
    fits,
    sane,
    truth,
)
from behaviours.expressions.tokens import UnknownFunction
from behaviours.keys.declarations import KeySpec
from behaviours.keys.mind_view import MindView, Unanswerable
from behaviours.keys.misspelling import is_enum_value, unknown_key
from behaviours.keys.types import NUMBERS, ValueType

Purpose = Literal["condition", "number", "script"]
Span = tuple[int, int]
_TRIGGER_AS_TEST = (
    "{} is a trigger, and keeps its last value for good; "
    "use OnTrigger, or the trigger of a WaitFor or a Transition"
)
_CONSTANT_TYPES = {bool: BOOL, int: INT, float: FLOAT, str: STRING, type(None): NONE}


@dataclass(frozen=True)
class Expression:
    """A compiled expression or script, with the keys that it reads and writes.

    `run(mind)` gives a bool for a condition; a number or None; or, for a script, why it stopped, or "".
    """

    source: str
    reads: tuple[str, ...]  # Keys, by label.
    writes: tuple[str, ...]
    polled: bool  # It asks the world or the clock, so its value can change with no key changing.
    random: bool
    run: Run = field(compare=False)
    asks: bool = False  # It is polled or random, or calls a project's own function.
    # What each such call gave when it last ran, by the call's span in the source.
    results: dict[Span, Any] = field(default_factory=dict, compare=False)
    hidden: tuple[KeySpec, ...] = ()  # The keys among its `reads` that its functions wake it by.
    body_calls: tuple[str, ...] = ()  # The functions that it calls which ask about bodies.

    def __str__(self) -> str:
        return self.source


def compile_expression(
    source: str, purpose: Purpose, scope: Mapping[str, KeySpec], functions: Mapping[str, Function] = FUNCTIONS
) -> Expression:
    """Raises `ExpressionError`."""
    checker = _Checker(scope, purpose, functions)
    if purpose == "script":
        run = checker.script(parse_script(source))
    elif purpose == "condition":
        run = truth(checker.tested(checker.term(parse_expression(source))))
    else:
        run = checker.number(parse_expression(source))
    reads, writes = tuple(checker.reads), tuple(checker.writes)
    return Expression(
        source,
        reads,
        writes,
        checker.polled,
        checker.random,
        run,
        checker.asks,
        checker.results,
        tuple(checker.hidden),
        tuple(checker.body_calls),
    )


def term_of(
    syntax: Syntax,
    scope: Mapping[str, KeySpec],
    functions: Mapping[str, Function],
    given: Mapping[Span, Any] | None,
) -> Term:
    """For the debugger: a piece of an expression that compiled. If results are `given`, it asks nothing."""
    checker = _Checker(scope, "script", functions)
    checker.given = given
    return checker.term(syntax)


class _Checker:
    """The type checker of one expression, which builds its closures as it goes."""

    def __init__(
        self, scope: Mapping[str, KeySpec], purpose: Purpose, functions: Mapping[str, Function]
    ) -> None:
        self._scope = scope
        self._functions = functions
        self._purpose = purpose
        self.reads: dict[str, None] = {}
        self.writes: dict[str, None] = {}
        self.hidden: list[KeySpec] = []
        self.body_calls: dict[str, None] = {}
        self._compared: set[Span] = set()
        self.polled = self.random = self.asks = False
        self.results: dict[Span, Any] = {}
        self.given: Mapping[Span, Any] | None = None

    def script(self, statements: list[Syntax]) -> Run:
        steps = [(self._target(one.parts[0]), self.term(one.parts[1])) for one in statements]
        for spec, value in steps:
            if spec.type == INT and value.type == FLOAT:
                raise value.syntax.error(f"{quoted(spec.name)} holds whole numbers; use round(…) or floor(…)")
            if not fits(value, spec.type):
                raise value.syntax.error(
                    f"{quoted(spec.name)} is of type {spec.type}, but this is {value.type}"
                )

        def run(mind: MindView) -> str:
            for spec, value in steps:
                try:
                    mind.keys[spec.label].set(value.run(mind))
                except ValueError as error:
                    return f"{spec.name} cannot be set: {error}"
            return ""

        return run

    def number(self, syntax: Syntax) -> Run:
        term = self.term(syntax)
        if term.type.name not in (*NUMBERS, "bool"):
            raise syntax.error(f"expected a number, but this is of type {term.type}")
        return lambda mind: None if (value := sane(term.run(mind))) is None else float(value)

    def tested(self, term: Term) -> Term:
        """Refuses, as a test, what would be true for good."""
        syntax = term.syntax
        if syntax.kind == "key" and self._scope[syntax.value].is_trigger:
            raise syntax.error(_TRIGGER_AS_TEST.format(syntax.value))
        return term

    def term(self, syntax: Syntax) -> Term:
        kind = syntax.kind
        if kind == "constant":
            return Term(syntax, _CONSTANT_TYPES[type(syntax.value)], lambda mind: syntax.value)
        if kind == "key":
            spec = self._key(syntax)
            label = spec.label
            if spec.is_trigger and spec.type == BOOL and self._purpose == "condition":
                raise syntax.error(_TRIGGER_AS_TEST.format(spec.name))
            self.reads[label] = None
            return Term(syntax, spec.type, lambda mind: mind.keys[label].value)
        parts = self._ordered(syntax) or [self.term(part) for part in syntax.parts]
        return self._compound(syntax, parts)._replace(parts=tuple(parts))

    def _ordered(self, syntax: Syntax) -> list[Term]:
        """The sides of an ordering, if one is a call that wants to know what it is compared with."""
        for side, call in enumerate(syntax.parts if syntax.kind in ("<", "<=", ">", ">=") else ()):
            function = self._functions.get(call.value) if call.kind == "call" else None
            if function and function.compared:
                self._compared.add((call.start, call.end))
                parts = [self.term(part) for part in syntax.parts]
                parts[1 - side] = _telling(function.compared, parts[1 - side])
                return parts
        return []

    def _compound(self, syntax: Syntax, parts: list[Term]) -> Term:
        kind = syntax.kind
        if kind in ("and", "or", "not"):
            for part in parts:
                if self.tested(part).syntax.kind == "constant" and part.type != BOOL:
                    raise part.syntax.error(
                        "this alone is no test; compare it with something, or use: key in [a, b]"
                    )
        if kind in operators.ARITHMETIC:
            return operators.arithmetic(syntax, *parts)
        if kind in COMPARISONS:
            return operators.comparison(syntax, *parts)
        if kind == "negate":
            if parts[0].type.name not in (*NUMBERS, "point"):
                raise syntax.error(f'"-" cannot be used on {parts[0].type}')
            return operators.arithmetic(
                syntax._replace(kind="*"), parts[0], Term(syntax, INT, lambda mind: -1)
            )
        if kind == "call":
            return self._call(syntax, parts)
        return {"list": _list, "index": _index, "?": _choice}.get(kind, _logic)(syntax, parts)

    def _key(self, syntax: Syntax) -> KeySpec:
        name = syntax.value
        if name in self._scope:
            return self._scope[name]
        owner, _, field = name.rpartition(".")
        if owner in self._scope and field in self._functions:
            raise syntax.error(f"unknown key {quoted(name)}; did you mean {field}({owner})?")
        if is_enum_value(name, self._scope):
            raise syntax.error(f"unknown key {quoted(name)}; an enum's value needs quotes, as in '{name}'")
        raise syntax.error(unknown_key(name, self._scope))

    def _target(self, syntax: Syntax) -> KeySpec:
        spec = self._key(syntax)
        if spec.read_only:
            raise syntax.error(f"the key {quoted(spec.label)} is read-only")
        self.writes[spec.label] = None
        return spec

    def _call(self, syntax: Syntax, parts: list[Term]) -> Term:
        name = syntax.value
        function = self._functions.get(name)
        if function is None:
            raise UnknownFunction(unknown("function", name, self._functions), syntax.start, syntax.end)
        if len(parts) != len(function.takes):
            raise syntax.error(f"expected {name}({', '.join(function.takes)}), but it is given {len(parts)}")
        if function.needs == "dice" and self._purpose == "condition":
            raise syntax.error(
                "a condition is tested many times, so it cannot be random; use a Random Selector"
            )
        self.random |= function.needs == "dice"
        if function.wakes_by and (function.compared is None or (syntax.start, syntax.end) in self._compared):
            self.reads[function.wakes_by.label] = None
            self.hidden.append(function.wakes_by)
        else:
            self.polled |= function.needs in ("agent", "world", "clock")
        arguments = [
            self._argument(wanted, part, parts[0]) for wanted, part in zip(function.takes, parts, strict=True)
        ]
        work, needs = function.run, "clock" if function.is_own else function.needs

        def run(mind: MindView) -> Any:
            values = [argument(mind) for argument in arguments]
            if None in values:
                return None
            if not needs:
                return sane(work(*values))
            if needs in ("clock", "dice"):
                return sane(work(mind, *values))
            if mind.body is None:
                return None
            return sane(work(mind.body if needs == "agent" else mind.body.surroundings, *values))

        if function.gives == "list":
            kind = parts[0].type if parts[0].type.of != NONE else ValueType("list", of=parts[1].type)
        elif function.gives == "number":
            kind = INT if all(part.type == INT for part in parts) else FLOAT
        else:
            kind = ValueType(function.gives)
        places = (part for wanted, part in zip(function.takes, parts, strict=True) if wanted == "place")
        places_an_actor = any(part.type.name != "point" for part in places)
        if places_an_actor or function.needs in ("agent", "world"):
            self.body_calls[name] = None
        if needs or places_an_actor:
            return Term(syntax, kind, self._asking((syntax.start, syntax.end), run), asks=True)
        return Term(syntax, kind, run)

    def _asking(self, span: Span, run: Run) -> Run:
        self.asks, results, given = True, self.results, self.given

        def noting(mind: MindView) -> Any:
            result = run(mind)
            if hasattr(mind, "log"):  # A viewer may try it while a mind is paused halfway through it.
                results[span] = result
            return result

        def recalling(mind: MindView) -> Any:
            if given is None or span not in given:
                raise Unanswerable("the result of a call was not recorded")
            return given[span]

        return noting if given is None else recalling

    def _argument(self, wanted: str, term: Term, first: Term) -> Run:
        own, run = term.type.name, term.run
        if wanted == "number" and own in NUMBERS:
            return lambda mind: sane(run(mind))
        if wanted == "place" and own in ("actor", "string"):
            self.polled = True
            return lambda mind: (
                mind.body.surroundings.position_of(who) if mind.body and (who := run(mind)) else None
            )
        if wanted == "item" and first.type.of:
            if fits(term, first.type.of):
                return run
            wanted = f"value of type {first.type.of}"
        if (wanted, own) in (
            ("place", "point"),
            ("actor", "actor"),
            ("actor", "string"),
            ("list", "list"),
            ("text", "string"),
            ("text", "asset"),
        ):
            return run
        wanted = {"place": "point or an actor"}.get(wanted, wanted)
        raise term.syntax.error(
            f"expected {'an' if wanted == 'actor' else 'a'} {wanted}, but this is of type {term.type}"
        )


def _telling(tell: Callable[[Any, float], None], term: Term) -> Term:
    def run(mind: MindView) -> Any:
        if (value := sane(term.run(mind))) is not None and mind.body is not None:
            tell(mind.body, value)
        return value

    return term._replace(run=run)


def _logic(syntax: Syntax, parts: list[Term]) -> Term:
    first, last = truth(parts[0]), truth(parts[-1])
    runs: dict[str, Run] = {
        "not": lambda mind: not first(mind),
        "and": lambda mind: first(mind) and last(mind),
        "or": lambda mind: first(mind) or last(mind),
    }
    return Term(syntax, BOOL, runs[syntax.kind])


def _choice(syntax: Syntax, parts: list[Term]) -> Term:
    test, chosen, other = truth(parts[0]), parts[1], parts[2]
    kind = common_type(chosen, other)
    if kind is None:
        raise syntax.error(f"one choice is of type {chosen.type}, but the other is {other.type}")
    return Term(syntax, kind, lambda mind: chosen.run(mind) if test(mind) else other.run(mind))


def _list(syntax: Syntax, parts: list[Term]) -> Term:
    kind = NONE
    for part in parts:
        shared = None if part.type.of else common_type(part._replace(type=kind), part)
        if shared is None:
            raise part.syntax.error("a list's items must all be of one type, and cannot be lists")
        kind = shared
    return Term(syntax, ValueType("list", of=kind), lambda mind: tuple(part.run(mind) for part in parts))


def _index(syntax: Syntax, parts: list[Term]) -> Term:
    items, index = parts
    if items.type.of is None or index.type != INT:
        raise syntax.error(f"expected a list and a whole number, but these are {items.type} and {index.type}")

    def run(mind: MindView) -> Any:
        values, at = items.run(mind) or (), index.run(mind)
        return values[at] if at is not None and -len(values) <= at < len(values) else None

    return Term(syntax, items.type.of, run)
