"""Works out what a text in a tree names, from the keys that it passes through and the places that it reaches.

A key of type `asset` does not say which kind it holds. Its texts name trees if it, or a key that it is
copied to or compared with, is given to something that wants a tree.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.engine.declaring import Param, bound_key
from behaviours.engine.part import Part
from behaviours.expressions.parsing import Syntax, parse_expression, parse_script
from behaviours.expressions.tokens import ExpressionError
from behaviours.keys.disjoint_sets import DisjointSets
from behaviours.keys.types import ValueType
from runtime.names.naming import ANY_ASSET, ENTITIES, Text, namings
from runtime.project.project import Project

KIND_OF_TYPE = {"asset": ANY_ASSET, "actor": ENTITIES}
_JOINING = ("=", "==", "!=", "in")

# Gives the identity of the key that a name means there, or None if that key cannot hold a text.
Scope = Callable[[str], Hashable | None]
Kinds = dict[str, set[str]]  # Each kind that a text may name, with the files that use it as that.
_Step = tuple[list[Hashable], str | None]  # Members, and the kind that they name; or None, to join them.


class NameFlow(DisjointSets[Hashable]):
    """Sets of keys and texts that can be copied to, or compared with, each other; and what each set names."""

    def __init__(self) -> None:
        super().__init__()
        self.compared: set[Text] = set()  # These are never written to a key.
        self._uses: list[tuple[Hashable, str, str]] = []
        self._texts: list[Mapping[Text, Kinds | None]] = []

    def add(self, found: "FileFlow") -> None:
        self.compared |= found.compared
        texts, steps = found.settled
        self._texts.append(texts)
        for members, kind in steps:
            if kind is None:
                self.join(members)
            else:
                self._uses += [(self.set_of(member), kind, found.file) for member in members]

    def texts(self) -> Iterator[tuple[Text, Kinds]]:
        """Each, with the kinds that it may name and the files that use it as each."""
        uses: dict[Hashable, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for member, kind, file in self._uses:
            uses[self.set_of(member)][kind].add(file)
        found = (pair for texts in self._texts for pair in texts.items())
        return ((one, uses[self.set_of(one)] if kinds is None else kinds) for one, kinds in found)

    def around(self, member: Hashable) -> tuple[set[str], set[str]]:
        """The texts in its set, and the kinds that they may name."""
        own = self.set_of(member)
        texts = {one.value for one in self.members() if isinstance(one, Text) and self.set_of(one) == own}
        return texts, {kind for other, kind, _ in self._uses if self.set_of(other) == own}


class FileFlow:
    """What one file adds to a `NameFlow`."""

    def __init__(self, project: Project, file: str) -> None:
        self.file, self._functions = file, project.functions
        self._kind_of_argument = {name: kind for one in namings() for name, kind in one.functions.items()}
        self._kind_of_parameter = {name: kind for one in namings() for name, kind in one.parameters.items()}
        self.compared: set[Text] = set()
        self._steps: list[_Step] = []

    @cached_property
    def settled(self) -> tuple[dict[Text, Kinds | None], list[_Step]]:
        """Once it has all been read: each text, and the steps that other files can bear on.

        Most texts are joined to nothing, and so come with their kinds. The others have None.
        """
        joined = {one for members, kind in self._steps if kind is None and members[1:] for one in members}
        texts: dict[Text, Kinds | None] = {}
        steps = []
        for members, kind in self._steps:
            for one in (one for one in members if isinstance(one, Text)):
                kinds = texts.setdefault(one, None if one in joined else {})
                if kinds is not None and kind is not None:
                    kinds[kind] = {self.file}
            if shared := [one for one in members if one in joined or not isinstance(one, Text)]:
                steps.append((shared, kind))
        return texts, list({(tuple(members), kind): (members, kind) for members, kind in steps}.values())

    def use(self, members: Iterable[Hashable | None], kind: str | None) -> None:
        """Notes that the file wants a name of that kind from each."""
        if present := [member for member in members if member is not None]:
            self._steps.append((present, kind))

    def join(self, members: Iterable[Hashable | None]) -> None:
        self.use(members, None)

    def read_part(self, place: Place, cls: type[Part], given: Document, scope: Scope) -> None:
        file = self.file
        for name in given.keys() & cls.params.keys():
            param, raw, where = cls.params[name], given[name], (*place, "params", name)
            if param.is_expression and isinstance(raw, str):
                self.read_expression(where, raw, scope, param.role == "script")
            elif param.role == "bindings" and isinstance(raw, dict):
                for key, value in raw.items():
                    self.join([scope(key), *members_in(file, (*where, key), value, scope)])
            elif param.role in ("key", "value", "tree"):
                members = (
                    _named_key(raw, scope) if param.role == "key" else members_in(file, where, raw, scope)
                )
                if param.like:
                    self.join([*_named_key(given.get(param.like), scope), *members])
                    if "test" in cls.params:
                        self.compared.update(one for one in members if isinstance(one, Text))
                elif kind := _kind_of(param, self._kind_of_parameter):
                    self.use(members, kind)

    def read_expression(self, place: Place, source: str, scope: Scope, is_script: bool = False) -> None:
        def members(*parts: Syntax) -> list[Hashable | None]:
            return [
                scope(one.value)
                if one.kind == "key"
                else Text(self.file, place, one.value, (one.start, one.end))
                for part in parts
                for one in _origins(part)
            ]

        for syntax in _assignments_tests_and_calls(source, is_script):
            function = self._functions.get(syntax.value) if syntax.kind == "call" else None
            takes = function.takes if function else ()
            if syntax.kind in _JOINING or "item" in takes:
                self.join(joined := members(*syntax.parts))
                if syntax.kind != "=" and syntax.value != "append":
                    self.compared.update(one for one in joined if isinstance(one, Text))
            for wanted, part in zip(takes, syntax.parts, strict=False):
                if wanted in ("place", "actor"):
                    self.use(members(part), ENTITIES)
                elif wanted == "text" and syntax.value in self._kind_of_argument:
                    self.use(members(part), self._kind_of_argument[syntax.value])


def members_in(file: str, place: Place, raw: Any, scope: Scope = lambda _: None) -> list[Hashable | None]:
    """The text, the texts of the list, or the key that a file gives as a value."""
    if (key := bound_key(raw)) is not None:
        return [scope(key)]
    if isinstance(raw, list | tuple):
        return [Text(file, (*place, at), item) for at, item in enumerate(raw) if isinstance(item, str)]
    return [Text(file, place, raw)] if isinstance(raw, str) else []


def _named_key(raw: Any, scope: Scope) -> list[Hashable | None]:
    name = bound_key(raw) or raw
    return [scope(name)] if isinstance(name, str) else []


def _kind_of(param: Param, declared: Mapping[str, str]) -> str:
    if param.role == "key":
        return ""
    if param.role == "tree":
        return "trees"
    if param.name in declared:
        return declared[param.name]
    if any(param.among in one.among for one in namings()):
        return param.among
    types: list[ValueType] = [kind.of or kind for kind in param.types]
    return param.names or next((KIND_OF_TYPE[kind.name] for kind in types if kind.name in KIND_OF_TYPE), "")


@lru_cache(16384)  # An edit has its whole file read again.
def _assignments_tests_and_calls(source: str, is_script: bool) -> list[Syntax]:
    """An expression that does not parse has none."""
    try:
        roots = parse_script(source) if is_script else [parse_expression(source)]
    except ExpressionError:
        return []
    return [one for root in roots for one in root.walk() if one.kind in (*_JOINING, "call")]


def _origins(syntax: Syntax) -> Iterator[Syntax]:
    """The keys and the written texts that its value, or the items of its value, can come from."""
    if syntax.kind == "key" or (syntax.kind == "constant" and isinstance(syntax.value, str)):
        yield syntax
    elif syntax.kind in ("?", "list", "index") or (
        syntax.kind == "call" and syntax.value in ("append", "without")
    ):
        parts = {"?": syntax.parts[1:], "index": syntax.parts[:1]}.get(syntax.kind, syntax.parts)
        yield from (origin for part in parts for origin in _origins(part))
