"""Small PNG and JPEG files that hold only pixels. Pillow takes longer over their headers than over those."""

import os
import struct
import zlib
from contextlib import suppress

import cv2
import numpy as np
from PIL import Image

from zoo.arrays import Array
from zoo.images.pixels import as_pixels

#: Of a file, in bytes, and of either side of its image.
MAX_BYTES, MAX_SIDE = 1 << 16, 1024
PNG_START, JFIF_START = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff\xe0\x00\x10JFIF\x00"
NEEDED_CHUNKS = b"IHDR", b"PLTE", b"IDAT", b"IEND"
#: These chunks, by how they start, and these segments, by their marker, change no pixel and turn no image.
IDLE_CHUNKS = (b"pHYs", b"gAMA", b"cHRM", b"sRGB", b"sBIT", b"bKGD", b"tIME", b"tEXtdate:", b"tEXtSoftware")
IDLE_SEGMENTS = (0xFFC4, 0xFFDB, 0xFFDD, 0xFFFE)
FRAME_HEADERS, START_OF_SCAN = (0xFFC0, 0xFFC2), 0xFFDA
JPEG_END = b"\xff\xd9"


def read_plain(source: object, colour: bool) -> Array | None:
    """The pixels that Pillow would give. None for any other input, a damaged one too, which Pillow must judge."""
    with suppress(OSError, ValueError, struct.error):
        content = _content(source) if isinstance(source, str | os.PathLike) else source
        if isinstance(content, bytes) and len(content) <= MAX_BYTES:
            if content.startswith(PNG_START):
                return _png(content, colour)
            if content.startswith(JFIF_START):
                return _jpeg(content, colour)
    return None


def _content(path: str | os.PathLike[str]) -> bytes:
    if not 0 < (size := os.stat(path).st_size) <= MAX_BYTES:  # noqa: PTH116
        return b""
    file = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    try:
        return os.read(file, size)
    finally:
        os.close(file)


def _png(content: bytes, colour: bool) -> Array | None:
    name, width, height, depth = struct.unpack_from(">4sIIB", content, 12)
    if name != b"IHDR" or depth > 8 or not _fits(width, height):
        return None
    place, needed, chunk = len(PNG_START), [PNG_START], b""
    while not chunk.startswith(b"IEND"):
        end = place + 8 + struct.unpack_from(">I", content, place)[0]
        if zlib.crc32(chunk := content[place + 4 : end]) != struct.unpack_from(">I", content, end)[0]:
            return None
        if chunk.startswith(NEEDED_CHUNKS):
            needed.append(content[place : end + 4])
        elif not chunk.startswith(IDLE_CHUNKS):
            return None
        place = end + 4
    return _decoded(b"".join(needed), colour)


def _jpeg(content: bytes, colour: bool) -> Array | None:
    place, header = 20, None
    while (segment := struct.unpack_from(">HH", content, place))[0] != START_OF_SCAN:
        if segment[0] in FRAME_HEADERS and not header:
            header = struct.unpack_from(">BHHBB", content, place + 4)
        elif segment[0] not in IDLE_SEGMENTS:
            return None
        place += 2 + segment[1]
    if not (header and content.endswith(JPEG_END)):
        return None
    depth, height, width, channels, first_channel = header
    if depth != 8 or channels not in (1, 3) or first_channel > 1 or not _fits(width, height):
        return None
    if channels == 1:
        return _decoded(content, colour)
    mode = "RGB" if colour else "YCbCr"
    return as_pixels(Image.frombytes(mode, (width, height), content, "jpeg", mode, ""), colour)


def _fits(width: int, height: int) -> bool:
    return 0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE


def _decoded(content: bytes, colour: bool) -> Array | None:
    pixels = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_UNCHANGED)
    if pixels is None:
        return None
    if pixels.ndim == 3:
        blue, green, red, *alpha = cv2.split(pixels)
        if any(cv2.minMaxLoc(plane)[0] < 255 for plane in alpha):
            return as_pixels(Image.fromarray(cv2.merge([red, green, blue, *alpha])), colour)
        if not blue.tobytes() == green.tobytes() == red.tobytes():
            return as_pixels(Image.fromarray(cv2.merge([red, green, blue])), colour)
        pixels = green
    return cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB) if colour else pixels
