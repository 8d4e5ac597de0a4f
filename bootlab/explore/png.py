"""Pixels to PNG, in a third of Pillow's time.

Pillow tries several filters on each row. A plot is mostly flat colour and packs as well with none.
"""

import struct
import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def encode(pictures: Sequence[NDArray[np.uint8]]) -> bytes:
    """Return one PNG of RGBA `pictures`, all of one height, side by side."""
    height, width = len(pictures[0]), sum(picture.shape[1] for picture in pictures)
    no_filter = np.zeros((height, 1), np.uint8)
    rows = np.hstack([no_filter, *(picture.reshape(height, -1) for picture in pictures)])
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)  # 8 bits, RGBA
    chunks = [(b"IHDR", header), (b"IDAT", zlib.compress(rows.data, 1)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        for kind, body in chunks
    )
