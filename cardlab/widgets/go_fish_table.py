"""Go Fish against the computer."""

from collections.abc import Callable
from functools import partial

import ipywidgets

from cardlab._arguments import Rng, as_random
from cardlab.cards import Card, Rank
from cardlab.display.art import BACK, face
from cardlab.games.go_fish import GoFish, View, remembering_player
from cardlab.games.go_fish.commentary import NAMES, ending, many, play_and_tell
from cardlab.widgets.duel import Duel, Hand
from cardlab.widgets.parts import heading, row, spread, spreads


class GoFishTable(Duel):
    """You are player 1, and the other `players` follow the strategy `opponent`."""

    _game: GoFish

    def __init__(
        self,
        players: int = 2,
        *,
        opponent: Callable[[View], tuple[int, int]] = remembering_player,
        rng: Rng = None,
    ) -> None:
        self._players, self._rng = players, as_random(rng)
        self._game = GoFish(players, rng=self._rng)
        super().__init__(opponent, stand_in=remembering_player)
        self._asked = Rank.TWO
        self._scene, self._books = ipywidgets.HTML(), ipywidgets.HTML()
        self._whom = ipywidgets.Dropdown(description="Ask")
        self._hand = Hand(self._card_button)
        self._again = self._button("New game", self._start)
        self.children += (self._scene, row(self._whom), self._hand.widget, self._books)
        self.children += (self._status, row(self._again))
        self._draw([])

    def _card_button(self, card: Card) -> ipywidgets.Button:
        return self._button(
            f"{card.name}: ask for {many(card.rank)}", partial(self._ask, card.rank)
        )

    def _start(self) -> None:
        self._game, self._asked = GoFish(self._players, rng=self._rng), Rank.TWO
        self._reply([], self._opponent)

    def _ask(self, rank: Rank) -> None:
        self._asked = rank
        self._play((self._whom.value, rank))

    def _tell(self, move: tuple[int, int]) -> str:
        return play_and_tell(self._game, move)

    def _draw(self, told: list[str]) -> ipywidgets.Button:
        view, over = self._game.view(1), self._game.turn is None
        title = ending(self._game) if over else f"Go Fish: {view.stock} in the stock"
        self._scene.value = heading(title) + "".join(
            spreads(
                spread(f"{name}: {size} in hand", [BACK] * size, f"{size} face down", small=True),
                _books("books", books),
            )
            for name, size, books in [*zip(NAMES, view.hand_sizes, view.books, strict=False)][1:]
        )
        self._hand.show([(f"{NAMES[0]}: {len(view.hand)} in hand", view.hand)], disabled=over)
        self._books.value = spreads(_books("your books", view.books[0]))
        self._status.say(*told, title if over else "Your turn. Press a card to ask for its rank.")

        chosen = self._whom.value
        self._whom.options = [(NAMES[player - 1], player) for player in view.others]
        self._whom.value = chosen if chosen in view.others else next(iter(view.others), None)
        self._whom.layout.display = "none" if over else None
        if over:
            return self._again
        return self._hand.button(min(view.hand, key=lambda card: abs(card.rank - self._asked)))


def _books(title: str, ranks: tuple[int, ...]) -> str:
    tops = [face(Card(rank, "Hearts")) for rank in ranks]
    spoken = ", ".join(Rank(rank).name.title() for rank in ranks)
    return spread(f"{title}: {len(ranks)}", tops, spoken, small=True) if ranks else ""
