"""Opening and filtering an inventory of 10,000 items, and what carrying them costs the game."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from PySide6.QtCore import QSortFilterProxyModel
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QApplication, QTableView

from runtime.features.rpg.character import Character
from runtime.features.rpg.commands import Arrive
from runtime.features.rpg.hero import snapshot
from runtime.features.rpg.item_commands import Equip
from runtime.features.rpg.player.roster import CharacterFile
from runtime.features.rpg.player.sheets.listing import Filter
from runtime.features.rpg.player.sheets.sorting import SortKey
from runtime.features.rpg.systems import Rpg
from runtime.recording.drafts import checkpoint_of
from runtime.recording.recorder import Recorder
from runtime.view.icon_font import icon_font
from tests.support.delver import pit
from tests.support.outfitter import Outfitter, hoard

COUNT, RUNS = 10_000, 7


def timed(work, *arguments):
    start = process_time()
    work(*arguments)
    QApplication.processEvents()
    return (process_time() - start) * 1000


def skulk(items):
    user = Outfitter(Character(inventory=items), (1920, 1080))
    times = {"Open": timed(user.open, "inventory")}
    times["Search"] = timed(user.panel.search.setText, "of the")
    times["Filter by rarity"] = timed(user.panel.add_filter, Filter("rarity", "rare"))
    user.panel.search.clear()
    user.panel.filters = []
    user.panel.keys = [SortKey("Rarity"), SortKey("Level")]
    times["Sort all by three keys"] = timed(user.panel.sort_by, 2, SortKey("Name"))
    user.close()
    return times


def stock(items):
    view, model = QTableView(), QStandardItemModel()
    by_name, by_rarity = QSortFilterProxyModel(), QSortFilterProxyModel(filterKeyColumn=1)
    view.resize(550, 790)

    def open_():
        for item in sorted(items, key=lambda item: (item.type, -item.id)):
            model.appendRow([QStandardItem(text) for text in (item.title, item.quality, f"{item.level:3}")])
        by_name.setSourceModel(model)
        by_rarity.setSourceModel(by_name)
        view.setModel(by_rarity)
        view.show()

    def narrow(proxy, text):
        view.setModel(None)  # Or the rows would go one run at a time, which takes seconds.
        by_rarity.setSourceModel(None)
        proxy.setFilterFixedString(text)
        by_rarity.setSourceModel(by_name)
        view.setModel(by_rarity)

    times = {"Open": timed(open_), "Search": timed(narrow, by_name, "of the")}
    times["Filter by rarity"] = timed(narrow, by_rarity, "rare")
    narrow(by_name, "")
    narrow(by_rarity, "")
    times["Sort all by three keys"] = timed(lambda: [model.sort(column) for column in (0, 2, 1)])
    view.close()
    return times


def carrying(items, file):
    world = pit(*[("rat", 12 + gap) for gap in range(10)])[0]
    recorder = Recorder(world)
    times = {"Arrive, recorded": timed(recorder.send, Arrive("hero", Character(level=50, inventory=items)))}
    steps = [timed(recorder.step) for _ in range(180)]
    return times | {
        "A recorded step": median(steps),
        "The slowest of those": max(steps),
        "Equip": timed(recorder.send, Equip("hero", next(one.id for one in items if one.type == "weapon"))),
        "The recorder's saved state": timed(checkpoint_of, world),
        "A snapshot for the autosave": timed(snapshot, Rpg.find(world)),
        "Writing that, on another thread": timed(file.write, snapshot(Rpg.of(world))),
    }


def compare(headings, first, second):
    runs = [(first(), second()) for _ in range(RUNS)]
    print(f"\n| | {headings[0]}, ms | {headings[1]}, ms |\n| --- | --- | --- |")
    for step in runs[0][0]:
        print(f"| {step} |", *(f"{median(run[side][step] for run in runs):.2f} |" for side in (0, 1)))
    return runs


def main():
    _app, items = QApplication([]), hoard(COUNT)
    icon_font(12)  # In a game the HUD has loaded the icons.
    runs = compare(("Skulk", "QTableView"), lambda: skulk(items), lambda: stock(items))
    print(f"The first opening: {runs[0][0]['Open']:.0f} ms")
    with TemporaryDirectory() as folder:
        file = CharacterFile(Path(folder), "hoarder")
        compare(
            ("10 items", f"{COUNT:,} items"),
            lambda: carrying(items[:10], file),
            lambda: carrying(items, file),
        )


if __name__ == "__main__":
    main()
