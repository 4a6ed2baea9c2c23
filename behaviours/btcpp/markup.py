"""Reads XML as leniently as BehaviorTree.CPP does, and writes it strictly.

Strict parsers refuse a raw `&&` in an attribute and dashes in a comment, and recovering ones lose text.
Only the five built-in entities and character numbers are read; declared ones are never expanded.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.sax.saxutils import escape

from behaviours.assets import limits
from behaviours.assets.problems import BadInput, Problem, quoted
from behaviours.engine.pausing import give_way

NAME = re.compile(r"[^\W\d][\w.\-]*+")
_NAME = r"(?:[^\W\d]|:)[\w.:\-]*+"
_OPENING = re.compile(rf"<\s*+({_NAME})")
_ATTRIBUTE = re.compile(rf"""\s*+({_NAME})\s*+=\s*+("[^"]*+"|'[^']*+')""")
_OPENED = re.compile(r"\s*+(/?)>")
_CLOSING = re.compile(rf"</({_NAME})\s*+>")
_ENTITY = re.compile(r"&(?:(lt|gt|amp|quot|apos)|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));")
_ENTITIES = {"lt": "<", "gt": ">", "amp": "&", "quot": '"', "apos": "'"}
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_IN_QUOTES = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
_ASIDES = {"<!--": "-->", "<![CDATA[": "]]>", "<?": "?>", "<!": ">"}
# Above a tree's nodes stand <root>, <BehaviorTree> and perhaps <Root>.
_DEEPEST = limits.TREE_LEVELS + 3
MOST_PIECES = 15 * limits.TREE_NODES


