"""What the server does in a lesson, without a browser."""

import base64
import io
import json
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import asdict

import pytest

from cardlab_classroom.room import limits
from cardlab_classroom.roster import Person, label
from cardlab_tutor.exercises import examples
from cardlab_tutor.exercises.stamps import stamp_in
from tests.room.pupils import CUTTING, Pupil, notebook, refusal, set_quiz

pytestmark = pytest.mark.slow


def shown(room):
    return room.teacher("board", chosen="")["shown"]


def wind_back(room, sql):
    with closing(sqlite3.connect(room.data / "room.sqlite3")) as db, db:
        db.execute(sql)


def test_work_is_saved_only_over_what_the_page_has_merged(room):
    ada = Pupil(room, "Ada")
    first = ada.save("one")
    second = ada.save("two", after=first)
    for stale in (0, first, second + 1):
        assert refusal(ada.save, "from another computer", after=stale).why == "merge"
    assert ada("get_work", page=CUTTING) == {"revision": second, "notebook": notebook("two")}


def test_a_key_runs_out_an_hour_after_the_last_sign_of_life(room):
    ada, bo, cy = Pupil(room, "Ada"), Pupil(room, "Bo"), Pupil(room, "Cy", is_own=True)
    wind_back(room, "UPDATE keys SET until = until - 3000")
    ada("stay"), bo.news
    wind_back(room, "UPDATE keys SET until = until - 700")
    assert ada.news and cy.news and refusal(bo, "news", page="").why == "lapsed"


def test_from_trying_to_stuck_to_passed(room):
    ada, bo = Pupil(room, "Ada"), Pupil(room, "Bo")

    def state(pupil):
        return shown(room)["states"][pupil.id]["cut"]

    for code in ("a", "a", "a", "b"):  # running the same text again is no new try
        ada.fail(code)
    assert state(ada) == "trying" and shown(room)["groups"] == []
    ada.fail("c"), bo.fail("a")
    assert (state(ada), state(bo)) == ("stuck", "trying")
    wind_back(room, "UPDATE progress SET first_failed = first_failed - 301")
    assert state(bo) == "stuck"
    ada.report("d", is_passed=True), ada.report("d")
    assert state(ada) == "passed"
    ada.report("e")
    assert state(ada) == "trying"


def test_a_group_is_told_only_what_is_true_of_all_of_it(room):
    ada, bo, cy = (Pupil(room, name) for name in ("Ada Ash", "Bo", "Cy"))
    ada.fail("ada_ash = 1  # ada@school.example"), bo.fail("x = 'Ada'"), cy.fail("y", "old-order")
    (group,) = shown(room)["groups"]
    assert (group["title"], group["message"]) == ("loses a card", "A card is lost.")
    assert group["students"] == sorted([ada.id, bo.id])
    wall = room.teacher(
        "project_mistake", id=shown(room)["id"], exercise="cut", students=group["students"]
    )
    assert [each["code"] for each in wall] == ["NAME_NAME = 1  # NAME", "x = 'NAME'"]
    bo.fail("z", message="Something else.")
    assert shown(room)["groups"][0]["message"] == ""


def test_closing_late_work_and_collecting(room):
    ada, bo, cy = (Pupil(room, name) for name in ("Ada", "Bo", "Cy"))
    id = room.teacher("set_page", class_id=room.home, page=CUTTING)
    ada.hand_in("first"), ada.hand_in("second"), ada.save("after that"), bo.save("begun")
    room.teacher("close", id=id, is_closed=True)
    assert room.teacher("collect", id=id, rest=True, newer=False) == ["Bo"]
    room.teacher("allow_late", id=id, student=cy.id, is_allowed=True)
    cy.hand_in("late")
    assert refusal(bo.hand_in, "too late").why == "closed"
    assert dict(room.teacher("get_handins", id=id)["files"]) == {
        f"Ada (room {ada.id})/04-cutting.ipynb": notebook("second"),
        f"Bo (room {bo.id})/04-cutting (collected).ipynb": notebook("begun"),
        f"Cy (room {cy.id})/04-cutting (late).ipynb": notebook("late"),
    }


def test_the_teacher_is_told_of_changes_since_a_hand_in_and_may_collect_them(room):
    def behind():
        return {student for student, each in shown(room)["handins"].items() if each["is_behind"]}

    ada, bo, cy = (Pupil(room, name) for name in ("Ada", "Bo", "Cy"))
    cy.save("from before")
    for each in (ada, bo, cy):
        each.hand_in("first")
    ada.save("better"), bo.save("first")
    assert behind() == {ada.id}
    assert room.teacher("collect", id=shown(room)["id"], rest=True, newer=True) == ["Ada"]
    assert behind() == set()


