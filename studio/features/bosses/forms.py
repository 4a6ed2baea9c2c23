"""The rows of an agent's form that make it a boss."""

from collections.abc import Iterator

from runtime.features.bosses.archetype_fields import Boss, Phase
from runtime.names.naming import as_object
from runtime.project.asset_kinds import ARCHETYPE
from studio.inspector.declarations import FieldRows
from studio.inspector.document_fields import Fields
from studio.inspector.item_rows import item_rows, items_of
from studio.inspector.rows import Row
from studio.panels.context import Context


def _boss_rows(context: Context, agent: Fields, usual: list[Row]) -> Iterator[Row]:
    yield from agent.section("boss", Boss)
    if not agent.has("boss"):
        return
    boss = agent.inside("boss")
    starts = [as_object(one).get("at", 1) for one in items_of(boss, "phases")]
    new = {"at": round(starts[-1] / 2, 3)} if starts and isinstance(starts[-1], int | float) else {}
    yield from item_rows(
        boss,
        "phases",
        "Phase",
        lambda one: one.rows(Phase),
        new,
        summary_of=lambda raw: str(as_object(raw).get("name", "")),
    )


ROWS = (FieldRows(ARCHETYPE.folder, "boss", _boss_rows, after="slots"),)
