"""The form of a node, decorator or service, made from its declaration."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, cast

import msgspec

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.assets.wording import titled
from behaviours.engine.declaring import Param, bound_key
from behaviours.engine.part import Part
from behaviours.expressions.compiling import Purpose, compile_expression
from behaviours.expressions.tokens import ExpressionError, spelled
from behaviours.keys.declarations import KeySpec
from behaviours.keys.types import NUMBERS, ValueType, frozen
from behaviours.nodes.decorators.score import Score
from behaviours.trees.compiler import declared_keys
from runtime.lint.applying import Setting, why_no_effect
from runtime.names.naming import ENTITIES, as_object
from runtime.project.project import Project
from studio.documents.changes import ABSENT, value_at, with_value
from studio.documents.machines import NOT_YET, TRANSITIONS, machine_of, target_titles
from studio.documents.new_parts import plain_start
from studio.documents.tree_keys import keys_of, other_trees
from studio.documents.workspace import Workspace
from studio.inspector.document_fields import remover
from studio.inspector.names import name_picker, value_editor
from studio.inspector.new_key import offering_new_key
from studio.inspector.rows import Button, Editor, Form, Row, choice, editor_for, list_of, worded_choice
from studio.inspector.shared_rows import shared_rows, twin_of
from studio.look.theme import kind_role

_USUAL_TYPES = tuple(map(ValueType, ("bool", "actor", "point", "float")))  # Offered where any would do.
_VAGUE_NAMES = ("key", "into", "on", "to", "about", "around", "value")  # No name for a new key.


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
        """Of the parameters that apply, and of any other to which the file gives a value."""
        params = self._cls.params.values()
        settings = {
            one.name: Setting(
                _title(one),
                self._given.get(one.name, one.default),
                [one.only_if],
                one.choices,
                one.default is None,
            )
            for one in params
        }
        order = {name: float(at) for at, name in enumerate(settings)}
        for param in params:  # It follows whatever it depends on.
            after = (order[name] + 0.5 for name in param.only_if if name in order)
            order[param.name] = max((order[param.name], *after))
        for param in sorted(params, key=lambda one: order[one.name]):
            rows = self._rows_of(param, (*self._place, param.name), _title(param))
            why = why_no_effect(param.name, settings)
            if param.like and param.role == "value" and self._given.get(param.like) is None:
                why = f"This has no effect until “{settings[param.like].label}” is chosen."
            if not why:
                yield from (replace(row, field=row.field or param.name) for row in rows)
            elif frozen(self._given.get(param.name)) not in (None, param.default):
                remove = remover(partial(self._set, _title(param), rows[0].place, ABSENT))
                yield replace(rows[0], field=param.name, no_effect=why, button=remove)

    def _rows_of(self, param: Param, place: Place, title: str) -> list[Row]:
        raw = self._given.get(param.name)
        if param.role == "key":
            editor = choice(self._fitting(self._typed(param)), nullable=not param.required)
            row = Row(
                place,
                title,
                editor,
                bound_key(raw) or raw,
                partial(self._set_key, param),
                param.doc,
                "accent",
            )
            return [self._or_new_key(row, self._typed(param))]
        if param.is_expression or param.role == "keys":
            editor = (
                self._code_editor(param) if param.is_expression else list_of(choice(self._fitting(param)))
            )
            return [
                Row(place, title, editor, bound_key(raw) or raw, partial(self._set, title, place), param.doc)
            ]
        if param.role == "tree":
            editor = choice(other_trees(self._workspace.project, self._file))
            return [Row(place, title, editor, raw, self._set_tree, param.doc)]
        if param.role == "ports" and hasattr(self._cls, "port_keys"):
            return list(self._key_port_rows(param, self._cls.port_keys(self._workspace.project, self._given)))
        if param.role == "ports":
            return list(self._port_rows(param, raw if isinstance(raw, dict) else {}))
        like = self._like(param)
        return [] if param.role == "bindings" else self._value_rows(self._typed(param), place, title, like)

    def _or_new_key(self, row: Row, param: Param) -> Row:
        name = "" if param.name in _VAGUE_NAMES else param.name
        return offering_new_key(row, self._workspace, self._file, param.types or _USUAL_TYPES, name)

    def _value_rows(self, param: Param, place: Place, title: str, key: KeySpec | None = None) -> list[Row]:
        """`key` is the one that the value is for. A point, where an entity would do, has a second row."""
        raw = value_at(self._workspace.document(self._file), place, ABSENT)
        put, keys = partial(self._set, title, place), self._fitting(param)
        if (bound := bound_key(raw)) is not None:
            unbind = Button(
                "key-variant", "Give it a value instead", lambda: put(plain_start(param)), lit=True
            )
            row = Row(
                place,
                title,
                choice(keys),
                bound,
                partial(self._bind, title, place),
                param.doc,
                "accent",
                unbind,
            )
            return [self._or_new_key(row, param)]
        value = (None if param.required else param.default) if raw is ABSENT else raw
        bind = Button("key-variant", "Take it from a key", lambda: put({"key": keys[0]}))
        button = bind if keys and not param.fixed else None
        if param.name == "curve" and self._cls is Score:
            editor = Editor("curve", shape=str(self._given.get("shape", "linear")))
            return [Row(place, title, editor, value, put, param.doc)]
        row = Row(place, title, self._editor(param, key), value, put, param.doc, "", button)
        return _target_rows(row, param, keys) if _is_target(param) else [row]

    def _editor(self, param: Param, key: KeySpec | None) -> Editor:
        project, file = self._workspace.project, self._file
        if _is_target(param):
            return name_picker(project, file, ENTITIES, param.nullable)
        if param.among == "states":
            return self._state_picker()
        if len(param.types) != 1:
            return Editor("any" if param.types else "json", unit=param.unit, nullable=param.nullable)
        [kind] = param.types
        item = kind.of or kind
        if names := param.names or param.among:
            one = name_picker(project, file, names, param.nullable)
            one = replace(one, options=(("none", ""), *one.options)) if param.default == "" else one
        elif item.values and not key:
            one = worded_choice(item.values, param.choices)
        elif key or item.name in ("actor", "asset"):
            return value_editor(project, file, key.name if key else "", kind, param.nullable)
        else:
            return editor_for(kind, param.nullable, unit=param.unit, least=param.minimum, most=param.maximum)
        return list_of(one, repeats=True) if kind.of else one

    def _state_picker(self) -> Editor:
        """It offers the states of each machine that the node is in, the nearest first."""
        tree, catalog = self._workspace.document(self._file), self._workspace.project.catalog
        titles = target_titles(tree, machine_of(tree, self._place[:-1]), catalog)
        to = self._given.get("to")  # A file may give an id as a number.
        options = tuple((title, to if own == str(to) else own) for own, title in titles.items())
        return Editor("choice", options=options, is_checked=True)

    def binding_rows(self) -> Iterator[Row]:
        for param in self._cls.params.values():
            if param.role == "bindings":
                yield from self._binding_rows(param)

    def _code_editor(self, param: Param) -> Editor:
        return code_editor(self._workspace.project, self._keys, cast(Purpose, param.role))

    def _like(self, param: Param) -> KeySpec | None:
        raw = self._given.get(param.like)
        return self._keys.get(str(bound_key(raw) or raw))

    def _typed(self, param: Param) -> Param:
        spec = self._like(param)
        return param.typed_as(spec.type) if spec else param

    def _fitting(self, param: Param) -> list[str]:
        return [name for name, spec in self._keys.items() if not param.key_fault(spec)]

    def _binding_rows(self, bind: Param) -> Iterator[Row]:
        subtree = self._given.get("tree")
        keys = declared_keys(self._workspace.project.library, subtree) if isinstance(subtree, str) else {}
        if keys:
            yield Row((*self._place, bind.name), "Its keys", Editor("heading"), tip=bind.doc, field=bind.name)
        for name, spec in keys.items():
            place = (*self._place, bind.name, name)
            start = list(spec.default) if isinstance(spec.default, tuple) else spec.default
            param = Param(name=name, doc=bind.doc, default=start).typed_as(spec.type)
            [row] = self._value_rows(param, place, name, spec)
            if value_at(self._given, (bind.name, name), ABSENT) is not ABSENT:
                yield row
            elif name in self._keys and not self._given.get("isolated"):  # Shared by name.
                editor, commit = choice(self._fitting(param)), partial(self._bind, name, place)
                yield replace(row, tone="dim", editor=editor, value=name, commit=commit)
            else:
                yield replace(row, tone="dim")

    def _key_port_rows(self, ports: Param, keys: Mapping[str, KeySpec]) -> Iterator[Row]:
        """For ports that are another agent's keys: a picker of them, and a row for each that is given."""
        place, given = (*self._place, ports.name), as_object(self._given.get(ports.name))

        def choose(names: list[str]) -> None:
            starts = {name: msgspec.to_builtins(spec.default) for name, spec in keys.items()} | given
            self._set(ports.name, place, {name: starts[name] for name in names if name in starts} or ABSENT)

        if keys or given:
            yield Row(place, _title(ports), list_of(choice(keys)), list(given), choose, ports.doc)
        for name in (name for name in given if name in keys):
            port = Param(name=name, doc=ports.doc, default=None).typed_as(keys[name].type)
            yield from self._value_rows(port, (*place, name), name, keys[name])

    def _port_rows(self, ports: Param, given: Mapping[str, Any]) -> Iterator[Row]:
        place = (*self._place, ports.name)

        def rename(names: list[str]) -> None:
            """One name typed over another keeps its value."""
            gone = [given[name] for name in given if name not in names] if len(names) == len(given) else []
            freed = iter(gone)
            values = {name: given[name] if name in given else next(freed, "") for name in names}
            self._set(ports.name, place, values or ABSENT)

        tip = f"{ports.doc} Type their names here, parted by commas."
        yield Row(place, _title(ports), Editor("words", wide=True), list(given), rename, tip)
        for name in given:
            port = Param(name=name, doc=ports.doc, default="")
            [row] = self._value_rows(port, (*place, name), name)
            yield replace(row, editor=Editor("text")) if row.editor.kind == "json" else row

    def _bind(self, title: str, place: Place, key: str) -> None:
        self._set(title, place, {"key": key})

    def _set(self, title: str, place: Place, value: Any) -> None:
        document = with_value(self._workspace.document(self._file), place, value)
        compared = self._cls.params.get("value")
        is_test = place[-1] == "test" and compared and compared.like
        if is_test and value in ("set", "unset") and self._is_untouched(compared):
            document = with_value(document, (*self._place, "value"), ABSENT)
        elif is_test and compared and "value" not in self._given:
            spec = self._like(compared)  # A comparison needs something to compare with.
            document = with_value(document, (*self._place, "value"), _start(compared, spec))
        self._workspace.edit(f"Change {title.lower()}", {self._file: self._armed(document, place[-1])})

    def _armed(self, document: Document, changed: str | int) -> Document:
        """A new transition holds once it is given any reason, and not only a condition."""
        is_new = self._cls.__name__ in TRANSITIONS and self._given.get("when") == NOT_YET
        if is_new and changed in ("on", "after", "trigger"):
            return with_value(document, (*self._place, "when"), ABSENT)
        return document

    def _is_untouched(self, param: Param | None) -> bool:
        return bool(param and self._given.get(param.name) in (None, _start(param, self._like(param))))

    def _set_tree(self, name: str) -> None:
        """A node that is named after its tree stays so."""
        document = with_value(self._workspace.document(self._file), self._place, {"tree": name})
        title = (*self._place[:-1], "name")
        if value_at(document, title) == titled(str(self._given.get("tree"))):
            document = with_value(document, title, titled(name))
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
        self._workspace.edit(f"Change {param.name}", {self._file: self._armed(document, param.name)})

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


