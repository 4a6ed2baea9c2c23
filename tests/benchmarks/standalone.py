"""Builds `relics` as a standalone game, and gives its size and its largest parts. It needs PyInstaller."""

import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from runtime.packing.standalone import folder_for
from tests.benchmarks.starting import COMMAND


def megabytes(path):
    files = [path, *path.rglob("*")]
    return sum(file.stat().st_size for file in files if file.is_file() and not file.is_symlink()) / 1e6


def main():
    with tempfile.TemporaryDirectory() as place:
        game, start = Path(place, "relics.skulk"), perf_counter()
        arguments = "export", "relics", "-o", game, "--standalone"
        subprocess.run([sys.executable, "-c", COMMAND, *arguments], check=True, stdout=subprocess.DEVNULL)
        folder = folder_for(game)
        print(
            f"{megabytes(folder):6.1f} MB in all (target: under 250), built in {perf_counter() - start:.0f} s"
        )
        for part in sorted(folder.glob("_internal/*"), key=megabytes, reverse=True)[:8]:
            print(f"{megabytes(part):6.1f} MB {part.name}")


if __name__ == "__main__":
    main()
