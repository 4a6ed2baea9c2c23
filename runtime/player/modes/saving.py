"""Saving a level as it is played, and loading it: by a key, at a checkpoint, or from the menus."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from behaviours.assets.problems import BadInput
from runtime.player.drawing.panels import clock_of
from runtime.player.menus.page import MenuItem, Page
from runtime.player.modes import save_cards as cards
from runtime.player.modes.host import ModeHost
from runtime.player.modes.pages import title_of
from runtime.player.storage.hooks import save_hooks
from runtime.player.storage.save_list import KEPT, SaveEntry, Series
from runtime.player.storage.saves import SaveDetails
from runtime.world.world import World

_UNSAVED = "It could not be saved"


@dataclass
class _Run:
    """What is remembered from the start of a level, or from a load, until its screen goes."""

    passed: set[str]  # Checkpoints. Those that it starts in are among them.
    quick: Path | None = None  # The quicksave that it has made, or came from.


class LevelSaving:
    """The saving and loading of whole worlds, with the pages for both."""

    def __init__(self, window: ModeHost) -> None:
        self._window, self._menu, self._saves = window, window.menu, window.saves
        self._hooks = save_hooks()
        self._known_run: _Run | None = None
        self._slot: int | None = None  # The one last chosen.

    def leave(self) -> None:
        self._known_run = None

    def pass_checkpoints(self) -> None:
        """Saves at each that is reached for the first time."""
        world, passed = self._window.game.world, self._run.passed
        fresh = {own: title for own, title in self._checkpoints_reached().items() if own not in passed}
        passed.update(fresh)
        if fresh and not world.outcome:
            self._save_in_play("checkpoint", "Checkpoint saved", next(iter(fresh.values())))

    def quick_save(self) -> None:
        if not self._window.game.world.outcome and self._save_in_play("quick", "Quicksaved"):
            self._run.quick = self._window.last_save

    def quick_load(self) -> None:
        """A slip of the finger must not swap this run for an old one, so that is only offered."""
        entries = self._saves.entries()
        if self._run.quick and self._run.quick in (entry.path for entry in entries):
            self._load(self._run.quick)
        elif rows := [row for row, entry in enumerate(entries) if entry.kind == "quick"]:
            self._window.pause()
            self._open_list(rows[0])
        else:
            self._window.toast.tell("There is no quicksave yet.")

    def save_on_leaving(self) -> bool:
        return self._save_in_menu(partial(self._saves.write_next, "leaving"))

    def title_items(self) -> list[MenuItem]:
        newest = [self._item(entry, "Continue", "history") for entry in self._saves.entries()[:1]]
        return [*newest, *self.list_item()]

    def quick_item(self) -> MenuItem:
        """It goes next to Resume, for a pad, which has no button to spare."""
        key = self._window.options.bindings.label(self._window.mode.scheme, "quick_save", self._menu.device)
        note = f"The last {KEPT['quick']} are kept." + (f" {key} does this at any time." if key else "")
        return MenuItem("Quicksave", "flash", self._quick_save_in_menu, note)

    def pause_items(self) -> list[MenuItem]:
        return [MenuItem("Save", "content-save", self._open_slots), *self.list_item()]

    def defeat_items(self, world: World, frame: int, again: MenuItem) -> list[MenuItem]:
        """The first is the nearest way back that is not into the same defeat."""
        entries, level = self._saves.entries(), world.level_name
        row = next((row for row, one in enumerate(entries) if one.path == self._window.last_save), None)
        if row is None:
            return [again, *self.list_item()]
        last = self._item(entries[row], "Load the last save", "history")
        if not self._saves.is_too_late(entries[row].path, level, frame):
            return [last, *self.list_item(), again]
        for entry in entries[row + 1 :]:
            save = self._saves.summary(entry.path)
            is_earlier = save and save.level == level and save.frame < frame
            if is_earlier and not self._saves.is_too_late(entry.path, level, frame):
                note = "The last save was made moments before the end."
                return [
                    self._item(entry, "Load an earlier save", "history", note),
                    last,
                    *self.list_item(),
                    again,
                ]
        return [again, last, *self.list_item()]

    def shortcuts(self, scheme: str) -> dict[str, Callable[[], object]]:
        """The inputs that work under a menu too."""
        inputs = partial(self._window.options.bindings.all_inputs, scheme)
        saving = dict.fromkeys(inputs("quick_save"), self.quick_save)
        return {**saving, **dict.fromkeys(inputs("quick_load"), self.quick_load)}

    def _checkpoints_reached(self) -> dict[str, str]:
        world = self._window.game.world
        return {own: title for hooks in self._hooks for own, title in hooks.checkpoints(world).items()}

    @property
    def _run(self) -> _Run:
        """It is worked out from the save that the screen's game came from, whichever mode loaded that."""
        if self._known_run is None:
            path = self._window.last_save
            save = self._saves.summary(path) if path else None
            run = self._known_run = _Run({*self._checkpoints_reached(), *(save.checkpoints if save else ())})
            for entry in (entry for entry in self._saves.entries() if entry.path == path):
                run.quick = path if entry.kind == "quick" else None
                self._slot = entry.number if entry.kind in ("slot", "before") else self._slot
        return self._known_run

    def _write(self, write: Callable[[World, SaveDetails], Path], title: str = "") -> None:
        """Raises `BadInput`."""
        window, world = self._window, self._window.game.world
        passed, picture = sorted(self._run.passed), cards.picture_of(window.showing)
        window.last_save = write(world, SaveDetails(title, cards.standing_in(world), passed, picture))
        window.saved_at = world.frame

    def _save_in_play(self, series: Series, news: str, title: str = "") -> bool:
        try:
            self._write(partial(self._saves.write_next, series), title)
        except BadInput as error:
            self._window.toast.tell(f"{_UNSAVED}.\n{error}", is_bad=True)
            return False
        self._window.toast.tell(news)
        return True

    def _save_in_menu(self, write: Callable[[World, SaveDetails], Path]) -> bool:
        try:
            self._write(write)
        except BadInput as error:
            self._menu.show_trouble(_UNSAVED, error)
            return False
        return True

    def _open_slots(self) -> None:
        """At the slot that is in use, or else the first that is empty, or else the first."""
        taken = {entry.number for entry in self._saves.entries() if entry.kind == "slot"}
        self._menu.push(self._slots)
        slot = self._slot or next((one for one in self._saves.slots if one not in taken), 1)
        self._menu.current = slot - 1

    def _slots(self) -> Page:
        held = {entry.number: entry for entry in self._saves.entries() if entry.kind == "slot"}
        items: list[MenuItem] = []
        for number in self._saves.slots:
            save = partial(self._save_to, number)
            if entry := held.get(number):
                note = f"The save that it holds can still be loaded, as “Slot {number}, before”."
                items.append(self._item(entry, note=note, run=save))
            else:
                items.append(MenuItem(f"Slot {number}", "content-save-outline", save, value="Empty"))
        above = title_of(self._window.project, self._window.game.world.level_name)
        return Page("Save", [*items, self._back()], above)

    def _save_to(self, slot: int) -> None:
        if self._save_in_menu(partial(self._saves.write_slot, slot)):
            self._slot = slot
            self._menu.back()
            self._menu.say(f"Saved in slot {slot}.", "good")

    def _quick_save_in_menu(self) -> None:
        if self._save_in_menu(partial(self._saves.write_next, "quick")):
            self._run.quick = self._window.last_save
            self._window.resume()
            self._window.toast.tell("Quicksaved")

    def list_item(self) -> list[MenuItem]:
        count = len(self._saves.entries())
        value = "1 save" if count == 1 else f"{count} saves"
        return [MenuItem("Load", "folder-open", self._open_list, value=value)] if count else []

    def _open_list(self, row: int = 0) -> None:
        self._menu.push(self._list)
        self._menu.current = row
        self._menu.refresh()

    def _list(self) -> Page:
        items = [*map(self._item, self._saves.entries()), self._back()]
        return Page("Load", items, "The newest is first", is_dense=len(items) > 9)

    def _item(
        self,
        entry: SaveEntry,
        title: str = "",
        icon: str = "",
        note: str = "",
        run: Callable[[], object] | None = None,
    ) -> MenuItem:
        """By default it has the save's own name, and loads it."""
        name, run = cards.name_of(entry), run or partial(self._load, entry.path)
        if (save := self._saves.summary(entry.path)) is None:
            return MenuItem(title or name, "alert", run, note, "Cannot be read")
        project, clock = self._window.project, clock_of(save.frame)
        level = title_of(project, save.level)
        lines = (
            f"{name}: {save.title}" if save.title else name,
            " · ".join(filter(None, (level, clock, save.standing))),
            f"Saved {cards.date_of(entry)}",
        )
        value = f"{level} · {clock}" if len(project.library.names("levels")) > 1 else clock
        art = partial(cards.draw_card, save.picture, lines)
        return MenuItem(title or name, icon or cards.icon_of(entry), run, note, value, art=art)

    def _load(self, path: Path) -> None:
        entries = self._saves.entries()
        row = next((row for row, entry in enumerate(entries) if entry.path == path), len(entries))
        try:
            self._window.continue_from(path)
        except BadInput as error:
            earlier = [
                self._item(one, "Use the save before it", "history") for one in entries[row + 1 : row + 2]
            ]
            self._window.pause()
            self._menu.show_trouble("The save cannot be used", error, *earlier)

    def _back(self) -> MenuItem:
        return MenuItem("Back", "arrow-left", self._menu.back)
