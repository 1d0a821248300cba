"""A teacher's quiz, with points, a written answer and one of the book's exercises."""

import functools
import json

from tests.practice.teacher import exercise, handout

QUIZ = """title = "Quiz"
use = ["cut"]

[[exercise]]
name = "double"
points = 2.5
prompt = "Write `double(n)`."
answer = "def double(n): return 2 * n"
cases = ["1", "3"]

[[exercise]]
name = "why"
kind = "written"
points = 2
prompt = "Why cut the deck?"
answer = "The marking notes."
"""
DOUBLE = "def double(n): return n + n"


def filled_in(notebook, name, **answers):
    for cell in notebook["cells"]:
        cell["source"] = answers.get(cell["id"].removeprefix("answer-"), cell["source"])
        if cell["id"] == "student-name":
            cell["source"] = f'student_name = "{name}"'
    return json.dumps(notebook)


def quiz_handin(name, **answers):
    return filled_in(handout(QUIZ, filename="quiz.toml")[1], name, **answers)


PROMPTS = {
    1: ["Write `q1()`, which returns the number of suits in a deck.", "What is `7 // 2`?"],
    2: ["Write `q1()`, to give how many cards each of two players gets.", "What is `9 // 2`?"],
    3: ["Make `q1()` say what an ace is worth.", "How often does `range(5)` repeat?"],
}


def right(week, number=1):
    return f"def q{number}(): return {week}{number}"


def quiz(week, name="quiz"):
    """Every week's has the same name, and the same names for its questions."""
    questions = [
        exercise(f"q{number}", right(week, number), prompt=prompt)
        for number, prompt in enumerate(PROMPTS[week], start=1)
    ]
    return f"name = '{name}'\ntitle = 'Friday {name}'\n{''.join(questions)}"


@functools.cache
def _blank(text, exam):
    return json.dumps(handout(text, exam=exam)[1])


def copy_of(text, name="", exam=True, **answers):
    return filled_in(json.loads(_blank(text, exam)), name, **answers)


def unstamped(notebook):
    """As a release from before there were stamps made it."""
    whole = json.loads(notebook)
    return json.dumps(whole | {"cells": [c for c in whole["cells"] if c.get("id") != "stamp"]})


def through_colab(notebook):
    cells = json.loads(notebook)["cells"]
    cells = [{"metadata": {"id": "x"}, **{k: c[k] for k in ("cell_type", "source")}} for c in cells]
    return json.dumps({"nbformat": 4, "metadata": {"colab": {}}, "cells": cells})


def exported(notebook, by="Jupyter"):
    def text(cell):
        source = "".join(cell["source"])
        if cell["cell_type"] == "code":
            return source
        return f'"""{source}"""' if by == "Colab" else "# " + source.replace("\n", "\n# ")

    return "\n\n".join(map(text, json.loads(notebook)["cells"]))
