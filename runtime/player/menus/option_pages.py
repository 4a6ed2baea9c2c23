"""The options, and the pages that rebind keys and pads."""

from collections.abc import Callable
from functools import partial

from runtime.player.inputs.actions import DIRECT, DIRECTIONS
from runtime.player.inputs.bindings import ACTIONS, SCHEMES, Device, label_of
from runtime.player.menus.menu import Menu
from runtime.player.menus.page import MenuItem, Page
from runtime.player.storage.options import LOUDEST, Options


def _schemes_on(device: Device) -> list[str]:
    return [name for name, scheme in SCHEMES.items() if device == "keys" or scheme.sticks]


class OptionPages:
    """The builder of the menu pages for options and bindings.

    `changed` puts the options into effect and keeps them.
    """

    def __init__(self, menu: Menu, options: Options, changed: Callable[[], object]) -> None:
        self._menu, self._options, self._changed = menu, options, changed
        self._scheme = DIRECT.name

    def open(self, scheme: str) -> None:
        self._scheme = scheme
        self._menu.push(self._general)

    def _general(self) -> Page:
        chosen, menu = self._options.chosen, self._menu
        other = partial(self._set, "detail", "low" if chosen.detail == "high" else "high")
        plainly = "Low is for a slow computer: 30 pictures a second, plain figures and no dust."
        items = [
            self._switch("Full screen", "fullscreen", "full_screen", "F11 does this at any time."),
            MenuItem("Detail", "shimmer", other, plainly, chosen.detail.capitalize(), lambda _: other()),
            self._volume("Music", "music", "music"),
            self._volume("Effects", "volume-high", "effects"),
            self._switch(
                "Tips", "lightbulb-on", "tips", "The controls as a level starts, and a tip in a pause."
            ),
            MenuItem("Keys and mouse", "keyboard", partial(menu.push, partial(self._bindings, "keys"))),
            MenuItem("Gamepad", "controller-classic", partial(menu.push, partial(self._bindings, "pad"))),
            MenuItem("Back", "arrow-left", menu.back),
        ]
        return Page("Options", items)

    def _switch(self, title: str, icon: str, field: str, note: str) -> MenuItem:
        is_on = getattr(self._options.chosen, field)
        flip = partial(self._set, field, not is_on)
        return MenuItem(title, icon, flip, note, adjust=lambda _: flip(), is_on=is_on)

    def _volume(self, title: str, icon: str, field: str) -> MenuItem:
        level = getattr(self._options.chosen, field)

        def adjust(change: int) -> None:
            self._set(field, min(max(level + change, 0), LOUDEST))

        return MenuItem(title, icon, adjust=adjust, notches=(level, LOUDEST))

    def _set(self, field: str, value: object) -> None:
        setattr(self._options.chosen, field, value)
        self._changed()

    def _bindings(self, device: Device) -> Page:
        if self._scheme not in _schemes_on(device):
            self._scheme = DIRECT.name
        scheme, bindings, swap = self._scheme, self._options.bindings, partial(self._swap, device)
        note = SCHEMES[scheme].sticks if device == "pad" else SCHEMES[scheme].note
        rows = [
            MenuItem(
                action.title,
                run=partial(self._menu.await_input, device, partial(self._bind, name)),
                keys=tuple(map(label_of, bindings.inputs(scheme, name, device))),
            )
            for name, action in ACTIONS[scheme].items()
            if device == "keys" or name not in DIRECTIONS
        ]
        items = [
            MenuItem("When playing", "", swap, note, SCHEMES[scheme].title, swap),
            *rows,
            MenuItem("Restore the defaults", "restore", partial(self._restore, device)),
            MenuItem("Back", "arrow-left", self._menu.back),
        ]
        return Page("Gamepad" if device == "pad" else "Keys and mouse", items, "Options", is_dense=True)

    def _swap(self, device: Device, by: int = 1) -> None:
        schemes = _schemes_on(device)
        self._scheme = schemes[(schemes.index(self._scheme) + by) % len(schemes)]

    def _bind(self, action: str, name: str) -> None:
        scheme, bindings = SCHEMES[self._scheme], self._options.bindings
        if name in scheme.reserved:
            self._menu.say(scheme.why_reserved.format(label_of(name)), "bad")
            return
        if loser := bindings.bind(scheme.name, action, name):
            self._menu.say(f"{label_of(name)} was taken from “{ACTIONS[scheme.name][loser].title}”.")
        elif scheme.shares_with and (shared := bindings.action(scheme.shares_with, name)):
            title = ACTIONS[scheme.shares_with][shared].title
            self._menu.say(f"While both play, {label_of(name)} is not the first player's “{title}”.")
        self._changed()

    def _restore(self, device: Device) -> None:
        self._options.bindings.reset(self._scheme, device)
        self._menu.say("The defaults are back.", "good")
        self._changed()
