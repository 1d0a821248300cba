"""How well the tutor finds the line at fault, on questions that are not the book's.

python -m benchmarks.unseen [--keys-only]

The questions and answers in unseen_questions.json are model-written and model-labelled. Do not
read them while you work on the tutor, or they will no longer be unseen.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import Any

import tomlkit

from cardlab_tutor import checker
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.exercises.catalogue import carried
from cardlab_tutor.exercises.packing import packed_in
from cardlab_tutor.runner.running import run_cell
from cardlab_tutor.source.statements import remember
from cardlab_tutor.worksheets.loading import from_text
from cardlab_tutor.worksheets.notebooks import worksheet

QUESTIONS = Path(__file__).with_name("unseen_questions.json")


def as_carried(question: dict[str, Any], show_answers: bool) -> Exercise:
    """The exercise as a student's worksheet has it."""
    fields = {name: question[name] for name in ("name", "prompt", "answer", "cases")}
    text = tomlkit.dumps({"show_answers": show_answers, "exercise": [fields]})
    cells = {each["id"]: each for each in worksheet(from_text(text, "unseen.toml"))["cells"]}
    (line,) = packed_in(cells["checks"]["source"])
    return carried(*line).exercise[0]


def outcomes(exercise: Exercise, source: str, at_fault: list[int]) -> list[str]:
    names: dict[str, Any] = {"__name__": "__main__"}
    remember("<answer>", source)
    run_cell(source, names, "<answer>")
    report = checker.mark(exercise, names[exercise.name], search=True)
    if not at_fault:
        return ["right", *([] if report.passed else ["right, and failed"])]
    found = {
        "passed": report.passed,
        "repaired": report.repair,
        "shown a line at fault": report.line in at_fault,
        "shown another line": report.line and report.line not in at_fault,
    }
    return ["wrong", *(name for name, is_so in found.items() if is_so)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keys-only", action="store_true", help="with no model answer to borrow")
    show_answers, counts = not parser.parse_args().keys_only, Counter[str]()
    for question in json.loads(QUESTIONS.read_text("utf-8")):
        exercise = as_carried(question, show_answers)
        for answer in question["answers"]:
            counts.update(outcomes(exercise, answer["source"], answer["lines"]))
    print(f"Of {counts['right']} right answers, {counts['right, and failed']} failed.")
    print(f"Of {counts['wrong']} wrong answers:")
    for name in ("shown a line at fault", "shown another line", "repaired", "passed"):
        print(f"  {name:22} {counts[name]:4}  {counts[name] / counts['wrong']:6.1%}")


if __name__ == "__main__":
    main()
