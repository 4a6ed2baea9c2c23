"""Wraps a project's node class, so that its faults are caught and all its attributes are saved."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import Any

from behaviours.assets.problems import Problem, quoted
from behaviours.custom import attributes, part_state
from behaviours.custom.guarding import Fault, guarded
from behaviours.engine.attachments import Condition, Limit, Modifier, Repeater, Scope
from behaviours.engine.engine import Engine
from behaviours.engine.inputs import noting_reads
from behaviours.engine.mind import Mind
from behaviours.engine.node import FAILURE, SUCCESS
from behaviours.engine.part import Part
from behaviours.engine.plan import PartPlan
from behaviours.engine.task import Task
from behaviours.expressions.functions import Function
from behaviours.keys.types import ValueType

_CALLBACKS = ("setup", "initialise", "update", "terminate", "check", "run", "on_enter", "on_exit", "progress")
# A task may have a method of one of these names for its own use.
_DECORATORS_CALLBACKS = {Modifier: ("modify",), Repeater: ("again",), Limit: ("deadline",), Scope: ()}
# What those that answer must return, in words, and what the engine goes on with after a fault.
_ANSWERS: dict[str, tuple[Callable[[Any], bool], str, Any]] = {
    "check": (lambda answer: answer is not None, "True or False", False),
    "again": (lambda answer: answer is not None, "True or False", False),
    "modify": (lambda answer: answer in (SUCCESS, FAILURE), "Status.SUCCESS or Status.FAILURE", FAILURE),
    "deadline": (lambda answer: isinstance(answer, int), "a frame's number", 0),
}
# py_trees' tools and the engine add these to a node as they go.
_NOT_STATE = frozenset(
    {"id", "logger", "blackboards", "qualified_name", "name", "_fault", "_skipping"}
    | {"enter", "resume", "run_if_due"}  # A profiler's stopwatches.
)


def wrapped(cls: type[Part], folder: Path, source: Path) -> type[Part]:
    """A subclass of the same name. `source` defines it, and is in the project's `folder` of code."""
    own = saving_subclass(cls, source.relative_to(folder.parent).as_posix(), unshares=True)
    return catching_faults(own, lambda method, name: _catching(method, name, folder, source))


def saving_subclass(cls: type[Part], file: str, unshares: bool) -> type[Part]:
    """One of the same name that saves all its attributes. With `unshares`, each copies those of its class."""

    class Wrapped(cls):  # type: ignore[misc, valid-type]
        is_own = True
        _has_progress = cls.progress is not Part.progress

        def __init__(self, plan: PartPlan, mind: Mind) -> None:
            self._fault = ""
            self._first_names = frozenset[str]()  # Of the attributes that it has before it first runs.
            super().__init__(plan, mind)
            self._skipping = _NOT_STATE | vars(self).keys() | cls.params.keys()
            if unshares:
                attributes.unshare_class_attributes(self, cls, Task)
            part_state.give_own_defaults(self, {})
            self._first_names = part_state.attribute_names(self)

        if hasattr(cls, "setup"):

            def setup(self, **options: Any) -> None:
                super().setup(**options)
                self._first_names = part_state.attribute_names(self)

        def save(self) -> dict[str, Any]:
            data, unsaveable = part_state.save_part(self, super().save)
            for name, what in unsaveable.items():
                message = (
                    f"{cls.__name__}.{name} holds {what}, which cannot be saved; rewinding leaves it as it is"
                )
                self.mind.engine.warnings.add(Problem(file, (), message, "warning"))
            return data

        def load(self, data: Mapping[str, Any]) -> None:
            part_state.load_part(self, data, super().load)

        if issubclass(cls, Repeater):

            def end(self) -> None:
                Repeater.end(self)  # Which the project's own need not know to call.
                super().end()

        if cls.__repr__ is object.__repr__:

            def __repr__(self) -> str:
                return f"<{cls.__name__} {self.plan.address} of {self.mind.id}, in frame {self.frame}>"

        if not hasattr(cls, "undeclared"):

            def undeclared(self) -> tuple[object, frozenset[str]]:
                return self, self._skipping

    Wrapped.__name__, Wrapped.__qualname__, Wrapped.__doc__ = (
        cls.__name__,
        cls.__qualname__,
        cls.__doc__ or "",
    )
    return Wrapped


def catching_faults(own: type[Part], catching: Callable[[Any, str], Callable[..., Any]]) -> type[Part]:
    """Replaces each method that the engine calls with what `catching` makes of it and its name."""
    for name in _callbacks_of(own):
        if callable(method := getattr(own, name, None)):
            if name == "check" and issubclass(own, Condition):
                method = noting_reads(method)
            setattr(own, name, catching(method, name))
    return own