def code_editor(project: Project, keys: Mapping[str, KeySpec], purpose: Purpose) -> Editor:
    def fault(source: str) -> ExpressionError | None:
        try:
            compile_expression(source, purpose, keys, project.functions)
        except ExpressionError as error:
            return error
        return None

    offered = (*map(spelled, keys), *(f"{name}(" for name in project.functions))
    return Editor("code", options=tuple((word, str(keys.get(word, ""))) for word in offered), fault=fault)


def _title(param: Param) -> str:
    return param.title or titled(param.name)


def _is_target(param: Param) -> bool:
    return len(param.types) > 1 and ValueType("actor") in param.types


def _target_rows(row: Row, param: Param, keys: list[str]) -> list[Row]:
    """One picker offers the keys, the entities and each other type. A value of such a type is typed below."""
    options: list[tuple[str, Any]] = [(f"key: {key}", {"key": key}) for key in keys if not param.fixed]
    rows = []
    for kind in (kind for kind in param.types if kind.name in ("point", *NUMBERS)):
        is_point = kind.name == "point"
        noun = "a point" if is_point else "an angle" if param.unit == "°" else "a number"
        is_chosen = isinstance(row.value, list | tuple if is_point else int | float)
        options.append((noun, row.value if is_chosen else [1.5, 1.5] if is_point else 0))
        if is_chosen:
            editor, title = editor_for(kind, False, unit=param.unit), titled(noun.split()[1])
            rows.append(replace(row, place=(*row.place, kind.name), label=title, editor=editor, button=None))
    return [replace(row, editor=replace(row.editor, options=(*row.editor.options, *options))), *rows]


def _start(param: Param, spec: KeySpec | None) -> Any:
    start = None
    if spec:
        start = [] if spec.type.of else spec.type.start
    return [start] if param.many else start
