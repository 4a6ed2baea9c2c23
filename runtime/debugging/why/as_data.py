"""An explanation as the data of `skulk explain --json`."""

from collections.abc import Iterable
from typing import Any

from runtime.debugging.claims import Input, Reading, Writer
from runtime.debugging.why.lines import Line, Section

FORMAT = 1


def sections_data(sections: Iterable[Section]) -> list[dict[str, Any]]:
    return [{"title": one.title, "lines": [line_data(line) for line in one.lines]} for one in sections]


def line_data(line: Line) -> dict[str, Any]:
    event = line.event
    data = {
        "text": line.text,
        "depth": line.depth,
        "is_mistake": line.is_mistake,
        "frame": event.frame if event else None,
        "event": event.number if event else None,
        "kind": (event.kind or None) if event else None,
        "agent": event.agent if event else None,
        "node": line.part.address if line.part else None,
        "tests": [_reading_data(one) for one in line.readings],
    }
    if line.obstacle:
        data["obstacle"] = line.obstacle._asdict()
    if event and line.writer:
        data |= {"key": event.subject, "value": event.detail, "writer": _writer_data(line.writer)}
    return data


def _writer_data(writer: Writer) -> dict[str, Any] | None:
    if not writer.is_known:
        return None
    return {
        "name": writer.name,
        "agent": writer.agent,
        "frame": writer.frame,
        "node": writer.part.address if writer.part else None,
        "event": writer.cause.number if writer.cause else None,
    }


def _reading_data(reading: Reading) -> dict[str, Any]:
    return {
        "node": reading.part.address,
        "answer": reading.answer,
        "frame": reading.event.frame if reading.event else None,
        "event": reading.event.number if reading.event else None,
        "inputs": None if reading.inputs is None else [_input_data(one) for one in reading.inputs],
    }


def _input_data(one: Input) -> dict[str, Any]:
    if one.is_key:
        return {"key": one.name, "value": one.value, "event": one.written}
    return {"asked": one.name, "value": one.value}
