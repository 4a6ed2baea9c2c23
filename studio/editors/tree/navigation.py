"""Moving the selection with the arrow keys."""

from PySide6.QtCore import Qt

from studio.editors.tree.cards import Card, CardLine

ARROWS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right)
LEAPS = (Qt.Key.Key_Home, Qt.Key.Key_End, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def neighbour(card: Card, line: CardLine, key: int, tops: list[Card]) -> CardLine:
    """Up and down go through a card's lines and then as the cards are laid out; left and right, across."""
    index = card.lines.index(line)
    if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
        step = 1 if key == Qt.Key.Key_Down else -1
        if 0 <= index + step < len(card.lines):
            return card.lines[index + step]
        column = list(_column_of(card).branch()) if card.stacked else [card]
        at = column.index(card) + step
        if 0 <= at < len(column):
            return column[at].lines[0 if step > 0 else -1]
        if step > 0:
            return card.children[0].lines[0] if card.children else line
        return card.parent.lines[-1] if card.parent else line
    step, column_top = 1 if key == Qt.Key.Key_Right else -1, _column_of(card)
    across = [one for one in column_top.branch(uncut=True) if _is_beside(card, one, step)]
    if across:  # Its list is wrapped.
        return min(across, key=lambda one: abs(one.x - card.x) + 2 * abs(one.y - card.y)).node
    row = column_top.parent.children if column_top.parent else tops
    at = row.index(column_top) + step
    return row[at].node if 0 <= at < len(row) else line


def _is_beside(card: Card, other: Card, step: int) -> bool:
    left, right = (card, other) if step > 0 else (other, card)
    return right.x > left.x + left.width


def _column_of(card: Card) -> Card:
    while card.parent and card.parent.stacked:
        card = card.parent
    return card
