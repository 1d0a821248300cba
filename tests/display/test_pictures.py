import re
from itertools import combinations, cycle
from xml.etree import ElementTree

import pytest
from IPython.core.formatters import DisplayFormatter

from cardlab import Card, Pile, deal, new_deck, parse_cards
from cardlab.display import backs, picture
from cardlab.display.art import HEIGHT, WIDTH
from cardlab.display.charts import Axis
from cardlab.display.layouts import flow, rows, titled
from cardlab.display.svg import Shape


def title(svg):
    return ElementTree.fromstring(svg).find("{http://www.w3.org/2000/svg}title").text


@pytest.mark.parametrize("size", [0, 1, 2, 5, 10, 13, 52])
def test_a_pile_offers_a_small_described_picture_and_short_text(size):
    pile = new_deck()[:size]
    formats, _ = DisplayFormatter().format(pile)
    assert set(formats) == {"image/svg+xml", "text/plain"}
    svg = formats["image/svg+xml"]
    assert title(svg) == (", ".join(card.name for card in pile) or "no cards")
    assert set(re.findall('href="#(.*?)"', svg)) == set(re.findall(' id="(.*?)"', svg))
    assert len(svg) < 32_000 and len(formats["text/plain"]) < 200


def corners(element, x=0.0, y=0.0):
    """Where each card's top left corner is."""
    if moved := re.fullmatch(r"translate\((\S+) (\S+)\)", element.get("transform", "")):
        x, y = x + float(moved[1]), y + float(moved[2])
    if element.get("id") == "card":
        yield x, y
    for child in element:
        yield from corners(child, x, y)


def test_rows_and_groups_of_cards_do_not_cover_each_other():
    card = Shape('<g id="card"/>', WIDTH, HEIGHT)
    for shape in (rows([card] * 52), flow([titled("hand", rows([card] * 13))] * 4)):
        places = sorted(corners(ElementTree.fromstring(f"<g>{shape.body}</g>")))
        assert len(places) == 52
        for (x1, y1), (x2, y2) in combinations(places, 2):
            assert abs(y2 - y1) >= HEIGHT or (y1 == y2 and x2 - x1 >= 25)
        assert all(x + WIDTH <= shape.width and y + HEIGHT <= shape.height for x, y in places)


def test_each_number_card_has_its_number_of_pips():
    for card in new_deck():
        pips_and_corners = card._repr_svg_().count(f'href="#cl-{card.suit[0]}"')
        assert pips_and_corners - 2 == (card.rank if card.rank <= 10 else 1)


def test_cards_differ_without_colour_or_words():
    drawings = [card._repr_svg_() for card in new_deck()]
    bare = {re.sub(r'<title>.*?</title>|<text.*?</text>|fill=".*?"', "", svg) for svg in drawings}
    assert len(bare) == 52


def test_what_a_picture_accepts():
    assert picture([7, "Hearts"]) == picture(Card(7, "Hearts")) == picture(iter([(7, "Hearts")]))
    assert picture(deal(new_deck(), 2, 2)).text == "hand 1: 2♣ 4♣\nhand 2: 3♣ 5♣"
    assert picture([[], []]).text == "hand 1: (no cards)\nhand 2: (no cards)"
    assert title(backs(2).svg) == "2 face down"


def test_a_label_stays_text():
    assert title(picture({"<b>&\x00": parse_cards("AS")}).svg) == "<b>&\ufffd: Ace of Spades"


def test_what_a_picture_refuses():
    with pytest.raises(ValueError, match="at most 520"):
        picture(cycle(new_deck()))
    with pytest.raises(TypeError, match="not None"):
        picture(None)
    with pytest.raises(TypeError, match="parse_cards"):
        picture(["AS", "KD"])
    assert Pile(list(new_deck()) * 11)._repr_svg_() is None


def test_axes_use_round_numbers():
    assert Axis("", 52).ticks() == [0, 20, 40]
    assert Axis("", 1926).ticks() == [0, 500, 1000, 1500]
    assert Axis("", 0).ticks() == [0]
