"""Sets Skulk up in `.venv` and starts it. It needs nothing but Python 3.11 or later and pip.

python3 start.py [ARGUMENTS]        runs `skulk`; with no arguments, the studio
python3 start.py test [ARGUMENTS]   runs pytest; with no arguments, on several cores
python3 start.py install            only installs, the checking tools included
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from runtime.player import qt_libraries

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
PACKAGES = ("behaviours", "levels", "runtime", "studio")
EXTRAS = {"test": "[test]", "install": "[test,check]"}


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Skulk needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    command = arguments[0] if arguments else "studio"
    install_packages(EXTRAS.get(command, ""))
    if command in (*EXTRAS, "studio"):
        install_system_libraries(qt_libraries.ALWAYS | ({} if command == "test" else qt_libraries.FOR_X11))
    if command == "install":
        return 0
    if command == "test":
        in_parallel = ["-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]
        return subprocess.call([PYTHON, "-m", "pytest", *(arguments[1:] or in_parallel)], cwd=ROOT)
    return subprocess.call([str(PROGRAMS / "skulk"), *arguments])


def install_packages(extras: str) -> None:
    """Skipped when the same requirements have been installed from the same place."""
    wanted = b"".join(
        [bytes(ROOT), *((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))]
    )
    stamp = VENV / f"installed{extras}"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing Skulk into {VENV}", file=sys.stderr, flush=True)
    pip = [PYTHON, "-m", "pip"]
    has_pip = shutil.which(PYTHON) and quietly(*pip, "--version")
    if not has_pip and not quietly(sys.executable, "-m", "venv", str(VENV)):
        # Debian ships Python without ensurepip. The pip that it does have can fill a bare environment.
        subprocess.check_call([sys.executable, "-m", "venv", "--without-pip", str(VENV)])
        pip = [sys.executable, "-m", "pip", "--python", PYTHON]
    install = [
        *pip,
        "install",
        "-q",
        "--disable-pip-version-check",
        "-c",
        "constraints.txt",
        "-e",
        f".{extras}",
    ]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("pip could not install Skulk; its message is above. README.md lists what each system needs.")
    # As pip does for all but an editable install. Each start would otherwise take seconds longer, for ever
    # if PYTHONDONTWRITEBYTECODE is set.
    quietly(PYTHON, "-m", "compileall", "-j0", *(str(ROOT / name) for name in PACKAGES))
    stamp.write_bytes(wanted)


def install_system_libraries(libraries: dict[str, str]) -> None:
    """With apt, as root or through sudo at a terminal. Elsewhere it says what to install."""
    absent = qt_libraries.missing(libraries)
    if not absent:
        return
    is_root = sys.platform == "linux" and os.geteuid() == 0
    if shutil.which("apt-get") and (is_root or (shutil.which("sudo") and sys.stdin.isatty())):
        packages = [*absent.values(), "fonts-dejavu-core"]
        print(
            f"Installing the system libraries that Qt needs: {' '.join(packages)}",
            file=sys.stderr,
            flush=True,
        )
        apt = ["apt-get", "-qq"] if is_root else ["sudo", "apt-get", "-qq"]
        subprocess.call([*apt, "update"])
        if subprocess.call([*apt, "install", "-y", "--no-install-recommends", *packages]) == 0:
            return
    print(qt_libraries.advice(absent), file=sys.stderr)


def quietly(*command: str) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
