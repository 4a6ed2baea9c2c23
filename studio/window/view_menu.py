"""The View menu: zoom, overlays, themes, layouts and panels."""

from functools import partial

from PySide6.QtGui import QKeySequence

from studio.editors.world.installed import SWITCHES
from studio.editors.world.plugin import Switch
from studio.look.theme import THEMES
from studio.panels.actions import Action, Groups, Submenu
from studio.window.panel_window import PanelWindow

_Standard = QKeySequence.StandardKey


def view_menu(window: PanelWindow) -> Groups:
    trees, world, look, action = window.trees, window.world.view, window.context.look, partial(Action, window)

    def zoom(factor: float) -> None:
        (world if world.hasFocus() else trees.drawn).zoom(factor)

    def fit() -> None:
        world.fit()
        trees.drawn.fit()

    def overlay(switch: Switch) -> Action:
        name = switch.name

        def shown() -> bool:
            return name in world.overlays

        def why_not() -> str:
            snapshot = window.context.session.snapshot
            if snapshot is None or snapshot.has_level:
                return "" if switch.of_levels else "only another program reports these"
            return "" if switch.of_programs else "it is for a level, and this run has none"

        def toggle() -> None:
            world.show_overlay(name, not shown())

        return action(name.capitalize(), toggle, [*switch.keys], why_not=why_not, on=shown)

    def theme(name: str) -> Action:
        return action(
            f"{name.capitalize()} theme", partial(look.use, name), on=lambda: look.theme.name == name
        )

    return [
        {
            "commands": action(
                "Command palette…", window.show_commands, ["Ctrl+K", "Ctrl+Shift+P"], ("magnify", "text")
            ),
            "problems": action("Show problems", window.show_problems, ["Ctrl+Shift+M"]),
        },
        {
            "zoom_in": action("Zoom in", partial(zoom, 1.25), [_Standard.ZoomIn, "Ctrl+="]),
            "zoom_out": action("Zoom out", partial(zoom, 0.8), [_Standard.ZoomOut]),
            "fit": action("Fit tree and world", fit, ["Ctrl+0"]),
            "close_tab": action(
                "Close tree",
                trees.close_tab,
                ["Ctrl+W"],
                why_not=lambda: "" if trees.file else "no tree is open",
            ),
        },
        *trees.options.menu,
        *window.panel_commands.groups(),
        Submenu("Overlays", {switch.name: overlay(switch) for switch in SWITCHES}),
        Submenu("Theme", {name: theme(name) for name in THEMES}),
    ]
