"""The addresses at which the room can be reached, and the names that it answers to."""

import ipaddress
import socket
import sys
from contextlib import suppress

# Nobody can own a name under these, and so no website can point one at the room.
_LOCAL_ENDINGS = (".local", ".localhost", ".internal", ".lan", ".home.arpa", ".test")


def own_addresses() -> list[str]:
    """This computer's addresses on its networks, found without sending anything."""
    found = []
    if sys.platform == "win32":
        with suppress(OSError, UnicodeError):
            found = socket.gethostbyname_ex(socket.gethostname())[2]  # Windows answers this itself
    else:
        import fcntl

        get_address = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
        with socket.socket(type=socket.SOCK_DGRAM) as asker:
            for _, name in socket.if_nameindex():
                with suppress(OSError):  # it has no address
                    answer = fcntl.ioctl(asker, get_address, name.encode().ljust(40, b"\0"))
                    found.append(socket.inet_ntoa(answer[20:24]))
    return [address for address in found if not address.startswith(("127.", "169.254."))]


def is_ours(name: str, given: str) -> bool:
    """Whether a browser that asks by this name is showing the room's own pages."""
    with suppress(ValueError):
        return bool(ipaddress.ip_address(name))
    return name == given.lower() or "." not in name or name.endswith(_LOCAL_ENDINGS)
