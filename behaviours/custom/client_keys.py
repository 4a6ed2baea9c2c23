"""Finds the keys that a py_trees behaviour's clients use, without ticking the behaviour."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from py_trees.behaviour import Behaviour

from behaviours.custom.clients import KeyClient, path_reached, registered_paths
from behaviours.custom.plain import PlainTask

_TAKING_A_KEY = ("get", "set", "exists", "unset")
_SETTING_UP = ("__init__", "setup")


def paths_of_clients(task: PlainTask) -> set[str]:
    """Those that it registered as it was set up, and those that its other methods spell out."""
    paths = {path for client in task.clients for path in registered_paths(client)}
    syntax = _syntax_of(task.behaviour)
    clients = {name: one for name, one in vars(task.inner or task).items() if isinstance(one, KeyClient)}
    for holder, call in _late_clients(syntax):
        clients.pop(holder, None)
        if len(call.args) < 2 and all(keyword.arg == "name" for keyword in call.keywords):
            clients[holder] = KeyClient(task, task.name, None)
    for holder, client in clients.items():
        paths.update(filter(None, (path_reached(client, name) for name in _names_used(syntax, holder))))
    return paths


@lru_cache(256)
def _syntax_of(behaviour: type[Behaviour]) -> list[ast.AST]:
    """Every node of the methods that run once it is set up."""
    nodes: list[ast.AST] = []
    for name, method in inspect.getmembers_static(behaviour, inspect.isfunction):
        if name not in _SETTING_UP and not method.__module__.startswith("py_trees"):
            with suppress(OSError, SyntaxError):
                nodes += ast.walk(ast.parse(textwrap.dedent(inspect.getsource(method))))
    return nodes


def _late_clients(syntax: list[ast.AST]) -> Iterator[tuple[str, ast.Call]]:
    for node in syntax:
        match node:
            case ast.Assign(
                [ast.Attribute(_, holder)], ast.Call(ast.Attribute(_, "attach_blackboard_client")) as call
            ):
                yield holder, call


def _names_used(syntax: list[ast.AST], holder: str) -> set[str]:
    """On the client in that attribute; none if it registers a name that is worked out as it runs."""
    names, remapped, targets = set(), set(), set()
    for node in syntax:
        match node:
            case ast.Attribute(ast.Attribute(ast.Name("self"), own), name) if own == holder:
                names |= set() if hasattr(KeyClient, name) else {name}
            case ast.Call(ast.Attribute(ast.Attribute(ast.Name("self"), own), method)) if own == holder:
                given = dict(zip(("key", "access", "required", "remap_to"), node.args, strict=False))
                given |= {keyword.arg or "key": keyword.value for keyword in node.keywords}
                key, target = _text(given.get("key") or given.get("name")), _text(given.get("remap_to"))
                if method == "register_key" and (not key or ("remap_to" in given and not target)):
                    return set()
                if method == "register_key" and target:
                    remapped.add(key)
                    targets.add(f"/{target.removeprefix('/')}")
                elif key and method in ("register_key", *_TAKING_A_KEY):
                    names.add(key)
    # `client.squad.leader` reaches into a namespace, which is no key.
    namespaces = {part for name in names | remapped for part in name.strip("/").split("/")[:-1]}
    return names - remapped - namespaces | targets


def _text(node: ast.expr | None) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
