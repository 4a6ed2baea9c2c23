"""The form of a node, decorator or service, made from its declaration."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, cast

from behaviours.assets.problems import Place
from behaviours.engine.declaring import Param, bound_key
from behaviours.engine.part import Part
from behaviours.expressions.compiling import Purpose, compile_expression
from behaviours.expressions.tokens import ExpressionError, spelled
from behaviours.keys.declarations import KeySpec
from behaviours.keys.types import ValueType
from behaviours.nodes.decorators.score import Score
from behaviours.trees.compiler import declared_keys
from studio.documents.changes import ABSENT, value_at, with_value
from studio.documents.new_parts import plain_start
from studio.documents.tree_keys import keys_of, other_trees
from studio.documents.workspace import Workspace
from studio.inspector.new_key import offering_new_key
from studio.inspector.rows import Button, Editor, Form, Row, choice, editor_for, words
from studio.inspector.shared_rows import shared_rows, twin_of
from studio.look.theme import kind_role

_USUAL_TYPES = tuple(map(ValueType, ("bool", "actor", "point", "float")))  # Offered where any would do.


def node_form(workspace: Workspace, file: str, place: Place) -> Form:
    part = value_at(workspace.document(file), place)
    cls = workspace.project.catalog.get(str(part.get("type")))
    if cls is None:
        return Form(
            str(part.get("type")), "help", "failure", "Skulk does not know this type. It is kept as it is."
        )

    def rename(name: str) -> None:
        workspace.set_value("Rename node", file, (*place, "name"), name or ABSENT)

    name = Row((*place, "name"), "Name", Editor("text"), part.get("name", ""), rename, "What its card says.")

    def remark(text: str) -> None:
        workspace.set_value("Change comment", file, (*place, "comment"), text or ABSENT)

    comment = Row(
        (*place, "comment"), "Comment", Editor("text"), part.get("comment", ""), remark, "Shown on its card."
    )
    parameters = _ParameterRows(workspace, file, place, cls)
    rows = [*parameters.rows(), name, comment, *parameters.binding_rows()]
    return Form(cls.title(), cls.icon, kind_role(cls.kind), cls.summary(), rows)


def nodes_form(workspace: Workspace, file: str, places: list[Place]) -> Form:
    """The rows that all of several parts have. One edit changes them all; a value that differs is blank."""
    forms = [node_form(workspace, file, place) for place in places]

    def commit(row: Row, value: Any) -> None:
        workspace.history.beginMacro(f"Change {row.label.lower()}")
        for place in places:
            if (one := twin_of(row, node_form(workspace, file, place))) and one.commit:
                one.commit(value)
        workspace.history.endMacro()

    rows = list(shared_rows(forms, commit))
    return Form(
        f"{len(places)} selected", "select-group", "accent", "A change here goes to all of them.", rows
    )


class _ParameterRows:
    """The builder of the form's rows for the parameters of one node, decorator or service."""

    def __init__(self, workspace: Workspace, file: str, place: Place, cls: type[Part]) -> None:
        self._workspace = workspace
        self._file = file
        self._place = (*place, "params")
        self._cls = cls
        self._keys = keys_of(workspace.project, file)
        given = value_at(workspace.document(file), self._place)
        self._given: Mapping[str, Any] = given if isinstance(given, dict) else {}

    def rows(self) -> Iterator[Row]:
        for param in self._cls.params.values():
            place, raw = (*self._place, param.name), self._given.get(param.name)
            if param.role == "key":
                editor = choice(self._fitting(self._typed(param)), nullable=not param.required)
                commit = partial(self._set_key, param)
                row = Row(
                    place, words(param.name), editor, bound_key(raw) or raw, commit, param.doc, "accent"
                )
                yield self._or_new_key(row, self._typed(param))
            elif param.is_expression or param.role == "keys":
                editor = self._code_editor(param) if param.is_expression else Editor("words", wide=True)
                yield Row(
                    place,
                    words(param.name),
                    editor,
                    bound_key(raw) or raw,
                    partial(self._set, param.name, place),
                    param.doc,
                )
            elif param.role == "tree":
                editor = choice(other_trees(self._workspace.project, self._file))
                yield Row(place, words(param.name), editor, raw, self._set_tree, param.doc)
            elif param.role == "bindings":
                continue
            elif param.role == "ports":
                yield from self._port_rows(param, raw if isinstance(raw, dict) else {})
            elif not (param.name == "value" and "test" in self._cls.params and self._only_tests_if_set()):
                yield self._value_row(self._typed(param), place, words(param.name))

    def binding_rows(self) -> Iterator[Row]:
        for param in self._cls.params.values():
            if param.role == "bindings":
                yield from self._binding_rows(param)

    def _or_new_key(self, row: Row, param: Param) -> Row:
        return offering_new_key(row, self._workspace, self._file, param.types or _USUAL_TYPES)

    def _code_editor(self, param: Param) -> Editor:
        keys, purpose, functions = self._keys, cast(Purpose, param.role), self._workspace.project.functions

        def fault(source: str) -> ExpressionError | None:
            try:
                compile_expression(source, purpose, keys, functions)
            except ExpressionError as error:
                return error
            return None

        offered = (*map(spelled, keys), *(f"{name}(" for name in functions))
        return Editor("code", options=tuple((word, str(keys.get(word, ""))) for word in offered), fault=fault)

    def _only_tests_if_set(self) -> bool:
        return self._given.get("test", "set") in ("set", "unset")

    def _like(self, param: Param) -> KeySpec | None:
        raw = self._given.get(param.like)
        return self._keys.get(str(bound_key(raw) or raw))

    def _typed(self, param: Param) -> Param:
        spec = self._like(param)
        return param.typed_as(spec.type) if spec else param

    def _fitting(self, param: Param) -> list[str]:
        return [name for name, spec in self._keys.items() if not param.key_fault(spec)]

    def _value_row(self, param: Param, place: Place, title: str) -> Row:
        raw = value_at(self._workspace.document(self._file), place, ABSENT)
        put, keys = partial(self._set, title, place), self._fitting(param)
        if (key := bound_key(raw)) is not None:
            unbind = Button(
                "key-variant", "Give it a value instead", lambda: put(plain_start(param)), lit=True
            )
            commit = partial(self._bind, title, place)
            row = Row(place, title, choice(keys), key, commit, param.doc, "accent", unbind)
            return self._or_new_key(row, param)
        default = None if param.required else param.default
        value = default if raw is ABSENT else raw
        bind = Button("key-variant", "Take it from a key", lambda: put({"key": keys[0]}))
        button = bind if keys and not param.fixed else None

        def typed(entry: Any) -> None:
            """Where an entity's id could be typed, a key's name means that key."""
            put({"key": entry} if len(param.types) > 1 and entry in keys else entry)

        if param.name == "curve" and self._cls is Score:
            return Row(
                place,
                title,
                Editor("curve", shape=str(self._given.get("shape", "linear"))),
                value,
                put,
                param.doc,
            )
        editor = choice(self._workspace.project.library.names(param.names)) if param.names else _editor(param)
        return Row(place, title, editor, value, typed, param.doc, "", button)

    def _binding_rows(self, bind: Param) -> Iterator[Row]:
        subtree = self._given.get("tree")
        keys = declared_keys(self._workspace.project.library, subtree) if isinstance(subtree, str) else {}
        if keys:
            yield Row((*self._place, bind.name), "Its keys", Editor("heading"), tip=bind.doc)
        for name, spec in keys.items():
            place = (*self._place, bind.name, name)
            start = list(spec.default) if isinstance(spec.default, tuple) else spec.default
            param = Param(name=name, doc=bind.doc, default=start).typed_as(spec.type)
            row = self._value_row(param, place, name)
            if value_at(self._given, (bind.name, name), ABSENT) is not ABSENT:
                yield row
            elif name in self._keys and not self._given.get("isolated"):  # Shared by name.
                editor, commit = choice(self._fitting(param)), partial(self._bind, name, place)
                yield replace(row, tone="dim", editor=editor, value=name, commit=commit)
            else:
                yield replace(row, tone="dim")

    def _port_rows(self, ports: Param, given: Mapping[str, Any]) -> Iterator[Row]:
        place = (*self._place, ports.name)

        def rename(names: list[str]) -> None:
            """One name typed over another keeps its value."""
            gone = [given[name] for name in given if name not in names] if len(names) == len(given) else []
            freed = iter(gone)
            values = {name: given[name] if name in given else next(freed, "") for name in names}
            self._set(ports.name, place, values or ABSENT)

        tip = f"{ports.doc} Type their names here, parted by commas."
        yield Row(place, words(ports.name), Editor("words", wide=True), list(given), rename, tip)
        for name in given:
            port = Param(name=name, doc=ports.doc, default="")
            row = self._value_row(port, (*place, name), name)
            yield replace(row, editor=Editor("text")) if row.editor.kind == "json" else row

    def _bind(self, title: str, place: Place, key: str) -> None:
        self._set(title, place, {"key": key})

    def _set(self, title: str, place: Place, value: Any) -> None:
        document = with_value(self._workspace.document(self._file), place, value)
        compared = self._cls.params.get("value")
        if place[-1] == "test" and compared and compared.like and "value" not in self._given:
            spec = self._like(compared)  # A comparison needs something to compare with.
            document = with_value(document, (*self._place, "value"), _start(compared, spec))
        self._workspace.edit(f"Change {title.lower()}", {self._file: document})

    def _set_tree(self, name: str) -> None:
        """A node that is named after its tree stays so."""
        document = with_value(self._workspace.document(self._file), self._place, {"tree": name})
        title = (*self._place[:-1], "name")
        if value_at(document, title) == words(str(self._given.get("tree"))):
            document = with_value(document, title, words(name))
        self._workspace.edit("Change subtree", {self._file: document})

    def _set_key(self, param: Param, name: str | None) -> None:
        """Values that took their type from the old key start afresh if they do not fit the new one."""
        document = with_value(
            self._workspace.document(self._file), (*self._place, param.name), name or ABSENT
        )
        spec = keys_of(self._workspace.project, self._file).get(name or "")  # It may be new.
        for other in self._cls.params.values():
            if spec and other.like == param.name and other.role == "value" and not self._fits(other, spec):
                document = with_value(document, (*self._place, other.name), _start(other, spec))
        self._workspace.edit(f"Change {param.name}", {self._file: document})

    def _fits(self, param: Param, spec: KeySpec) -> bool:
        if param.name not in self._given:
            return not (param.required or param.many)
        typed, raw = param.typed_as(spec.type), self._given[param.name]
        if (key := bound_key(raw)) is not None:
            return key in self._fitting(typed)
        try:
            typed.coerce(raw)
        except ValueError:
            return False
        return True


def _start(param: Param, spec: KeySpec | None) -> Any:
    start = None
    if spec:
        start = [] if spec.type.of else spec.type.start
    return [start] if param.many else start


def _editor(param: Param) -> Editor:
    if len(param.types) == 1:
        limits = {"unit": param.unit, "least": param.minimum, "most": param.maximum}
        return editor_for(param.types[0], param.nullable, **limits)
    return Editor("any" if param.types else "json", unit=param.unit, nullable=param.nullable)
