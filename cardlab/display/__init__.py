"""Cards and charts as SVG pictures, which a notebook shows and a terminal describes."""

from cardlab.display.layouts import backs, picture
from cardlab.display.svg import Picture

__all__ = ["Picture", "backs", "picture"]
