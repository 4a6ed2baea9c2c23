"""Places the cards of a tree so that none overlap."""

import msgspec

from levels.document import Position
from studio.tree_editor.cards import WIDTH, Card

INDENT = 18.0
_ACROSS = 16.0
_DOWN = 48.0
_STACK_GAP = 13.0


def lay_out(root: Card, compact: bool) -> None:
    """Children are spread in a row. If `compact`, only the top branches are, and each is a column."""
    _spread(root, 0.0, 0.0, compact)


def lay_out_draft(draft: Card, position: object, fallback: tuple[float, float]) -> None:
    """Where it was put, if the file says so."""
    try:
        x, y = msgspec.convert(position, Position)
    except msgspec.ValidationError:
        x, y = fallback
    _stack(draft, x, y)


def _spread(card: Card, left: float, top: float, compact: bool) -> float:
    """Returns the right edge of the branch."""
    children = card.children
    if not children or (compact and not any(child.children for child in children)):
        return _stack(card, left, top)[0]
    card.y, card.stacked, below = top, False, top + card.height + _DOWN
    right = left - _ACROSS
    for child in children:
        if compact and len(children) > 1:
            right = _stack(child, right + _ACROSS, below)[0]
        else:
            right = _spread(child, right + _ACROSS, below, compact)
    card.x = (children[0].x + children[-1].x) / 2
    return right


def _stack(card: Card, left: float, top: float) -> tuple[float, float]:
    """As an indented list. Returns the right and bottom edges of the branch."""
    card.x, card.y, card.stacked = left, top, True
    right, bottom = left + WIDTH, top + card.height
    for child in card.children:
        reach, bottom = _stack(child, left + INDENT, bottom + _STACK_GAP)
        right = max(right, reach)
    return right, bottom
