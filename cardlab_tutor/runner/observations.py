"""What the runner saw, as plain data. When it comes from another Python, it is a stranger's."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from cardlab._guard.watch import Halted
from cardlab_tutor.errors import Explanation
from cardlab_tutor.runner.values import Value
from cardlab_tutor.source.source_lookup import AnswerSource, Place


class Problem(StrEnum):
    """Why an answer does not pass."""

    # The runner can see these for itself.
    NOT_STARTED = "not-started"
    NOT_A_FUNCTION = "not-a-function"
    NOT_A_CLASS = "not-a-class"
    READY_MADE = "ready-made"
    WRONG_PARAMETERS = "wrong-parameters"
    BORROWED = "borrowed"
    WORKED_OUT = "worked-out"
    UNREADABLE = "syntax-error"
    ENDED_PYTHON = "ended-python"
    # These are the judge's.
    WRONG = "wrong"
    BREAKS_A_RULE = "breaks-a-rule"
    KEEPS_STATE = "keeps-state"
    UNFAIR = "unfair"
    BAD_TEST = "bad-test"
    NOT_A_CHOICE = "not-a-choice"


@dataclass
class Failure:
    """An error that was raised."""

    kinds: list[str]
    """Its class's name, and its parents'. A student has their own copy of a teacher's class."""
    message: str
    name: str = ""
    """The variable or attribute that was missing."""
    attributes: list[str] = field(default_factory=list)
    """Those that the object does have."""
    is_home_made: bool = False
    """Whether that object's class is the learner's or the exercise file's."""
    needs: str = ""
    """What this Python lacks, if the code may work in another."""
    explanation: Explanation = Explanation()
    class_slip: Explanation = Explanation()

    @property
    def kind(self) -> str:
        return self.kinds[0]

    def declared_as(self, raises: list[str]) -> str:
        """The nearest of its classes that an exercise's `raises` names, if any."""
        return next((kind for kind in self.kinds if kind in raises), "")

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}"


@dataclass(frozen=True)
class Turn:
    """A line of a program's conversation."""

    text: str
    asks: bool = False
    typed: str | None = None


@dataclass
class Breach:
    rule: str
    place: Place | None = None
    """Where something forbidden is used. None if something required is not."""
    is_unread: bool = False
    """Whether the code's text could not be found, so that nothing can be told."""


@dataclass
class Trial:
    """One call, or one run of a program."""

    before: list[Value] = field(default_factory=list)
    after: list[Value] = field(default_factory=list)
    result: Value = Value(None, "None")
    result_type: str = "NoneType"
    is_lazy: bool = False
    """Whether an iterator was returned, in which case `result` holds its items."""
    is_argument: bool = False
    is_shared: bool = False
    """Whether it is the very list that the same case gave the time before."""
    repeats_a_list: bool = False
    printed: str = ""
    """With no spaces at the end of a line, or of the whole."""
    asked: list[str] = field(default_factory=list)
    """The prompt that it gave to `input`, for each line that it read."""
    talk: list[Turn] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)
    """The files that it made or changed."""
    drawn: int = 0
    misdraw: str = ""
    tally: dict[str, dict[str, int]] | None = None
    """For a case that is tried many times."""
    error: Failure | None = None
    halted: Halted | None = None
    places: list[Place] = field(default_factory=list)
    """Each of the learner's calls that was under way when it failed or was halted."""
    inside: str = ""
    """The function or class that holds the last, if that is not in the answer's own cell."""
    steps: int = field(default=0, compare=False)
    returned: Any = field(default=None, init=False, compare=False)
    """This stays in the Python that made it."""

    @property
    def finished(self) -> bool:
        return not (self.error or self.halted)

    def ends_as_declared(self, raises: list[str]) -> bool:
        return self.finished or bool(self.error and self.error.declared_as(raises))

    @property
    def gave_nothing(self) -> bool:
        return self.result_type == "NoneType"


@dataclass
class Round:
    """A trial of each case, as far as the first that is halted."""

    trials: list[Trial] = field(default_factory=list)
    repeats: list[Trial | None] = field(default_factory=list)
    """Each again, if one call could affect the next. None if nothing differed."""


@dataclass
class Shuffles:
    orders: dict[str, list[str]] = field(default_factory=dict)
    """By the size of the deck. Each has a character for each card, which gives its old position."""
    broken: Trial | None = None
    """A call that did not leave the same cards in some order."""
    slip: str = ""


@dataclass
class SubjectCall:
    """One use, by a learner's test, of the function that it is given."""

    given: list[Value]
    options: dict[str, Value]
    place: Place
    offset: int
    """Tells apart the calls in one line."""
    result: Value | None = None
    ended_the_test: bool = False
    """Whether it raised the error that the test stopped with."""


@dataclass
class VersionRun:
    """One run of a learner's test, on one version of its subject."""

    trial: Trial
    calls: list[SubjectCall] = field(default_factory=list)
    """The latest of them."""
    refused: SubjectCall | None = None
    """A call with arguments that the subject is not meant for."""
    misfit: str = ""
    """The subject's parameters, if those arguments did not even match them."""

    @property
    def accepts(self) -> bool:
        return self.trial.finished and not self.refused


@dataclass
class Observation:
    """All that was seen of one answer. Each kind of exercise fills one of the middle four."""

    problem: Problem | None = None
    detail: str = ""
    rounds: list[Round] = field(default_factory=list)
    """One for each fair way to make the arguments."""
    shuffles: Shuffles | None = None
    versions: list[VersionRun] = field(default_factory=list)
    """The right versions, the faulty ones, and the first again."""
    choice: Value | None = None
    breach: Breach | None = None
    unreadable: Place | None = None
    """Where a program's syntax error is."""
    source: AnswerSource = field(default_factory=AnswerSource)
    overwrote: list[str] = field(default_factory=list)
    """What the answer rebound in a library."""


@dataclass
class Trouble:
    """A statement in a notebook that was passed over."""

    where: str
    error: str = ""
    halted: Halted | None = None
    needs: str = ""
    makes_the_answer: bool = False
    unreadable: str | None = None
    """Plain words for its syntax error, if it has one."""


@dataclass
class Attempt:
    """All that a run of a notebook showed about one exercise."""

    observations: list[Observation] = field(default_factory=list)
    """Straight after the answer's cell; and at the end, if that differs."""
    troubles: list[Trouble] = field(default_factory=list)
    """Those that may have had a hand in it."""
    is_redefined: bool = False
    quoted: str = ""
    """What the student wrote for it."""
    last_try: str = ""
    """The last statement to give its name a value, or to fail to."""
    last_try_failed: bool = False
    others: list[str] = field(default_factory=list)
    """If there is no answer, the functions that there are."""
    overwrote: list[str] = field(default_factory=list)
    """What the cells rebound in a library."""
