"""Places the cards of a tree so that none overlap."""

from studio.tree_editor.cards import WIDTH, Card

INDENT = 22.0
_ACROSS = 16.0
_DOWN = 54.0
_STACK_GAP = 13.0


def lay_out(root: Card, compact: bool) -> None:
    """Children are spread in a row. If `compact`, they are listed instead when all are leaves."""
    _place(root, 0.0, 0.0, compact)


def _place(card: Card, left: float, top: float, compact: bool) -> float:
    """Returns the right edge of the branch."""
    card.x, card.y = left, top
    children = card.children
    card.stacked = compact and len(children) > 1 and not any(child.children for child in children)
    if not children:
        return left + WIDTH
    if card.stacked:
        top += card.height + _STACK_GAP + 4
        for child in children:
            child.x, child.y = left + INDENT, top
            top += child.height + _STACK_GAP
        return left + INDENT + WIDTH
    right = left - _ACROSS
    for child in children:
        right = _place(child, right + _ACROSS, top + card.height + _DOWN, compact)
    card.x = (children[0].x + children[-1].x) / 2
    return right
