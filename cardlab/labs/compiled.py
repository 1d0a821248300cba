"""War for Numba: the rules again, on arrays of ranks. Tests hold it to `games.war`."""

from collections import Counter
from typing import Any

import numpy as np
from numba import njit

from cardlab.games.war import Rules
from cardlab.games.war.rules import PICKUPS, WHEN_SHORT
from cardlab.labs.simulation import Hands
from cardlab.labs.summary import Summary
from cardlab.pile import new_deck

_WON_PILE, _SHUFFLED, _WINNER_FIRST, _LOSER_FIRST, _PLAYER_1_FIRST = range(5)  # as in PICKUPS
_LOSE, _DRAW, _LAST_CARD = range(3)  # as in WHEN_SHORT
_DRAWN, _ENDLESS, _UNFINISHED = 0, 3, 4  # an ending is one of these, or the winner
_RING = 63  # a hand is a ring of 64 places
_compile = njit(cache=True, nogil=True)
_inline = njit(inline="always")
_U = np.uint64


@_inline
def _random(state: Any) -> Any:
    """The next state of a SplitMix64 generator, and two random 32-bit numbers."""
    state += _U(0x9E3779B97F4A7C15)
    bits = (state ^ (state >> _U(30))) * _U(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> _U(27))) * _U(0x94D049BB133111EB)
    bits ^= bits >> _U(31)
    return state, np.int64(bits >> _U(32)), np.int64(bits & _U(0xFFFFFFFF))


@_inline
def _shuffle(cards: Any, start: int, count: int, state: Any) -> Any:
    for i in range(count - 1, 0, -1):
        state, chance, _ = _random(state)
        j = chance * (i + 1) >> 32
        cards[start + i], cards[start + j] = cards[start + j], cards[start + i]
    return state


@_inline
def _take(cards: Any, start: int, count: int, chance: int) -> Any:
    """Remove any one card. Drawing at random from a pile is the same as shuffling it first."""
    place = _U(start + (chance * count >> 32))
    card = cards[place]
    cards[place] = cards[_U(start + count - 1)]
    return card


@_inline
def _by_count(score1: int, score2: int) -> int:
    return 1 if score1 > score2 else 2 if score2 > score1 else _DRAWN


@_inline
def _after_tie(score1: int, score2: int, face_down: int, when_short: int) -> int:
    """The ending, or -1 if play goes on."""
    fewest = min(score1, score2)
    if fewest <= face_down and when_short == _DRAW:
        return _DRAWN
    if fewest == 0 or (fewest <= face_down and when_short == _LOSE):
        return _by_count(score1, score2)
    return -1


@_compile
def _with_won_piles(
    cards: Any, n1: int, n2: int, face_down: int, when_short: int, limit: int, state: Any
) -> Any:
    # Five areas of `cards`. Refilling a hand only swaps which area is which.
    hand1, hand2, won1, won2, table = 0, 64, 128, 192, 256
    w1 = w2 = pot = rounds = ties = 0
    while n1 and n2:
        if rounds >= limit:
            return _UNFINISHED, rounds, 0, pot, state
        state, chance1, chance2 = _random(state)
        card1, card2 = _take(cards, hand1, n1, chance1), _take(cards, hand2, n2, chance2)
        n1, n2, rounds = n1 - 1, n2 - 1, rounds + 1
        if card1 != card2:
            # Arithmetic in place of an if, because the processor cannot guess who will win.
            first = int(card1 > card2)
            to = first * (won1 + w1) + (1 - first) * (won2 + w2)
            cards[_U(to)], cards[_U(to + 1)] = card1, card2
            w1, w2 = w1 + first * (pot + 2), w2 + (1 - first) * (pot + 2)
            while pot:
                pot -= 1
                cards[_U(to + 2 + pot)] = cards[_U(table + pot)]
        else:
            cards[table + pot] = cards[table + pot + 1] = card1
            pot, ties = pot + 2, ties + 1
            ending = _after_tie(n1 + w1, n2 + w2, face_down, when_short)
            if ending >= 0:
                return ending, rounds, rounds - ties, pot, state
            for _ in range(min(face_down, n1 + w1 - 1)):
                if not n1:
                    hand1, won1, n1, w1 = won1, hand1, w1, 0
                state, chance1, _ = _random(state)
                cards[table + pot] = _take(cards, hand1, n1, chance1)
                n1, pot = n1 - 1, pot + 1
            for _ in range(min(face_down, n2 + w2 - 1)):
                if not n2:
                    hand2, won2, n2, w2 = won2, hand2, w2, 0
                state, chance2, _ = _random(state)
                cards[table + pot] = _take(cards, hand2, n2, chance2)
                n2, pot = n2 - 1, pot + 1
        if not n1:
            hand1, won1, n1, w1 = won1, hand1, w1, 0
        if not n2:
            hand2, won2, n2, w2 = won2, hand2, w2, 0
    return _by_count(n1, n2), rounds, rounds - ties, pot, state


