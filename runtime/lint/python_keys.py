"""Finds keys that a py_trees behaviour names in its Python, where a rename in a text editor cannot reach."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from py_trees.ports import PortInformation

from behaviours.assets.problems import Problem, Report, quoted, unknown
from behaviours.custom.client_keys import paths_of_clients
from behaviours.custom.clients import is_namespaced, is_only_read, key_name
from behaviours.custom.plain import PlainTask
from behaviours.engine.declaring import GIVEN
from behaviours.engine.mind import Mind
from behaviours.keys.declarations import KeySpec
from runtime.lint.keys import key_owner
from runtime.names.naming import as_object
from runtime.project.project import Project

_KEY_TYPES = {bool: ("bool",), int: ("int",), float: ("float",), str: ("string", "enum", "actor", "asset")}


def lint_client_keys(mind: Mind, report: Report) -> None:
    """One in a namespace need not be declared."""
    for task, paths in _paths(mind).items():
        for path in paths:
            if not is_namespaced(path) and not task.knows(name := key_name(path)):
                declared = [own for own, spec in task.plan.scope.items() if spec.is_declared]
                report.add(_problem(task, f"uses an {unknown('key', name, declared)}"))


def stray_names(mind: Mind, project: Project, written: Collection[tuple[str, str]]) -> Iterator[Problem]:
    """Ports and namespaced paths that lead to no key. Those are allowed, so it takes a sign that one is lost.

    `written` has the `key_owner` of each key that something other than Python writes.
    """
    users, reached = defaultdict(list), set()
    for task, paths in _paths(mind).items():
        for path in paths:
            if spec := task.plan.scope.get(key_name(path)):
                reached.add(spec.label)
            elif not _is_wired(task, key_name(path)):
                users[path].append(task)
    used = {label for part in mind.plan.parts.values() for label in part.uses}
    for path, task in ((path, task) for path, tasks in users.items() for task in tasks):
        name = key_name(path)
        declared = task.inputs.get(name) or task.outputs.get(name)
        spare = [
            one
            for one in task.plan.scope.values()
            if one.is_declared and one.label not in reached and (not declared or _fits(one, declared))
        ]
        # A blackboard's keys may be there for other trees, but a tree's own keys should all have a use.
        own = as_object(project.documents.get(task.plan.file, {}).get("keys"))
        if port := task.inputs.get(name):
            given = (one for one in spare if one.has_default or key_owner(mind.plan, one) in written)
            unread = [one for one in given if one.name in own and one.label not in used]
            if port.required and not port.has_default:
                yield _problem(task, f"needs a value or a key for the port {quoted(name)}")
            elif unread:
                cause = f"nothing reads the key {quoted(unread[0].name)}"
                yield _problem(task, f"is given nothing for the port {quoted(name)}, and {cause}")
        elif is_namespaced(path) and all(is_only_read(user, path) for user in users[path]):
            yield _problem(task, f"reads {quoted(name)}, which is no key and which nothing writes")
        elif name in task.outputs or (is_namespaced(path) and len(users[path]) == 1):
            for one in (one for one in spare if key_owner(mind.plan, one) not in written):
                if _could_be(one, name, one.label in used or one.name in own):
                    cause = f"nothing writes the key {quoted(one.name)}"
                    way = "give the port a key" if name in task.outputs else "change the Python"
                    yield _problem(
                        task, f"writes {quoted(name)}, which is no key, and {cause}; {way}, or declare it"
                    )
                    break


def _paths(mind: Mind) -> dict[PlainTask, list[str]]:
    tasks = (task for task in mind.parts.values() if isinstance(task, PlainTask))
    return {task: sorted(paths_of_clients(task)) for task in tasks}


def _is_wired(task: PlainTask, name: str) -> bool:
    is_port = name in task.inputs or name in task.outputs
    return is_port and (GIVEN + name in task.plan.bound or getattr(task, GIVEN + name) is not None)


def _fits(spec: KeySpec, port: PortInformation) -> bool:
    return spec.type.name in _KEY_TYPES.get(port.data_type, ("point", "list"))


def _could_be(spec: KeySpec, name: str, is_wanted: bool) -> bool:
    """Whether a key that nothing writes may once have had that name. A default suggests a constant."""
    shares_a_part = not set(name.split(".")).isdisjoint(spec.name.split("."))
    return shares_a_part or (is_wanted and not spec.has_default)


def _problem(task: PlainTask, message: str) -> Problem:
    return Problem(task.plan.file, task.plan.place, f"the Python of {task.behaviour.__name__} {message}")
