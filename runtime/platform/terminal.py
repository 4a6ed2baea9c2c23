"""Standard output and error, made safe for text that comes from files."""

import io
import os
import re
import sys
from collections.abc import Iterable
from typing import Any, TextIO

# Control characters but for the tab and the newline, marks that reorder text, and what XML forbids.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """Spells out, as Python would, what could drive a terminal or cannot be in XML."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def one_line(text: str) -> str:
    """Also spells out newlines and tabs, so that a name cannot pass for a line of the output."""
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")


def say(*lines: str, file: TextIO | None = None) -> None:
    """Prints each as exactly one line."""
    for line in lines:
        print(one_line(line), file=file)


class _EscapingStream:
    """A text stream that writes to another, with whatever is not printable spelled out."""

    def __init__(self, stream: TextIO) -> None:
        self.unguarded = stream

    def write(self, text: str) -> int:
        self.unguarded.write(printable(text))
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def isatty(self) -> bool:
        """So that libraries send no colours, which would be spelled out."""
        return False

    def __getattr__(self, name: str) -> Any:
        return getattr(self.unguarded, name)


def guard_streams() -> None:
    """From now on nothing that the process prints can drive the terminal, and what is piped is UTF-8."""
    os.environ["PYTHON_COLORS"] = "0"  # Tracebacks and argparse go by the file descriptor, not by isatty.
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(
                encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace"
            )
        if stream is not None and not isinstance(stream, _EscapingStream):  # A windowed program has none.
            setattr(sys, name, _EscapingStream(stream))


def unguarded(stream: TextIO) -> TextIO:
    """For progress bars and tables, which draw with control characters. Pass them only `one_line` text."""
    return getattr(stream, "unguarded", stream)
