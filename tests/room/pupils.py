"""What a student's page would send."""

import json

import pytest

from cardlab_tutor.exercises import examples
from cardlab_tutor.worksheets import handouts, loading
from tools.room import Refused

CUTTING = "exercises/04-cutting"
FORMS = examples()["forms.toml"]


def notebook(source):
    about = {"cardlab": {"origin": {"cells": {"answer-cut": {}}}}}
    return json.dumps({"cells": [{"id": "answer-cut", "source": source}], "metadata": about})


def refusal(ask, *what, **fields):
    with pytest.raises(Refused) as caught:
        ask(*what, **fields)
    return caught.value


def set_quiz(room, text=FORMS, id="", students=3):
    earlier = room.teacher("get_source", id=id)["forms"] if id else []
    made = handouts.to_deal(loading.from_text(text, "quiz.toml"), students, earlier, exam=False)
    copies = list(map(json.dumps, made))
    return room.teacher(
        "set_copies", class_id=room.home, id=id, title="Quiz", source=text, copies=copies
    )


class Pupil:
    def __init__(self, room, name, **how):
        self.room, self.key = room, room.join(name, **how)
        self.id, self.code = (self.news[each] for each in ("id", "code"))

    def __call__(self, action, /, **fields):
        return self.room.ask(self.key, action, **fields)

    @property
    def news(self):
        return self("news", page="")

    def save(self, source, after=0, page=CUTTING):
        return self("save_work", page=page, after=after, notebook=notebook(source))

    def hand_in(self, source, page=CUTTING):
        return self("hand_in", page=page, notebook=notebook(source))

    def fail(self, code, mistake="loses-a-card", message="A card is lost."):
        failure = {"code": code, "mistake": mistake, "message": message, "line": 1}
        self.report(code, False, failure)

    def report(self, code, is_passed=None, failure=None):
        said = {"code": code, "is_started": True, "is_passed": is_passed, "failure": failure}
        self("report", page=CUTTING, exercises={"cut": said})