def test_nobody_starts_again_by_an_old_name_or_in_another_class(room):
    ivy = Pupil(room, "Ivy Inch")
    room.teacher("change_student", student=ivy.id, name="Ivana Inch", class_id=room.home)
    room.teacher("add_class", title="Another")
    for name in ("Ivy Inch", "Ivana Inch"):
        assert refusal(room.join, name).why == "code"
        assert Pupil(room, name, code=ivy.code).id == ivy.id
    room.ask("", "knock", name="Ivy Inch", is_own=False)
    (knock,) = room.teacher("board", chosen="")["knocks"]
    assert (knock["fitting"], knock["others"]) == ([], [[ivy.id, "Ivana Inch, in 9B"]])


def test_each_has_their_own_form_for_good_and_can_hand_in_no_other(room):
    def form(pupil):
        cells = json.loads(pupil("get_copy", page=page)["notebook"])["cells"]
        return stamp_in("".join(cells[-1]["source"])).forms["count_over"]

    page = f"workbench/room-{(id := set_quiz(room))}"
    pupils = ada, bo, _ = [Pupil(room, name) for name in ("Ada", "Bo", "Cy")]
    forms = list(map(form, pupils))
    assert len(set(forms)) == 3
    assert set_quiz(room, examples()["forms.toml"].replace("35]", "35, 40]"), id) == id
    assert list(map(form, pupils)) == forms

    hers = ada("get_copy", page=page)["notebook"]
    assert ada("hand_in", page=page, notebook=hers)
    for other in (hers, notebook("no stamp")):
        assert "not the copy" in str(refusal(bo, "hand_in", page=page, notebook=other))
    touched = json.loads(hers) | {"metadata": json.loads(notebook(""))["metadata"]}
    touched["cells"][0]["id"] = "answer-cut"
    bo("save_work", page=page, after=0, notebook=json.dumps(touched))
    assert room.teacher("collect", id=id, rest=True, newer=False) == []


def test_what_is_not_set_is_given_to_nobody(room):
    ada, id = Pupil(room, "Ada"), set_quiz(room)
    room.teacher("show", id=id, is_set=False)
    assert ada.news["assignments"] == []
    room.teacher("show", id=id, is_set=True)
    room.teacher("add_class", title="Another")
    assert refusal(Pupil(room, "Bo"), "get_copy", page=f"workbench/room-{id}").status == 404
    assert refusal(ada.hand_in, "x", page="book/04-cutting").status == 404


def test_a_class_list(room):
    def add(text):
        content = base64.b64encode(text.encode("cp1252")).decode()
        people = room.teacher("read_class_list", name="a.csv", content=content, columns=[])[
            "people"
        ]
        room.teacher("add_class_list", class_id=room.home, people=people)
        return {e["name"]: e["id"] for e in room.teacher("get_students", class_id=room.home)}

    zoe = Pupil(room, "zoe moor")
    lines = ["Zoë Moor,z@x", "Sam Lee,a@x", "Sam Lee,b@x", "Jo Day,j@x", "Al Fry,f@x"]
    text = "Name,Email\r\n" + "".join(f"{line}.example\r\n" for line in lines)
    students = add(text)
    assert len(students) == 5 and students["zoe moor"] == zoe.id and add(text) == students
    assert room.ask("", "door")["names"] == []
    assert [refusal(room.join, name).why for name in ("Sam Lee", "Jo Dax")] == ["code", "knock"]
    assert Pupil(room, "day jo").id == students["Jo Day"]
    room.teacher(
        "change_class", class_id=room.home, title="9B", admits_anyone=False, shows_names=True
    )
    # Only the teacher can say which Sam is which, and the gradebook goes by that.
    assert room.ask("", "door")["names"] == ["Al Fry"]
    assert refusal(room.join, "Sam Lee #2").status == 403
    id = room.teacher("set_page", class_id=room.home, page=CUTTING)
    labels = {each["label"] for each in room.teacher("get_handins", id=id)["about"]["people"]}
    assert {"Sam Lee #a@x.example", "Sam Lee #b@x.example", "Jo Day"} < labels


def test_a_list_gives_nobody_an_address_that_may_be_a_namesakes(room):
    Pupil(room, "Thomas James"), Pupil(room, "Sam Lee")
    listed = {"j": "James Thomas", "t": "Thomas James", "a": "Sam Lee", "b": "Sam Lee"}
    people = [Person(name, [id]) for id, name in listed.items()]
    label(people)
    room.teacher("add_class_list", class_id=room.home, people=list(map(asdict, people)))
    students = room.teacher("get_students", class_id=room.home)
    assert {e["name"]: e["listed_id"] for e in students if e["code"]} == {
        "Thomas James": "t",
        "Sam Lee": "",
    }


