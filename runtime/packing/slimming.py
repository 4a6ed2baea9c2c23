"""Keeps a standalone game small: what PyInstaller leaves out, and what is stripped or compressed after it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# Parts of Qt and SDL that the player never loads, by their paths. The libraries that only they need go too.
_UNUSED = {
    "PySide6.QtCore": r"translations",
    "PySide6.QtGui": r"translations|egldevice|xcbglint|graphics-integration|iconengines|[\\/]generic[\\/]"
    r"|q(gtk3|eglfs|linuxfb|vnc|minimal|vkkhr|tiff|icns|tga|wbmp|svg|pdf)[^\\/]*$",
    "sdl2dll": r"(SDL2_(ttf|image|gfx)|avif|dav1d|webp|tiff)",
}
_GATHERING = {
    "PySide6": "from PyInstaller.utils.hooks.qt import add_qt6_dependencies\n"
    "hiddenimports, binaries, datas = add_qt6_dependencies(__file__)",
    "sdl2dll": "from PyInstaller.utils.hooks import collect_all\n"
    "datas, binaries, hiddenimports = collect_all('sdl2dll')",
}
# It matches only below the package, as the folders above that could be called anything.
_HOOK = """import re
{gathering}
binaries, datas = (
    [(file, place) for file, place in found if not re.search({unused!r}, file.rpartition({package!r})[2])]
    for found in (binaries, datas)
)
"""
_LLVM = Path("llvmlite/binding/libllvmlite.so")
_PACKED_LLVM = _LLVM.with_suffix(".zst")
_LEVEL = 9  # It takes a few seconds.


def write_hooks(folder: Path, imported: set[str]) -> Path:
    """For PyInstaller. Nothing is left out of a library that is among the game's own `imported` packages."""
    folder.mkdir()
    for module, unused in _UNUSED.items():
        package = module.partition(".")[0]
        if package.removesuffix("dll") in imported:
            unused = "(?!)"
        hook = _HOOK.format(gathering=_GATHERING[package], unused=unused, package=package)
        (folder / f"hook-{module}.py").write_text(hook)
    return folder


def shrink(inside: Path) -> None:
    """On Linux, where LLVM alone is 180 MB. It cannot be left out, as numba loads cached kernels with it."""
    if sys.platform != "linux":
        return
    # Not the libraries from other wheels, which `strip` can break.
    files = [inside / _LLVM, *inside.glob("libpython3*.so*"), *inside.glob("python3*/lib-dynload/*.so")]
    subprocess.run(["strip", "--strip-unneeded", *files], check=False, capture_output=True)
    with (inside / _LLVM).open("rb") as whole, zstd.open(inside / _PACKED_LLVM, "wb", level=_LEVEL) as packed:
        shutil.copyfileobj(whole, packed)
    (inside / _LLVM).unlink()


def unpack_llvm(inside: Path) -> None:
    """Into memory, so nothing is left on the player's disk. Call it before numba is imported."""
    if sys.platform != "linux":
        return
    import llvmlite.utils

    file = os.memfd_create(_LLVM.name)
    with zstd.open(inside / _PACKED_LLVM) as packed, open(file, "wb", closefd=False) as whole:
        shutil.copyfileobj(packed, whole, 1 << 20)
    llvmlite.utils.get_library_name = lambda: f"/proc/self/fd/{file}"
