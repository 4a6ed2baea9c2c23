"""The start of a standalone game. It sets numba up before anything imports it."""

import os
import shutil
import sys
from pathlib import Path

import platformdirs

from runtime.packing.slimming import unpack_llvm
from runtime.packing.standalone import BUILD, GAME, KERNELS, TRUST, WARM_UP
from runtime.platform.no_home import name_a_home


def main() -> int:
    name_a_home()
    inside = Path(getattr(sys, "_MEIPASS", ""))
    unpack_llvm(inside)
    is_building = sys.argv[1:2] == [WARM_UP]
    os.environ |= {
        "NUMBA_CACHE_DIR": str(inside / KERNELS if is_building else _own_copy_of_kernels(inside)),
        "NUMBA_CACHE_LOCATOR_CLASSES": "runtime.packing.kernel_cache.BuildLocator",
        # For any processor of this family, and not only the designer's.
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CPU_FEATURES": "",
    }
    if is_building:
        return _warm_up(inside / GAME, TRUST in sys.argv)
    from runtime.player.launching import play_from_arguments

    return play_from_arguments(Path(sys.executable).name, str(inside / GAME))


def _own_copy_of_kernels(inside: Path) -> Path:
    """The game's folder may be read-only, and numba writes when it meets a call that it has not compiled."""
    own = platformdirs.user_cache_path("Skulk", False) / KERNELS / (inside / BUILD).read_text()
    try:
        if not own.exists():
            shutil.copytree(inside / KERNELS, own, copy_function=shutil.copyfile)
            for folder in (own, *own.iterdir()):
                folder.chmod(0o755)
    except OSError:
        return inside / KERNELS
    return own


def _warm_up(game: Path, trust: bool) -> int:
    """Compiles the kernels, and tries the game, so that a build which lacks something fails here."""
    from runtime.packing.trial import errors_here
    from runtime.player import starting  # noqa: F401
    from runtime.recording.warm_up import kernel_steps

    for _, step in kernel_steps():
        step()
    errors = errors_here(game, trust)
    for error in errors:
        print(error, file=sys.stderr)
    return 1 if errors else 0
