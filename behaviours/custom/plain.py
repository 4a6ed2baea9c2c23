"""Lets a plain py_trees behaviour run as a task, with its ports and blackboard wired to the agent's keys."""

from __future__ import annotations

import copy
import inspect
import types
import typing
from collections.abc import Iterator
from typing import Any, ClassVar, get_args, get_origin

import msgspec
from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.ports import PortInformation, PortsMixin

from behaviours.custom.attributes import unshare_class_attributes
from behaviours.custom.clients import ClientState, KeyClient, load_clients, save_clients
from behaviours.engine.declaring import GIVEN, REQUIRED, key_param, param
from behaviours.engine.task import Task
from behaviours.keys.values import Key

_SIMPLE = (bool, int, float, str)
_ENGINE_OWNED = frozenset(
    {
        *vars(type("Probe", (Behaviour,), {"update": None})("probe")),
        *("_blackboard_client", "_subtree_namespace", "_ports_logger", "_behaviour_class_name"),
        *("attach_blackboard_client", "_default_port_storage_key", "_constant_storage_key"),
    }
)


class PlainTask(Task):
    """A task that runs a plain py_trees behaviour."""

    behaviour: ClassVar[type[Behaviour]]
    arguments: ClassVar[tuple[str, ...]]
    inputs: ClassVar[dict[str, PortInformation]]
    outputs: ClassVar[dict[str, PortInformation]]
    inner: Behaviour | None = None
    peers: list[PlainTask]  # The agent's tasks of this kind that have a behaviour. They share the list.
    clients: list[KeyClient]
    _first_clients: dict[str, ClientState]  # As `setup` left them.

    def setup(self, **kwargs: Any) -> None:
        first = next(part for part in self.mind.parts.values() if isinstance(part, PlainTask))
        self.peers, self.clients = [] if first is self else first.peers, []
        self.inner = self.behaviour.__new__(self.behaviour)
        self.peers.append(self)
        try:
            self._construct(self.inner)
        except BaseException:
            self.inner = None
            self.peers.remove(self)
            raise
        self._first_clients = save_clients(self.inner)

    def attach_client(self, name: str | None = None, namespace: str | None = None) -> KeyClient:
        self.clients.append(KeyClient(self, name or self.name, namespace))
        return self.clients[-1]

    def _construct(self, inner: Behaviour) -> None:
        cls = self.behaviour
        vars(inner).update(
            attach_blackboard_client=self.attach_client,
            # py_trees would name these after a random id, and a port would not find the tree's wiring.
            _default_port_storage_key=lambda port: f"/{port}",
            _constant_storage_key=lambda port: f"/constants/{self.plan.address}/{port}",
        )
        given = {name: getattr(self, GIVEN + name) for name in self.arguments}
        takes = inspect.signature(cls.__init__).parameters
        # A default such as `seen=[]` is one list for every instance.
        given |= {
            name: copy.deepcopy(one.default)
            for name, one in takes.items()
            if type(one.default) in (list, set, dict)
        }
        named = "name" in takes or any(one.kind is one.VAR_KEYWORD for one in takes.values())
        inner.__init__(**given, **({"name": self.name} if named else {}))  # type: ignore[misc]
        unshare_class_attributes(inner, cls, Behaviour)
        vars(inner)["blackboards"] = self.clients
        if isinstance(inner, PortsMixin) and vars(inner).get("_blackboard_client") is None:
            inner.setup_ports()
        inner.setup()
        if isinstance(inner, PortsMixin):
            self._check_wiring(inner)

    def _check_wiring(self, inner: PortsMixin) -> None:
        for port in (*self.inputs, *self.outputs):
            is_given = GIVEN + port in self.plan.bound or getattr(self, GIVEN + port) is not None
            target = typing.cast(KeyClient, inner.blackboard_client).target_of(port)
            if is_given and target != f"/{port}":
                raise ValueError(f"the tree gives the port {port}, but setup_ports remaps it to {target}")

    def undeclared(self) -> tuple[object, frozenset[str]]:
        """The object whose attributes are this task's state, and those of them that are not."""
        inner = self.inner or types.SimpleNamespace()
        return inner, _ENGINE_OWNED | {
            name for name, value in vars(inner).items() if isinstance(value, KeyClient)
        }

    def initialise(self) -> None:
        if self.inner:
            self.inner.feedback_message = ""
            self.inner.initialise()

    def update(self) -> Status:
        if self.inner is None:
            return self.fail("it could not be made")
        status = self.inner.update()
        if status is Status.RUNNING:
            self.inner.status = status
        elif status is Status.FAILURE:
            self.feedback_message = str(self.inner.feedback_message)
        return status

    def terminate(self, new_status: Status) -> None:
        if self.inner:
            self.inner.terminate(new_status)
            self.inner.status = new_status

    def progress(self) -> str:
        return str(self.inner.feedback_message) if self.inner else ""

    def save(self) -> dict[str, Any]:
        data = super().save()
        if self.inner and (clients := save_clients(self.inner)) != self._first_clients:
            data["clients"] = msgspec.to_builtins(clients, order="deterministic")
        return data

    def load(self, data: Any) -> None:
        super().load(data)
        if self.inner:
            self.inner.status = self.status
            load_clients(
                self, msgspec.convert(data.get("clients", self._first_clients), dict[str, ClientState])
            )

    def knows(self, name: str) -> bool:
        """Whether it is a port, or a key of the tree."""
        return name in self.plan.scope or name in self.inputs or name in self.outputs

    def key_for(self, name: str) -> Key | None:
        """A port's key if the tree gives it one, and else the key of that name."""
        if name in self.outputs and (wired := getattr(self, GIVEN + name)):
            return typing.cast(Key, wired)
        if spec := self.plan.scope.get(name):
            return self.mind.keys[spec.label]
        return None

    def read(self, name: str) -> Any:
        value = getattr(self, GIVEN + name) if name in self.inputs else None
        if value is None and GIVEN + name not in self.plan.bound and (key := self.key_for(name)):
            value = key.value
        port = self.inputs.get(name) or self.outputs.get(name)
        wanted = port and (get_origin(port.data_type) or port.data_type)
        return wanted(value) if wanted in (list, float) and wanted and value is not None else value

    def write(self, name: str, value: Any) -> None:
        if key := self.key_for(name):
            if key.spec.read_only:
                raise ValueError(f"the key {name} is read-only")
            key.set(value)


