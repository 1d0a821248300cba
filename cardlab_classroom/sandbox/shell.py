"""Packed as `IPython.core.interactiveshell`, in place of the real one, which is slow to load."""

from typing import Any, ClassVar


class InteractiveShell:
    current: ClassVar[Any] = None
    """The page's kernel puts its shell here. A sandbox does without."""

    @classmethod
    def instance(cls) -> Any:
        return cls.current

    @classmethod
    def initialized(cls) -> bool:
        return cls.current is not None


def get_ipython() -> Any:
    return InteractiveShell.current
