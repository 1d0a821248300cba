"""What the runner is told about an exercise: its cases, and nothing of their results."""

from ast import literal_eval
from dataclasses import dataclass, field
from typing import Any

from cardlab._guard.stand_ins import MOST_PRINTED


@dataclass(frozen=True)
class ObjectStep:
    """One thing to do with an object, which takes no argument."""

    name: str
    form: str
    """As it is written, with {} for the object."""
    gives: bool = True
    """False for a method that only acts or prints. What a student's returns is then ignored."""


@dataclass(frozen=True, eq=False)
class Case:
    """The arguments of a call, or else a script whose last line is the result."""

    arguments: str = ""
    place: int | None = None
    """Which of the task's `more_cases` it is, if its arguments cannot be written out."""
    script: str = ""
    typed: list[str] | None = None
    steps: list[ObjectStep] = field(default_factory=list)
    """What is done with an object once the arguments have made it. The last gives the result."""
    argv: list[str] | None = None
    given: str = ""
    draws: list[Any] | None = None
    part: int | None = None
    """Which of the exercise's parts it counts for."""
    tries: int = 0
    """How often it is tried, if its result comes by chance."""

    @property
    def text(self) -> str:
        """The same for two that do the same."""
        others = (self.typed, self.argv, self.given, self.draws)
        return "".join([self.arguments, self.script, *(str(each) for each in others if each)])

    def literals(self) -> list[Any] | None:
        """Its arguments, or None if they cannot be written out."""
        try:
            return None if self.place is not None else list(literal_eval(f"[{self.arguments}]"))
        except (ValueError, SyntaxError, TypeError):
            return None


@dataclass(frozen=True)
class ClassView:
    """What counts about an object of one of the exercise file's classes."""

    steps: list[ObjectStep] = field(default_factory=list)
    has_attributes: bool = False
    """Whether everyone has the same class, so that its attributes can be compared."""
    is_collection: bool = False


@dataclass(eq=False, kw_only=True)
class Task:
    name: str
    kind: str = "write"
    setup: str = ""
    support: str = ""
    """The exercise file's other code that the cases use."""
    starter: str = ""
    parameters: list[str] = field(default_factory=list)
    cases: list[Case] = field(default_factory=list)
    more_cases: str = ""
    forbid: list[str] = field(default_factory=list)
    """Functions that are written in Python, which are noticed however they come to be called."""
    banned: list[str] = field(default_factory=list)
    """The rest of the exercise's `forbid`, which is looked for in the code."""
    require: list[str] = field(default_factory=list)
    raises: list[str] = field(default_factory=list)
    variables: list[str] = field(default_factory=list)
    match: str = "exact"
    files: dict[str, str] = field(default_factory=dict)
    part_files: list[dict[str, str]] = field(default_factory=list)
    """One table for each part."""
    borrows: list[str] = field(default_factory=list)
    """Other exercises that the cases use. With no model answers to hand, the learner's own do."""
    keeps_arguments: bool = False
    """Whether a script's own arguments are watched for changes."""
    uses_files: bool = False
    room: int = MOST_PRINTED
    """How much of each value, and of what is printed, is kept. It is ample for a right answer."""
    classes: dict[str, ClassView] = field(default_factory=dict)
    is_class: bool = False
    parent: str = ""
    members: list[str] = field(default_factory=list)
    """For a class, the name of its parent and those of its methods."""
    shuffle: str = ""
    """For a shuffle: "in-place", "copy", or "either" if a copy's original may change too."""
    subject: str = ""
    """For a test, the name of the function that it is given, and the versions of that."""
    right_versions: list[str] = field(default_factory=list)
    faulty_versions: list[str] = field(default_factory=list)
    """For a mark, the right ones are mixed in with these."""
    allowed: str = ""

    def files_for(self, case: Case) -> dict[str, str]:
        return self.files | ({} if case.part is None else self.part_files[case.part])
