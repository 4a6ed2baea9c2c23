"""How an earlier game, recording or report is told from any other file."""

import re
import zipfile
from pathlib import Path

from behaviours.trace.files import MAGIC
from runtime.packing.standalone import is_standalone
from runtime.project.archive import MANIFEST
from runtime.scenarios import reports
from studio.outputs.rule import OutputKind

_HEAD_BYTES = 1 << 16
# Other test runners give times and machines, and do not name their cases so.
_JUNIT = (
    r"<\?xml [^>]*>\s*<testsuites {0}>\s*<testsuite {0}>\s*"
    r'<testcase classname="[^"]*" name="([^"]*seed -?\d+|the scenario|the other runs)"'
).format(r'name="[^"]*" tests="\d+" failures="\d+" errors="\d+" skipped="\d+"')


def _starting(title: str, pattern: bytes) -> OutputKind:
    def recognises(path: Path) -> bool:
        with path.open("rb") as file:
            return re.match(pattern, file.read(_HEAD_BYTES)) is not None

    return OutputKind(title, recognises)


def _table(title: str, headings: tuple[str, ...]) -> OutputKind:
    return _starting(title, f"(\ufeff)?{','.join(headings)}\r?\n".encode())


def _is_game(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False


GAME = OutputKind("an exported game", _is_game)
STANDALONE = OutputKind("a standalone game", is_standalone, is_folder=True)
RECORDING = _starting("a recording", re.escape(MAGIC))
JUNIT = _starting("a JUnit report", _JUNIT.encode())
RUNS = _table("a report of runs", reports.RUN_HEADINGS)
MAPS = _table("a report of heat maps", reports.MAP_HEADINGS)
