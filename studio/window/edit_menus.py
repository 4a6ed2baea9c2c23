"""The Edit and Level menus, whose keys work while the tree or the world has the focus."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

from studio.editors.world.installed import POKING_TOOLS, TOOLS
from studio.editors.world.level_actions import TURNS, layer_actions, move_actions, selection_actions
from studio.editors.world.tool_keys import PLAY, SELECT, tool_key
from studio.editors.world.tools.tool import Tool
from studio.panels.actions import Action, Groups, Submenu
from studio.panels.page import BUILD
from studio.window.panel_window import PanelWindow

_Standard = QKeySequence.StandardKey


def edit_menu(window: PanelWindow) -> Groups:
    history, trees, action = window.context.workspace.history, window.trees, partial(Action, window)
    groups = [
        {
            "undo": action(
                lambda: f"Undo {history.undoText()}".strip(),
                partial(window.step_history, history.undo),
                [_Standard.Undo],
                ("undo", "text"),
                lambda: "" if history.canUndo() else "there is nothing to undo",
            ),
            "redo": action(
                lambda: f"Redo {history.redoText()}".strip(),
                partial(window.step_history, history.redo),
                [_Standard.Redo, "Ctrl+Y"],
                ("redo", "text"),
                lambda: "" if history.canRedo() else "there is nothing to redo",
            ),
        },
    ]

    def edit_node() -> None:
        window.go_to_panel(window.inspector)
        window.inspector.take_focus()

    def open_node() -> None:
        if not trees.open_selected() and not trees.commands.why_not_change():
            edit_node()

    edits = trees.commands
    some, below_root = edits.why_not_change, edits.why_not_below_root
    on_canvas = [
        {
            "cut": action("Cut", edits.cut, [_Standard.Cut], why_not=below_root),
            "copy": action("Copy", edits.copy, [_Standard.Copy], why_not=edits.why_none),
            "paste": action("Paste", edits.paste, [_Standard.Paste], why_not=edits.why_not_add),
            "duplicate_nodes": action("Duplicate", edits.duplicate, ["Ctrl+D"], why_not=some),
            "delete": action("Delete", edits.delete, ["Del", "Backspace"], why_not=below_root),
            "select_all": action(
                "Select all nodes", trees.select_all, [_Standard.SelectAll], why_not=edits.why_no_tree
            ),
        },
        {
            "add": action("Add node…", trees.popups.quick_add, ["Tab"], why_not=edits.why_not_add),
            "rename_node": action("Rename node", trees.rename, ["Shift+F2"], why_not=some),
            "retype": action("Change type…", trees.popups.change_type, ["Ctrl+T"], why_not=some),
            "wrap": action("Wrap in…", trees.popups.wrap, ["Ctrl+G"], why_not=some),
            "extract": action("Extract subtree…", trees.extract, ["Ctrl+E"], why_not=some),
            "earlier": action(
                "Move earlier", partial(edits.shift, -1), ["Ctrl+Left", "Ctrl+Up"], why_not=below_root
            ),
            "later": action(
                "Move later", partial(edits.shift, 1), ["Ctrl+Right", "Ctrl+Down"], why_not=below_root
            ),
            "disconnect": action(
                "Disconnect as a draft", edits.disconnect_parts, ["Ctrl+U"], why_not=below_root
            ),
            "disable": action("Disable or enable", edits.toggle_disabled, ["Ctrl+/"], why_not=below_root),
            "fold": action("Fold, or open in place", edits.toggle_fold, ["Ctrl+."], why_not=edits.why_none),
            "open_node": action("Open, or edit", open_node, ["Return"], why_not=edits.why_none),
            "go_back": action(
                "Back out of the state or machine", trees.go_back, ["Alt+Up"], why_not=trees.why_not_back
            ),
            "edit_node": action("Edit in the inspector", edit_node, ["Ctrl+Return"], why_not=some),
            "open_source": action("Open source", trees.open_source, ["F12"], why_not=edits.why_none),
        },
    ]
    for one in (one for group in on_canvas for one in group.values()):
        one.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        for view in trees.views:
            view.addAction(one)

    def find() -> None:
        window.go_to_panel(trees)
        trees.start_search()

    finding = {
        "find": action("Find in tree…", find, [_Standard.Find], why_not=edits.why_no_tree),
    }
    going = {
        "to_tree": action("Go to the tree", partial(window.go_to_panel, trees), ["Ctrl+1"]),
        "to_world": action("Go to the world", partial(window.go_to_panel, window.world.view), ["Ctrl+2"]),
    }
    inspector = window.inspector

    def search_fields() -> None:
        window.go_to_panel(inspector)
        inspector.start_search()

    inspecting = {
        "search_fields": action("Search the inspector", search_fields, ["Ctrl+Shift+I"]),
        "fold_sections": action(
            "Fold or open the inspector's sections",
            inspector.fold_all,
            ["Ctrl+Shift+U"],
            why_not=inspector.why_no_sections,
        ),
    }
    submenus = {"State machine": trees.machine.actions, "Inspector": inspecting, "Go to": going}
    return [*groups, *on_canvas, finding, *(Submenu(*one) for one in submenus.items())]


def level_menu(window: PanelWindow) -> Groups:
    view, action = window.world.view, partial(Action, window)

    def why_not() -> str:
        """With errors in the level, a tool can still be chosen. A recording's lack cannot be put right."""
        session = window.context.session
        return session.why_no_commands if session.target else ""

    def tool(own: Tool | None, title: str, key: str, icon: str) -> Action:
        def is_on() -> bool:
            return view.tool is own and not view.controls.is_active

        use, keys = partial(view.use_tool, own), partial(tool_key, key)
        return action(title, use, keys, (icon, "text"), why_not if own else str, is_on)

    playing = action(
        "Play here",
        partial(view.use_tool, None, True),
        partial(tool_key, PLAY),
        ("gamepad-variant", "success"),
        why_not,
        on=lambda: view.controls.is_active,
    )
    tools = {"Play here": playing, "Select": tool(None, "Select", SELECT, "cursor-default")}
    tools |= {own.title: tool(own, own.title, own.key, own.icon) for own in TOOLS}
    poking = {own.title: tool(own, own.title, own.key, own.icon) for own in POKING_TOOLS}
    context, contents = window.context, window.contents

    def find() -> None:
        window.bring_up(contents, BUILD)
        window.go_to_panel(contents)

    editing, selecting, arranging = selection_actions(context, view)
    editing["rename_placed"] = action(
        "Rename in level…", contents.rename, ["Shift+F2"], why_not=contents.why_no_rename
    )
    moving, layers = move_actions(view), layer_actions(context, view)
    new_tile = {"new_tile": window.swatches.new_tile} | window.swatches.art.commands
    window.world.tools.add_tools(tools.values())
    window.world.tools.add_tools(arranging[title] for title in TURNS)
    window.world.tools.add_tools(poking.values())
    groups: Groups = [Submenu("Tools", tools), Submenu("In this run only", poking), layers]
    groups += [editing, selecting, moving, arranging, new_tile]
    for in_world in (one for group in groups for one in group.values()):
        in_world.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        view.addAction(in_world)
    for pasting in (editing["paste_placed"], editing["paste_in_place"]):
        # The project's list has the keys just after another level was opened there.
        pasting.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        window.project.addAction(pasting)
    view.selection_menu = [*editing.values(), *arranging.values()]
    contents.table.addActions([*editing.values(), selecting["frame"]])
    return [*groups, {"find_placed": action("Find in level…", find, ["Ctrl+L"])}]
