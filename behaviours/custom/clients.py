"""py_trees' blackboard client, over one agent's keys.

A path is py_trees' absolute name for a variable. `/squad/leader` is the key `squad.leader`.
"""

from __future__ import annotations

import builtins
import operator
from typing import TYPE_CHECKING, Any

import msgspec
from py_trees.blackboard import Blackboard, IntermediateVariableFetcher
from py_trees.common import Access

from behaviours.assets.problems import unknown

if TYPE_CHECKING:
    from behaviours.custom.plain import PlainTask

_WRITING = frozenset({Access.WRITE, Access.EXCLUSIVE_WRITE})


def key_name(path: str) -> str:
    return path.strip("/").replace("/", ".")


def is_namespaced(path: str) -> bool:
    return "/" in path.strip("/")


class Variable:
    """What a path leads to: a port, a key of the tree, or else a value that the agent's behaviours share.

    Such a value is an attribute of the behaviour that first wrote it, and so is saved with that one's state.
    """

    def __init__(self, task: PlainTask, path: str) -> None:
        self._task, self._path, self._name = task, path, key_name(path)
        self.is_declared = task.knows(self._name)
        if not self.is_declared and not is_namespaced(path):
            raise KeyError(unknown("key", self._name, task.plan.scope))

    def exists(self) -> bool:
        if self.is_declared:
            return self._task.read(self._name) is not None and not self._is_unset()
        return bool(self._holders())

    def get(self) -> Any:
        if not self.is_declared:
            for attributes in self._holders():
                return attributes[self._path]
            raise KeyError(f"nothing has written {self._path}, and the tree has no key {self._name}")
        if self._is_unset():
            raise KeyError(f"{self._path} has been unset")
        return self._task.read(self._name)

    def set(self, value: Any) -> None:
        if self.is_declared:
            self._task.write(self._name, value)
            self._forget()
        else:
            (self._holders() or [vars(self._task.inner)])[0][self._path] = value

    def unset(self) -> bool:
        existed = self.exists()
        self._forget()
        if self.is_declared and (key := self._task.key_for(self._name)):
            self._task.write(self._name, key.spec.type.start)
            if key.value is not None:
                # A key always has a value, so it counts as missing until its next write.
                vars(self._task.inner)[self._path] = key.subject, key.written
        return existed

    def _is_unset(self) -> bool:
        marks = [attributes[self._path] for attributes in self._holders()]
        key = self._task.key_for(self._name) if marks else None
        return key is not None and (key.subject, key.written) in marks

    def _holders(self) -> list[dict[str, Any]]:
        return [vars(task.inner) for task in self._task.peers if self._path in vars(task.inner)]

    def _forget(self) -> None:
        for attributes in self._holders():
            del attributes[self._path]


