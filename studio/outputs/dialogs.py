"""Asks where an output goes. A yes to a question here is the studio's --force."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from studio.look.widgets import confirm
from studio.outputs.rule import NotOurs, Output, OutputKind, check_outputs, has_content


def choose_output(parent: QWidget, title: str, start: Path, filters: str, kind: OutputKind) -> Path | None:
    """A path that may be written, with the suffix of `start`; None if cancelled. Raises `BadInput`."""
    chosen, _ = QFileDialog.getSaveFileName(parent, title, str(start), filters)
    if not chosen:
        return None
    path = Path(chosen if chosen.lower().endswith(start.suffix) else chosen + start.suffix)
    # The dialog has asked about the name as it was typed, and about no other.
    return path if may_write(Output(path, kind), always_ask=path != Path(chosen)) else None


def may_write(output: Output, inputs: Sequence[Path] = (), always_ask: bool = False) -> bool:
    """Asks before it lets anything but an earlier output be replaced. Raises `BadInput`."""
    try:
        check_outputs([output], inputs)
    except NotOurs as refusal:
        return confirm(
            f"{output.path} exists, and {refusal.cause}.\n\nReplace it? What it holds will be lost."
        )
    return not (always_ask and has_content(output.path)) or confirm(f"{output.path} exists. Replace it?")