@dataclass
class Element:
    """An XML element, with its comments and its line in the file."""

    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Element"] = field(default_factory=list)
    text: str = ""
    before: list[str] = field(default_factory=list)  # The comments above it.
    closing: list[str] = field(default_factory=list)  # Those after its last child.
    line: int = 0

    def walk(self) -> Iterator["Element"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def as_data(self) -> dict[str, Any]:
        """All but its line, for a tree file to keep."""
        give_way()
        data = vars(self) | {"children": [child.as_data() for child in self.children]}
        return {name: value for name, value in data.items() if value and name != "line"}


class MarkupReader:
    """A lenient XML parser for one file.

    `pieces` counts tags, attributes and comments, so that several files can share one limit.
    """

    def __init__(self, text: str, file: str, pieces: int = 0) -> None:
        self._text = text.replace("\r\n", "\n").replace("\r", "\n")
        self._file = file
        self._at, self._line = 0, 1
        self._comments: list[str] = []
        self._open = [Element("")]
        self._nodes = 0
        self.pieces = pieces
        self.declares = False  # Whether it has a DOCTYPE.

    def read(self) -> Element:
        """An element with no tag, whose children are those at the top. Raises `BadInput`."""
        text = self._text
        while (start := text.find("<", self._at)) >= 0:
            if between := text[self._at : start].strip():
                self._open[-1].text += _unescaped(between)
            give_way()
            self._move(start)
            self._count()
            if text.startswith(("<!", "<?"), start):
                self._aside()
            elif text.startswith("</", start):
                self._close()
            else:
                self._element()
        if len(self._open) > 1:
            last = self._open[-1]
            raise self._bad(f"the file ends before <{last.tag}> from line {last.line} is closed")
        self._open[0].closing = self._comments
        return self._open[0]

    def _count(self) -> None:
        self.pieces += 1
        if self.pieces > MOST_PIECES:
            raise self._bad(f"it is past the limit of {MOST_PIECES:,} tags, attributes and comments")

    def _aside(self) -> None:
        opening = next(mark for mark in _ASIDES if self._text.startswith(mark, self._at))
        end = self._text.find(_ASIDES[opening], self._at + len(opening))
        if end < 0:
            raise self._bad(f"{opening} is never closed by {_ASIDES[opening]}")
        content = self._text[self._at + len(opening) : end]
        if opening == "<!--":
            self._comments.append(content)
        elif opening == "<![CDATA[":
            self._open[-1].text += content
        self.declares |= opening == "<!"
        self._move(end + len(_ASIDES[opening]))

    def _close(self) -> None:
        match, last = _CLOSING.match(self._text, self._at), self._open[-1]
        if not match or match[1] != last.tag:
            wanted = f"</{last.tag}> to close line {last.line}" if last.tag else "no closing tag"
            raise self._bad(f"expected {wanted}, but found {self._ahead()}")
        last.closing, self._comments = self._comments, []
        self._open.pop()
        self._move(match.end())

    def _element(self) -> None:
        match = _OPENING.match(self._text, self._at)
        if not match:
            merging = self._text.startswith("<" * 7, self._at)
            raise self._bad("merge-conflict marker" if merging else f"expected a tag, found {self._ahead()}")
        element = Element(match[1], before=self._comments, line=self._line)
        self._comments = []
        self._move(match.end())
        while match := _ATTRIBUTE.match(self._text, self._at):
            self._move(match.end())
            self._count()
            if match[1] in element.attributes:
                raise self._bad(f"<{element.tag}> has the attribute {match[1]} twice")
            if len(element.attributes) == limits.LIST_ITEMS:
                raise self._bad(f"<{element.tag}> is past the limit of {limits.LIST_ITEMS:,} attributes")
            element.attributes[match[1]] = _unescaped(match[2][1:-1])
        if not (match := _OPENED.match(self._text, self._at)):
            raise self._bad(f'expected name="value" or the end of <{element.tag}>, found {self._ahead()}')
        self._nodes = self._nodes + 1 if len(self._open) > 2 else 0
        if len(self._open) > _DEEPEST:
            raise self._bad(f"the tree is past the limit of {limits.TREE_LEVELS} levels")
        if self._nodes > limits.TREE_NODES + 1:
            raise self._bad(f"the tree is past the limit of {limits.TREE_NODES:,} nodes")
        self._open[-1].children.append(element)
        if not match[1]:
            self._open.append(element)
        self._move(match.end())

    def _move(self, to: int) -> None:
        self._line += self._text.count("\n", self._at, to)
        self._at = to

    def _ahead(self) -> str:
        rest = self._text[self._at : self._at + 30].strip().partition("\n")[0]
        return quoted(rest) if rest else "the end of the file"

    def _bad(self, cause: str) -> BadInput:
        return BadInput(Problem(self._file, (f"line {self._line}",), cause))


def _unescaped(text: str) -> str:
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(match: re.Match[str]) -> str:
    if match[1]:
        return _ENTITIES[match[1]]
    number = int(match[2]) if match[2] else int(match[3], 16)
    return match[0] if number > 0x10FFFF or _UNWRITABLE.match(chr(number)) else chr(number)


def xml_name(name: str) -> str:
    """The nearest that a tag or an attribute can be called."""
    return name if re.fullmatch(_NAME, name) else re.sub(r"^(?![^\W\d])", "_", re.sub(r"[^\w.-]", "_", name))


def markup_text(root: Element) -> tuple[str, int]:
    """The file, and how many characters were replaced because XML cannot hold them."""
    text = "\n".join(('<?xml version="1.0" encoding="UTF-8"?>', *_lines(root, ""), ""))
    return _UNWRITABLE.subn("\ufffd", text)


def _lines(element: Element, indent: str) -> Iterator[str]:
    yield from _comment_lines(element.before, indent)
    attributes = (
        f' {xml_name(name)}="{escape(value, _IN_QUOTES)}"' for name, value in element.attributes.items()
    )
    tag = xml_name(element.tag)
    opening = f"{indent}<{tag}{''.join(attributes)}"
    text = re.sub(r"^\s|\s\Z|\r", lambda space: f"&#{ord(space[0])};", escape(element.text))
    if element.children or element.closing:
        yield f"{opening}>{text}"
        for child in element.children:
            yield from _lines(child, indent + "  ")
        yield from _comment_lines(element.closing, indent + "  ")
        yield f"{indent}</{tag}>"
    else:
        yield f"{opening}>{text}</{tag}>" if element.text else f"{opening}/>"


def _comment_lines(comments: list[str], indent: str) -> Iterator[str]:
    return (f"{indent}<!--{re.sub(r'-(?=-|$)', '- ', comment)}-->" for comment in comments)
