"""The menus in their order, and the actions of File, Project and Run."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

from levels.examples import example_names
from runtime.project import settings
from runtime.project.asset_kinds import ASSET_KINDS, TABLES
from studio.documents.ready_made import ARCHETYPES, SUBTREES
from studio.exchange.commands import EXPORTS
from studio.panels.actions import Action, Groups, Submenu
from studio.panels.page import PageWithMenus
from studio.running.playback import SPEEDS
from studio.window.asset_commands import AssetCommands
from studio.window.debug_menu import debug_menu
from studio.window.edit_menus import edit_menu, level_menu
from studio.window.export_dialog import show_export
from studio.window.folder_commands import FolderCommands
from studio.window.godot_dialog import show_godot_export
from studio.window.help_menu import help_menu
from studio.window.merge_commands import set_up_action, settle_action
from studio.window.old_runs import old_run_actions
from studio.window.panel_window import PanelWindow
from studio.window.playing import play_game
from studio.window.scenario_menu import scenario_menu
from studio.window.view_menu import view_menu

_Standard = QKeySequence.StandardKey
# The rest go in a submenu, so that the Project menu fits a small screen.
_USUAL_NEW = ("new trees", "new machine", "new archetypes", "new levels", "new blackboards")


def menus_of(window: PanelWindow) -> dict[str, Groups]:
    """A menu of an editor's own comes between Level and Project."""
    first = {"File": _file(window), "Edit": edit_menu(window), "Level": level_menu(window)}
    last = {
        "Project": _project(window),
        "View": view_menu(window),
        "Run": _run(window),
        "Debug": debug_menu(window),
        "Test": scenario_menu(window),
        "Help": help_menu(window),
    }
    pages = [page for page in window.pages.values() if isinstance(page, PageWithMenus)]
    for make_menus in (
        *(one.make_menus for one in window.editors.values()),
        *(one.make_menus for one in pages),
    ):
        for title, groups in make_menus().items():
            (last if title in last else first).setdefault(title, []).extend(groups)
    return first | last


def _file(window: PanelWindow) -> Groups:
    files, workspace, action = window.files, window.context.workspace, partial(Action, window)

    def review() -> None:
        window.bring_up(window.changes)
        window.changes.listing.setFocus()

    def after_typing(run: Callable[[], object]) -> Callable[[], object]:
        def both() -> None:
            window.inspector.commit_typing()
            run()

        return both

    return [
        {
            "new": action("New project…", after_typing(files.new), [_Standard.New]),
            "open": action("Open project…", after_typing(files.choose_and_open), [_Standard.Open]),
            "reload": action("Reload", after_typing(files.reload), ["Ctrl+Shift+R"]),
            "trust": action(
                "Trust this project's Python…",
                files.offer_trust,
                why_not=lambda: (
                    "" if workspace.project.code.awaits_trust else "it has none that is not loaded"
                ),
            ),
        },
        Submenu(
            "Examples",
            {
                f"example {name}": action(f"Open example: {name}", after_typing(partial(files.open, name)))
                for name in example_names()
            },
        ),
        {
            "save": action(
                lambda: "Save a copy…" if workspace.is_example else "Save",
                after_typing(files.save),
                [_Standard.Save],
                ("content-save", "text"),
            ),
            "save_as": action("Save as…", after_typing(files.save_as), [_Standard.SaveAs, "Ctrl+Shift+S"]),
            "set_up_git": set_up_action(window),
            "review": action(
                "Review changes", after_typing(review), ["Ctrl+Alt+R"], ("source-branch", "text")
            ),
        },
        {
            "open_recording": action("Open recording…", after_typing(window.recordings.choose_and_open)),
            "save_recording": action(
                "Save recording…",
                window.recordings.save,
                why_not=lambda: "" if window.context.session.run else "the level has errors; see Problems",
            ),
        },
        {
            "import": action(
                "Import trees or a map…", after_typing(window.exchange.choose_and_import), ["Ctrl+I"]
            ),
            "import_media": action(
                "Import pictures or sounds…", after_typing(window.drops.choose_and_import), ["Ctrl+Alt+I"]
            ),
        }
        | {
            f"export {suffix}": action(
                f"Export tree as {title}…",
                after_typing(partial(window.exchange.export_tree, suffix)),
                why_not=window.exchange.why_no_export,
            )
            for suffix, title in EXPORTS.items()
        },
        {
            "export": action(
                "Export game…",
                after_typing(partial(show_export, window, window.context)),
                icon=("package-variant-closed", "text"),
            ),
            "export godot": action(
                "Export to Godot…",
                after_typing(partial(show_godot_export, window, window.context, window.settings)),
            ),
        },
        {"quit": action("Quit", window.close, [_Standard.Quit, "Ctrl+Q"])},
    ]


