"""From numbers to the names that people use."""

from cardlab.cards import _as_card, _as_rank


def card_name(x: int | tuple[int, str]) -> str:
    """The name of a rank, or of a whole card.

    >>> card_name(7), card_name(12), card_name((10, "Clubs"))
    ('7', 'Queen', 'Ten of Clubs')
    """
    if isinstance(x, tuple | list):
        return _as_card(x).name
    rank = _as_rank(x)
    return rank.symbol if rank <= 10 else rank.name.title()