class KeyClient:
    """A stand-in for py_trees' `Client`, whose storage all agents would share.

    Unlike that one, it can use a key of the tree without registering it.
    """

    _task: PlainTask
    _name: str
    _namespace: str
    _access: dict[str, frozenset[Access]]  # By the path that was registered, as are the next two.
    _remapped: dict[str, str]
    _required: builtins.set[str]

    def __init__(self, task: PlainTask, name: str, namespace: str | None) -> None:
        namespace = "/" + (namespace or "").removeprefix("/")
        vars(self).update(
            _task=task, _name=name, _namespace=namespace, _access={}, _remapped={}, _required=set()
        )

    def register_key(
        self, key: str, access: Access = Access.WRITE, required: bool = False, remap_to: str | None = None
    ) -> None:
        if not isinstance(access, Access):
            raise TypeError(f"access is {access!r}, and should be one of py_trees.common.Access")
        path = self._path(key)
        target = path if remap_to is None else Blackboard.absolute_name("/", remap_to)
        if access in _WRITING and (rival := self._rival(target, access)):
            raise AttributeError(
                f"{self._name} and {rival} both write {target}, and one asks to be the only one"
            )
        self._access[path] = self._access.get(path, frozenset()) | {access}
        self._remapped.pop(path, None)
        if target != path:
            self._remapped[path] = target
        if required:
            self._required.add(path)

    def unregister_key(self, key: str, clear: bool = True, update_namespace_cache: bool = True) -> None:
        """`clear` drops a value that no other client has registered. A key of the tree stays as it is."""
        path = self._path(key)
        del self._access[path]
        self._required.discard(path)
        target = self._remapped.pop(path, path)
        is_in_use = any(client._access_to(target) for task in self._task.peers for client in task.clients)
        if clear and is_namespaced(target) and not is_in_use and not self._task.knows(key_name(target)):
            Variable(self._task, target).unset()

    def unregister_all_keys(self, clear: bool = True) -> None:
        for path in list(self._access):
            self.unregister_key(path, clear)

    def unregister(self, clear: bool = True) -> None:
        self.unregister_all_keys(clear)

    def is_registered(self, key: str, access: Access | None = None) -> bool:
        granted = self._access.get(self._path(key), frozenset())
        return bool(granted) if access is None else access in granted

    def absolute_name(self, key: str) -> str:
        if not self._is_open(self._path(key)):
            raise KeyError(f"{self._name} has not registered {self._path(key)}")
        return self._path(key)

    def target_of(self, key: str) -> str:
        """The path that it leads to, after any remapping."""
        return self._remapped.get(self._path(key), self._path(key))

    def verify_required_keys_exist(self) -> None:
        if absent := sorted(path for path in self._required if not self.exists(path)):
            raise KeyError(f"these keys are required, and have no value: {', '.join(absent)}")

    def exists(self, name: str) -> bool:
        path, attributes = self._split(name)
        if not self._variable(path).exists():
            return False
        try:
            if attributes:
                self.get(name)
        except KeyError:
            return False
        return True

    def get(self, name: str) -> Any:
        path, attributes = self._split(name)
        if not self._is_open(path) and path in self._namespaces():
            return IntermediateVariableFetcher(self, path)  # type: ignore[arg-type]
        value = self._variable(path).get()
        try:
            return operator.attrgetter(attributes)(value) if attributes else value
        except AttributeError:
            raise KeyError(f"{path} has no attribute {attributes}") from None

    def set(self, name: str, value: Any, overwrite: bool = True) -> bool:
        path, attributes = self._split(name)
        variable = self._variable(path)
        if self._access.get(path) == frozenset({Access.READ}):
            raise AttributeError(f"{self._name} registered {path} for reading, and cannot write it")
        if not overwrite and variable.exists():
            return False
        if not attributes:
            variable.set(value)
        elif variable.is_declared:
            raise TypeError(f"a key's value has no attribute {attributes} to set; write the whole of {path}")
        else:
            try:
                setattr(variable.get(), attributes, value)
            except AttributeError:
                return False
        return True

    def unset(self, key: str) -> bool:
        return self._variable(self._path(key)).unset()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # Python is looking for a protocol, perhaps on a copy that is still empty.
            raise AttributeError(name)
        if not self._is_open(self._path(name)) and name in (described := self._described()):
            return described[name]
        return self.get(name)

    def __setattr__(self, name: str, value: Any) -> None:
        self.set(name, value)

    def __repr__(self) -> str:
        return f"<client {self._name} in {self._namespace}>"

    def _described(self) -> dict[str, Any]:
        """The public attributes of py_trees' client. A key of the same name comes first."""
        kinds = {"read": Access.READ, "write": Access.WRITE, "exclusive": Access.EXCLUSIVE_WRITE}
        return {
            "name": self._name,
            "namespace": self._namespace,
            "namespaces": self._namespaces(),
            "required": set(self._required),
            "remappings": {path: self.target_of(path) for path in self._access},
        } | {
            name: {path for path, granted in self._access.items() if access in granted}
            for name, access in kinds.items()
        }

    def _path(self, key: str) -> str:
        return Blackboard.absolute_name(self._namespace, key)

    def _is_open(self, path: str) -> bool:
        return path in self._access or self._task.knows(key_name(path))

    def _split(self, name: str) -> tuple[str, str]:
        """The path, and the attributes after it. The name of a key of the tree can have dots of its own."""
        path = self._path(name)
        first, _, attributes = path.partition(".")
        return (path, "") if self._is_open(path) or not self._is_open(first) else (first, attributes)

    def _variable(self, path: str) -> Variable:
        if self._is_open(path):
            return Variable(self._task, self.target_of(path))
        cause = unknown("key", key_name(path), self._task.plan.scope)
        raise AttributeError(
            f"{self._name} has not registered {path}: {cause}" if is_namespaced(path) else cause
        )

    def _namespaces(self) -> builtins.set[str]:
        return {path[:end] for path in self._access for end in range(1, len(path)) if path[end] == "/"}

    def _access_to(self, target: str) -> builtins.set[Access]:
        found = (granted for path, granted in self._access.items() if self.target_of(path) == target)
        return set().union(*found)

    def _rival(self, target: str, access: Access) -> str:
        """Another node that writes it, if that one or this wants to be its only writer."""
        task, is_exclusive = self._task, access is Access.EXCLUSIVE_WRITE
        barred = _WRITING if is_exclusive else {Access.EXCLUSIVE_WRITE}
        for peer in task.peers:
            if peer is not task and any(client._access_to(target) & barred for client in peer.clients):
                return peer.name
        if is_exclusive and (spec := task.plan.scope.get(key_name(target))):
            for part in task.mind.plan.parts.values():
                if part is not task.plan and spec.label in part.writes:
                    return part.name
        return ""


