"""Watches the calls of kernels, as they are in a process that has loaded none."""

import ast
import inspect
import pkgutil
import sys
from collections import Counter
from contextlib import contextmanager
from functools import partial
from importlib import import_module

import numpy as np

import runtime
from runtime.kernels.compiling import Kernel
from runtime.kernels.modes import going_on_beside
from runtime.kernels.plain import as_python
from runtime.recording.preparing import preparation, while_compiling


def _all_kernels():
    modules = [module for name, module in list(sys.modules.items()) if name.startswith("runtime.")]
    return {one for module in modules for one in vars(module).values() if isinstance(one, Kernel)}


def called_from_python():
    """The functions of the kernels that the source names outside compiled code, or in a helper that it does."""
    wanted, in_helpers = [], {}
    for found in pkgutil.walk_packages(runtime.__path__, "runtime."):
        if found.name.endswith("__main__") or not _knows_kernels(module := import_module(found.name)):
            continue
        for statement in ast.parse(inspect.getsource(module)).body:
            marks = {ast.unparse(one) for one in getattr(statement, "decorator_list", ())}
            if "helper" in marks:
                in_helpers[getattr(module, statement.name)] = _named_in(statement, module)
            elif marks.isdisjoint({"kernel", "inner"}):
                wanted += _named_in(statement, module)
    for one in wanted:
        wanted += in_helpers.pop(one, ())
    return {one.function for one in wanted if isinstance(one, Kernel)}


def _knows_kernels(module):
    imported = [one for one in vars(module).values() if inspect.ismodule(one) and "runtime." in one.__name__]
    return any(isinstance(one, Kernel) for own in (module, *imported) for one in vars(own).values())


def _named_in(statement, module):
    named = []
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Load()):
                named.append(vars(module).get(name))
            case ast.Attribute(ast.Name(owner), name) if inspect.ismodule(vars(module).get(owner)):
                named.append(getattr(vars(module)[owner], name, None))
    return [one for one in named if isinstance(one, Kernel) or inspect.isfunction(one)]


def _unload():
    for kernel in _all_kernels():
        kernel.__call__ = kernel._first_call


@contextmanager
def first_calls(monkeypatch):
    """Yields the names of the kernels that are asked for in compiled form, which grows as they are."""
    _unload()
    names, real = set(), Kernel.dispatcher.fget

    def noted(kernel):
        names.add(kernel.function.__name__)
        return real(kernel)

    with monkeypatch.context() as patch:
        patch.setattr(Kernel, "dispatcher", property(noted))
        yield names


@contextmanager
def compiling_elsewhere(*words):
    """As if workers had yet to finish these steps, or all. Yields the preparation, whose `left` can be cut."""
    work = preparation()
    work.left, work.urgent = words or tuple(work.words), ()
    try:
        with going_on_beside(while_compiling(work)):
            yield work
    finally:
        work.left = ()


@contextmanager
def compared_with_python(every=1):
    """Each kernel's first calls, and then every nth, are run as Python too. Yields how many were, by name.

    Both must give the same types and bits, and leave the same in their arrays.
    """
    calls, compared = Counter(), Counter()

    def call(kernel, *arguments):
        calls[name := kernel.function.__name__] += 1
        if calls[name] > 3 and calls[name] % every:
            return kernel.dispatcher(*arguments)
        compared[name] += 1
        return same_as_python(kernel, *arguments)

    for kernel in _all_kernels():
        kernel.__call__ = partial(call, kernel)
    try:
        yield compared
    finally:
        _unload()


def same_as_python(kernel, *arguments):
    """Calls it both ways, from the same start, and returns the compiled one's result."""
    arrays = [one.view(np.uint8) if one.dtype.names else one for one in _arrays_in(arguments)]
    before = [one.copy() for one in arrays]
    as_plain = _bits(as_python(kernel.function)(*arguments)), _bits(arrays)
    for array, was in zip(arrays, before, strict=True):
        if array.flags.writeable:
            array[...] = was
    result = kernel.dispatcher(*arguments)
    assert as_plain[0] == _bits(result), f"as Python, {kernel.function.__name__} gives something else"
    assert as_plain[1] == _bits(arrays), f"as Python, {kernel.function.__name__} writes something else"
    return result


def _arrays_in(value):
    if isinstance(value, tuple):
        return [array for one in value for array in _arrays_in(one)]
    return [value] if isinstance(value, np.ndarray) else []


def _bits(value):
    if isinstance(value, tuple | list):
        return type(value), [*map(_bits, value)]
    if isinstance(value, np.ndarray):
        return type(value), value.dtype, value.shape, value.tobytes()
    return type(value), repr(value)
