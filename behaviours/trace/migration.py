"""Brings the records of a trace in format 1 up to today's format. Nothing else knows the old one."""

import json
from typing import Any

import msgspec

from behaviours.assets.files import Document
from behaviours.trace.checkpoints import as_json


def upgraded_header(fields: Document) -> Document:
    """It declared only the project's own node types. One feature was switched on by its settings."""
    features = ["rpg"] if fields["documents"].get("project.json", {}).get("rpg") is not None else []
    return fields | {"format": 2, "features": features, "own": {"nodes": fields.get("nodes", {})}}


def upgraded_record(data: bytes) -> bytes:
    record = msgspec.msgpack.decode(data, type=dict[str, Any])
    if record.get("type") != "reel":
        return data
    record["type"] = "chunk"
    record["timed"] = ["rules" if name == "combat" else name for name in record["timed"]]
    if record["state"]:  # Its last part was the state of the one feature that saved any.
        *parts, state = msgspec.msgpack.decode(record["state"], type=tuple[Any, Any, Any, Any, bytes])
        features = msgspec.msgpack.encode({"rpg": msgspec.Raw(state)})
        record["state"] = msgspec.msgpack.encode((*parts, features))
    if record["notes"]:
        notes = json.loads(record["notes"])
        notes["changes"] = [change | {"game_state": change.pop("standing")} for change in notes["changes"]]
        record["notes"] = as_json(notes)
    return msgspec.msgpack.encode(record)
