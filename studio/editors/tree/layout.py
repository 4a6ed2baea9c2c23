"""Places the cards of a tree so that none overlap. A branch that is already in its place is passed over."""

import msgspec

from levels.document import Position
from studio.editors.tree.cards import WIDTH, Card

INDENT = 18.0
_ACROSS = 16.0
_DOWN = 48.0
_STACK_GAP = 13.0


def lay_out(root: Card, compact: bool) -> set[Card]:
    """Children are spread in a row. If `compact`, only the top branches are, and each is a column.

    Returns the cards that may have moved, or whose wires may have.
    """
    reached: set[Card] = set()
    _spread(root, 0.0, 0.0, compact, reached)
    return reached


def lay_out_draft(draft: Card, position: object, fallback: tuple[float, float]) -> set[Card]:
    """Where it was put, if the file says so. Returns what `lay_out` does."""
    try:
        x, y = msgspec.convert(position, Position)
    except msgspec.ValidationError:
        x, y = fallback
    reached: set[Card] = set()
    _stack(draft, x, y, reached)
    return reached


def _spread(card: Card, left: float, top: float, compact: bool, reached: set[Card]) -> None:
    children = card.children
    if not children or (compact and not any(child.children for child in children)):
        _stack(card, left, top, reached)
        return
    reached.add(card)
    if card.laid == (laid := (left, top, compact)):
        return
    card.y, card.stacked, below = top, False, top + card.height + _DOWN
    right = left - _ACROSS
    for child in children:
        if compact and len(children) > 1:
            _stack(child, right + _ACROSS, below, reached)
        else:
            _spread(child, right + _ACROSS, below, compact, reached)
        right = child.extent[0]
    card.x = (children[0].x + children[-1].x) / 2
    card.laid, card.extent = laid, (right, max(child.extent[1] for child in children))


def _stack(card: Card, left: float, top: float, reached: set[Card]) -> None:
    """As an indented list."""
    reached.add(card)
    if card.laid == (laid := (left, top)):
        return
    card.x, card.y, card.stacked = left, top, True
    right, bottom = left + WIDTH, top + card.height
    fork = bottom
    for child in card.children:
        _stack(child, left + INDENT, bottom + _STACK_GAP, reached)
        child.trunk, fork = child.y - fork, child.y
        right, bottom = max(right, child.extent[0]), child.extent[1]
    card.laid, card.extent = laid, (right, bottom)
