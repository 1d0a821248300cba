"""Lets work that must be tidied up finish doing so, however often Ctrl+C is pressed."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
_KINDS = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]


@contextmanager
def held_back(*, then_stop: bool) -> Iterator[list[int]]:
    """A list that collects the signals which would have interrupted the block.

    With `then_stop`, any of them becomes a `KeyboardInterrupt` once the block is over. The command
    is then on its way out, so later ones are ignored.
    """
    heard: list[int] = []
    on_main = threading.current_thread() is threading.main_thread()
    kinds = [kind for kind in _KINDS if on_main and signal.getsignal(kind) != signal.SIG_IGN]
    before = {kind: signal.signal(kind, lambda kind, _: heard.append(kind)) for kind in kinds}
    try:
        yield heard
    finally:
        for kind, handler in before.items():
            signal.signal(kind, signal.SIG_IGN if heard and then_stop else handler)
    if heard and then_stop:
        raise KeyboardInterrupt
