"""An exercise file, or its keys, as one line of a worksheet, which then needs nothing beside it.

Packing keeps them from being read by accident. It is no secret: an exam has none of this.
"""

import base64
import re
import zlib

KEYS_VERSION = 1
_MOST_BYTES = 20_000_000
_CALL = re.compile(r"""^load_packed\(\s*["']([^"']+)["'],\s*["']([\w+/=]+)["'],?\s*\)""", re.M)


def pack(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(), 9)).decode()


def unpack(packed: str) -> str:
    try:
        unpacker = zlib.decompressobj()
        content = unpacker.decompress(base64.b64decode(packed), _MOST_BYTES)
        if unpacker.eof:
            return content.decode()
    except (ValueError, TypeError, zlib.error):
        pass
    raise ValueError(
        "The line that holds this worksheet's checks has been changed. Undo that, or copy the "
        "line from a new copy of the worksheet."
    )


def packed_in(code: str) -> list[tuple[str, str]]:
    """The arguments of each `load_packed` in some code, found without running it."""
    return _CALL.findall(code)


def without_packed(code: str) -> str:
    """Marking has no use for a worksheet's checks, and they hold what is expected."""
    return _CALL.sub(lambda call: call[0].replace(call[2], ""), code)