def adapted(behaviour: type[Behaviour]) -> type[Task]:
    """A task type whose parameters are the behaviour's ports and the arguments of its constructor."""
    inputs = dict(getattr(behaviour, "INPUT_PORTS", {}))
    outputs = dict(getattr(behaviour, "OUTPUT_PORTS", {}))
    arguments = list(_arguments(behaviour))
    declared = {
        name: (kind, param(default, doc="An argument of its constructor.", fixed=True))
        for name, kind, default in arguments
    }
    for name, port in inputs.items():
        declared[name] = (
            _plain(port.data_type),
            param(None, doc=port.description or "An input port.", follows=True),
        )
    for name, port in outputs.items():
        declared[name] = Key, key_param(doc=port.description or "An output port.", writes=True, optional=True)
    body = {GIVEN + name: value for name, (_, value) in declared.items()}
    body |= {
        "__annotations__": {GIVEN + name: kind for name, (kind, _) in declared.items()},
        "__doc__": behaviour.__doc__ or "A py_trees behaviour.",
        "search_words": getattr(behaviour, "search_words", ""),
        "__module__": __name__,
        "behaviour": behaviour,
        "arguments": tuple(name for name, _, _ in arguments),
        "inputs": inputs,
        "outputs": outputs,
    }
    return type(behaviour.__name__, (PlainTask,), body)


def _arguments(behaviour: type[Behaviour]) -> Iterator[tuple[str, Any, Any]]:
    """Raises `TypeError` if a tree file could not give one that the constructor needs."""
    for one in list(inspect.signature(behaviour.__init__, eval_str=True).parameters.values())[1:]:
        if one.name == "name" or one.kind in (one.VAR_KEYWORD, one.VAR_POSITIONAL):
            continue
        has_default = one.default is not one.empty
        written = type(one.default) if one.annotation is one.empty and has_default else one.annotation
        if written in (*_SIMPLE, *(kind | None for kind in _SIMPLE)):
            # An unannotated 1 is often meant as 1.0, so it takes any number.
            loose = written is int and one.annotation is one.empty
            yield one.name, Any if loose else written, one.default if has_default else REQUIRED
        elif not has_default and written is one.empty:
            yield one.name, Any, REQUIRED
        elif not has_default:
            raise TypeError(f"{behaviour.__name__} needs {one.name}, of a type that a tree file cannot give")


def _plain(data_type: Any) -> Any:
    """The annotation for an input port. Any other type is left for the port itself to check."""
    kind = data_type if data_type in (bool, int, float) or get_args(data_type) == (float, float) else Any
    return kind if kind is Any else kind | None
