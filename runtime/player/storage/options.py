"""The player's options. They are the same for every game."""

import os
from typing import Annotated, Literal

import msgspec

from behaviours.assets.fields import read_struct
from behaviours.assets.files import parse_document, read_bytes, write_document
from behaviours.assets.problems import BadInput, Report
from runtime.player.inputs.migration import by_position
from runtime.player.keyboard.layouts import keyboard
from runtime.player.storage.home import home, set_aside

FORMAT = 2  # 1 named keys by their characters, and 2 names them by their positions.
LOUDEST = 10
Volume = Annotated[int, msgspec.Meta(ge=0, le=LOUDEST)]


class OptionValues(msgspec.Struct):
    """The values of the player's options, as they are stored."""

    format: int = 1  # For a file that does not say.
    full_screen: bool = False
    detail: Literal["high", "low"] = "high"
    music: Volume = 6
    effects: Volume = 8
    tips: bool = True
    bindings: dict[str, list[str]] = {}


class Options:
    """The player's options and bindings, with the file that keeps them.

    With a file that cannot be used it has the defaults, and `trouble` says why.
    """

    def __init__(self) -> None:
        self.path = home() / "options.json"
        self.chosen, self.trouble = OptionValues(), ""
        try:
            if os.path.lexists(self.path):
                report, name = Report(), str(self.path)
                document = parse_document(read_bytes(self.path, name), name, FORMAT)
                chosen = read_struct(document, OptionValues, name, (), report)
                report.raise_errors()
                self.chosen = chosen or self.chosen
        except BadInput as error:
            self.trouble = str(error.problems[0])
        self.bindings = by_position(self.chosen.bindings, self.chosen.format, keyboard().layouts)

    def keep(self) -> None:
        """Raises `BadInput` if they cannot be written."""
        if self.trouble and os.path.lexists(self.path):
            set_aside(self.path)
        self.trouble, self.chosen.bindings = "", self.bindings.changes()
        self.chosen.format = FORMAT
        write_document(self.path, msgspec.to_builtins(self.chosen))
