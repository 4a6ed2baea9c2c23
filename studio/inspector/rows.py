"""A form as plain data. The builders make these, and the panel shows them."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from behaviours.assets.limits import NUMBER
from behaviours.assets.problems import Place
from behaviours.expressions.tokens import ExpressionError
from behaviours.keys.types import ValueType, shown
from studio.documents.changes import as_typed
from studio.inspector.preview import Preview
from studio.look.theme import Look

Kind = Literal[
    "number",
    "whole",
    "text",
    "point",
    "words",
    "json",
    "code",
    "curve",
    "preview",
    "any",
    "flag",
    "choice",
    "names",
    "colour",
    "compound",
    "media",
    "heading",
    "button",
]


MIXED = "They differ"


@dataclass(frozen=True)
class Editor:
    """How a value is shown and typed. A choice's options are (text, value); "names" holds several."""

    kind: Kind
    unit: str = ""
    least: float | None = None
    most: float | None = None
    nullable: bool = False
    options: tuple[tuple[str, Any], ...] = ()
    wide: bool = False
    shape: str = "linear"  # Of a curve.
    preview: type[Preview] | None = None
    fault: Callable[[str], ExpressionError | None] | None = field(default=None, compare=False)  # Of code.
    widget: Callable[["Editor", Look], Any] | None = None  # Makes a `CompoundField`.
    more: Callable[[], Iterable[str]] | None = field(default=None, compare=False)  # Names, found when wanted.
    new: str = ""  # The last option, such as "New team…", if any name will do. It asks for one.
    prompt: str = ""  # What a picker says while it is empty.
    is_mixed: bool = False  # It stands for several values that differ, and so shows none of them.
    is_checked: bool = False  # A name that is not offered leads nowhere.
    repeats: bool = False  # A list can hold a name twice.
    shows_icons: bool = False  # Each name is an icon's.
    binds: bool = False  # It has a key button inside it, which calls its row's `bind`.

    @property
    def is_wide(self) -> bool:
        """Whether it takes a whole line, beneath its label."""
        return self.wide or self.kind in ("code", "json", "curve", "preview", "compound")

    def offered(self) -> list[tuple[str, Any]]:
        """Its options and its `more` names. Those that ask for something, and so end in "…", come last."""
        options = [*self.options, *((name, name) for name in (self.more() if self.more else ()))]
        return sorted(options, key=lambda option: option[0].endswith("…"))

    def is_unknown(self, value: Any) -> bool:
        if not self.is_checked or value in (None, ""):
            return False
        if self.kind == "names" and isinstance(value, list | tuple):
            return any(map(replace(self, kind="choice").is_unknown, value))
        if any(value == own for _, own in self.options):
            return False
        return not (isinstance(value, str) and self.more and value in self.more())

    def text(self, value: Any) -> str:
        if self.kind == "choice":
            unlisted = "" if value is None else shown(value)
            return next((text for text, own in self.options if own == value), unlisted)
        if value is None:
            return ""
        if self.kind == "names" and isinstance(value, list | tuple):
            return ", ".join(map(replace(self, kind="choice").text, value))
        if self.kind in ("number", "whole", "any") and type(value) in (int, float):
            return repr(value).removesuffix(".0") + (self.unit if self.unit in ("", "°") else f" {self.unit}")
        if self.kind in ("point", "words", "any") and isinstance(value, list | tuple):
            return ", ".join(map(shown, value))
        return (
            value if isinstance(value, str) and self.kind != "json" else json.dumps(value, ensure_ascii=False)
        )

    def parse(self, text: str) -> Any:
        """Raises `ValueError`, saying what was expected."""
        text = text.strip()
        if self.nullable and text in ("", "none"):
            return None
        if self.kind in ("number", "whole"):
            return self._number(text.removesuffix(self.unit).replace(",", ".") if text else text)
        if self.kind == "point":
            parts = text.strip("()[]").replace(",", " ").split()
            if len(parts) != 2:
                raise ValueError("Type a point as x, y.")
            return [self._number(part) for part in parts]
        if self.kind == "any":  # A point, a number or a text, by its look.
            for guess in (Editor("point"), Editor("number", self.unit)):
                with suppress(ValueError):
                    return guess.parse(text)
        if self.kind == "colour" and not re.fullmatch("#[0-9a-fA-F]{6}", text):
            raise ValueError("Type a colour as #rrggbb.")
        if self.kind == "words":
            return [word.strip() for word in text.split(",") if word.strip()]
        if self.kind == "json":
            try:
                return json.loads(text)
            except (ValueError, RecursionError):
                raise ValueError('Type it as JSON, such as [1, 2] or ["a", "b"].') from None
        return text

    def _number(self, text: str) -> float:
        try:
            number = float(text)
        except ValueError:
            raise ValueError("Type a number.") from None
        least, most = (
            -NUMBER if self.least is None else self.least,
            NUMBER if self.most is None else self.most,
        )
        if not least <= number <= most:
            raise ValueError(
                f"Type a number of at least {least:g}."
                if number < least
                else f"Type a number up to {most:g}."
            )
        if self.kind == "whole" and number % 1:
            raise ValueError("Type a whole number.")
        return as_typed(number, 9)


def choice(names: Iterable[str], nullable: bool = False) -> Editor:
    options = tuple((name, name) for name in names)
    return Editor("choice", options=(("none", None), *options) if nullable else options, is_checked=True)


def worded_choice(values: Iterable[Any], labels: Mapping[str, str], nullable: bool = False) -> Editor:
    """Of fixed values, each shown by its label or else as words."""
    options = tuple((labels.get(value) or str(value).replace("_", " "), value) for value in values)
    return replace(choice((), nullable), options=(*choice((), nullable).options, *options))


def list_of(one: Editor, repeats: bool = False) -> Editor:
    """For a list of what a choice offers."""
    options = tuple(option for option in one.options if option[1] not in (None, ""))
    return replace(one, kind="names", options=options, repeats=repeats)


def editor_for(kind: ValueType, nullable: bool = True, **limits: Any) -> Editor:
    """For a value of a key's type."""
    if kind.values:
        return choice(kind.values)
    if kind.of:
        return Editor("words" if kind.of.name in ("string", "enum", "actor", "asset") else "json")
    kinds: dict[str, Kind] = {"bool": "flag", "int": "whole", "float": "number", "point": "point"}
    return Editor(kinds.get(kind.name, "text"), nullable=nullable and kind.name != "string", **limits)


@dataclass(frozen=True)
class Button:
    """A description of the icon button in a form's row."""

    icon: str
    tip: str
    press: Callable[[], None]
    lit: bool = False


@dataclass(frozen=True)
class Row:
    """One line of a form: a label, a value, and how it is edited. A heading's value is its state."""

    place: Place  # In the document. It also names the row's widget.
    label: str
    editor: Editor
    value: Any = None
    commit: Callable[[Any], None] | None = None
    tip: str = ""
    tone: str = ""
    button: Button | None = None
    field: str = ""  # What the file calls it.
    section: str = ""  # Without one, it is under the last heading before it.
    no_effect: str = ""  # Why the value that the file gives does nothing.
    bind: Callable[[], None] | None = None


@dataclass(frozen=True)
class Form:
    """What the inspector shows for one subject, as data: a heading and rows."""

    title: str
    icon: str
    role: str
    summary: str
    rows: list[Row] = field(default_factory=list)
    starts_folded: bool = False
