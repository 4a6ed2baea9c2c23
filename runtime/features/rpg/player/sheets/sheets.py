"""The overlay that holds the panels and their tip."""

from collections.abc import Callable

from PySide6.QtCore import QRect
from PySide6.QtGui import QHideEvent, QPainterPath, QRegion, QResizeEvent
from PySide6.QtWidgets import QWidget

from runtime.features.rpg.player.sheets.cards import Tip
from runtime.features.rpg.player.sheets.conversation import Conversation
from runtime.features.rpg.player.sheets.equipment import Equipment
from runtime.features.rpg.player.sheets.inventory import Inventory
from runtime.features.rpg.player.sheets.panel import HEIGHT, Link, Panel
from runtime.features.rpg.player.sheets.skills import Skills
from runtime.features.rpg.player.sheets.stash_panel import StashPanel
from runtime.features.rpg.player.sheets.talent_trees import TalentTrees
from runtime.features.rpg.player.sheets.trading import Trading
from runtime.features.rpg.systems import Rpg
from runtime.world.command import Command
from runtime.world.world import World

# Each with its place, from 0 at the left to 1 at the right.
_PANELS: dict[str, tuple[type[Panel], float]] = {
    "inventory": (Inventory, 1),
    "equipment": (Equipment, 0),
    "skills": (Skills, 0),
    "talents": (TalentTrees, 0.5),
    "conversation": (Conversation, 0),
    "trade": (Trading, 0),
    "stash": (StashPanel, 0),
}
_DESIGNED_FOR = (1366, 768)
_MOST_ZOOM = 2.0
_MARGIN, _BAR = 12, 114  # The second is kept free for the action bar.


class Sheets(QWidget):
    """The overlay that holds an RPG's panels and their tooltip.

    Give it the size of the screen. Only its open panels take the mouse.
    """

    def __init__(
        self,
        parent: QWidget,
        world: Callable[[], World],
        hero: Callable[[], str],
        send: Callable[[Command], None],
    ) -> None:
        super().__init__(parent)
        self._world, self._host = world, parent
        self.tip = Tip(parent)  # Not a child, which the mask would cut.
        self.destroyed.connect(self.tip.deleteLater)
        self.panels = {name: kind(self, Link(self._rpg, hero, send)) for name, (kind, _) in _PANELS.items()}
        for name, panel in self.panels.items():
            panel.setObjectName(name)
            panel.closed.connect(self._close_sender)
            panel.typed.connect(parent.setFocus)
            panel.pointed.connect(self._show_tip)
        self._places = {name: place for name, (_, place) in _PANELS.items()}
        self._arrange()

    @property
    def opened(self) -> list[str]:
        return [name for name, panel in self.panels.items() if not panel.isHidden()]

    @property
    def inventory(self) -> Inventory:
        panel = self.panels["inventory"]
        assert isinstance(panel, Inventory)
        return panel

    def show_at(self, name: str, place: float) -> None:
        """Opens a panel by itself, from 0 at the left to 1 at the right."""
        self._places[name] = place
        self.close_all()
        self.toggle(name)

    def toggle(self, name: str) -> None:
        """Opening a panel closes any that it would overlap."""
        panel = self.panels[name]
        if not panel.isHidden():
            self._close([name])
            return
        self._close([own for own in self.opened if self.panels[own].geometry().intersects(panel.geometry())])
        panel.show()
        self._arrange()
        self.raise_()
        panel.refresh()

    def drop_item(self, own: int) -> None:
        """One that has been dragged out of the inventory, onto the ground."""
        self.inventory.drop((own,))
        self.inventory.refresh()

    def close_all(self) -> bool:
        """Returns whether any was open."""
        opened = self.opened
        self._close(opened)
        return bool(opened)

    def refresh(self) -> None:
        for name in self.opened:
            self.panels[name].refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def hideEvent(self, event: QHideEvent) -> None:
        self.tip.hide()

    def _rpg(self) -> Rpg:
        rpg = Rpg.find(self._world())
        assert rpg is not None
        return rpg

    def _close_sender(self) -> None:
        self._close([self.sender().objectName()])

    def _close(self, names: list[str]) -> None:
        for panel in (self.panels[name] for name in names):
            if panel.isAncestorOf(self.window().focusWidget() or self):
                self._host.setFocus()
            panel.hide()
            panel.pointer, panel.refusal = None, ""
        self.tip.hide()
        self._arrange()

    def _arrange(self) -> None:
        fit = min(self.width() / _DESIGNED_FOR[0], self.height() / _DESIGNED_FOR[1])
        zoom = max(0.1, min(fit, 1 + (fit - 1) * 0.62, _MOST_ZOOM))
        margin, mask = _MARGIN * zoom, QRegion(-1, -1, 1, 1)  # An empty mask would be no mask.
        for name, panel in self.panels.items():
            panel.set_zoom(zoom)
            left = margin + self._places[name] * (self.width() - 2 * margin - panel.width())
            panel.move(round(left), round((self.height() - (_BAR + HEIGHT) * zoom) / 2))
            if not panel.isHidden():
                outline = QPainterPath()
                outline.addRoundedRect(panel.geometry(), 5 * zoom, 5 * zoom)
                mask += QRegion(outline.toFillPolygon().toPolygon())
        self.setMask(mask)

    def _show_tip(self) -> None:
        panel = next((one for one in self.panels.values() if one.isVisible() and one.hovered), None)
        if panel is None:
            self.tip.hide()
            return
        spot = panel.spots[panel.hovered]
        beside: QRect = panel.zoomed(spot.box).toRect().translated(panel.pos() + self.pos())
        self.tip.show_beside(spot.tip(), beside, self.geometry(), panel.zoom)
