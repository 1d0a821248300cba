"""Playing cards for people who are learning Python.

>>> deck = shuffled_deck(rng=7)
>>> you, me = deal(deck, num_hands=2, hand_size=3)
>>> print(you)
6♦ 7♥ 3♠
"""

from cardlab.cards import Card, Rank, Suit
from cardlab.cutting import cut, split
from cardlab.dealing import deal
from cardlab.naming import card_name
from cardlab.notation import parse_cards
from cardlab.pile import Pile, audit, new_deck
from cardlab.shuffling import fisher_yates, shuffled_deck

__all__ = [
    "Card",
    "Pile",
    "Rank",
    "Suit",
    "audit",
    "card_name",
    "cut",
    "deal",
    "fisher_yates",
    "new_deck",
    "parse_cards",
    "shuffled_deck",
    "split",
]
