"""What an exercise file holds."""

from dataclasses import dataclass, field
from typing import Any

FORMAT = 1
LEVELS = ("warm-up", "core", "challenge")
REMINDERS = ("tools", "cards")


@dataclass(kw_only=True, eq=False)
class Mistake:
    id: str
    says: str
    """What is so of any function that it fits."""
    finds: str = ""
    because: str = ""
    """Said as well, if the pattern `finds` is in the learner's code."""
    code: str = ""
    change: list[str] = field(default_factory=list)
    when: str = ""
    section: str = ""
    credit: float = 0
    """The points for an answer that behaves exactly like it on every case."""


@dataclass(kw_only=True, eq=False)
class Fault:
    """A faulty version of the function that a student's test is given."""

    id: str
    says: str
    """What it does wrong."""
    code: str = ""
    change: list[str] = field(default_factory=list)


@dataclass(kw_only=True, eq=False)
class Cases:
    """What an answer is tried on. Once read, each list of runs is empty or has one for each."""

    cases: list[str] = field(default_factory=list)
    more_cases: str = ""
    scripts: list[str] = field(default_factory=list)
    random_case: str = ""
    """Code that makes a valid case by chance. `random_count` of them follow the chosen ones."""
    random_count: int = 20
    inputs: list[list[str]] = field(default_factory=list)
    """The lines that are typed, for each case and then each script."""
    argv: list[list[str]] = field(default_factory=list)
    given: list[str] = field(default_factory=list)
    draws: list[list[Any]] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)

    @property
    def has_cases(self) -> bool:
        return bool(self.cases or self.more_cases or self.scripts or self.random_case)


@dataclass(kw_only=True, eq=False)
class Part(Cases):
    title: str
    points: float = 1
    hidden: bool = False


@dataclass(kw_only=True, eq=False)
class Exercise(Cases):
    name: str
    prompt: str
    answer: str = ""
    """Code that answers it. For a written answer, the teacher's marking notes."""
    title: str = ""
    kind: str = "write"
    level: str = ""
    edition: int = 1
    """The edition of its worksheet that first had it. An older copy is marked without it."""
    points: float = 1
    choices: list[str] = field(default_factory=list)
    starter: str = ""
    hints: list[str] = field(default_factory=list)
    part: list[Part] = field(default_factory=list)
    variables: list[str] = field(default_factory=list)
    compare: str = "exact"
    match: str = ""
    """Empty if the file does not say. See `matching`."""
    compare_prompts: bool = False
    tolerance: float = 0
    arguments: str = ""
    """What may become of the arguments. Empty if the file does not say, which is "like-answer"."""
    accept: str = ""
    returns_list: bool = False
    raises: list[str] = field(default_factory=list)
    compare_messages: list[str] = field(default_factory=list)
    require: list[str] = field(default_factory=list)
    forbid: list[str] = field(default_factory=list)
    section: str = ""
    also_right: list[str] = field(default_factory=list)
    mistake: list[Mistake] = field(default_factory=list)
    subject: str = ""
    """For a test, a right version of the function that it is given."""
    also_subject: list[str] = field(default_factory=list)
    fault: list[Fault] = field(default_factory=list)
    allowed: str = ""
    """A condition on what a test may give its subject. If it is not met, `refusal` is said."""
    refusal: str = ""
    subject_name: str = field(init=False, default="")
    sheet: "Worksheet" = field(init=False, repr=False)
    is_class: bool = field(init=False, default=False)
    right: frozenset[str] = field(init=False, default=frozenset())
    """The letters of the right choices."""
    several: bool = field(init=False, default=False)
    """Whether students are told that more than one choice may be right."""
    cautions: list[str] = field(init=False, default_factory=list)
    """What was noticed in reading it, for its author."""
    forms: list[str] = field(init=False, default_factory=list)
    """If it has `vary`, the id of each way to fill that in."""
    values: dict[str, str] = field(init=False, default_factory=dict)
    """What each `{{name}}` is in this form."""
    template: str = field(init=False, default="")
    """What tells the question from another, whatever its form."""

    @property
    def is_code(self) -> bool:
        return self.kind not in ("choice", "written")

    @property
    def is_program(self) -> bool:
        return self.kind == "program"

    @property
    def is_defined(self) -> bool:
        """Whether its answer is a function or a class, which other code can call."""
        return self.is_code and not self.is_program

    @property
    def matching(self) -> str:
        return self.match or ("spacing" if self.is_program else "exact")

    @property
    def groups(self) -> list[Cases]:
        """Its own cases, and then each part's."""
        return [self, *self.part]

    @property
    def every_script(self) -> list[str]:
        return [script for group in self.groups for script in group.scripts]

    @property
    def every_case(self) -> list[str]:
        """The code of all its arguments."""
        return [text for each in self.groups for text in [*each.cases, each.more_cases] if text]

    @property
    def noun(self) -> str:
        if self.is_program:
            return "program"
        return "class" if self.is_class else "function" if self.is_code else "answer"

    @property
    def shuffles(self) -> bool:
        return self.compare.startswith("shuffle")


@dataclass(kw_only=True, eq=False)
class Worksheet:
    format: int = FORMAT
    name: str
    title: str = ""
    intro: str = ""
    setup: str = ""
    closing: str = ""
    closing_code: str = ""
    true_or_false: bool = False
    """Whether `1` and `0` are refused where an answer gives `True` and `False`."""
    show_answers: bool = False
    files: dict[str, str] = field(default_factory=dict)
    leave_out: list[str] = field(default_factory=list)
    """Which `REMINDERS` its opening does without."""
    use: list[str] = field(default_factory=list)
    """The names of exercises and worksheets that it takes from the book."""
    exercise: list[Exercise] = field(default_factory=list)
    """All of them, in order. One that is taken from the book keeps its own `sheet`."""
    text: str = field(init=False, repr=False, default="")
    """The file that it was read from."""
    is_built_in: bool = field(init=False, default=False)
    """Whether it was read from the book's own files. A marking Python has none of those."""
    has_answers: bool = field(init=False, default=True)
    """False in the students' edition, and in a worksheet that carries keys alone."""
    keys: dict[str, Any] | None = field(init=False, repr=False, default=None)
    """Those that a worksheet carried, as data."""
    form: dict[str, str] = field(init=False, default_factory=dict)
    """By exercise, the form that was asked for. The others are in their first."""
    warnings: list[str] = field(init=False, default_factory=list)
    """What its author should look at, though it can be used."""

    @property
    def edition(self) -> int:
        return max(each.edition for each in self.exercise)

    @property
    def first_edition(self) -> int:
        return min(each.edition for each in self.exercise)

    def as_of(self, edition: int | None) -> list[Exercise]:
        """The exercises that a copy has. One that names no edition is of the first."""
        latest = max(edition or 1, self.first_edition)
        return [each for each in self.exercise if each.edition <= latest]
