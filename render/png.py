"""Writes palette pictures as PNG. Pillow can too, but ISA-L deflates a table several times faster."""

import struct

from PIL import Image

try:
    from isal import isal_zlib
except ImportError:  # It has no wheel for Windows on ARM.
    import zlib as isal_zlib  # type: ignore[no-redef]


def palette_png(picture: Image.Image) -> bytes:
    # Each row starts with its filter's number, 0 for none. The padding of the row above supplies it.
    padded = memoryview(picture.tobytes("raw", "P", picture.width + 1))
    packer = isal_zlib.compressobj(2)
    packed = packer.compress(b"\0") + packer.compress(padded[:-1]) + packer.flush()
    chunks = (
        (b"IHDR", struct.pack(">IIBBBBB", *picture.size, 8, 3, 0, 0, 0)),
        (b"PLTE", bytes(picture.getpalette() or ())),
        (b"IDAT", packed),
        (b"IEND", b""),
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(_chunk(name, body) for name, body in chunks)


def _chunk(name: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", isal_zlib.crc32(name + body))
