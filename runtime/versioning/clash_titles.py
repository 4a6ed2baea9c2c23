"""Says what a clash is about, by the names that people see."""

from typing import Any

from behaviours.assets.clashes import Clash
from behaviours.assets.files import Document
from behaviours.assets.layouts import Layout
from runtime.versioning.fields import id_field
from runtime.versioning.nodes import NODES
from runtime.versioning.parts import ABSENT, Items, value_at
from runtime.versioning.steps import cells_of
from runtime.versioning.tables import COLUMNS, ROWS


def title_of(clash: Clash, parts: Document, layout: Layout) -> str:
    steps = [step for step in (*clash.ours, *clash.theirs) if not step.removed] or [clash.ours[0]]
    step = steps[0]
    if step.at == ("tiles",) and not step.tiles:
        return "the map"
    if step.at == (NODES,):
        parent, group = parts[NODES].holder(step.order[0])
        return f"the {group} of {node_title(parts[NODES][parent], parent)}" if parent else "the drafts"
    names, value = [], parts
    for depth, name in enumerate(step.at, 1):
        holder, value = value, value_at(value, (name,))
        if value is ABSENT and depth == len(step.at):
            value = step.value
        if step.at[:depth] == (NODES, name):
            names.append(node_title(value, name))
        elif isinstance(holder, Items) and layout.shape != "table":
            place = f"number {list(holder).index(name) + 1}" if name in holder else "one of them"
            names.append(value[field] if (field := id_field(value)) else place)
        elif name != NODES and not (name == "params" and depth < len(step.at)):
            names.append(name)
    if layout.shape == "table" and len(names) > 1 and names[0] in (ROWS, COLUMNS):
        names[:2] = [f"{names[0][:-1]} {names[1]}"]
    if cells := cells_of(step):
        x, y = next(iter(cells))
        more = f" and {len(cells) - 1:,} more" if len(cells) > 1 else ""
        return f"{' › '.join(names)} at ({x}, {y}){more}"
    return " › ".join(names)


def node_title(node: Any, key: str) -> str:
    fields = node if isinstance(node, dict) else {}
    title, own = fields.get("name") or fields.get("type") or "node", fields.get("id") or key
    return str(title) if str(own).startswith("+") else f"{title} ({own})"
