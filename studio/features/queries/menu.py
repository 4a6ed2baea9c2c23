"""The commands of the query editor."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from runtime.features.queries.contexts import MOST_PLACES
from studio.features.queries.commands import QueryCommands
from studio.features.queries.probe import Probe
from studio.panels.actions import Action, Groups


def query_menu(
    parent: QObject, edits: QueryCommands, probe: Probe, ask_for_test: Callable[[], None]
) -> Groups:
    """The actions on the query's tests, and those on the probe."""
    action = partial(Action, parent)

    def why_not_enemies(count: int) -> str:
        if not probe.uses_enemies:
            return edits.why_no_query() or "the query does not use the enemies context"
        return "" if 0 <= probe.enemies + count <= MOST_PLACES else f"the probe has {probe.enemies} enemies"

    def move(title: str, by: int, way: str) -> Action:
        icon = f"arrow-{way.lower()}", "text"
        return action(title, partial(edits.move, by), [f"Ctrl+{way}"], icon, partial(edits.why_not_move, by))

    def enemies(title: str, count: int, icon: str) -> Action:
        return action(
            title, partial(probe.add_enemies, count), (), (icon, "text"), partial(why_not_enemies, count)
        )

    on_tests = {
        "add_test": action("Add test…", ask_for_test, ["Tab"], ("plus", "accent"), edits.why_no_room),
        "test_earlier": move("Move test earlier", -1, "Up"),
        "test_later": move("Move test later", 1, "Down"),
        "duplicate_test": action(
            "Duplicate test",
            edits.duplicate,
            ["Ctrl+D"],
            ("content-duplicate", "text"),
            lambda: edits.why_no_test() or edits.why_no_room(),
        ),
        "toggle_test": action(
            "Disable or enable test", edits.toggle, ["Ctrl+/"], ("eye-off-outline", "text"), edits.why_no_test
        ),
        "delete_test": action(
            "Delete test", edits.delete, ["Del", "Backspace"], ("delete-outline", "text"), edits.why_no_test
        ),
    }
    on_probe = {
        "reset_probe": action(
            "Put the probe at the watched agent",
            probe.reset,
            (),
            ("crosshairs-gps", "text"),
            edits.why_no_query,
        ),
        "roll_probe": action(
            "Roll the probe's dice again", probe.roll, (), ("dice-5-outline", "text"), probe.why_not_roll
        ),
        "add_enemy": enemies("Add an enemy for the probe", 1, "account-plus-outline"),
        "remove_enemy": enemies("Remove an enemy of the probe", -1, "account-minus-outline"),
    }
    return [on_tests, on_probe]
