"""Finding the sets and runs that leave the least deadwood. Here the ace is low."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from cardlab.cards import Card
from cardlab.pile import Pile, new_deck

Meld = tuple[Card, ...]
_MOST_CARDS = 13  # the search grows very quickly with the size of the hand


def height(card: tuple[int, str]) -> int:
    """A card's place in a run: 1 for the ace, up to 13 for the king."""
    return 1 if card[0] == 14 else int(card[0])


def value(card: tuple[int, str]) -> int:
    """What a card counts as deadwood: 1 for an ace, 10 for a court, and otherwise its rank."""
    return min(height(card), 10)


_LOWEST_FIRST = {card: place for place, card in enumerate(sorted(new_deck(), key=height))}
_VALUES = {card: value(card) for card in new_deck()}


def _hand(cards: Iterable[tuple[int, str]]) -> list[Card]:
    hand = sorted(Pile(cards), key=_LOWEST_FIRST.__getitem__)
    if len(hand) > _MOST_CARDS:
        raise ValueError(f"A hand may have up to {_MOST_CARDS} cards, and this has {len(hand)}.")
    if len(set(hand)) < len(hand):
        twice = next(card for card in hand if hand.count(card) > 1)
        raise ValueError(f"The {twice.name} is in this hand twice.")
    return hand


def possible_melds(cards: Iterable[tuple[int, str]]) -> list[Meld]:
    """Every set of three or four and every run of three or more, though they may share cards."""
    return _melds_in(_hand(cards))


def _melds_in(hand: list[Card]) -> list[Meld]:
    groups: dict[object, list[Card]] = defaultdict(list)
    melds: list[Meld] = []
    for card in hand:
        same_rank, run = groups[card.rank], groups[card.suit]
        if run and card.rank - run[-1].rank not in (1, 2 - 14):
            run.clear()  # this card does not follow on, even as a two follows an ace
        # Cards come lowest first, so these are the melds that end with this one.
        if len(same_rank) >= 2:
            melds += [(*others, card) for n in (2, 3) for others in combinations(same_rank, n)]
        if len(run) >= 2:
            melds += [(*run[start:], card) for start in range(len(run) - 1)]
        same_rank.append(card)
        run.append(card)
    return melds


def choose(melds: Sequence[Meld]) -> tuple[int, list[Meld]]:
    """The most points that these melds can cover without sharing a card, and which do it."""
    if not melds:
        return 0, []
    first, *rest = melds
    points, chosen = choose([meld for meld in rest if set(first).isdisjoint(meld)])
    with_first = points + sum(map(value, first)), [first, *chosen]
    without = choose(rest)
    # Among equals, fewer and longer melds are easier to read.
    return max(with_first, without, key=lambda option: (option[0], -len(option[1])))


def best_melds(cards: Iterable[tuple[int, str]]) -> tuple[list[Pile], Pile]:
    """The melds that leave the least deadwood, and the cards that are left over."""
    hand = _hand(cards)
    _, melds = choose(_melds_in(hand))
    loose = [card for card in hand if not any(card in meld for meld in melds)]
    return [Pile(meld) for meld in melds], Pile(loose)


def deadwood(cards: Iterable[tuple[int, str]]) -> int:
    """The least that a hand of up to 13 cards can count, once its melds are set aside.

    >>> from cardlab import parse_cards
    >>> deadwood(parse_cards("AS 2S 3S 3H 3D KC"))
    13
    """
    hand = _hand(cards)
    return sum(map(_VALUES.__getitem__, hand)) - choose(_melds_in(hand))[0]
