"""The menus for an RPG's characters."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from behaviours.assets.problems import BadInput, Report
from runtime.features.rpg import floors
from runtime.features.rpg.character import Character
from runtime.features.rpg.options import Difficulty, RpgOptions
from runtime.features.rpg.player.portrait import draw_portrait, own_art_of_hero, place_of
from runtime.features.rpg.player.roster import LONGEST_NAME, InUse, RosterEntry, tidy
from runtime.features.rpg.player.session import DungeonSession
from runtime.features.rpg.project_fields import RpgField
from runtime.player.menus.page import Field, MenuItem, Page
from runtime.player.modes.host import ModeHost

_LOOKS = {"knight": "Knight", "person": "Ranger", "mage": "Mage", "goblin": "Goblin", "skeleton": "Revenant"}
_COLOURS = {
    "#4f8fe8": "Blue",
    "#d9483f": "Red",
    "#3fa868": "Green",
    "#e0a93c": "Gold",
    "#9468e0": "Violet",
    "#35b8bd": "Teal",
    "#e873b8": "Rose",
    "#d9dde6": "White",
}
_NAMES = ("Ash", "Brann", "Corvin", "Dagny", "Edda", "Fenn", "Greer", "Hale", "Isolde", "Joren")


class CharacterPages:
    """The builder of the pages that list, make and delete characters."""

    def __init__(self, window: ModeHost, session: DungeonSession) -> None:
        self._window, self._menu, self._session = window, window.menu, session
        self._entries: list[RosterEntry] = []
        self._draft = Character("", "knight", next(iter(_COLOURS)))

    def look_for_characters(self) -> None:
        self._entries = self._session.roster.entries()

    def title_items(self) -> list[MenuItem]:
        latest = [self._item_of(entry, "Continue", entry.name) for entry in self._entries[:1]]
        return [MenuItem("Play", "play", self._open_list if latest else self._open_draft), *latest]

    def _open_list(self) -> None:
        self._menu.push(self._list)

    def _list(self) -> Page:
        deleting = MenuItem("Delete a character", "delete", partial(self._menu.push, self._deleting))
        items = [
            *(self._item_of(entry, entry.name, _standing(entry)) for entry in self._entries),
            MenuItem("New character", "account-plus", self._open_draft),
            *([deleting] if self._entries else []),
            self._back(),
        ]
        return Page("Characters", items, self._window.project.name)

    def _item_of(self, entry: RosterEntry, title: str, value: str) -> MenuItem:
        character = entry.character
        icon = "skull" if character and character.hardcore else "account"
        art = partial(draw_portrait, self._window.project, character) if character else None
        return MenuItem(
            title, "alert" if entry.trouble else icon, partial(self._choose, entry), value=value, art=art
        )

    def _choose(self, entry: RosterEntry, is_earlier: bool = False) -> None:
        file = entry.file
        path = file.previous if is_earlier else file.latest
        try:
            self._session.play(path, file)
        except InUse as error:
            self._menu.show_trouble(f"{entry.name} is in use", error)
        except BadInput as error:
            file.distrust(path)
            note = "The save that cannot be used is kept, beside the others."
            earlier = MenuItem("Use the save before it", "history", partial(self._choose, entry, True), note)
            has_earlier = not is_earlier and entry.character is not None and file.previous.exists()
            self._menu.show_trouble("The save cannot be used", error, earlier if has_earlier else None)

    def _open_draft(self) -> None:
        self._draft = replace(self._draft, name="")
        with suppress(BadInput):  # So that its picture holds its weapon. Beginning reports the error.
            self._draft = floors.create(self._window.project, self._draft)
        self._menu.push(self._making)

    def _making(self) -> Page:
        draft, options = self._draft, RpgField.of(self._window.project.settings(Report())).rpg or RpgOptions()
        art = partial(draw_portrait, self._window.project, draft)

        def choice(
            title: str, icon: str, field: str, among: Sequence[Any], value: str, note: str = ""
        ) -> MenuItem:
            def turn(by: int = 1) -> None:
                self._set(field, among[(among.index(getattr(draft, field)) + by) % len(among)])

            return MenuItem(title, icon, turn, note, value, turn, art=art)

        flip = partial(self._set, "hardcore", not draft.hardcore)
        name = Field(draft.name, LONGEST_NAME, partial(self._set, "name"))
        items = [
            MenuItem(
                "Name",
                "pencil",
                self._name_it,
                "Type a name, or choose this row to be given one.",
                field=name,
                art=art,
            ),
            choice(
                "Look",
                "account",
                "look",
                list(_LOOKS),
                _LOOKS[draft.look or ""],
                "There are no classes: anyone can learn any talent.",
            ),
            choice("Colour", "palette", "colour", list(_COLOURS), _COLOURS[draft.colour or ""]),
            choice(
                "Difficulty",
                "sword-cross",
                "difficulty",
                get_args(Difficulty),
                draft.difficulty.title(),
                _terms_of(options, draft.difficulty),
            ),
            MenuItem(
                "Hardcore",
                "skull",
                flip,
                "It lasts until the first death. The character then plays on as softcore.",
                adjust=lambda _: flip(),
                is_on=draft.hardcore,
                art=art,
            ),
            MenuItem("Begin", "play", self._begin, art=art),
            self._back(),
        ]
        if own_art_of_hero(self._window.project):
            items = [item for item in items if item.title not in ("Look", "Colour")]
        return Page("New character", items, self._window.project.name)

    def _set(self, field: str, value: object) -> None:
        self._draft = replace(self._draft, **{field: value})

    def _name_it(self) -> None:
        if tidy(self._draft.name):
            self._menu.current += 1
        else:
            names = (f"{name} {number or ''}".strip() for number in range(100) for name in _NAMES)
            self._set("name", next((name for name in names if not self._session.roster.why_not(name)), ""))

    def _begin(self) -> None:
        if reason := self._session.roster.why_not(self._draft.name):
            self._menu.current = 0
            self._menu.say(reason, "bad")
        else:
            character = replace(self._draft, name=tidy(self._draft.name))
            self._attempt("The character cannot be made", partial(self._session.create, character))

    def _deleting(self) -> Page:
        items = [
            MenuItem(
                entry.name,
                "delete",
                partial(self._menu.push, partial(self._confirming, entry)),
                value=_standing(entry),
                art=partial(draw_portrait, self._window.project, entry.character)
                if entry.character
                else None,
            )
            for entry in self._entries
        ]
        return Page("Delete a character", [*items, self._back()], self._window.project.name, tone="bad")

    def _confirming(self, entry: RosterEntry) -> Page:
        delete = partial(self._attempt, "It cannot be deleted", partial(self._delete, entry))
        art = partial(draw_portrait, self._window.project, entry.character) if entry.character else None
        items = [
            MenuItem("Keep", "arrow-left", self._menu.back, art=art),
            MenuItem("Delete for ever", "delete", delete, art=art),
        ]
        text = "Its levels, talents and items will be gone. This cannot be undone."
        return Page(f"Delete {entry.name}?", items, text=text, tone="bad")

    def _delete(self, entry: RosterEntry) -> None:
        entry.file.delete()
        self.look_for_characters()
        self._menu.back()
        self._menu.back()
        self._menu.say(f"{entry.name} has been deleted.")

    def _attempt(self, title: str, run: Callable[[], object]) -> None:
        try:
            run()
        except BadInput as error:
            self._menu.show_trouble(title, error)

    def _back(self) -> MenuItem:
        return MenuItem("Back", "arrow-left", self._menu.back)


def _standing(entry: RosterEntry) -> str:
    if entry.trouble or entry.character is None:
        return "Cannot be read"
    return f"Level {entry.character.level} · {place_of(entry.character.floor)}"


def _terms_of(options: RpgOptions, difficulty: Difficulty) -> str:
    might, pay = getattr(options, difficulty, 1.0), options.reward_on(difficulty)
    terms = f"Monsters have {might:.0%} of their health and damage."
    if pay == 1:
        return terms
    loot = "more and better" if pay > 1 else "less and poorer"
    return f"{terms} They give {pay:.0%} of the experience, and {loot} loot."
