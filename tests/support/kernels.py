"""Watches the calls of kernels, as they are in a process that has loaded none."""

import sys
from contextlib import contextmanager

from runtime.kernels.compiling import Kernel
from runtime.kernels.modes import Background, background
from runtime.recording.preparing import PLAIN_KERNELS


@contextmanager
def first_calls(monkeypatch):
    """Yields the names of the kernels that are asked for in compiled form, which grows as they are."""
    modules = [module for name, module in sys.modules.items() if name.startswith("runtime.")]
    for kernel in {one for module in modules for one in vars(module).values() if isinstance(one, Kernel)}:
        kernel.__call__ = kernel._first_call
    names, real = set(), Kernel.dispatcher.fget

    def noted(kernel):
        names.add(kernel._function.__name__)
        return real(kernel)

    with monkeypatch.context() as patch:
        patch.setattr(Kernel, "dispatcher", property(noted))
        yield names


@contextmanager
def compiling_elsewhere(is_busy=lambda: True):
    token = background.set(Background(is_busy, PLAIN_KERNELS))
    try:
        yield
    finally:
        background.reset(token)
