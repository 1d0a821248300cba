"""The desk's form changes an exercise file's text, and loses nothing that it does not show."""

import tomllib

import pytest

from cardlab_tutor.exercises import examples
from cardlab_tutor.exercises.editing import edited

TEXT = """# Week 3
title = "Quiz"

[[exercise]]
name = "a"  # for good
prompt = "Old"
cases = [
  "1",  # the least
  "2",
]

[[exercise.mistake]]
id = "m"

[[exercise]]
name = "b"

[exercise.files]
"a.txt" = "x"
"""


def test_one_value_changes_and_the_rest_is_as_it_was():
    assert edited(TEXT, ["exercise", 0, "prompt"], "New") == TEXT.replace("Old", "New")
    assert edited(TEXT, ["exercise", 0, "cases", 1], "3") == TEXT.replace('"2"', '"3"')


@pytest.mark.parametrize("place", [0, 1])
@pytest.mark.parametrize(
    "value",
    ['print("a\\n")\n  x', "'''\n\"\"\"", "it's\n'", "a\r\nb", "\n", "é\x00\n", [["a"], []]],
)
def test_a_new_setting_goes_to_its_own_exercise_and_reads_back(place, value):
    made = edited(TEXT, ["exercise", place, "answer"], value)
    read = tomllib.loads(made)["exercise"][place]["answer"]
    assert read == value or read == f"{value}\n"
    assert all(line in made for line in TEXT.split("\n"))


def test_a_file_can_be_built_from_nothing_and_taken_apart():
    text = edited("", ["exercise", 0], {"name": "q1", "kind": "program"})
    text = edited(text, ["exercise", 0, "inputs", 0], ["3", "4"])
    text = edited(text, ["exercise", 1], {"name": "q2"})
    text = edited(text, ["use"], ["cut"])
    assert text.startswith('use = ["cut"]\n') and text.count("\n[[exercise]]\n") == 2
    assert 'kind = "program"\ninputs = [["3", "4"]]\n\n[[exercise]]' in text
    for _ in range(2):
        text = edited(text, ["exercise", 0], None)
    assert tomllib.loads(text) == {"use": ["cut"]}


@pytest.mark.parametrize("name", examples())
def test_every_example_can_be_edited(name):
    text = edited(examples()[name], ["exercise", 0, "hints", 0], "Look again")
    assert "Look again" in edited(text, ["exercise", 0, "prompt"], "One\nTwo")


def test_what_cannot_be_changed_safely_is_refused():
    with pytest.raises(ValueError, match="Edit its text"):
        edited("exercise = 3", ["exercise", 0, "name"], "a")
