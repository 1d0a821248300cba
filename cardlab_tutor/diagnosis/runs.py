"""The example in a report on a program, and what a run's files and chance add to any example."""

import shlex
from collections.abc import Sequence

from cardlab_tutor.judge.chance import Difference
from cardlab_tutor.judge.comparing import Comparison
from cardlab_tutor.judge.likeness import same
from cardlab_tutor.runner.observations import Trial, Turn
from cardlab_tutor.runner.tallies import AGAIN
from cardlab_tutor.runner.tasks import Case, Task
from cardlab_tutor.runner.values import snapshot
from cardlab_tutor.views.reports import Line
from cardlab_tutor.views.reports.parts import MARKED, RIGHT_RUN, YOUR_RUN

_BEFORE, _AFTER, _WIDEST = 8, 3, 300


def setting(task: Task, case: Case) -> list[Line]:
    """What a run starts from, apart from its typed lines."""
    lines = []
    if case.argv is not None:
        lines.append(Line("We ran", shlex.join(["python", f"{task.name}.py", *case.argv])))
    if case.given:
        lines.append(Line("We gave it", case.given[:1000]))
    if case.draws is not None:
        lines.append(Line("Chance gave", ", then ".join(map(repr, case.draws)) or "nothing"))
    own = {} if case.part is None else task.part_files[case.part]
    return lines + [Line(f"With {name}", few(text.split("\n"))) for name, text in own.items()]


def few(lines: Sequence[str], most: int = 6) -> str:
    shown = [line[:400] for line in lines[:most]]
    return "\n".join([*shown, "…"] if len(lines) > most else shown)


def transcript(talk: Sequence[Turn]) -> list[str]:
    """As the screen would show it, with each typed line in angle quotes."""
    return [turn.text + ("" if turn.typed is None else f"‹{turn.typed}›") for turn in talk]


def conversations(wrong: Comparison) -> list[Line]:
    """Both, around the first difference, which is marked."""
    if wrong.is_for_printing and wrong.parting:
        mine, theirs = wrong.parting
        return [
            Line(YOUR_RUN, _around(wrong.got, mine)),
            Line(RIGHT_RUN, _around(wrong.expected, theirs)),
        ]
    said = transcript(wrong.got.talk)
    said = ["…", *said[-_BEFORE:]] if said[_BEFORE:] else said
    return [Line(YOUR_RUN, "\n".join(line[:_WIDEST] for line in said))] if said else []


def _around(trial: Trial, place: int) -> str:
    lines = [line[:_WIDEST] for line in transcript(trial.talk)]
    lines += (
        ["(it ends here)" if trial.finished else "(it stops here)"] if not lines[place:] else []
    )
    start, end = max(0, place - _BEFORE), place + 1 + _AFTER
    shown = [
        f"{MARKED}{line or '(an empty line)'}" if number == place else f"  {line}"
        for number, line in enumerate(lines[start:end], start)
    ]
    return "\n".join([*(["  …"] if start else []), *shown, *(["  …"] if lines[end:] else [])])


def variables(wrong: Comparison) -> list[Line]:
    mine, right, lines = wrong.got.result.plain, wrong.expected.result.plain, []
    for name, value in right.items() if type(mine) is type(right) is dict else ():
        if name not in mine or not same(mine[name], value, wrong.key.exercise.tolerance):
            got = snapshot(mine[name]).text if name in mine else "never given a value"
            lines += [
                Line(f"Afterwards, {name} is", got, mine.get(name)),
                Line(f"{name} should be", snapshot(value).text, value),
            ]
    return lines


def files(wrong: Comparison) -> list[Line]:
    lines = []
    for name in wrong.wrong_files[:2] if wrong.got.finished else []:
        mine = wrong.got.written.get(name)
        mine = wrong.key.task.files_for(wrong.case).get(name) if mine is None else mine
        text = "(it was not written)" if mine is None else few(mine.splitlines(), 12) or "nothing"
        right = few(wrong.expected.written[name].splitlines(), 12) or "nothing"
        lines += [Line(f"Afterwards, {name} holds", text), Line("It should hold", right)]
    return lines


def by_chance(found: Difference) -> list[Line]:
    what, _, trait = found.trait.partition(": ")
    what = {"result": "the result", "printed": "what is printed"}.get(what, "what it was given")
    if trait == AGAIN:
        event = f"{what} is {'' if found.event == 'is True' else 'not '}{AGAIN}"
    else:
        event = f"{f'in {what}, {trait}' if trait else what} {found.event}"
    return [
        Line("We counted when", event),
        Line("With yours", f"{found.count:,} times in {found.tries:,}"),
        Line("With a fair one", _about(found.right_count * found.tries / found.right_tries)),
    ]


def _about(times: float) -> str:
    return f"about {round(times):,} times" if times else "never"
