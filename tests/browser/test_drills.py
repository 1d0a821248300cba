"""The drills page, by keyboard, on a later day, and on a second computer."""

import contextlib
import io
import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from cardlab_tutor.drills.generators import Kind, skills
from cardlab_tutor.drills.questions import Question
from tests.browser.test_every_page import PHONE, overflow, serious_faults
from tests.practice.teacher import loaded

pytestmark = pytest.mark.slow


def open_drills(reader, query="?skills=dividing"):
    reader.page.goto(f"{reader.address}/book/drills.html{query}")
    expect(reader.page.locator(".drill h2")).to_be_visible()
    return reader.page.locator(".drill")


def move_on(reader, button):
    old = reader.page.locator(".drill h2").element_handle()
    reader.press(button) if button else reader.page.keyboard.press("Enter")
    reader.page.wait_for_function("(old) => !old.isConnected", arg=old)


def skip_to(reader, kind):
    while reader.page.locator(".drill").get_attribute("data-kind") != kind:
        move_on(reader, "Skip")


def printed(reader):
    with contextlib.redirect_stdout(io.StringIO()) as text:
        exec(reader.page.locator(".drill-code").text_content(), {})
    return text.getvalue().strip()


def reply(reader, is_right):
    skip_to(reader, "prints")
    reader.page.get_by_label("It prints").fill(printed(reader) if is_right else "no idea")
    reader.page.keyboard.press("Enter")
    expect(reader.page.locator(".drill-said")).to_contain_text("Right." if is_right else "Not this")


def standing(reader, title):
    row = reader.open("book/progress").page.locator(".live-skills tr", has_text=title)
    row.wait_for()
    return " ".join(row.locator("td").all_text_contents())


def asked(reader, kind):
    words = reader.page.locator(".drill h2 + p").text_content()
    every = [
        Question(each, kind, form)
        for each in skills()["dividing"].generators
        for form in range(len(each.forms))
    ]
    return next(q for q in every if q.table.get("prompt", "").replace("`", "") == words)


def test_a_wrong_reply_is_explained_and_then_another_of_its_kind_is_asked(visit):
    reader = visit()
    card = open_drills(reader)
    skip_to(reader, "prints")
    first, right = card.locator(".drill-code").text_content(), printed(reader)
    reply(reader, is_right=False)
    expect(card).to_contain_text(
        re.compile(rf"`?/`? always gives a float.*It prints{re.escape(right)}")
    )
    reply(reader, is_right=True)  # which does not count, since the answer has been shown
    expect(card).to_contain_text("0 of 1 right")
    expect(card.get_by_role("button", name="Another like it")).to_be_focused()
    move_on(reader, None)
    assert card.get_attribute("data-kind") == "prints"
    assert card.locator(".drill-code").text_content() != first
    expect(card.get_by_label("It prints")).to_be_focused()
    reader.page.keyboard.type(f"{printed(reader)}\n")
    expect(card).to_contain_text("1 of 2 right")
    assert standing(reader, "Sharing and remainders") == "✗ missed 1 of 2 right. Due tomorrow."


def test_every_other_kind_can_be_answered_by_keyboard_on_a_phone(visit):
    reader = visit(viewport=PHONE)
    card, keys = open_drills(reader), reader.page.keyboard
    move_on(reader, "Skip")
    for count, kind in enumerate([Kind.GAP, Kind.ORDER, Kind.MEND, Kind.WRITE], start=1):
        skip_to(reader, kind)
        question = asked(reader, kind)
        if kind is Kind.GAP:
            keys.type(f"{question.table['gap']}\n")
        elif kind is Kind.ORDER:
            for place, line in enumerate(question.exercise.answer.split("\n")):
                card.get_by_role("button", name=f"Move up: {line.strip()}", exact=True).focus()
                for _ in range(card.locator("li code").all_text_contents().index(line) - place):
                    keys.press("ArrowUp")
            card.get_by_role("button", name="Check").press("Enter")
        else:
            keys.press("ControlOrMeta+a")
            keys.insert_text(question.exercise.answer)
            keys.press("Shift+Enter")
        expect(card).to_contain_text(f"{count} of {count} right")
        assert (serious_faults(reader.page), overflow(reader.page)) == ([], 0), kind
        move_on(reader, None)


def test_the_record_is_one_students_and_travels_in_their_file(visit):
    reader = visit("book/progress")
    reader.press("Add my name")
    reader.answer("Ann Lee")
    open_drills(reader)
    reply(reader, is_right=False)
    saved = reader.download("Save all my work")
    reader.become("Ben Ode")
    assert standing(reader, "Sharing and remainders") == "○ not tried "

    home = visit("book/progress", locale="en-GB")  # a shared profile would keep its clock
    home.take_in(saved)
    open_drills(home, "?skills=text")
    reply(home, is_right=True)
    home.open_file(saved)  # an older file takes nothing away, and counts nothing twice
    assert standing(home, "Sharing and remainders") == "✗ missed 0 of 1 right. Due tomorrow."
    assert standing(home, "Taking text apart") == "◐ growing 1 of 1 right. Due in 2 days."

    home.page.clock.set_fixed_time(datetime.now() + timedelta(days=1))
    expect(open_drills(home, "")).to_contain_text("Sharing and remainders")
    expect(home.page.locator(".drill-skills summary")).to_contain_text("1 due today")


def test_a_teacher_links_to_some_skills_and_sets_them_as_a_test(visit):
    reader = visit()
    open_drills(reader, "?skills=slices,juggling")
    expect(reader.page.get_by_role("alert")).to_contain_text("not in this book: juggling")
    reader.page.get_by_text("Choose skills (1 chosen)").click()
    reader.page.get_by_label("Recursion").check()
    expect(reader.page.get_by_label("A link to these")).to_have_value(
        re.compile("=slices,recursion$")
    )
    sheet = loaded(reader.download("Download them as a test").read_text("utf-8"))
    assert [(e.name, len(e.forms)) for e in sheet.exercise] == [("part_of", 5), ("by_recursion", 4)]
    open_drills(reader, "")
    expect(reader.page.get_by_text("Choose skills (2 chosen)")).to_be_visible()
