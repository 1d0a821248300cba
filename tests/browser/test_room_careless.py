"""Students in a room are no more careful than anywhere else, and nothing of theirs is lost."""

import json
import re
import shutil
import time

import pytest
from playwright.sync_api import expect

from cardlab_tutor.exercises import examples
from tests.browser.conftest import SAVE_DATA
from tests.grading.classroom import CUT as RIGHT_CUT
from tests.grading.prying import FORGERIES
from tests.room.pupils import set_quiz

pytestmark = pytest.mark.slow

SHEET, CUT, HALVES = "exercises/04-cutting", "answer-cut", "answer-two_halves"


def computer(room):
    """Nothing is run here, so Python need not start."""
    pupil = room.student()
    pupil.context.add_init_script(SAVE_DATA)
    return pupil


def in_the_room(room, name, page=SHEET):
    """The cells that the room has from them."""
    (id,) = (
        e["id"] for e in room.server.teacher("board", chosen="")["students"] if e["name"] == name
    )
    return room.server.teacher("look", student=id, page=page)["cells"]


def write(pupil, cell_id, source):
    pupil.paste(cell_id, source)
    pupil.is_kept()


def test_two_computers_at_once_are_merged_and_only_a_clash_is_asked_about(room):
    school = computer(room).join("Ada Ash")
    home = computer(room).join("Ada Ash", school.code).open(SHEET)
    write(school.open(SHEET), CUT, "# first")
    home.has(CUT, "# first")
    home.context.set_offline(True)
    home.paste(CUT, "# at home"), home.paste(HALVES, "# only at home")
    own = school.add("# her own cell")
    write(school, CUT, "# at school")
    home.context.set_offline(False)
    home.sees("You changed the same cell on two computers")
    assert in_the_room(room, "Ada Ash") == ["# at school", "# her own cell"]
    home.press("Hand in")
    home.page.get_by_label("From the other computer").check()
    home.press("Use what I chose")
    home.sees("Handed in")
    for each in (home, school):
        (
            each.has(HALVES, "# only at home"),
            each.has(CUT, "# at school"),
            each.has(own, "# her own cell"),
        )
        assert "# at home" in each.history(CUT)
    id = room.server.teacher("board", chosen="")["shown"]["id"]
    ((_, handed),) = room.server.teacher("get_handins", id=id)["files"]
    assert all(text in handed for text in ("# at school", "# only at home", "# her own cell"))


def test_the_next_student_types_over_the_last_ones_work(room):
    seat = computer(room).join("Ada Ash").open(SHEET)
    write(seat, CUT, "# Ada's answer")
    seat.new_tab()
    write(seat, CUT, "# Bo's answer")
    seat.press("I am not Ada Ash")
    with seat.page.expect_navigation():
        seat.answer("Bo Bell")
    seat.sees("You have not joined the room")
    seat.join("Bo Bell").open(SHEET).has(CUT, "# Bo's answer")
    seat.is_kept()
    assert [in_the_room(room, name) for name in ("Ada Ash", "Bo Bell")] == [
        ["# Ada's answer"],
        ["# Bo's answer"],
    ]
    assert "Ada" not in json.dumps(seat.stored())


@pytest.mark.parametrize("is_own", [False, True])
def test_a_shared_computer_forgets_whoever_closed_their_tab_and_went(room, is_own):
    seat = computer(room)
    seat.page.goto(seat.address)
    seat.page.get_by_label("Nobody else uses this computer").set_checked(is_own)
    seat.page.get_by_label("Your name").fill("Ada")
    seat.press("Join")
    write(seat.is_in("Ada").open(SHEET), CUT, "# hers")
    seat.new_tab().is_kept()  # at once, so it is still her
    seat.page.close()
    seat.page = seat.context.new_page()
    seat.page.clock.install(time=time.time() + 180)
    seat.page.goto(seat.address)
    seat.sees("You are in the room as Ada" if is_own else "has been taken off this computer")
    assert ("hers" in json.dumps(seat.stored())) == is_own and in_the_room(room, "Ada") == [
        "# hers"
    ]


def test_a_clash_that_is_left_behind_loses_neither_text(room):
    school = computer(room).join("Ada")
    home = computer(room).join("Ada", school.code).open(SHEET)
    home.is_kept(), home.context.set_offline(True), home.paste(CUT, "# one")
    write(school.open(SHEET), CUT, "# two")
    school.page.goto("about:blank")
    home.context.set_offline(False)
    home.sees("You changed the same cell")
    room.server.teacher(
        "end_lesson", class_id=room.server.teacher("board", chosen="")["class"]["id"]
    )
    home.sees("has been taken off this computer")
    home.join("Ada", school.code).open(SHEET).has(CUT, "# one")
    assert "# two" in home.history(CUT)


def test_work_from_before_joining_goes_to_the_room_and_a_name_is_the_rooms(room):
    ada = computer(room).open(SHEET)
    ada.paste(CUT, "# before joining")
    ada.join("Ada Ahs").open(SHEET).is_kept()
    assert in_the_room(room, "Ada Ahs") == ["# before joining"]
    ada.press("Correct my name")
    ada.answer("h")
    expect(ada.page.get_by_role("dialog")).to_contain_text("ask your teacher to correct it")
    ada.press("Cancel")
    board = room.server.teacher("board", chosen="")
    room.server.teacher(
        "change_student",
        student=board["students"][0]["id"],
        name="Ada Ash",
        class_id=board["class"]["id"],
    )
    ada.has("student-name", re.compile('student_name = "Ada Ash"'))


