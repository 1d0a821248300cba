"""Widgets for the two laboratories."""

import ipywidgets

from cardlab._arguments import Rng, as_random
from cardlab._evidence import rising_runs
from cardlab.display import picture
from cardlab.display.charts import histogram
from cardlab.games._words import plural
from cardlab.games.war import Rules
from cardlab.labs import Summary, riffle, riffle_distance, simulate
from cardlab.pile import new_deck
from cardlab.widgets.parts import Panel, Status, button, row
from cardlab.widgets.rule_controls import RuleControls

_MOST_RIFFLES = 20
_GAMES_A_PRESS = 100
_MAX_ROUNDS = 10_000


class Riffler(Panel):
    """Riffles a new deck one shuffle at a time, showing how much of its order is left."""

    def __init__(self, rng: Rng = None) -> None:
        self._rng = as_random(rng)
        self._cards, self._chart, self._status = ipywidgets.HTML(), ipywidgets.HTML(), Status()
        self._riffle = button("Riffle", self._once_more, main=True)
        controls = row(self._riffle, button("New deck", self._start))
        super().__init__(self._chart, self._status, controls, self._cards)
        self._start()

    def _start(self) -> None:
        self._order, self._riffles = list(range(52)), 0
        self._draw()

    def _once_more(self) -> None:
        riffle(self._order, self._rng)
        self._riffles += 1
        self._draw()

    def _draw(self) -> None:
        deck, runs = new_deck(), plural(rising_runs(self._order), "rising run")
        self._cards.value = picture([deck[old] for old in self._order]).svg
        heights = [old + 1 for old in self._order]
        self._chart.value = histogram(heights, 1, "place now", "place before shuffling", runs).svg
        self._status.say(
            f"After {plural(self._riffles, 'riffle')}: {runs}. A fair shuffle has about 26.",
            f"Distance from fair: {float(riffle_distance(self._riffles)):.3f}",
        )
        self._riffle.disabled = self._riffles >= _MOST_RIFFLES


class RuleComparer(Panel):
    """Plays War under two sets of house rules, a hundred games at a time, side by side."""

    def __init__(
        self,
        left: Rules = Rules(),  # noqa: B008 (frozen, so it is safe to share)
        right: Rules = Rules(face_down=3),  # noqa: B008
        *,
        rng: Rng = None,
    ) -> None:
        self._rng = as_random(rng)
        self._rules = [RuleControls(rules, self._draw) for rules in (left, right)]
        self._results = [ipywidgets.HTML(), ipywidgets.HTML()]
        self._played: dict[Rules, Summary] = {}
        self._status = Status()
        sides = [
            ipywidgets.VBox([*rules.widgets, results]).add_class("cardlab-side")
            for rules, results in zip(self._rules, self._results, strict=True)
        ]
        play = button(f"Play {_GAMES_A_PRESS} more", self._play, main=True)
        super().__init__(row(*sides), row(play), self._status)
        self._play()

    def _play(self) -> None:
        for rules in dict.fromkeys(side.chosen for side in self._rules):
            more = simulate(_GAMES_A_PRESS, rules, rng=self._rng, max_rounds=_MAX_ROUNDS)
            self._played[rules] = self._played.get(rules, Summary()) + more
        self._draw()

    def _draw(self) -> None:
        summaries = [self._played.get(side.chosen) for side in self._rules]
        # Both charts share a scale, or they could not be compared.
        longest = max(round(4 * (each and each.mean_rounds or 0)) for each in summaries)
        for results, summary in zip(self._results, summaries, strict=True):
            results.value = summary._html(longest) if summary else "No games under these rules yet."
        means = [
            each._facts().get("mean rounds", "none") if each else "unknown" for each in summaries
        ]
        self._status.say(
            "Mean rounds: {} against {}.".format(*means),
            f"Ranges are 95% intervals. A game is given up after {_MAX_ROUNDS:,} rounds.",
        )
