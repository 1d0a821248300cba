import pytest

from cardlab import fisher_yates, new_deck, parse_cards
from cardlab.widgets import CutSlider, DealStepper, ShuffleStepper
from tests.widget_user import control, press, words


@pytest.mark.parametrize("seed", range(5))
def test_the_shuffle_stepper_ends_where_fisher_yates_does(seed):
    cards = new_deck()[:6]
    stepper = ShuffleStepper(cards, rng=seed)
    start = words(stepper)
    press(stepper, "Next", 11)
    assert control(stepper, "Next").disabled and cards == new_deck()[:6]
    assert ", ".join(card.name for card in fisher_yates(cards, seed)) in words(stepper)
    press(stepper, "Start again")
    assert words(stepper) == start


def test_the_deal_stepper_drops_an_unfinished_group():
    stepper = DealStepper(parse_cards("2S 3S 4S"), num_hands=2)
    press(stepper, "Next", 4)
    assert "thrown away: Four of Spades" in words(stepper)
    press(stepper, "Back")
    assert "argument 1, and gets the Four of Spades" in words(stepper)


def test_the_cut_slider():
    slider = CutSlider(parse_cards("2S 3S 4S"))
    control(slider, "Cut at").value = 2
    assert "cards[2:] + cards[:2] is Four of Spades, Two of Spades, Three" in words(slider)


@pytest.mark.parametrize("widget", [CutSlider, DealStepper, ShuffleStepper])
def test_too_many_cards(widget):
    with pytest.raises(ValueError, match="not 52. Try a slice"):
        widget(new_deck())