def _callbacks_of(cls: type[Part]) -> tuple[str, ...]:
    for base, own in _DECORATORS_CALLBACKS.items():
        if issubclass(cls, base):
            return (*own, "begin", "end", "progress")
    return _CALLBACKS


def _catching(method: Callable[..., Any], name: str, folder: Path, source: Path) -> Callable[..., Any]:
    def call(part: Any, *arguments: Any) -> Any:
        if name in ("begin", "end", "modify", "again"):
            part.mind.effects += 1  # It may do anything, so its branch is never taken to be idle.
        if name == "update" and part._fault:  # Its `initialise` or `setup` raised.
            reason, part._fault = part._fault, ""
            return part.fail(reason)
        try:
            if name in _ANSWERS:
                return guarded(folder, source, _answer, name, method, part, *arguments)
            return guarded(folder, source, checking_keys, method, part, *arguments)
        except Fault as fault:
            return recover(part, name, fault)
        finally:
            if (observer := part.mind.engine.observer) and name != "progress":
                observer.examine(part)

    return call


def recover(part: Any, callback: str, fault: Fault) -> Any:
    """Reports a fault, and gives what the engine is to go on with."""
    if callback == "progress":
        return str(fault)  # Only a recorder asks for this, and it must not change the run.
    _report(part, callback, fault)
    if callback in ("setup", "initialise"):
        part._fault = str(fault)
    if callback == "update":
        return part.fail(str(fault))
    return _ANSWERS[callback][2] if callback in _ANSWERS else None


def checking_keys(method: Callable[..., Any], part: Part, *arguments: Any) -> Any:
    """A key that is assigned to would change with no event, so nothing would wake or be recorded."""
    keys = part.mind.keys
    before = [(name, key := keys[label], key.value, key.written) for name, label in part.plan.keys.items()]
    answer = method(part, *arguments)
    for name, key, value, written in before:
        if getattr(part, name) is not key or (key.value is not value and key.written == written):
            key.value = value if key.written == written else key.value
            setattr(part, name, key)
            raise TypeError(f"self.{name} is a key; write it with self.{name}.set(...), and not with =")
    return answer


def _answer(name: str, method: Callable[..., Any], part: Part, *arguments: Any) -> Any:
    answer, (fits, expected, _) = checking_keys(method, part, *arguments), _ANSWERS[name]
    if not fits(answer):
        raise TypeError(f"{name} returned {answer!r}, not {expected}")
    return bool(answer) if name in ("check", "again") else answer


def _report(part: Part, callback: str, fault: Fault) -> None:
    mind, address = part.mind, part.plan.address
    mind.effects += 1
    where = f"agent {quoted(mind.id)}, node {quoted(part.name)} ({address}), in {callback}"
    report_fault(mind.engine, fault, where, mind.id, address)


def report_fault(engine: Engine, fault: Fault, where: str, agent: str, subject: str) -> None:
    """Logs it, and keeps it to be raised once the frame is complete."""
    problem = fault.problem(f"{where}: ")
    engine.faults.append(problem)
    place = ", ".join(filter(None, (problem.file, problem.where)))
    engine.log.add_for(agent, "fault", subject, f"{place}: {fault}\n{fault.calls}")


def wrapped_function(function: Function, folder: Path, source: Path) -> Function:
    """One that checks its result, and whose faults are reported and give none."""
    name, kind = function.run.__name__, ValueType(function.gives)

    def checked(*arguments: Any) -> Any:
        result = function.run(*arguments)
        return None if result is None else kind.coerce(result.item() if hasattr(result, "item") else result)

    @wraps(function.run)
    def run(mind: Any, *values: Any) -> Any:
        if function.needs and mind.body is None:
            return None
        try:
            return guarded(folder, source, checked, *((mind.body, *values) if function.needs else values))
        except Fault as fault:
            if isinstance(mind, Mind):
                mind.effects += 1
            if engine := _engine_asking(mind):
                report_fault(engine, fault, f"agent {quoted(mind.id)}, in {name}()", mind.id, f"{name}()")
                if not isinstance(mind, Mind):
                    engine.resume_turn()
            return None

    return function._replace(run=run, is_own=True)


def _engine_asking(mind: Any) -> Engine | None:
    """None if only a viewer is asking. What stands in for a mind, as for a mission, goes by its body."""
    return mind.engine if isinstance(mind, Mind) else getattr(mind.body, "running_engine", None)
