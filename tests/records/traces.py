"""What is left of a name in a data folder. The journal's records are compressed."""

import contextlib
import re
import zlib

from firstpress.records.journal.rows import DICTIONARY
from tests.records.journal.database import query

_PIECE = 32  # bytes, since a long record lies on several pages


def _files(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def _unpacked(data):
    """Return as much as can be read of everything that starts like a zlib stream."""
    text = bytearray()
    for start in re.finditer(rb"\x78[\x01\x5e\x9c\xda\x20\x3f\x7d\xbb\xf9]", data):
        stream = zlib.decompressobj(zdict=DICTIONARY)
        with contextlib.suppress(zlib.error):
            for at in range(start.start(), len(data), _PIECE):
                text += stream.decompress(data[at : at + _PIECE])
                if stream.eof:
                    break
    return text


def holders(folder, name):
    """Return the files that have the name, plainly or compressed."""
    files = _files(folder).items()
    return sorted(file for file, data in files if name.encode() in data + _unpacked(data))


def stored_pieces(folder):
    """Return the bytes of all the journal's bodies, in pieces."""
    rows = query(folder, "SELECT body FROM records UNION ALL SELECT body FROM unfinished")
    live = [body for (body,) in rows if any(body)]
    return {it[at : at + _PIECE] for it in live for at in range(0, len(it) - _PIECE, _PIECE)}


def with_pieces(folder, pieces):
    """Return the files that have any of these pieces."""
    return sorted(file for file, data in _files(folder).items() if any(it in data for it in pieces))
