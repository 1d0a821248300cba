"""Gin Rummy against the computer."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest

import ipywidgets

from cardlab._arguments import Rng, as_random
from cardlab.cards import Card
from cardlab.display.art import BACK, face
from cardlab.display.layouts import describe
from cardlab.games.gin_rummy import Match, View, advise, best_melds, deadwood, thoughtful_player
from cardlab.games.gin_rummy.commentary import NAMES, ending, play_and_tell, replies
from cardlab.games.gin_rummy.game import Move
from cardlab.games.gin_rummy.players import best_discard
from cardlab.widgets.parts import Panel, Status, button, heading, row, spread

_PICKS = {"take": "Take the upcard", "draw": "Draw", "pass": "Pass"}


class GinTable(Panel):
    """A match to `target` points against the strategy `opponent`. Your melds are grouped."""

    def __init__(
        self,
        *,
        opponent: Callable[[View], Move] = thoughtful_player,
        rng: Rng = None,
        target: int = 100,
    ) -> None:
        self._opponent, self._rng, self._target = opponent, as_random(rng), target
        self._match = Match(rng=self._rng, target=target)
        self._scene, self._status = ipywidgets.HTML(), Status()
        self._picks = {
            move: button(text, partial(self._play, move)) for move, text in _PICKS.items()
        }
        self._cards = [
            button("", partial(self._discard, i)).add_class("cardlab-card") for i in range(11)
        ]
        self._knock = button("Knock", self._knock_now)
        self._next = button("Next hand", self._next_hand, main=True)
        self._suggest = button("Suggest a move", self._give_advice)
        super().__init__(
            self._scene,
            row(*self._picks.values(), *self._cards, self._knock, self._next),
            self._status,
            row(self._suggest, button("New match", self._new_match)),
        )
        self._draw([])

    @property
    def _view(self) -> View:
        return self._match.hand.view(1)

    def _in_order(self) -> list[Card]:
        melds, loose = best_melds(self._view.hand)
        return [card for group in (*melds, loose) for card in group]

    def _play(self, move: Move) -> None:
        try:
            told = play_and_tell(self._match.hand, move, self._opponent)
        except ValueError as error:
            self._status.say(str(error))
        else:
            self._draw(told)

    def _discard(self, place: int) -> None:
        cards = self._in_order()
        self._play(("discard", cards[min(place, len(cards) - 1)]))

    def _knock_now(self) -> None:
        self._play(("knock", best_discard(self._view.hand, self._view.just_taken)[0]))

    def _give_advice(self) -> None:
        move, reason = advise(self._view)
        if isinstance(move, str):
            self._status.say(f"Suggestion: {_PICKS[move]}.", reason)
        else:
            self._status.say(
                f"Suggestion: {'Knock' if move[0] == 'knock' else f'Discard {move[1]}'}.", reason
            )

    def _next_hand(self) -> None:
        if not self._match.hand.turn and not self._match.winner:  # it may be pressed twice
            self._match.deal_again()
            self._draw(replies(self._match.hand, self._opponent))

    def _new_match(self) -> None:
        self._match = Match(rng=self._rng, target=self._target)
        self._draw([])

    def _draw(self, told: list[str]) -> None:
        match, view = self._match, self._view
        over = match.hand.turn is None
        theirs = spread(NAMES[1], [BACK] * 10, "10 face down", small=True)
        if match.hand.showdown:
            theirs = _grouped(match.hand.view(2).hand, f"{NAMES[1]}'s", small=True)
        upcard = view.discards[:1]
        middle = spread(f"stock: {view.stock}", [BACK], "face down")
        middle += spread("upcard", [face(card) for card in upcard], describe(upcard))
        lines = (
            f'<div class="cardlab-spreads">{line}</div>'
            for line in (theirs, middle, _grouped(view.hand, "your"))
        )
        self._scene.value = heading(
            f"{NAMES[0]} {match.scores[0]}, {NAMES[1]} {match.scores[1]}"
        ) + "".join(lines)

        discarding = "discard" in view.choices
        prompt = "Press a card to discard it, or knock." if discarding else "Your turn."
        self._status.say(*told, *(ending(match) if over else [prompt]))
        wanted = {each: move in view.choices for move, each in self._picks.items()}
        for each, card in zip_longest(self._cards, self._in_order()):
            each.description, wanted[each] = str(card or ""), discarding
        wanted |= {self._knock: discarding, self._next: over and not match.winner}
        for each, shown in wanted.items():
            each.layout.display = None if shown else "none"
        self._suggest.disabled = over


def _grouped(hand: Sequence[Card], whose: str, small: bool = False) -> str:
    melds, loose = best_melds(hand)
    groups = [(f"{whose} {'set' if m[0].rank == m[1].rank else 'run'}", m) for m in melds]
    groups += [(f"{whose} deadwood: {deadwood(hand)}", loose)] * bool(loose)
    return "".join(
        spread(title, [*map(face, cards)], describe(cards), small) for title, cards in groups
    )
