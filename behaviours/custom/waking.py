"""Ends the main thread's wait on Windows, where a signal does not, so that its handler can run."""

import _thread
import ctypes
import inspect
import socket
import sys
from contextlib import suppress
from types import FrameType

_MAY_CANCEL = 1  # The right to a thread that cancelling its reads and writes takes.


def end_sleep() -> None:
    """`time.sleep`, and the waits of `multiprocessing`, also wait for the event that Ctrl+C sets."""
    if sys.platform == "win32":
        ctrl_c = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("_PyOS_SigintEvent", ctypes.pythonapi))
        ctypes.windll.kernel32.SetEvent(ctypes.c_void_p(ctrl_c()))


def end_wait(thread: int, frame: FrameType) -> None:
    """Gives the thread what its innermost frame is waiting for, or makes its read fail.

    Events, queues, futures and the like all wait for a lock in the end.
    """
    named = _named_in(frame)
    held = {one for one in named if isinstance(one, _thread.LockType) and one.locked()}
    if len(held) == 1:
        with suppress(RuntimeError):  # Its holder has just let go.
            held.pop().release()
    if frame.f_code.co_qualname == "Popen._wait":
        frame.f_locals["self"].kill()
    if sys.platform == "win32":
        kernel32 = ctypes.windll.kernel32
        for one in named:
            if isinstance(one, socket.socket):
                kernel32.CancelIoEx(ctypes.c_void_p(one.fileno()), None)
        handle = ctypes.c_void_p(kernel32.OpenThread(_MAY_CANCEL, False, thread))
        kernel32.CancelSynchronousIo(handle)
        kernel32.CloseHandle(handle)


def _named_in(frame: FrameType) -> list[object]:
    """The variables and attributes that its code names. No property is run."""
    names = frame.f_code.co_names
    variables = [*frame.f_locals.values(), *(frame.f_globals.get(name) for name in names)]
    return [*variables, *(inspect.getattr_static(one, name, None) for one in variables for name in names)]
