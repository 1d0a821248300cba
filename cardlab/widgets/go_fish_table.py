"""Go Fish against the computer."""

from collections.abc import Callable
from functools import partial

import ipywidgets

from cardlab._arguments import Rng, as_random
from cardlab.cards import Card, Rank
from cardlab.display.art import BACK, face
from cardlab.games.go_fish import GoFish, View, remembering_player
from cardlab.games.go_fish.commentary import NAMES, describe, ending
from cardlab.widgets.parts import Panel, Status, button, heading, row, spread


class GoFishTable(Panel):
    """You are player 1, and the other `players` follow the strategy `opponent`."""

    def __init__(
        self,
        players: int = 2,
        *,
        opponent: Callable[[View], tuple[int, int]] = remembering_player,
        rng: Rng = None,
    ) -> None:
        self._players, self._opponent, self._rng = players, opponent, as_random(rng)
        self._game = GoFish(players, rng=self._rng)
        self._scene, self._status = ipywidgets.HTML(), Status()
        self._whom = ipywidgets.Dropdown(description="Ask")
        self._ranks = {rank: button(rank.symbol, partial(self._ask, rank)) for rank in Rank}
        for each in self._ranks.values():
            each.add_class("cardlab-card")
        controls = row(self._whom, *self._ranks.values())
        super().__init__(self._scene, controls, self._status, row(button("New game", self._start)))
        self._draw([])

    def _start(self) -> None:
        self._game = GoFish(self._players, rng=self._rng)
        self._draw([])

    def _ask(self, rank: int) -> None:
        game, before = self._game, self._game.view(1).hand
        try:
            ask = game.move((self._whom.value, rank))
        except ValueError as error:
            self._status.say(str(error))
            return
        told = [describe(ask)]
        new = [card for card in game.view(1).hand if card not in before]
        if 1 in ask.drew and new:
            told.append(f"You drew the {new[-1]}.")
        while game.turn not in (1, None):
            told.append(describe(game.move(self._opponent(game.view(game.turn or 1)))))
        self._draw(told)

    def _draw(self, told: list[str]) -> None:
        view, over = self._game.view(1), self._game.turn is None
        parts = [heading(ending(self._game) if over else f"Go Fish: {view.stock} in the stock")]
        for seat in [*range(1, self._players), 0]:
            size, books = view.hand_sizes[seat], view.books[seat]
            hand = [BACK] * size if seat else [face(card) for card in view.hand]
            spoken = f"{size} face down" if seat else ", ".join(card.name for card in view.hand)
            groups = [spread(f"{NAMES[seat]}: {size} in hand", hand, spoken, small=seat > 0)]
            if books:
                tops = [face(Card(rank, "Hearts")) for rank in books]
                ranks = ", ".join(Rank(rank).name.title() for rank in books)
                groups.append(spread(f"books: {len(books)}", tops, ranks, small=True))
            parts.append(f'<div class="cardlab-spreads">{"".join(groups)}</div>')
        self._scene.value = "".join(parts)
        self._status.say(
            *told, ending(self._game) if over else "Your turn. Press a rank to ask for it."
        )

        chosen = self._whom.value
        self._whom.options = [(NAMES[player - 1], player) for player in view.others]
        self._whom.value = chosen if chosen in view.others else next(iter(view.others), None)
        self._whom.layout.display = "none" if over else None
        for rank, each in self._ranks.items():
            held = not over and any(card.rank == rank for card in view.hand)
            each.layout.display = None if held else "none"