def test_a_later_list_does_not_give_a_student_a_namesakes_address(room):
    for id in ("first", "second"):
        label(people := [Person("Sam Lee", [id])])
        room.teacher("add_class_list", class_id=room.home, people=list(map(asdict, people)))
    students = room.teacher("get_students", class_id=room.home)
    assert sorted(each["listed_id"] for each in students) == ["first", "second"]


def test_a_prediction_takes_one_reply_each_until_it_is_closed(room):
    ada, bo = Pupil(room, "Ada"), Pupil(room, "Bo")
    room.teacher("ask_question", class_id=room.home, text="What?", code="print(1 < 2)")
    id = ada.news["question"]["id"]
    for pupil, text in ((ada, "1"), (ada, " True "), (bo, "ask Ada")):
        pupil("reply", question=id, text=text)
    room.teacher("close_question", class_id=room.home)
    assert refusal(bo, "reply", question=id, text="True").status == 403
    assert room.teacher("project_replies", class_id=room.home)["spread"] == [
        ["True", 1],
        ["ask NAME", 1],
    ]


def test_an_export_has_everything_under_names_that_stay_in_their_folder(room):
    odd = Pupil(room, "=../../A:b")
    odd.save("work"), odd.hand_in("first"), odd.hand_in("second")
    room.teacher("return_feedback", id=shown(room)["id"], pages={odd.id: "feedback"})
    with zipfile.ZipFile(io.BytesIO(room.teacher("export"))) as archive:
        names = [name for name in archive.namelist() if name.startswith(f"9B {room.home[:4]}/")]
        contents = [archive.read(name).decode("utf-8-sig") for name in names]
    assert not [name for name in names if ".." in name.split("/") or ":" in name]
    assert {*map(notebook, ["work", "first", "second"]), "feedback"} < set(contents)
    assert '"\'=../../A:b"' in contents[0] and odd.code not in str(contents)


def test_what_is_deleted_is_gone_from_the_disk(own_room):
    def on_disk():
        return b"".join(path.read_bytes() for path in own_room.data.iterdir())

    ada, bo = Pupil(own_room, "Adalbertine"), Pupil(own_room, "Bonaventura")
    ada.fail("her_own_words"), ada.hand_in("x"), bo.hand_in("y")
    assert b"Adalbertine" in on_disk() and b"her_own_words" in on_disk()
    own_room.teacher("delete_students", students=[ada.id])
    assert b"Adalbertine" not in on_disk() and b"her_own_words" not in on_disk()
    assert refusal(ada, "news", page="").why == "unknown" and bo.news["assignments"]
    own_room.teacher("delete_class", class_id=own_room.teacher("board", chosen="")["class"]["id"])
    assert (
        b"Bonaventura" not in on_disk() and own_room.teacher("board", chosen="")["students"] == []
    )


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("save_work", {"page": "../x", "after": 0, "notebook": notebook("")}),
        ("save_work", {"page": CUTTING, "after": "0", "notebook": notebook("")}),
        ("save_work", {"page": CUTTING, "after": 0, "notebook": "[" * 100_000}),
        (
            "save_work",
            {"page": CUTTING, "after": 0, "notebook": '{"cells": [{"id": 1, "source": [1]}]}'},
        ),
        ("hand_in", {"page": CUTTING, "notebook": ""}),
        ("get_work", {"page": "\ud800"}),
        ("read_note", {"id": 10**30}),
        ("report", {"page": CUTTING, "exercises": {"cut": {}}}),
        ("ask_for_help", {"page": CUTTING, "text": "x" * (limits.LONGEST_REPLY + 1)}),
        ("news", {}),
    ],
)
def test_what_no_page_sends_is_refused_in_words(room, action, fields):
    ada = Pupil(room, "Ada")
    assert 400 <= refusal(ada, action, **fields).status < 500 and ada.news["work"] == {}


def test_odd_text_from_a_student_does_not_break_the_board(room):
    ada = Pupil(room, "Ada\ud800\x00<b>")
    ada.fail("\ud800\x00" * 20_000, "\ud800", "\ud800")
    ada("ask_for_help", page=CUTTING, text="\ud800")
    odd = {
        "cells": [{"id": "a", "source": "\ud800"}],
        "metadata": {"cardlab": {"origin": {"cells": [[]]}}},
    }
    ada("save_work", page=CUTTING, after=0, notebook=json.dumps(odd))
    assert room.teacher("look", student=ada.id, page=CUTTING)["exercises"]["cut"]["tries"] == 1
    assert room.teacher(
        "collect", id=shown(room)["id"], rest=True, newer=True
    ) == [] and room.teacher("export")
