"""Reading cards as people type them."""

import re
import unicodedata

from cardlab._arguments import shown, suggestion
from cardlab.cards import Card, Rank, Suit
from cardlab.pile import Pile

_LONGEST_TEXT = 100_000

_WORDS: dict[str, Rank | Suit] = {"t": Rank.TEN, "0": Rank.TEN, "deuce": Rank.TWO}
for _rank in Rank:
    _WORDS |= dict.fromkeys([str(_rank), _rank.symbol.lower(), _rank.name.lower()], _rank)
for _suit, _outline in zip(Suit, "♧♢♡♤", strict=True):
    _name = _suit.lower()
    _WORDS |= dict.fromkeys([_name, _name[:-1], _name[0], _suit.symbol, _outline], _suit)

_REFUSED = {
    "1": "1 could be an ace or a clipped 10. Write A or 10.",
    "one": "there is no One. Write Ace.",
    "joker": "this deck has no jokers.",
    "knight": "this deck has no knights, only jacks, queens and kings.",
}

# Longest first, so that "ace" is one word and not "ac" with an "e" left over.
_PIECE = re.compile("[0-9]+|" + "|".join(sorted([*_WORDS, *_REFUSED, "of"], key=len, reverse=True)))


def parse_cards(text: str) -> Pile:
    """Read any number of cards from text.

    Rank and suit may come in either order and any case, as letters, digits, English words,
    suit symbols or Unicode cards. Ten is also T or 0, and 11 to 14 are Jack to Ace.
    Anything unknown or unclear is a `ValueError`, as is text of over 100,000 characters.

    >>> parse_cards("AS, 10h, queen of clubs, ♦7")
    <Pile of 4: AS TH QC 7D>
    """
    if not isinstance(text, str):
        raise TypeError(f"Cards are read from text, such as 'AS KD', not from {shown(text)}.")
    if len(text) > _LONGEST_TEXT:
        raise ValueError(f"Cannot read {len(text):,} characters: the limit is {_LONGEST_TEXT:,}.")
    cards = Pile()
    for phrase in re.split(r"[,;\r\n]", _plain(text)):
        try:
            cards.extend(_pair_up([part for word in _words(phrase) for part in _parts(word)]))
        except ValueError as cause:
            where = "" if phrase.strip() == text.strip() else f" in {shown(text)}"
            raise ValueError(f"Cannot read {shown(phrase.strip())}{where}: {cause}") from None
    return cards


def _plain(text: str) -> str:
    """Undo what keyboards add: wide letters, invisible marks, one-character cards."""
    text = re.sub("[\ufe0e\ufe0f\ufeff\u200b-\u200f]", "", unicodedata.normalize("NFKC", text))
    return re.sub("[\U0001f0a0-\U0001f0ff]", lambda card: _unicode_name(card[0]), text)


def _unicode_name(character: str) -> str:
    name = re.sub("PLAYING CARD (RED |BLACK |WHITE )?", "", unicodedata.name(character, character))
    return f",{name.title()},"


def _words(phrase: str) -> list[str]:
    # A dash joins "H-10", but one in front of "-5H" is a minus sign, and must be refused.
    phrase = re.sub(r"(?<=\S)-|-(?![0-9])", " ", phrase)
    words = re.findall(r"""[^\s_.:/|&'"‘’“”()\[\]{}]+""", phrase)
    return [word for word in words if word.lower() not in ("the", "and")]


def _parts(word: str) -> list[Rank | Suit]:
    """The ranks and suits in one word: "AcTh" holds four."""
    pieces = _PIECE.findall(word.lower())
    for piece in pieces:
        if piece in _REFUSED and "".join(pieces) == word.lower():
            raise ValueError(_REFUSED[piece])
        if piece.isdigit() and piece not in _WORDS and piece not in _REFUSED:
            raise ValueError(f"there is no rank {piece[:20]}. Ranks go from 2 to 14, the ace.")
    # Read letter by letter, "aces" or "threes" would quietly turn into a spade.
    plural = pieces[1:] == ["s"] and len(pieces[0]) > 2
    if plural or "".join(pieces) != word.lower():
        names = [*(rank.name.title() for rank in Rank), *(suit.value for suit in Suit)]
        tip = suggestion(word, names) or " The suits are C, D, H and S, as in 'QS' or '10H'."
        raise ValueError(f"{shown(word)} is not a rank, a suit or a card.{tip}")
    return [_WORDS[piece] for piece in pieces if piece != "of"]


def _pair_up(parts: list[Rank | Suit]) -> list[Card]:
    cards = []
    for start in range(0, len(parts), 2):
        match parts[start : start + 2]:
            case [Rank() as rank, Suit() as suit] | [Suit() as suit, Rank() as rank]:
                cards.append(Card(rank, suit))
            case [Rank() as rank, *_]:
                raise ValueError(f"the {rank.symbol} needs a suit, as in '{rank.symbol}S'.")
            case [suit, *_]:
                raise ValueError(f"the suit {suit} needs a rank, as in 'Queen of {suit}'.")
    return cards
