"""Every action, with no key and with another student's."""

import json
import typing

import pytest

from cardlab_classroom.room import requests
from cardlab_classroom.room.actions import Who
from cardlab_tutor.exercises import examples
from cardlab_tutor.exercises.packing import packed_in, unpack
from tests.room.pupils import CUTTING, Pupil, notebook, refusal, set_quiz
from tools.room import Refused

pytestmark = pytest.mark.slow

ACTIONS = requests.ACTIONS
# Opening one more to students is a decision, so it is made here too.
KEYLESS = {"door", "join", "knock"}
STUDENTS = {"news", "stay", "leave", "get_work", "save_work", "get_copy", "hand_in", "report"}
STUDENTS |= {"get_feedback", "ask_for_help", "need_no_help", "read_note", "reply"}


@pytest.fixture
def lesson(room):
    """Everything of Zelda's has the word SECRET in it."""
    zelda = Pupil(room, "Zelda SECRET")
    quiz = set_quiz(room)
    zelda.save("SECRET"), zelda.hand_in("SECRET"), zelda.fail("SECRET", message="SECRET")
    zelda("ask_for_help", page=CUTTING, text="SECRET")
    room.teacher("send_note", students=[zelda.id], text="SECRET")
    room.teacher("ask_question", class_id=room.home, text="What?", code="")
    zelda("reply", question=zelda.news["question"]["id"], text="SECRET")
    room.teacher("return_feedback", id=quiz, pages={zelda.id: "SECRET"})
    return zelda, quiz


def aimed_at(name, room, zelda, quiz):
    """Fields for an action that name her, and her things, wherever they can."""
    news = zelda.news
    known = {"page": CUTTING, "class_id": room.home, "student": zelda.id, "students": [zelda.id]}
    known |= {"notebook": notebook("other"), "name": "Somebody", "code": "", "id": quiz}
    known |= {"id": news["notes"][0]["id"]} if name == "read_note" else {}
    known |= {"question": news["question"]["id"], "student_id": zelda.id}
    return {f: (typing.get_origin(k) or k)() for f, k in ACTIONS[name].kinds.items()} | known


def as_it_stands(room, zelda):
    board = room.teacher("board", chosen="")
    kept = [board["class"], board["assignments"], zelda("get_work", page=CUTTING)]
    return [zelda.news, room.teacher("look", student=zelda.id, page=CUTTING), *kept]


def test_which_actions_are_not_the_teachers():
    assert {name for name, each in ACTIONS.items() if each.who is Who.ANYONE} == KEYLESS
    assert {
        name for name, each in ACTIONS.items() if each.who is not Who.TEACHER
    } == KEYLESS | STUDENTS


@pytest.mark.parametrize("who", ["no key", "a made-up key", "one who is waiting", "a student"])
def test_nobody_else_sees_or_changes_a_students_things(room, lesson, who):
    zelda, quiz = lesson
    keys = {"no key": "", "a made-up key": room.key[:-1] + "é".encode().decode("latin-1")}
    keys["one who is waiting"] = room.ask("", "knock", name="Zelda SECRET", is_own=False)["key"]
    key = room.join("Mallory") if who == "a student" else keys[who]
    before, allowed = (
        as_it_stands(room, zelda),
        KEYLESS | (STUDENTS if who == "a student" else set()),
    )
    for name in sorted(ACTIONS, key=lambda each: each == "leave"):
        try:
            said, status = room.ask(key, name, **aimed_at(name, room, zelda, quiz)), 200
        except Refused as refused:
            said, status = str(refused), refused.status
        assert (status == 401) == (name not in allowed), name
        assert status < 500 and "SECRET" not in str(said) and zelda.code not in str(said), name
    assert as_it_stands(room, zelda) == before


def test_a_copy_holds_no_answer_and_no_hidden_case(room):
    id = set_quiz(room, examples()["parts.toml"])
    ada = Pupil(room, "Ada")
    cells = json.loads(ada("get_copy", page=f"workbench/room-{id}")["notebook"])["cells"]
    carried = [unpack(each[1]) for cell in cells for each in packed_in("".join(cell["source"]))]
    seen = json.dumps([cells, ada.news]) + str(carried)
    assert "1900" in str(carried) and "2400" not in str(carried) and "year % 400" not in seen


def test_a_name_is_not_taken_over_by_typing_it(room):
    ada = Pupil(room, "Ada Ash")
    for name in (
        "Ada Ash",
        "ada  ASH",
        "Ash, Ada",
        "Ash Ada",
        "Ádá Ash",
        "Ada Ash #2",
        "Ada\u200e Ash.",
    ):
        assert refusal(room.join, name).why == "code"
    assert refusal(room.join, "Ada Ash", code=Pupil(room, "Bo").code).status == 403
    assert Pupil(room, "ada ash", code=f" {ada.code[:3].lower()}-{ada.code[3:]}").id == ada.id


def test_guessing_at_a_code_is_slowed_and_the_teacher_can_still_let_her_in(room):
    eve = Pupil(room, "Eve East")
    statuses = [refusal(room.join, "Eve East", code=f"B{n}").status for n in range(7)]
    assert statuses == [403] * 5 + [429] * 2
    assert refusal(room.join, "east eve", code=eve.code).status == 429
    knock = room.ask("", "knock", name="Eve East", is_own=False)
    (waiting,) = room.teacher("board", chosen="")["knocks"]
    assert (waiting["number"], waiting["fitting"]) == (knock["number"], [eve.id])
    room.teacher("let_in", knock=waiting["id"], student=eve.id)
    assert room.ask(knock["key"], "news", page="")["id"] == eve.id


def test_a_new_code_shuts_out_every_computer(room):
    ada = Pupil(room, "Ada New", is_own=True)
    room.teacher("change_code", student=ada.id)
    assert refusal(ada, "get_work", page=CUTTING).why == "lapsed"
    assert refusal(ada, "stay").why == "lapsed"
    assert refusal(room.join, "Ada New", code=ada.code).status == 403


def test_the_end_of_a_lesson_spares_a_computer_of_ones_own(room):
    shared, own = Pupil(room, "Ada"), Pupil(room, "Bo", is_own=True)
    room.teacher("end_lesson", class_id=room.home)
    assert [each.news["is_ending"] for each in (shared, own)] == [True, False]
    revision = shared.save("the last of it")
    assert shared("leave", revisions={CUTTING: revision}) is True
    assert refusal(shared, "news", page="").why == "unknown"
    assert own("leave", revisions={CUTTING: 1}) is False


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Host": "rebound.example.org"},
        {"Host": "rebound.example.org", "Origin": "http://rebound.example.org"},
        {"Content_Type": "text/plain"},
    ],
    ids=str,
)
def test_another_site_is_refused(room, headers):
    body = json.dumps({"name": "Mallory", "code": "", "is_own": False}).encode()
    reply = room.request(
        "POST", "/room/join", body, **{"Content_Type": "application/json"} | headers
    )
    assert reply.status in (403, 415) and room.teacher("get_students", class_id=room.home) == []
    asked = room.request("OPTIONS", "/room/join", **headers)
    assert not [
        name for name in [*reply.headers, *asked.headers] if name.startswith("Access-Control")
    ]
