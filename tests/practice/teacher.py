"""Sets an exercise file, and marks what a student makes of its worksheet."""

import functools
import json

from cardlab_tutor import checker
from cardlab_tutor.batch import Batch
from cardlab_tutor.exercises import examples
from cardlab_tutor.exercises.catalogue import carried
from cardlab_tutor.exercises.packing import packed_in, unpack
from cardlab_tutor.job import Job, Marking
from cardlab_tutor.runner.notebook import MarkingHost
from cardlab_tutor.source.cells import Cell
from cardlab_tutor.source.programs import Program
from cardlab_tutor.source.statements import remember
from cardlab_tutor.worker import perform
from cardlab_tutor.worksheets.handouts import notebook_file, put_together
from cardlab_tutor.worksheets.loading import from_text
from cardlab_tutor.worksheets.notebooks import worksheet


def exercise(name, answer="", more="", prompt="Do it."):
    return (
        f"[[exercise]]\nname = '{name}'\nprompt = '''{prompt}'''\nanswer = '''{answer}'''\n{more}\n"
    )


@functools.cache
def loaded(text):
    return from_text(text, "quiz.toml")


def handout(text, picked=(), *, filename="worksheet.toml", solved=False, exam=False):
    """The file name and notebook for an exercise file, which may be empty, and what is picked."""
    own = from_text(text, filename) if text.strip() else None
    return notebook_file(put_together(own, picked), solved=solved, exam=exam)


def cells_of(notebook, **answers):
    return [
        Cell(answers.get(c["id"].removeprefix("answer-"), c["source"]), c["cell_type"], c["id"])
        for c in notebook["cells"]
    ]


@functools.cache
def keys_for(request):
    return perform(request, MarkingHost())


def reply_to(request):
    is_for_keys = request.startswith('{"compile"')
    return keys_for(request) if is_for_keys else perform(request, MarkingHost())


def finished(batch):
    """As a teacher's marking does it, with only JSON between the steps."""
    while not (batch.markings or batch.record_attempt(0, reply_to(batch.request(0)), "", "")):
        pass
    return Marking.from_json(batch.markings[0].to_json())


def in_a_batch(job):
    return finished(Batch([job]))


def graded(sheet, cells):
    return in_a_batch(Job(cells, sheet.exercise))


def handed_in(text, **answers):
    sheet = loaded(text)
    return graded(sheet, cells_of(worksheet(sheet), **answers))


def verdict(text, **answers):
    """The report on the last answer that is given."""
    (report,) = [r for r in handed_in(text, **answers).reports if r.name == [*answers][-1]]
    return report


def program(name, answer, more="", prompt="Do it."):
    return exercise(name, answer, f"kind = 'program'\n{more}", prompt)


def example(name):
    return examples()[f"{name}.toml"]


def checked_in(text, code, name="", solved=False):
    """As a student's `check` does it, with only what the worksheet carries."""
    cells = {c["id"]: c["source"] for c in worksheet(loaded(text), solved=solved)["cells"]}
    (line,) = packed_in(cells["checks"])
    sheet = carried(*line)
    (asked,) = [each for each in sheet.exercise if each.name == name] or sheet.exercise[-1:]
    names = {"__name__": "__main__"}
    exec(sheet.setup, names)
    if asked.is_program:
        return checker.mark(asked, Program(asked.name, code, "<answer>", names), search=True)
    remember("<answer>", code)
    exec(compile(code, "<answer>", "exec"), names)
    return checker.mark(asked, names[asked.name], search=True)


def everything_in(notebook):
    code = "\n".join(cell["source"] for cell in notebook["cells"])
    return json.dumps(notebook) + "".join(unpack(packed) for _, packed in packed_in(code))
