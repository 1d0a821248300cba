"""From the room's hand-ins, through the desk's own code, to the term and the feedback."""

import io
import json
import zipfile
from types import SimpleNamespace

import pytest

from cardlab_classroom.marks import class_file, term
from live.deskkernel.chosen import Chosen
from live.deskkernel.office import DeskSession
from tests.grading.classroom import CUT, WRONG_CUT, handin
from tests.grading.in_memory import pretend
from tests.room.pupils import CUTTING, Pupil
from tools.room import Refused

pytestmark = pytest.mark.slow


def chosen(path, text):
    content = text.encode()
    return Chosen(
        path, len(content), 0, lambda a, b: SimpleNamespace(to_bytes=lambda: content[a:b])
    )


def hand_in(pupil, cut, signed="", page=CUTTING):
    notebook = json.loads(handin(signed, page.partition("/")[2], solved=False, cut=cut))
    notebook["cells"][-1]["id"] = "signature"
    pupil("hand_in", page=page, notebook=json.dumps(notebook))


class Board:
    """As the page does it, but that an answer passes if it is the model's."""

    def __init__(self, room):
        self.room, self.office = room, DeskSession()
        kept = room.teacher("list_marks", class_id=room.home)
        texts = {
            e["key"]: room.teacher("get_marks", class_id=room.home, key=e["key"]) for e in kept
        }
        assert self.office.take_kept({"kept": [chosen(*each) for each in texts.items()]}) == []

    def mark(self, page=CUTTING):
        id = self.room.teacher("set_page", class_id=self.room.home, page=page)
        given = self.room.teacher("get_handins", id=id)
        files = {"handins": [chosen(*each) for each in given["files"]], "gradebook": []}
        self.jobs = self.office.begin_from_room(files, given["about"], {})["jobs"]
        for number, (*_, job) in enumerate(self.office._coming.jobs):
            self.office._coming.batch.markings[number] = pretend(job)
        self.office.finish()
        return {row["name"]: row["score"] for row in self.office.overview()["rows"]}

    def keep(self):
        home = self.room.teacher("board", chosen="")["class"]
        for kind, id in self.office.unkept():
            about = {"key": f"{kind} {id}", "kind": kind, "id": id, "saved": 1, "merged": {}}
            about["content"] = self.office.kept_file(kind, id).decode()
            self.room.teacher("keep_marks", class_id=home["id"], removals=home["removals"], **about)

    @property
    def term(self):
        (home,) = self.office.classes()
        return [line[:-3] for line in home["lines"]]


def namesake(room, name):
    knock = room.ask("", "knock", name=name, is_own=False)
    room.teacher("let_in", knock=room.teacher("board", chosen="")["knocks"][0]["id"], student="")
    return lambda action, **fields: room.ask(knock["key"], action, **fields)


def test_whose_it_is_goes_by_the_key_whatever_any_name_says(room):
    james = Pupil(room, "James Thomas")
    thomas, second = namesake(room, "Thomas James"), namesake(room, "James Thomas")
    odd = Pupil(room, ".Al_assignsubmission_file_/venv")
    hand_in(james, CUT, signed="Thomas James"), hand_in(odd, CUT, signed="James Thomas")
    hand_in(thomas, WRONG_CUT), hand_in(second, "# the second")
    board = Board(room)
    assert board.mark() == {
        ".Al_assignsubmission_file_/venv": 1,
        "James Thomas": 1,
        "James Thomas #2 in the room": 0,
        "Thomas James": 0,
    }
    pages = board.office.feedback_for_a_room()["pages"]
    assert "# the second" in pages[second("news", page="")["id"]]
    assert sum("# the second" in each for each in pages.values()) == 1 and len(pages) == 4


def test_the_latest_hand_in_counts_even_if_it_is_an_earlier_one_again(room):
    ada, bo, board = Pupil(room, "Ada"), Pupil(room, "Bo"), Board(room)
    hand_in(bo, WRONG_CUT), hand_in(ada, CUT), board.mark()
    board.office.decide(["Bo"], "cut", "0.5", "Nearly.", "", [])
    for cut, score in ((WRONG_CUT, 0), (CUT, 1)):
        hand_in(ada, cut)
        assert board.mark() == {"Ada": score, "Bo": 0.5} and board.jobs <= 1


def test_no_feedback_goes_with_a_mark_that_was_for_other_work(room):
    ada, board = Pupil(room, "Ada"), Board(room)
    hand_in(ada, WRONG_CUT), board.mark()
    board.office.decide(["Ada"], "cut", "0.5", "", "", [])
    hand_in(ada, CUT)
    assert board.mark() == {"Ada": None}
    said = board.office.feedback_for_a_room()
    assert (said["pages"], said["waiting"]) == ({}, ["Ada"])


def test_a_term_follows_a_new_name_and_forgets_whoever_is_deleted(room):
    ada, bo, cy = (Pupil(room, name) for name in ("Adaa Ash", "Bo Bell", "Cyril Cox"))
    hand_in(ada, CUT), hand_in(cy, CUT)
    (board := Board(room)).mark()
    board.office.decide(["Cyril Cox"], "", "", "A comment.", "", []), board.keep()
    for pupil, name in ((ada, "Ada Ash"), (bo, "Robert Bell"), (cy, "Cy Cox")):
        room.teacher("change_student", student=pupil.id, name=name, class_id=room.home)
    hand_in(bo, "", page="exercises/05-dealing")
    (board := Board(room)).mark("exercises/05-dealing"), board.keep()
    assert board.term == [["Ada Ash", 1, ""], ["Cy Cox", 1, ""], ["Robert Bell", "", 0]]

    with zipfile.ZipFile(io.BytesIO(room.teacher("export"))) as archive:
        assert b'"Cy Cox",1,""' in archive.read(f"9B {room.home[:4]}/term.csv")

    room.teacher("delete_students", students=[cy.id])
    assert Board(room).term == [["Ada Ash", 1, ""], ["Robert Bell", "", 0]]
    for each in room.teacher("list_marks", class_id=room.home):
        text = room.teacher("get_marks", class_id=room.home, key=each["key"])
        assert "Cox" not in text and "A comment" not in text and cy.id not in text
    with pytest.raises(Refused, match="409"):
        stale = {"key": "a", "kind": "term", "id": "a", "saved": 1, "content": "a", "merged": {}}
        room.teacher("keep_marks", class_id=room.home, removals=0, **stale)


def test_a_term_follows_its_classs_new_title(room):
    hand_in(Pupil(room, "Ada"), CUT), (board := Board(room)).mark()
    settings = {"admits_anyone": True, "shows_names": False}
    room.teacher("change_class", class_id=room.home, title="10C", **settings)
    board.mark()
    assert [each["title"] for each in board.office.classes()] == ["10C"]


def test_a_deleted_student_is_not_kept_among_the_absent_or_the_spellings(room):
    hand_in(cy := Pupil(room, "Cy Cox"), CUT), (board := Board(room)).mark()
    board.office.decide(["Cy Cox"], "", "", "A comment.", "", [])
    files = {
        kind: json.loads(board.office.kept_file(kind, id)) for kind, id in board.office.unkept()
    }
    spelt = {"spellings": {"Si Cox": "Cy Cox"}}
    files["class"] |= spelt | {"absent": files["class"]["members"], "members": []}
    files["term"]["weeks"][0] |= spelt
    for kind, module in (("class", class_file), ("term", term)):
        assert b"Cox" not in module.without(json.dumps(files[kind]).encode(), {cy.id: "Cy Cox"})