def registered_paths(client: KeyClient) -> list[str]:
    """After any remapping."""
    return [client.target_of(path) for path in client._access]


def is_only_read(task: PlainTask, path: str) -> bool:
    """Whether the task's clients have registered it, and for nothing but reading."""
    return set().union(*(client._access_to(path) for client in task.clients)) == {Access.READ}


def path_reached(client: KeyClient, name: str) -> str:
    """Where using that name would lead, or "" if it is a namespace or an attribute of the client itself."""
    path = client._split(name)[0]
    if not client._is_open(path) and (path in client._namespaces() or name in client._described()):
        return ""
    return client.target_of(path)


class ClientState(msgspec.Struct):
    """What a client has registered, as it is saved."""

    namespace: str
    access: dict[str, list[Access]]
    remapped: dict[str, str]
    required: list[str]


def save_clients(owner: object) -> dict[str, ClientState]:
    """Those among its attributes that have a namespace or a remapping. No other needs saving."""
    return {
        name: ClientState(
            one._namespace,
            {path: sorted(granted, key=str) for path, granted in one._access.items()},
            dict(one._remapped),
            sorted(one._required),
        )
        for name, one in vars(owner).items()
        if isinstance(one, KeyClient)
        and (one._namespace != "/" or one._remapped or any(map(is_namespaced, one._access)))
    }


def load_clients(task: PlainTask, saved: dict[str, ClientState]) -> None:
    attributes = vars(task.inner)
    for name in save_clients(task.inner).keys() - saved.keys():
        client = attributes[name]  # It had neither when the state was saved.
        vars(client).update(_namespace="/")
        for path in [path for path in client._access if path in client._remapped or is_namespaced(path)]:
            client.unregister_key(path, clear=False)
    for name, state in saved.items():
        if not isinstance(attributes.get(name), KeyClient):
            attributes[name] = task.attach_client()
        vars(attributes[name]).update(
            _namespace=state.namespace,
            _access={path: frozenset(granted) for path, granted in state.access.items()},
            _remapped=dict(state.remapped),
            _required=set(state.required),
        )
