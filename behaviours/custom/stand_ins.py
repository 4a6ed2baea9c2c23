"""A project's own node types as data, so that its trees can be shown without running its Python."""

from typing import Any, Literal

import msgspec

from behaviours.engine.attachments import Condition, Service
from behaviours.engine.declaring import REQUIRED, Param
from behaviours.engine.part import Part
from behaviours.engine.task import Task
from behaviours.trees.catalog import Catalog

_BASES: dict[str, type[Part]] = {"task": Task, "condition": Condition, "service": Service}


class Declaration(msgspec.Struct):
    """One of a project's own node types as plain data: its kind, wording and parameters."""

    kind: Literal["task", "condition", "service"]
    doc: str
    icon: str
    label: str
    params: list[dict[str, Any]]  # The fields of each `Param`, without those that are not given.


class StandIn:
    """The marker base of a type that has another's declaration and none of its code. It is never run."""

    is_own = True


def declarations_of(catalog: Catalog) -> dict[str, Declaration]:
    def fields(param: Param) -> dict[str, Any]:
        given = {
            name: value for name, value in msgspec.structs.asdict(param).items() if value is not REQUIRED
        }
        return dict(msgspec.to_builtins(given, enc_hook=str))

    return {
        name: msgspec.convert(
            {
                "kind": cls.kind,
                "doc": cls.summary(),
                "icon": str(cls.icon),
                "label": str(cls.label),
                "params": [fields(param) for param in cls.params.values()],
            },
            Declaration,
        )
        for name, cls in catalog.items()
    }


def stand_ins(declarations: dict[str, Declaration]) -> Catalog:
    """Raises `ValueError` for a declaration that makes no sense."""
    return {name: _stand_in(name, declared) for name, declared in declarations.items()}


def _stand_in(name: str, declared: Declaration) -> type[Part]:
    def phrase(cls: type[Part], text: dict[str, str]) -> str:
        # Not `format`, whose fields could reach into objects: this text comes from a file.
        label = declared.label
        for field, value in text.items():
            label = label.replace(f"{{{field}}}", value)
        return label

    body = {"__doc__": declared.doc, "icon": declared.icon, "phrase": classmethod(phrase)}
    cls: type[Part] = type(name, (StandIn, _BASES[declared.kind]), body)
    cls.params = {param.name: param for param in msgspec.convert(declared.params, list[Param])}
    return cls