def test_a_correction_keeps_the_answer_and_leaves_no_old_words_on_any_computer(room):
    room.server.home = room.server.teacher("board", chosen="")["class"]["id"]
    id = set_quiz(room.server)
    ada = computer(room).join("Ada").follow("Quiz")
    write(ada, "answer-count_over", "# mine")
    ada.page.goto("about:blank")
    set_quiz(room.server, examples()["forms.toml"].replace("which counts", "which tallies"), id)
    for each in (computer(room).join("Ada", ada.code), ada.open("book/room")):
        each.follow("Quiz").sees("which tallies")
        each.has("answer-count_over", "# mine")
        each.sees("When you have finished, press Hand in")
        text = each.page.locator("article").inner_text()
        assert "which counts" not in text and "send the file" not in text
        each.hand_in()
    assert in_the_room(room, "Ada", f"workbench/room-{id}") == ["# mine"]


def test_a_browser_that_has_lost_work_does_not_take_it_from_the_room(room):
    ada = computer(room).join("Ada").open(SHEET)
    write(ada, CUT, "# one"), write(ada, HALVES, "# two")
    ada.open("book/glossary")
    for key in (key for key in ada.stored() if key.endswith(CUT)):
        ada.page.evaluate("(key) => localStorage.removeItem(key)", key)
    ada.open(SHEET).has(CUT, "# one")
    ada.is_kept()
    assert in_the_room(room, "Ada") == ["# two", "# one"]


def test_a_room_that_is_put_back_from_a_backup_is_sent_what_it_lacks(room, tmp_path):
    ada = computer(room).join("Ada").open(SHEET)
    write(ada, CUT, "# one")
    room.server.kill()
    shutil.copytree(room.server.data, tmp_path / "backup")
    room.server.start()
    write(ada, HALVES, "# two")
    ada.open("book/04-cutting")
    own = ada.add("# three")
    ada.is_kept()
    room.server.kill()
    ada.sees("The room is not answering")
    room.server.data = tmp_path / "backup"
    room.server.start()
    ada.is_kept(), ada.has(own, "# three")
    assert in_the_room(room, "Ada") + in_the_room(room, "Ada", "book/04-cutting") == [
        "# two",
        "# one",
        "# three",
    ]


@pytest.mark.parametrize("how", ["delete_students", "change_code"])
def test_work_that_the_room_lacks_is_never_taken_off_the_computer(room, how):
    ada = computer(room).join("Ada").open(SHEET)
    write(ada, CUT, "# sent")
    ada.context.set_offline(True)
    ada.paste(HALVES, "# not sent")
    id = room.server.teacher("board", chosen="")["students"][0]["id"]
    room.server.teacher(how, students=[id], student=id)
    ada.context.set_offline(False)
    ada.sees(
        "You have not joined" if how == "delete_students" else "does not have all of your work"
    )
    ada.open(SHEET).has(HALVES, "# not sent"), ada.has(CUT, "# sent")


def test_handed_in_is_not_said_on_anybodys_word_but_the_rooms(room):
    ada = computer(room).join("Ada").open(SHEET)
    write(ada, CUT, "# mine")
    ada.context.route("**/room/hand_in", lambda route: route.fulfill(body="Sign in to the wifi"))
    ada.press("Hand in")
    ada.sees("Waiting for the room")
    ada.page.reload()
    ada.sees("Waiting for the room")
    assert not room.server.teacher("board", chosen="")["shown"]["handins"]
    ada.context.unroute("**/room/hand_in")
    ada.sees("Handed in")
    ada.paste(CUT, "# changed")
    ada.sees("Your changes since then are not in it")


def test_the_answers_that_the_board_marks_with_are_out_of_a_hand_ins_reach(room):
    teacher = room.teacher()
    teacher.set_from_the_book("Cutting")
    cells = {"Ada Ash": RIGHT_CUT, "Bo Bell": FORGERIES["unzips"], "Cy Cox": FORGERIES["catalogue"]}
    for name, source in cells.items():
        pupil = computer(room).join(name).follow("Cutting")
        write(pupil, CUT, source)
        pupil.hand_in()
    teacher.mark()
    assert teacher.scores() == {"Ada Ash": "1", "Bo Bell": "0", "Cy Cox": "0"}


def test_a_notebook_of_their_own_follows_them_and_so_does_deleting_it(room):
    school = computer(room).join("Ada")
    cell = school.open("book/workbench").add("# my game")
    school.is_kept()
    home = computer(room).join("Ada", school.code)
    home.open("book/workbench").has(cell, "# my game")
    school.press("Delete notebook")
    with home.page.expect_navigation(), school.page.expect_navigation():
        school.press("Delete it")
    for each in (home, school):
        each.is_kept()
        assert "my game" not in json.dumps(each.stored())


def test_without_a_room_nothing_is_sent_or_fetched_for_one(visit, saving_data):
    reader, asked = visit(locale="en"), []
    reader.context.on("request", lambda request: asked.append((request.method, request.url)))
    reader.open(SHEET).paste(CUT, "# mine")
    expect(reader.page.get_by_role("button", name="Hand in")).to_have_count(0)
    for page in ("book/room", "book/board"):
        expect(reader.open(page).page.locator("article")).to_contain_text("works only in a room")
    assert {method for method, _ in asked} == {"GET"}
    assert not [url for _, url in asked if "/room/" in url or url.endswith("room.js")]


def test_a_link_within_the_board_is_not_taken_for_its_key(room):
    page = room.teacher().page
    tab = page.get_by_text("Set work", exact=True).first
    expect(tab).to_be_visible()
    page.evaluate("location.hash = 'main-content'")
    page.reload()
    expect(tab).to_be_visible()
