"""A verdict, a hint and a worksheet's score. Each shows as text, or in a notebook as HTML."""

import textwrap
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from cardlab.display.svg import safe
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.exercises.layout import figure
from cardlab_tutor.views.reports import html
from cardlab_tutor.views.reports.parts import PARTS, POINTS, STATUSES, Line, Status

NO_ANSWERS = "The students' edition of the book has no model answers. Ask your teacher for one."
_HIDDEN = "It goes wrong in a hidden part, whose cases are not shown."


def no_answers(exercise: Exercise) -> str:
    is_the_books = exercise.sheet.keys is None
    return NO_ANSWERS if is_the_books else "This worksheet has no model answers. Ask your teacher."


def to_an_answer(exercise: Exercise, shadowed: Collection[str] = ()) -> str:
    call = call_to("answer", exercise.name, shadowed)
    has_one = exercise.sheet.has_answers
    return f"Run `{call}` to see a model answer." if has_one else no_answers(exercise)


def call_to(tool: str, name: str, shadowed: Collection[str]) -> str:
    """How to call one of the learner's tools, even if a variable has taken its name."""
    prefix = "import cardlab.practice; cardlab.practice." if tool in shadowed else ""
    return f'{prefix}{tool}("{name}")'


@dataclass(frozen=True, kw_only=True, repr=False)
class Report:
    """The verdict on one function. A notebook shows it, and `str` gives it as plain text."""

    name: str
    """The exercise's name."""
    status: Status
    """`"passed"`, `"failed"` or `"not started"`; `"for the teacher"` if it is a written answer; or
    `"cannot tell"`."""
    message: str
    """What is wrong, or what to do next."""
    mistake: str | None = None
    """A short id, if the mistake is one that the checker knows."""
    line: int | None = None
    """The line to look at, in the cell or file that holds the function, if there is evidence."""
    repair: str | None = None
    """That cell or file with at most four lines changed, which was run and passes; or None."""
    points: float | None = None
    """What it earns, if the exercise has parts or gives credit. Otherwise it is all or nothing."""
    _is_hidden: bool = False
    """Whether its example is from a hidden part, and so for the teacher alone."""
    _quoted: tuple[str, str] | None = None
    """Where the line to look at is, and its text."""
    _repaired: str = ""
    """The changed lines alone, which are shown only to a learner who asks."""
    _shadowed: Collection[str] = ()
    """The tools, such as `answer`, whose names the learner has given to something else."""
    _lines: Sequence[Line] = ()
    _exercise: Exercise | None = None

    @property
    def passed(self) -> bool:
        """Whether the function is right."""
        return self.status == Status.PASSED

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        parts = [f"{self.name} {STATUSES[self.status][1]}. {self.message}".strip()]
        for line in self._all_lines():
            text = "\n" + textwrap.indent(line.text, "    ") if "\n" in line.text else line.text
            parts.append(f"  {line.label}: {text}".replace(" \n", "\n").rstrip())
        if self._exercise and self._exercise.is_code and self._exercise.answer and self.passed:
            parts.append(f"To compare it with a model answer, run {self._call('answer')}.")
        elif self._exercise and (self._exercise.hints or self._repaired) and not self.passed:
            parts.append(f"For a hint, run {self._call('hint')}.")
        return "\n".join(parts)

    def _repr_html_(self) -> str:
        return self._html(self._help(), self._next_step())

    def _html(self, help: str = "", step: str = "") -> str:
        kind = self._exercise.kind if self._exercise else ""
        kind = "write" if kind == "test" else kind  # the page offers the same help for both
        lines, said = self._all_lines(), (step, self._without(step))
        return html.verdict(
            self.name, self.status, said, lines, help, self.line, kind, self.mistake
        )

    def _without(self, step: str) -> str:
        """Its message, less the sentence that has been said already."""
        return self.message.replace(f"{step} ", "").removesuffix(step) if step else self.message

    def _next_step(self) -> str:
        """The one thing to do, where the message is a diagnosis and not an instruction."""
        kind = self._exercise.kind if self._exercise else ""
        if self.status != Status.FAILED or kind in ("", "choice"):
            return ""
        if kind == "predict":
            return "Go through the question's code again, a line at a time."
        if self._quoted:
            return f"Look at {self._quoted[0]}."
        return "Work through the example below by hand." if self._lines else ""

    def _all_lines(self) -> list[Line]:
        if not self._quoted or not self._quoted[1]:
            return list(self._lines)
        where, text = self._quoted
        if any(each.text == f"{where}: {text}" for each in self._lines):
            return list(self._lines)
        return [Line(f"Your {where}", text), *self._lines]

    def _for_a_student(self) -> "Report":
        if not self._is_hidden:
            return self
        lines = [line for line in self._lines if line.label in (PARTS, POINTS)]
        return replace(self, message=_HIDDEN, mistake=None, _lines=lines, _quoted=None)

    def _call(self, tool: str) -> str:
        return call_to(tool, self.name, self._shadowed)

    def _help(self) -> str:
        if (exercise := self._exercise) is None:
            return ""
        if self.passed:
            model = exercise.is_code and exercise.answer
            return html.folded("Compare with a model answer", html.code(model)) if model else ""
        after = f"Still stuck? {to_an_answer(exercise, self._shadowed)}"
        return html.hints(exercise.hints, self._repaired, "" if self._is_written else after)

    @property
    def _is_written(self) -> bool:
        kind = self._exercise.kind if self._exercise else ""
        return kind == "written" or self.status == Status.FOR_THE_TEACHER

    @property
    def _worth(self) -> float:
        return self._exercise.points if self._exercise else 1

    @property
    def _earned(self) -> float:
        return self.points if self.points is not None else self._worth if self.passed else 0


