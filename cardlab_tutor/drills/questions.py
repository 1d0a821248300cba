"""One question from a generator. One about a function is an ordinary exercise."""

import functools
import json
from dataclasses import dataclass
from random import Random
from typing import Any

from cardlab_tutor.drills.generators import Generator, Kind, Skill
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.exercises.forms import filled_in
from cardlab_tutor.exercises.reading import own_part

GAP = "____"
DRILLS = "drills"
HEADING = 'true_or_false = true\nleave_out = ["tools", "cards"]\n'
_ONLY_FOR_DRILLS = ("gap", "bug", "order", "vary")


@dataclass(frozen=True)
class Question:
    generator: Generator
    kind: Kind
    form: int

    @property
    def table(self) -> dict[str, Any]:
        return filled_in(self.generator.table, self.generator.forms[self.form])

    @property
    def exercise(self) -> Exercise:
        return _exercise(self.generator, self.form)

    @property
    def code(self) -> str:
        """What the learner is shown."""
        match self.kind:
            case Kind.PRINTS:
                return str(self.table["code"]).strip()
            case Kind.GAP:
                return self.with_gap_as(GAP)
            case Kind.MEND:
                return self.with_gap_as(self.table["bug"])
            case Kind.ORDER:
                return _mixed(self.exercise.answer, seed=self.form)
        return self.exercise.starter

    def with_gap_as(self, text: str) -> str:
        return self.exercise.answer.replace(self.table["gap"], text)


def _mixed(code: str, seed: int) -> str:
    lines, rng = [line for line in code.split("\n") if line], Random(seed)
    mixed = lines
    while mixed == lines:
        mixed = rng.sample(lines, len(lines))
    return "\n".join(mixed)


@functools.lru_cache(maxsize=50)
def _exercise(generator: Generator, form: int) -> Exercise:
    table = filled_in(generator.table, generator.forms[form])
    return own_part(HEADING + as_exercise(table), DRILLS).exercise[0]


def as_exercise(table: dict[str, Any]) -> str:
    """In TOML, which writes texts, numbers and lists as JSON does. The page has no tomlkit."""
    settings = (each for each in table.items() if each[0] not in _ONLY_FOR_DRILLS)
    return "\n[[exercise]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in settings)


def any_question(skill: Skill, rng: Random, after: Question | None = None) -> Question:
    """Each kind is as likely as any other. It is not of the kind that was just asked."""
    pairs = [(each, kind) for each in skill.generators for kind in each.kinds]
    kinds = [*dict.fromkeys(kind for _, kind in pairs if not after or kind != after.kind)]
    wanted = rng.choice(kinds)
    generator = rng.choice([each for each, kind in pairs if kind == wanted])
    return Question(generator, wanted, rng.randrange(len(generator.forms)))


def another_like(question: Question, rng: Random) -> Question:
    """What it asks for differs, so that the answer that was just shown is seldom of use."""
    generator, kind = question.generator, question.kind
    others = (Question(generator, kind, form) for form in range(len(generator.forms)))
    key = {Kind.PRINTS: "code", Kind.GAP: "gap", Kind.MEND: "gap"}.get(kind, "answer")
    return rng.choice([each for each in others if each.table[key] != question.table[key]])
