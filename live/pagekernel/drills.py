"""Answers the drills page. A question's id is its generator, its kind and its form."""

import re
from dataclasses import asdict
from random import Random
from typing import Any

from cardlab_tutor.drills.exam import exercise_file
from cardlab_tutor.drills.generators import Kind, generators, skills
from cardlab_tutor.drills.questions import Question, another_like, any_question
from cardlab_tutor.drills.replies import judged
from cardlab_tutor.worksheets.worked import worked_call


def _question(id: Any) -> Question:
    name, kind, form = id
    return Question(generators()[name], Kind(kind), form)


def drill(request: Any) -> Any:
    rng, last = Random(request["seed"]), request["last"] and _question(request["last"])
    skill = skills()[request["skill"]]
    asked = another_like(last, rng) if request["isAgain"] else any_question(skill, rng, last)
    is_code = asked.kind is not Kind.PRINTS
    example = (
        re.search("```\\w*\n(.*)\n```", worked_call(asked.exercise), re.S) if is_code else None
    )
    return {
        "id": [asked.generator.name, asked.kind, asked.form],
        "skill": skill.name,
        "kind": asked.kind,
        "prompt": asked.table.get("prompt", ""),
        "example": example[1] if example else "",
        "code": asked.code,
    }


def reply(request: Any) -> Any:
    return asdict(judged(_question(request["id"]), request["reply"]))


def drill_test(request: Any) -> Any:
    chosen = [skills()[name] for name in request["skills"]]
    return {"text": exercise_file(chosen, Random(request["seed"]))}