@dataclass(frozen=True, repr=False)
class Note:
    """A hint or a model answer."""

    heading: str
    text: str
    is_code: bool = False

    def __repr__(self) -> str:
        return f"{self.heading}\n{self.text}"

    def _repr_html_(self) -> str:
        body = html.code(self.text) if self.is_code else f"<div>{html.prose(self.text)}</div>"
        return html.box("note", f"<b>{safe(self.heading)}</b>{body}")


@dataclass(frozen=True, kw_only=True, repr=False)
class Progress:
    """How a whole worksheet stands."""

    title: str
    """The worksheet's title."""
    reports: Sequence[Report]
    """A report for each exercise, in order."""

    @property
    def score(self) -> int:
        """How many exercises pass."""
        return sum(report.passed for report in self.reports)

    def _summary(self) -> list[str]:
        rows = []
        for each in self.reports:
            sign, words = STATUSES[each.status]
            needs_saying = each.status == Status.CANNOT_TELL or each.mistake == "syntax-error"
            row = f"{sign} {each.name} {words}"
            row += (
                "" if each.points is None else f" ({figure(each.points)} of {figure(each._worth)})"
            )
            rows.append(f"{row}. {each.message}" if needs_saying else row)
        return [f"{self.title}: {self._standing()}", *rows]

    @property
    def _checked(self) -> list[Report]:
        return [each for each in self.reports if not each._is_written]

    def _standing(self) -> str:
        checked, written = self._checked, len(self.reports) - len(self._checked)
        parts = [f"{self.score} of {len(checked)} passed"] if checked or not written else []
        if any(each._worth != 1 or each.points is not None for each in checked):
            earned = figure(sum(each._earned for each in checked))
            exercises = [each._exercise for each in checked if each._exercise]
            hidden = sum(
                p.points for e in exercises for p in e.part if p.hidden and not p.has_cases
            )
            later = f"; {figure(hidden)} in hidden parts" if hidden else ""
            parts[0] += f" ({earned} of {figure(sum(e._worth for e in checked))} points{later})"
        if written:
            parts.append(f"{written} for your teacher to mark")
        return ", and ".join(parts)

    def __repr__(self) -> str:
        return "\n".join(self._summary())

    def _repr_html_(self) -> str:
        heading, *rows = self._summary()
        return html.score(self.title, heading, self.score, len(self._checked), rows)
