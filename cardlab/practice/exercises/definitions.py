"""What an exercise file holds."""

from dataclasses import dataclass, field

FORMAT = 1


@dataclass(kw_only=True, eq=False)
class Mistake:
    id: str
    says: str
    code: str = ""
    change: list[str] = field(default_factory=list)
    when: str = ""
    section: str = ""


@dataclass(kw_only=True, eq=False)
class Exercise:
    name: str
    prompt: str
    answer: str
    title: str = ""
    kind: str = "write"
    starter: str = ""
    hints: list[str] = field(default_factory=list)
    cases: list[str] = field(default_factory=list)
    more_cases: str = ""
    scripts: list[str] = field(default_factory=list)
    compare: str = "exact"
    arguments: str = ""
    """What may become of the arguments. Empty if the file does not say, which is "like-answer"."""
    accept: str = ""
    returns_list: bool = False
    raises: str = ""
    forbid: list[str] = field(default_factory=list)
    section: str = ""
    also_right: list[str] = field(default_factory=list)
    mistake: list[Mistake] = field(default_factory=list)
    sheet: "Worksheet" = field(init=False, repr=False)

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
    exercise: list[Exercise]
    text: str = field(init=False, repr=False, default="")
    """The file that it was read from."""
    warnings: list[str] = field(init=False, default_factory=list)
    """What its author should look at, though it can be used."""
