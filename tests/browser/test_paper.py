import io
import re

import pytest
from pypdf import PdfReader

from cardlab_tutor.exercises import built_in
from tools.pdf.binding import bind
from tools.pdf.contents import entries
from tools.pdf.printing import print_book

pytestmark = pytest.mark.slow

COLOURS = """([selector, property]) => [...new Set([...document.querySelectorAll(selector)]
  .filter((each) => each.checkVisibility()).map((each) => getComputedStyle(each)[property]))]"""
INKS, GROUNDS = [".bd-article *", "color"], ["html, body, body *", "backgroundColor"]
MILLIMETRE = 96 / 25.4


def test_each_lesson_plan_is_one_sheet_of_black_on_white_in_the_dark_theme(visit):
    reader = visit("book/teachers/01-deck", color_scheme="dark")
    reader.page.emulate_media(media="print")
    for sheet in built_in():
        page = reader.turn_to(f"book/teachers/{sheet.name}").page
        sides = PdfReader(io.BytesIO(page.pdf(format="Letter"))).pages
        assert len(sides) <= 2 and "Exit question" in "".join(s.extract_text() for s in sides)
        assert page.evaluate(COLOURS, INKS) == ["rgb(0, 0, 0)"], sheet.name
        assert set(page.evaluate(COLOURS, GROUNDS)) <= {"rgb(255, 255, 255)", "rgba(0, 0, 0, 0)"}


def test_a_worksheet_has_room_for_each_answer(visit):
    reader = visit("exercises/07-war")
    reader.page.emulate_media(media="print")
    for exercise in next(sheet for sheet in built_in() if sheet.name == "07-war").exercise:
        box = reader.cell(f"answer-{exercise.name}").locator(".cell_input")
        lines = min(len(exercise.answer.splitlines()) + 2, 30)
        assert box.bounding_box()["height"] >= 7 * lines * MILLIMETRE
        assert "check(" not in box.inner_text()


def test_the_pdf_has_true_page_numbers_and_links_that_stay_inside_it(browser, site):
    everything = entries(site.folder)
    names = [entry.name for entry in everything]
    assert names[0] == "book/index" and "book/workbench" not in names
    assert names.index("book/api") < names.index("book/solutions")
    few = ("book/index", "book/04-cutting", "exercises/04-cutting")
    chosen = [entry for entry in everything if entry.name in few]
    pdf = PdfReader(io.BytesIO(print_book(browser, site.folder, bind(site.folder, chosen))))
    sides = [" ".join(side.extract_text().split()) for side in pdf.pages]

    numbers = [int(number) for number in re.findall(r"\d+", sides[1])[-len(few) :]]
    for entry, number in zip(chosen, numbers, strict=True):
        side = sides[number - 1]  # its footer is read first
        assert re.match(rf"{number}\D", side)
        assert side.count(entry.title) >= 2, "both the footer and the heading name the page"
    marks = [mark for mark in pdf.outline if not isinstance(mark, list)]
    assert [pdf.get_destination_page_number(mark) + 1 for mark in marks] == [2, *numbers]

    links = [link.get_object() for side in pdf.pages for link in side.annotations or []]
    targets = {link.get("/Dest") for link in links}
    assert "/exercises.04-cutting" in targets and targets <= set(pdf.named_destinations)

    assert "Ready to play" in sides[numbers[0] - 1]  # the War table, under the welcome
    assert not re.search(r"A picture of the widget|Hint 1|not started|check\(", " ".join(sides))
