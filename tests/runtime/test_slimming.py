import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import llvmlite.utils
import pytest

from runtime.packing.slimming import shrink, unpack_llvm, write_hooks

USED = (
    *(
        "platforms/libqxcb.so",
        "platforms/libqwayland.so",
        "platforms/qwindows.dll",
        "platforms/libqcocoa.dylib",
    ),
    *("imageformats/libqjpeg.so", "imageformats/libqgif.so", "imageformats/qwebp.dll"),
)
UNUSED = "platforms/libqvnc.so", "imageformats/libqtiff.so", "platformthemes/libqgtk3.so"


@pytest.mark.parametrize(("imported", "kept"), [({"numpy"}, USED), ({"PySide6"}, USED + UNUSED)])
def test_only_unused_plugins_are_left_out_and_none_if_the_game_imports_qt(
    tmp_path, monkeypatch, imported, kept
):
    found = [(f"/my translations/PySide6/Qt/plugins/{name}", name) for name in USED + UNUSED]
    qt = SimpleNamespace(add_qt6_dependencies=lambda _: ([], found, []))
    monkeypatch.setitem(sys.modules, "PyInstaller.utils.hooks.qt", qt)
    hook = runpy.run_path(str(write_hooks(tmp_path / "hooks", imported) / "hook-PySide6.QtGui.py"))
    assert tuple(name for _, name in hook["binaries"]) == kept


@pytest.mark.skipif(sys.platform != "linux", reason="LLVM is compressed only on Linux")
def test_llvm_is_stored_compressed_and_given_to_llvmlite_whole(tmp_path, monkeypatch):
    library, content = tmp_path / "llvmlite/binding/libllvmlite.so", b"machine code" * 200_000
    library.parent.mkdir(parents=True)
    library.write_bytes(content)
    shrink(tmp_path)
    assert sum(file.stat().st_size for file in library.parent.iterdir()) < len(content) / 100
    monkeypatch.setattr(llvmlite.utils, "get_library_name", None)
    unpack_llvm(tmp_path)
    assert Path(library.parent, llvmlite.utils.get_library_name()).read_bytes() == content
