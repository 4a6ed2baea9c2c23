"""Compiles a kernel as a C compiler would: its helpers only to LLVM's IR, and the whole to machine code once.

Left to itself, numba optimises each helper and makes machine code of it, and does so again in every caller.
It also compiles a helper anew for each constant that it is passed. That takes far longer.
"""

import copy
import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

import numba
from numba import types
from numba.core import compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.environment import Environment
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from runtime.kernels.caching import cache_on_disk
from runtime.kernels.modes import before_compiling
from runtime.platform.collector import without_collecting

Function = Callable[..., Any]
_allocates: dict[Function, bool] = {}
listeners: set[Callable[[], None]] = set()  # Told before this process compiles a kernel.


def declare(function: Function, allocates: bool) -> Any:
    """Lets kernels call it, and returns its numba type. Unless it allocates, it is inlined in them."""
    _allocates[function] = allocates
    parameters = inspect.signature(function)

    class Call(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, given: tuple[Any, ...], named: dict[str, Any]) -> Any:
            bound = parameters.bind(*given, **named)
            bound.apply_defaults()
            return _lowered(function, tuple(map(_widened, bound.args))).signature.replace(pysig=parameters)

    @lower_builtin(function, types.VarArg(types.Any))  # type: ignore[untyped-decorator]
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lowered = _lowered(function, signature.args)
        context.add_linking_libs([lowered.library])
        return context.call_internal(builder, lowered.fndesc, signature, arguments)

    infer_global(function, kind := types.Function(Call))
    return kind


def dispatcher_of(function: Function) -> Any:
    """What Python calls a declared function by."""
    dispatcher = numba.njit(pipeline_class=_EntryCompiler)(function)
    cache_on_disk(dispatcher)
    return dispatcher


def _widened(argument: Any) -> Any:
    """numba does arithmetic in 64 bits anyway, so a narrower signed number needs no version of its own."""
    kind = types.unliteral(argument) if isinstance(argument, types.Type) else numba.typeof(argument)
    return types.int64 if kind in types.signed_domain else kind


@cache
def _lowered(function: Function, arguments: tuple[Any, ...]) -> Any:
    flags = _Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.error_model = "numpy"
    flags.nrt, flags.forceinline = _allocates[function], not _allocates[function]
    typing, target = cpu_target.typing_context, cpu_target.target_context
    library = _Unoptimised(target.codegen(), function.__qualname__)
    return compiler.compile_extra(typing, target, function, arguments, None, flags, {}, library)


class _Flags(compiler.Flags):  # type: ignore[misc]
    """numba's options. It compares them for each `max` or `int` that it meets, by reading every one again."""

    def values(self) -> dict[str, Any]:
        return self._values  # type: ignore[no-any-return]


class _Library(JITCodeLibrary):  # type: ignore[misc]
    """A kernel's code. numba's own would also set up passes for each function that is only declared."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                passes, builder = self._codegen._function_pass_manager()
                passes.run(function, builder)


class _Unoptimised(_Library):
    """A function's IR, to be linked into kernels."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _EntryCompiler(compiler.Compiler):  # type: ignore[misc]
    """Makes machine code of a function's IR, with a way in from Python that releases the GIL."""

    def compile_extra(self, function: Function) -> Any:
        before_compiling()
        for listener in listeners:
            listener()
        with without_collecting():
            return self._entry(function, _lowered(function, tuple(self.state.args)))

    def _entry(self, function: Function, lowered: Any) -> Any:
        target = self.state.targetctx
        library = _Library(target.codegen(), function.__qualname__)
        # The way in keeps the types of the arrays that it returns in an environment. Other kernels that call
        # the function cache its own without those, and numba keeps whichever of one name it loads first.
        entered = copy.copy(lowered.fndesc)
        entered.env_name += "_entry"
        lowered = lowered._replace(fndesc=entered, environment=Environment.from_fndesc(entered))
        library.enable_object_caching()
        library.add_linking_library(lowered.library)
        with target.push_code_library(library):
            target.create_cpython_wrapper(
                library, lowered.fndesc, lowered.environment, lowered.call_helper, release_gil=True
            )
        entry = target.get_executable(library, lowered.fndesc, lowered.environment)
        return lowered._replace(library=library, entry_point=entry)
