"""Exported trees and their pictures.

Other programs write these formats too, and people edit them, so each export is stamped with its own checksum.
"""

import re
import struct
import zlib
from pathlib import Path

from behaviours.assets.files import Document
from behaviours.btcpp.spelling import origin_of
from studio.outputs.rule import OutputKind

_TITLES = {"xml": "an exported tree", "svg": "a tree's SVG picture", "png": "a tree's PNG picture"}
_PNG_END = 12  # The bytes of a PNG's last chunk.
_SVG_HEAD = re.compile(
    rb'<\?xml [^>]*>\s*<svg [^>]*"tiny">\s*<title>[^<]*</title>\s*<desc>A behaviour tree</desc>'
)
# A processing instruction is no part of the tree, as a comment would be. BehaviorTree.CPP's parser allows one
# only before everything but the declaration.
_INSTRUCTION = re.compile(rb"<\?skulk [^>]*>\n")


def stamped(data: bytes, suffix: str) -> bytes:
    """`suffix` is "xml", "svg" or "png"."""
    if suffix != "png":
        data = data.replace(b"\r\n", b"\n")  # Qt ends an SVG's lines so on Windows.
    text = b'skulk export="%s" checksum="%08x"' % (suffix.encode(), zlib.crc32(data))
    if suffix != "png":
        declaration, _, rest = data.partition(b"\n")
        return b"%s\n<?%s?>\n%s" % (declaration, text, rest)
    body = b"tEXtComment\0" + text
    chunk = struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    return data[:-_PNG_END] + chunk + data[-_PNG_END:]


def tree_kind(suffix: str, new: bytes, tree: Document) -> OutputKind:
    """An export with no stamp is known if it is an SVG, or if it is the same as the `new` one.

    That tells nothing for the XML of an imported tree, which may be the same as the file that it came from.
    """
    unstamped = None if suffix == "xml" and origin_of(tree) else new

    def recognises(path: Path) -> bool:
        data = path.read_bytes()
        if suffix == "png":
            plain = data[: -len(stamped(b"", suffix)) - _PNG_END] + data[-_PNG_END:]
        else:
            data = data.replace(b"\r\n", b"\n")  # Version control may have changed them.
            plain = _INSTRUCTION.sub(b"", data, 1)
        return data in (stamped(plain, suffix), unstamped) or (
            suffix == "svg" and bool(_SVG_HEAD.match(data))
        )

    return OutputKind(_TITLES[suffix], recognises)
