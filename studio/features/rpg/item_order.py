"""The dialog that asks what item to spawn."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from behaviours.assets.problems import unknown
from behaviours.assets.tables import amounts_in
from behaviours.keys.types import Point
from runtime.features.rpg.item_commands import SpawnItem
from runtime.features.rpg.loot import best_roll
from runtime.features.rpg.rows import QUALITIES
from runtime.features.rpg.rules import Rules, title_of
from studio.look.widgets import Choice, label

_ANY = "any"


class ItemOrder(QDialog):
    """The dialog that asks which item to spawn.

    It opens as `last` left it. Once it is accepted, `order` is the command.
    """

    def __init__(self, parent: QWidget | None, rules: Rules, at: Point, last: SpawnItem) -> None:
        super().__init__(parent)
        self._rules, self._at, self.order = rules, at, last
        self.setWindowTitle("Spawn an item")
        self.base, self.quality, self.adder = Choice(), Choice(), Choice()
        self.base.addItem(_ANY)
        for name, row in sorted(rules.items.items(), key=lambda pair: pair[1].type):
            title = f"{row.type}: {title_of(name, row)}"
            self.base.addItem(f"{title} (unique)" if row.unique else title, name)
        self.base.setCurrentIndex(max(0, self.base.findData(last.base)))
        self.quality.offer([_ANY, *QUALITIES], last.quality or _ANY)
        self.level = QSpinBox(minimum=1, maximum=1000, value=last.level or 1)
        self.level.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        typed = ", ".join(f"{name} {amount:.12g}" for name, amount in (last.stats or {}).items())
        self.stats = QLineEdit(typed, placeholderText="rolled; or as in: armour 5, speed -10")
        self.stats.setMinimumWidth(320)
        self.adder.setPlaceholderText("Add a stat…")
        self.adder.addItems(sorted(rules.stats))
        self.adder.activated.connect(self._add_stat)
        self.fault = label(tone="failure", wrap=True)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        fields = {"Type": self.base, "Quality": self.quality, "Level": self.level, "Stats": self.stats}
        for title, field in (*fields.items(), ("", self.adder), ("", self.fault)):
            form.addRow(title, field)
        form.addRow(buttons)
        self.base.currentIndexChanged.connect(self._fit_quality)
        self._fit_quality()

    def accept(self) -> None:
        try:
            stats = amounts_in(self.stats.text())
            for name in (name for name in stats if name not in self._rules.stats):
                raise ValueError(unknown("stat", name, self._rules.stats))
        except ValueError as error:
            self.fault.setText(f"Stats: {error}")
            self.adjustSize()
            return
        quality = (None, *QUALITIES)[self.quality.currentIndex()]
        self.order = SpawnItem(self._at, self.base.currentData(), quality, self.level.value(), stats or None)
        super().accept()

    def _fit_quality(self) -> None:
        """A unique or a consumable has only the one quality."""
        row = self._rules.items.get(self.base.currentData())
        fixed = None
        if row and row.unique:
            fixed = "unique"
        elif row and row.type == "consumable":
            fixed = "common"
        self.quality.setEnabled(not fixed)
        self.quality.setCurrentText(fixed or self.quality.currentText())

    def _add_stat(self, index: int) -> None:
        name = self.adder.itemText(index)
        amount = f"{best_roll(self._rules, name, self.level.value()) or 1:g}"
        self.stats.setText(f"{self.stats.text().rstrip(', ')}, {name} {amount}".lstrip(", "))
        self.stats.setFocus()
        self.stats.setSelection(len(self.stats.text()) - len(amount), len(amount))
        self.adder.setCurrentIndex(-1)