def _project(window: PanelWindow) -> Groups:
    assets, action = window.assets, partial(Action, window)
    folders = window.folders

    def why_not_one() -> str:
        return "select one asset" if folders.is_more_than_an_asset else assets.why_none()

    def deleting() -> AssetCommands | FolderCommands:
        return folders if folders.is_more_than_an_asset else assets

    def noun() -> str:
        return "folder" if folders.folder else "asset"

    on_selection = {
        "rename": action(
            lambda: f"Rename {noun()}…",
            lambda: folders.rename() if folders.folder else assets.rename(),
            ["F2"],
            why_not=lambda: "" if folders.folder else why_not_one(),
        ),
        "duplicate": action("Duplicate asset…", assets.duplicate, why_not=why_not_one),
        "move_asset": action("Move to folder…", folders.move, why_not=folders.why_not_move),
        "delete_asset": action(
            lambda: "Delete selected" if len(window.browser.chosen) > 1 else f"Delete {noun()}",
            lambda: deleting().delete(),
            why_not=lambda: deleting().why_none(),
        ),
        "new_folder": action("New folder…", folders.new, why_not=folders.why_no_place),
    }

    def new_asset(kind: str) -> None:
        assets.new(folders.place_for(kind))

    new = {
        f"new {kind}": action(f"New {ASSET_KINDS[kind].noun}…", partial(new_asset, kind))
        for kind in ASSET_KINDS
        if not ASSET_KINDS[kind].is_generated
    }
    new["new machine"] = action("New state machine…", lambda: assets.new_machine(folders.place_for("trees")))
    for name in (table.name for table in TABLES.values() if table.template):
        why_not = partial(assets.why_not_ready_made, "tables", name)
        new[f"new {name}"] = action(f"New table of {name}", partial(assets.new_table, name), why_not=why_not)
    new["new node"] = action("New Python node…", window.files.new_node, why_not=window.files.why_no_code)
    window.browser.addActions([*on_selection.values(), *new.values()])
    window.browser.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def ready(kind: str, noun: str, names: tuple[str, ...]) -> Submenu:
        actions = {
            f"add {name}": action(
                f"Add ready-made {noun}: {name}",
                partial(assets.add_ready_made, kind, name),
                why_not=partial(assets.why_not_ready_made, kind, name),
            )
            for name in names
        }
        return Submenu(f"Ready-made {noun}s", actions)

    def find() -> None:
        window.go_to_panel(window.project.search)
        window.project.search.selectAll()

    whole = {
        "find_asset": action("Find in project…", find, ["Ctrl+Shift+E"]),
        "settings": action("Settings and teams", partial(window.context.open, settings.FILE)),
    }
    usual = {name: new.pop(name) for name in _USUAL_NEW}
    return [
        usual,
        Submenu("Other new assets", new),
        ready("trees", "subtree", SUBTREES),
        ready("archetypes", "archetype", ARCHETYPES),
        on_selection,
        whole | {"settle": settle_action(window)},
    ]


def _run(window: PanelWindow) -> Groups:
    session, action = window.context.session, partial(Action, window)

    def why_not() -> str:
        return "" if session.snapshot else "the level has errors; see Problems"

    def why_not_run() -> str:
        return why_not() or window.context.workspace.project.code.why_not_run

    def why_not_play() -> str:
        target = session.attached
        if target and session.run and session.run.is_at_the_end:
            return target.ending or "this program cannot be paused"
        return why_not()

    def play_edited() -> None:
        window.inspector.commit_typing()
        play_game(window, window.context)

    def change_speed(title: str, by: int, keys: str) -> Action:
        def index() -> int:
            return SPEEDS.index(session.speed) + by

        return action(
            title,
            lambda: session.set_speed(SPEEDS[index()]),
            [keys],
            why_not=lambda: (
                session.why_no_speed
                or ("" if 0 <= index() < len(SPEEDS) else f"it is at {session.speed:g}× already")
            ),
        )

    return [
        {
            "restart": action(
                "Restart",
                session.restart,
                ["Ctrl+R"],
                ("restart", "text"),
                lambda: session.why_no_restart or why_not_run(),
            ),
            "play": action(
                lambda: "Pause" if session.playing else "Play",
                lambda: session.play(not session.playing),
                ["F5", "Space"],
                lambda: ("pause", "running") if session.playing else ("play", "success"),
                why_not_play,
            ),
        },
        {"play_game": action("Play game", play_edited, ["Ctrl+P"], ("gamepad-variant", "text"), why_not_run)},
        {"slower": change_speed("Slower", -1, "["), "faster": change_speed("Faster", 1, "]")},
        {"next_agent": action("Watch the next agent", window.watch_next, ["F6"], why_not=why_not)},
        old_run_actions(window),
    ]
