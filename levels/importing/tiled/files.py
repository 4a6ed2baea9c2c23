"""Reads a map, tileset or template, in XML or JSON, to the shape that its JSON has."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from behaviours.assets.problems import quoted
from levels.importing.sources import read_source, refusal
from levels.importing.tiled.fields import Raw

_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_XML_SUFFIXES = (".tmx", ".tsx", ".tx", ".xml")
# A field that each kind has, since older JSON files do not say what they are.
_MARKS = {"map": "layers", "tileset": "tilewidth", "template": "object", "project": "folders"}


def read_file(path: Path, kind: str) -> Raw:
    """`kind` is "map", "tileset", "template" or, only in JSON, "project"."""
    data = read_source(path)
    try:
        if path.suffix.lower() not in _XML_SUFFIXES:
            return _from_json(data, path, kind)
        root = _parse_xml(data, path)
        if root.tag != kind:
            raise refusal(path, "", f"expected a Tiled {kind}, but the file starts with <{root.tag[:40]}>")
        return {"map": _map, "tileset": _tileset, "template": _template}[kind](root)
    except RecursionError:
        raise refusal(path, "", "it is nested too deeply") from None


def _from_json(data: bytes, path: Path, kind: str) -> Raw:
    try:
        raw = json.loads(data)
    except json.JSONDecodeError as error:
        raise refusal(
            path, f"line {error.lineno}, column {error.colno}", f"not valid JSON: {error.msg}"
        ) from None
    except ValueError as error:
        raise refusal(path, "", f"not valid JSON: {error}") from None
    if isinstance(raw, dict) and raw.get("type", kind) != kind:
        raise refusal(path, "type", f"expected a Tiled {kind}, got {quoted(raw['type'])}")
    if not isinstance(raw, dict) or _MARKS[kind] not in raw:
        raise refusal(path, "", f"expected a Tiled {kind}, but the file has no {quoted(_MARKS[kind])}")
    return raw


def _parse_xml(data: bytes, path: Path) -> Element:
    builder, parser = TreeBuilder(), expat.ParserCreate()

    def refuse_entity(name: str, *_: object) -> None:
        cause = f"it declares the entity {quoted(name)}; entities are never expanded"
        raise refusal(path, f"line {parser.CurrentLineNumber}", cause)

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, refuse_entity
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        place = f"line {error.lineno}, column {error.offset + 1}"
        raise refusal(path, place, f"not valid XML: {expat.ErrorString(error.code)}") from None
    except (LookupError, ValueError) as error:
        raise refusal(path, "line 1", f"{error}; save the file as UTF-8") from None
    return builder.close()


def _described(element: Element) -> Raw:
    found = element.iterfind("properties/property")
    return element.attrib | {"properties": [_property(one) for one in found]}


def _property(element: Element) -> Raw:
    """Or an item of a list."""
    raw: Raw = {"type": "string", "value": element.text or ""} | element.attrib
    if raw["type"] == "class":
        members = map(_property, element.iterfind("properties/property"))
        raw["value"] = {member.get("name", ""): member["value"] for member in members}
    elif raw["type"] == "list":
        raw["value"] = [_property(item) for item in element.iterfind("item")]
    elif raw["type"] == "bool":
        raw["value"] = raw["value"] == "true"
    return raw


def _map(element: Element) -> Raw:
    return _layer(element) | {"tilesets": [_tileset(one) for one in element.iterfind("tileset")]}


def _layer(element: Element) -> Raw:
    raw = (
        _described(element)
        | {
            "type": _LAYER_TYPES.get(element.tag, ""),
            "layers": [_layer(one) for one in element if one.tag in _LAYER_TYPES],
            "objects": [_object(one) for one in element.iterfind("object")],
        }
        | _image(element)
    )
    if (data := element.find("data")) is not None:
        encoding = data.get("encoding", "")
        raw |= {"compression": data.get("compression", ""), "data": _cells(data, encoding)}
        if chunks := data.findall("chunk"):
            raw["chunks"] = [chunk.attrib | {"data": _cells(chunk, encoding)} for chunk in chunks]
    return raw


def _cells(element: Element, encoding: str) -> tuple[str, str]:
    """The encoding and the text. JSON has no tuples, so these cannot be taken for its data."""
    if encoding:
        return encoding, element.text or ""
    return "csv", ",".join(tile.get("gid", "0") for tile in element.iterfind("tile"))


def _object(element: Element) -> Raw:
    raw = _described(element)
    for shape in element:
        if shape.tag in ("polygon", "polyline"):
            pairs = (pair.partition(",") for pair in re.sub(r",\s+", ",", shape.get("points", "")).split())
            raw[shape.tag] = [{"x": x, "y": y} for x, _, y in pairs]
        elif shape.tag in ("ellipse", "capsule", "point", "text"):
            raw[shape.tag] = True
    return raw


def _tileset(element: Element) -> Raw:
    raw: Raw = element.attrib | {"tiles": [_tile(one) for one in element.iterfind("tile")]}
    return raw | _image(element) | _child(element, "tileoffset", lambda offset: offset.attrib)


def _tile(element: Element) -> Raw:
    raw = _described(element) | _child(element, "objectgroup", _layer) | _image(element)
    return raw | {"animation": [frame.attrib for frame in element.iterfind("animation/frame")]}


def _image(element: Element) -> Raw:
    if (image := element.find("image")) is None:
        return {}
    return {
        "image": image.get("source", ""),
        "imagedata": image.findtext("data", ""),
        "imagewidth": image.get("width", 0),
        "imageheight": image.get("height", 0),
        "transparentcolor": image.get("trans", ""),
    }


def _template(element: Element) -> Raw:
    return _child(element, "object", _object) | _child(element, "tileset", _tileset)


def _child(element: Element, tag: str, read: Callable[[Element], Raw]) -> Raw:
    child = element.find(tag)
    return {} if child is None else {tag: read(child)}
