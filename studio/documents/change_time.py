"""When a file was last touched in any way. A copy can keep the time of the last write, but not this one."""

import ctypes
import sys
from pathlib import Path

_BASIC_INFO = 0  # Of creation, access, write and change times, and attributes.


def change_time(path: Path) -> int:
    """Only to be compared with another. Raises `OSError`."""
    if sys.platform != "win32":
        return path.stat().st_ctime_ns
    import msvcrt  # There, `st_ctime` is when the file was created.

    info = (ctypes.c_int64 * 5)()
    with path.open("rb") as file:
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(file.fileno()))
        if not ctypes.windll.kernel32.GetFileInformationByHandleEx(
            handle, _BASIC_INFO, info, ctypes.sizeof(info)
        ):
            raise ctypes.WinError()
    return int(info[3])
