"""Gin Rummy against the computer."""

from collections.abc import Callable
from functools import partial

import ipywidgets

from cardlab._arguments import Rng, as_random
from cardlab.cards import Card
from cardlab.display.art import BACK, EMPTY, face
from cardlab.display.layouts import describe
from cardlab.games.gin_rummy import GinRummy, Match, View, advise, thoughtful_player
from cardlab.games.gin_rummy.commentary import NAMES, arrange, ending, play_and_tell
from cardlab.games.gin_rummy.game import Move
from cardlab.games.gin_rummy.players import best_discard
from cardlab.games.gin_rummy.scoring import KNOCK_LIMIT
from cardlab.widgets.duel import CardGroup, Duel, Hand
from cardlab.widgets.parts import heading, row, spread, spreads

_PICKS = {"take": "Take the upcard", "draw": "Draw", "pass": "Pass"}
_MOST_GROUPS = 5  # three melds, the lay-offs and the deadwood


class GinTable(Duel):
    """A match to `target` points against the strategy `opponent`. Your melds are grouped."""

    def __init__(
        self,
        *,
        opponent: Callable[[View], Move] = thoughtful_player,
        rng: Rng = None,
        target: int = 100,
    ) -> None:
        self._rng, self._target = as_random(rng), target
        self._match = Match(rng=self._rng, target=target)
        super().__init__(opponent, stand_in=thoughtful_player)
        self._scene = ipywidgets.HTML()
        self._stock_place, self._upcard_place = CardGroup(), CardGroup()
        self._stock = self._button("Stock", partial(self._pick, "draw"))
        self._upcard = self._button("Upcard", partial(self._pick, "take"))
        self._hand = Hand(self._card_button, _MOST_GROUPS)
        self._picks = {
            move: self._button(text, partial(self._play, move)) for move, text in _PICKS.items()
        }
        self._knock = self._button("Knock", self._knock_now)
        self._next = self._button("Next hand", self._next_hand, main=True)
        self._suggest = self._button("Suggest a move", self._give_advice)
        self._again = self._button("New match", self._new_match)
        self.children += (
            self._scene,
            ipywidgets.HBox([self._stock_place, self._upcard_place]).add_class("cardlab-groups"),
            self._hand.widget,
            row(*self._picks.values(), self._knock, self._next),
            self._status,
            row(self._suggest, self._again),
        )
        self._draw([])

    @property
    def _game(self) -> GinRummy:
        return self._match.hand

    @property
    def _view(self) -> View:
        return self._game.view(1)

    def _card_button(self, card: Card) -> ipywidgets.Button:
        return self._button(card.name, partial(self._discard, card))

    def _pick(self, move: str) -> None:
        self._play_in_turn(
            move, move, "draw from the stock" if move == "draw" else "take the upcard"
        )

    def _discard(self, card: Card) -> None:
        self._play_in_turn(("discard", card), "discard", "discard")

    def _play_in_turn(self, move: Move, action: str, words: str) -> None:
        choices = self._view.choices
        if not choices or action in choices:
            return self._play(move)
        picks = " or ".join(_PICKS[each] for each in choices if each in _PICKS)
        first = picks or "a card to discard it, or Knock"
        return self._status.say(f"It is not time to {words} yet. First press {first}.")

    def _tell(self, move: Move) -> str:
        return play_and_tell(self._game, move)

    def _knock_now(self) -> None:
        card, left = best_discard(self._view.hand, self._view.just_taken)
        if left > KNOCK_LIMIT and "knock" in self._view.choices:
            best = f"Even if you let the {card.name} go, your deadwood would be {left}."
            return self._status.say(f"You can knock with {KNOCK_LIMIT} or less. {best}")
        return self._play(("knock", card))

    def _give_advice(self) -> None:
        if self._recovered() or not self._game.turn:
            return
        move, reason = advise(self._view)
        if isinstance(move, str):
            self._status.say(f"Suggestion: {_PICKS[move]}.", reason)
        else:
            self._status.say(
                f"Suggestion: {'Knock' if move[0] == 'knock' else f'Discard {move[1]}'}.", reason
            )

    def _next_hand(self) -> None:
        if not self._recovered() and not self._game.turn and not self._match.winner:
            self._match.deal_again()
            self._reply([], self._opponent)

    def _new_match(self) -> None:
        self._match = Match(rng=self._rng, target=self._target)
        self._reply([], self._opponent)

    def _draw(self, told: list[str]) -> ipywidgets.Button:
        match, view, over = self._match, self._view, self._game.turn is None
        self._draw_cards()
        discarding = "discard" in view.choices
        prompt = "Press a card to discard it, or knock." if discarding else "Your turn."
        self._status.say(*told, *(ending(match) if over else [prompt]))
        wanted = {each: move in view.choices for move, each in self._picks.items()}
        wanted |= {self._knock: discarding, self._next: over and not match.winner}
        for each, shown in wanted.items():
            each.layout.display = None if shown else "none"
        self._suggest.disabled = self._stock.disabled = self._upcard.disabled = over
        if discarding:
            return self._hand.button(view.hand[-1])  # the card that has just arrived
        return next((each for each, shown in wanted.items() if shown), self._again)

    def _draw_cards(self) -> None:
        game, view = self._game, self._view
        theirs = [spread(NAMES[1], [BACK] * 10, "10 face down", small=True)]
        if game.showdown:
            theirs = [
                spread(f"{NAMES[1]}'s {title}", [*map(face, cards)], describe(cards), small=True)
                for title, cards in arrange(game, 2)
            ]
        scores = (f"{name} {n}" for name, n in zip(NAMES, self._match.scores, strict=True))
        self._scene.value = heading(", ".join(scores)) + spreads(*theirs)
        upcard = view.discards[:1]
        self._upcard.description = f"Upcard: {describe(upcard)}"
        self._stock_place.show(f"stock: {view.stock}", [(self._stock, BACK)])
        self._upcard_place.show("upcard", [(self._upcard, face(upcard[0]) if upcard else EMPTY)])
        mine = [(f"your {title}", cards) for title, cards in arrange(game, 1)]
        self._hand.show(mine, disabled=game.turn is None)
