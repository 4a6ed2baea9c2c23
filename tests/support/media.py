"""Pictures and sounds that tests make for themselves."""

import json
import struct
import zlib

import numpy as np

from tests.support.projects import write_files


def dress(starter):
    """Gives the starter project a picture, a sheet with its picture, a sound and music."""
    files = {
        "art/lord.png": png(),
        "art/thief.png": png(8, 4),
        "art/sheets/thief.json": sheet("../thief.png"),
    }
    write_files(starter, files | {"sounds/step.wav": wav(), "sounds/theme.ogg": ogg()})
    with_fields(starter, "archetypes/sentry.json", look="art/lord.png")
    with_fields(starter, "archetypes/runner.json", look="art/sheets/thief.json")
    with_fields(starter, "levels/yard.json", music="sounds/theme.ogg")
    return with_fields(starter, "project.json", noise_sounds={"footsteps": "sounds/step.wav"})


def with_fields(folder, file, **fields):
    return write_files(folder, {file: json.loads((folder / file).read_text("utf-8")) | fields})


def sheet(image):
    """As Aseprite exports two frames of four pixels a side."""
    frames = [{"frame": {"x": x, "y": 0, "w": 4, "h": 4}, "duration": 100} for x in (0, 4)]
    return json.dumps(
        {"frames": frames, "meta": {"image": image, "size": {"w": 8, "h": 4}}}, indent=3
    ).encode()


def png(width=4, height=4, colour=(255, 0, 0, 255), claimed=None):
    """A picture of one colour. Its header may have `claimed` another size."""

    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    header = struct.pack(">IIBBBBB", *(claimed or (width, height)), 8, 6, 0, 0, 0)
    pixels = zlib.compress((b"\0" + bytes(colour) * width) * height)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def wav(hertz=440, seconds=0.2, rate=44_100, bits=16, gains=(1,), is_float=False):
    """A sine at half of full scale, with a channel for each of `gains`."""
    sine = 0.5 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)
    wave = np.outer(sine, gains).ravel()
    if is_float:
        samples = wave.astype(f"<f{bits // 8}").tobytes()
    elif bits == 8:
        samples = (128 + 127 * wave).round().astype("u1").tobytes()
    else:
        samples = (wave * 2**31).astype("<i4").view("u1").reshape(-1, 4)[:, 4 - bits // 8 :].tobytes()
    frame = len(gains) * bits // 8
    form = struct.pack("<HHIIHH", 3 if is_float else 1, len(gains), rate, rate * frame, frame, bits)
    body = b"WAVEfmt " + struct.pack("<I", 16) + form + b"data" + struct.pack("<I", len(samples)) + samples
    return b"RIFF" + struct.pack("<I", len(body)) + body


def ogg(hertz=440, seconds=0.2, rate=44_100):
    """Mono Vorbis in which every block holds one and the same line of the spectrum, within 22 Hz of that."""
    line, blocks = int(hertz / rate * 2048), round(seconds * rate / 1024) + 1
    identity = b"\x01vorbis" + struct.pack("<IBI3iBB", 0, 1, rate, 0, 0, 0, 0xBB, 1)
    comment = b"\x03vorbis" + struct.pack("<IIB", 0, 0, 1)
    book = [(0x564342, 24), (1, 16), (2, 24), (0, 2), (0, 5), (0, 5)]  # Two entries, of one bit each.
    values = [(1, 4), (0, 32), (788 << 21 | 1, 32), (0, 4), (0, 1), (0, 1), (1, 1)]  # They are 0 and 1.
    floor = [(0, 6), (1, 16), (0, 5), (0, 2), (10, 4)]
    residue = [(0, 6), (1, 16), (line, 24), (line + 1, 24), (0, 24), (1, 6), (0, 8), (0, 4), (1, 4), (1, 8)]
    mapping, mode = [(0, 6), (0, 16), (0, 4), (0, 24)], [(0, 6), (0, 1), (0, 32), (0, 8), (1, 1)]
    books = [(1, 8), *book, (0, 4), *book, *values]
    setup = b"\x05vorbis" + _bits(*books, (0, 22), *floor, *residue, *mapping, *mode)
    block = _bits((0, 1), (1, 1), (240, 8), (240, 8), (1, 1), (1, 1))
    pages = [(2, 0, [identity]), (0, 0, [comment, setup])]
    for start in range(0, blocks, 255):
        end = min(start + 255, blocks)
        pages.append((4 * (end == blocks), (end - 1) * 1024, [block] * (end - start)))
    return b"".join(_page(number, *page) for number, page in enumerate(pages))


def _bits(*fields):
    number = length = 0
    for value, width in fields:
        number, length = number | value << length, length + width
    return number.to_bytes((length + 7) // 8, "little")


def _page(number, flags, position, packets):
    start = struct.pack("<4sBBqII", b"OggS", 0, flags, position, 1, number)
    rest = bytes([len(packets), *map(len, packets)]) + b"".join(packets)
    # Ogg's checksum is zlib's with the bits reversed, and with no inversion before or after.
    flipped = (start + bytes(4) + rest).translate(bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256)))
    checksum = int(f"{zlib.crc32(flipped, 0xFFFFFFFF) ^ 0xFFFFFFFF:032b}"[::-1], 2)
    return start + struct.pack("<I", checksum) + rest