@_compile
def _under_the_hand(
    cards: Any,
    n1: int,
    n2: int,
    face_down: int,
    pickup: int,
    when_short: int,
    limit: int,
    state: Any,
) -> Any:
    # Each player has a ring, a place for what they have laid, and a copy of an earlier hand.
    laid_at, landmark, table = 128, 256, 384
    tops, counts, laid = np.zeros(2, np.int64), np.array([n1, n2]), np.zeros(2, np.int64)
    marked, rounds, tricks = -1, 0, 0
    while counts[0] and counts[1]:
        if pickup != _SHUFFLED and laid[0] == 0:
            same = counts[0] == marked
            for seat in range(2):
                for i in range(counts[seat] if same else 0):
                    card = cards[64 * seat + (tops[seat] + i & _RING)]
                    same = same and card == cards[landmark + 64 * seat + i]
            if same:
                return _ENDLESS, rounds, tricks, 0, state
            if tricks & (tricks - 1) == 0:
                marked = counts[0]
                for seat in range(2):
                    for i in range(counts[seat]):
                        cards[landmark + 64 * seat + i] = cards[
                            64 * seat + (tops[seat] + i & _RING)
                        ]
        if rounds >= limit:
            return _UNFINISHED, rounds, tricks, 0, state
        rounds += 1
        card1, card2 = cards[tops[0]], cards[64 + tops[1]]
        ending = _after_tie(counts[0] - 1, counts[1] - 1, face_down, when_short)
        if card1 == card2 and ending >= 0:
            return ending, rounds, tricks, 2, state
        for seat in range(2):
            for _ in range(1 + (min(face_down, counts[seat] - 2) if card1 == card2 else 0)):
                cards[laid_at + 64 * seat + laid[seat]] = cards[64 * seat + tops[seat]]
                tops[seat] = tops[seat] + 1 & _RING
                counts[seat] -= 1
                laid[seat] += 1
        if card1 == card2:
            continue
        winner = 0 if card1 > card2 else 1
        first = winner if pickup == _WINNER_FIRST else 1 - winner if pickup == _LOSER_FIRST else 0
        pot = 0
        for seat in (first, 1 - first):
            for i in range(laid[seat]):
                cards[table + pot] = cards[laid_at + 64 * seat + i]
                pot += 1
            laid[seat] = 0
        if pickup == _SHUFFLED:
            state = _shuffle(cards, table, pot, state)
        for i in range(pot):
            cards[64 * winner + (tops[winner] + counts[winner] + i & _RING)] = cards[table + i]
        counts[winner] += pot
        tricks += 1
    return _by_count(counts[0], counts[1]), rounds, tricks, 0, state


@_compile
def _play(ranks: Any, n1: int, mixing: int, rules: Any, limit: int, state: Any, out: Any) -> None:
    """Fill `out` with games. `mixing` is 2 to shuffle all ranks, 1 each hand, 0 nothing."""
    face_down, pickup, when_short = rules
    cards, n2 = np.zeros(448, np.int32), len(ranks) - n1
    for game in range(out.shape[1]):
        if mixing == 2:
            state = _shuffle(ranks, 0, len(ranks), state)
        elif mixing == 1:
            state = _shuffle(ranks, n1, n2, _shuffle(ranks, 0, n1, state))
        aces = 0
        for i in range(n1):
            cards[i] = ranks[i]
            aces += ranks[i] == 14
        for i in range(n2):
            cards[64 + i] = ranks[n1 + i]
        if pickup == _WON_PILE:
            result = _with_won_piles(cards, n1, n2, face_down, when_short, limit, state)
        else:
            result = _under_the_hand(cards, n1, n2, face_down, pickup, when_short, limit, state)
        out[0, game], out[1, game], out[2, game], out[3, game], state = result
        out[4, game] = aces


def play_games(
    rules: Rules, hands: Hands, max_rounds: int, games: int, seed: int, mix: bool = True
) -> Any:
    """Five rows, with a column for each game: ending, rounds, tricks, pot left, player 1's aces."""
    cards = [*hands[0], *hands[1]] if hands else new_deck()
    ranks = np.array([card.rank.value for card in cards], np.int32)
    coded = int(rules.face_down), PICKUPS.index(rules.pickup), WHEN_SHORT.index(rules.when_short)
    out = np.empty((5, games), np.int64)
    n1, mixing = (len(hands[0]), int(mix)) if hands else (26, 2)
    _play(ranks, n1, mixing, coded, max_rounds, _U(seed), out)
    return out


def play_batch(rules: Rules, hands: Hands, max_rounds: int, games: int, seed: int) -> Summary:
    out = play_games(rules, hands, max_rounds, games, seed)
    ended = out[0] < _ENDLESS
    winners, rounds, tricks, pots, aces = out if ended.all() else out[:, ended]
    endings = np.bincount(out[0], minlength=5).tolist()
    outcomes = {"endless": endings[_ENDLESS], "unfinished": endings[_UNFINISHED]}
    pairs = {divmod(code, 3): n for code, n in _tally(3 * aces + winners).items()}
    return Summary(
        _outcomes=+Counter(outcomes | {"on a tie": int(np.count_nonzero(pots))}),
        _rounds=_tally(rounds),
        _tricks=_tally(tricks),
        _by_aces=Counter(pairs),
    )


def _tally(values: Any) -> Counter[int]:
    counts = np.bincount(values)
    (seen,) = counts.nonzero()
    return Counter(dict(zip(seen.tolist(), counts[seen].tolist(), strict=True)))
