"""Puts a verdict into words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches

from cardlab_tutor.diagnosis import evidence
from cardlab_tutor.diagnosis.cause import cause
from cardlab_tutor.diagnosis.common_mistakes import COMMON, error_kind, in_terms_of
from cardlab_tutor.diagnosis.diagnosis import Diagnosis, diagnose
from cardlab_tutor.diagnosis.examples import example, runnable, shuffle_example
from cardlab_tutor.diagnosis.scoring import with_points
from cardlab_tutor.diagnosis.testing_words import flaw_in
from cardlab_tutor.exercises import Catalogue, Exercise, Mistake
from cardlab_tutor.exercises.choices import lettered
from cardlab_tutor.exercises.finding_programs import first_line
from cardlab_tutor.judge.choosing import chosen
from cardlab_tutor.judge.verdict import Verdict
from cardlab_tutor.runner import libraries
from cardlab_tutor.runner.observations import Breach, Problem
from cardlab_tutor.source import constructs
from cardlab_tutor.source.source_lookup import Place
from cardlab_tutor.views.reports import Line, Report, Status

NO_CAUSE = "Here is an example that goes wrong."
_TO_START = {
    "write": "Replace the `...` with your code, and run the cell again.",
    "mend": "The function is not right as it is. Change it, and run the cell again.",
    "test": "Write your `assert` lines in the function, and run the cell again.",
    "program": "Write your program in its cell. Run it to try it, and then check it again.",
    "predict": "Replace the `...` with your prediction, and run the cell again.",
}
_NOT_AN_ANSWER: dict[Problem | None, str] = {
    Problem.WORKED_OUT: "This has Python work the answer out. A prediction is your own: after "
    "`return`, write the value itself, in full.",
    Problem.NOT_A_CLASS: "`{0}` should be a class. Start it with `class`, as the starter does.",
    Problem.NOT_A_FUNCTION: "`{0}` is not a {1} any more: something assigned to it.",
    Problem.READY_MADE: "This `{0}` is {2}'s own, and not yours. Remove the import or the `=` that "
    "gave it that name, and run the cell with your `{3}` again.",
}
_IDS: dict[Problem | None, str] = {Problem.NOT_A_FUNCTION: "", Problem.READY_MADE: Problem.BORROWED}


def for_the_teacher(exercise: Exercise) -> Report:
    return report(exercise, Status.FOR_THE_TEACHER, "A written answer is not checked here.")


def _on_a_choice(verdict: Verdict) -> Report:
    exercise, given = verdict.exercise, verdict.seen.choice
    letters, known = given and chosen(exercise, given), lettered(exercise.choices)
    if letters is None:
        says = f"That is not one of the choices. Give a letter from A to {max(known)}, in quotes."
        lines = [Line("You gave", given.text[:80])] if given else []
        return report(exercise, Status.FAILED, says, Problem.NOT_A_CHOICE, lines)
    if not letters:
        message = "Put the letter of your choice between the quotes, and run the cell again."
        return report(exercise, Status.NOT_STARTED, message)
    lines = [Line("You chose", f"{letter}. {_plain(known[letter])}") for letter in sorted(letters)]
    if exercise.several:
        return report(
            exercise, Status.FAILED, "Choose all that are right, and no others.", lines=lines
        )
    message = "Choose only one." if len(letters) > 1 else "That is not the right choice."
    return report(exercise, Status.FAILED, message, lines=lines)


def _plain(choice: str) -> str:
    """A row is shown as code already."""
    return re.sub(r"```\w*\n?|`", "", choice).strip()


def report(
    exercise: Exercise, status: Status, message: str, mistake: str = "", lines: Sequence[Line] = ()
) -> Report:
    return Report(
        name=exercise.name,
        status=status,
        message=message,
        mistake=str(mistake) or None,
        _lines=lines,
        _exercise=exercise,
    )


def report_on(verdict: Verdict) -> Report:
    shown = [each for each in verdict.wrong if not each.is_hidden]
    made = _in_words(replace(verdict, wrong=shown) if shown else verdict)
    is_hidden = bool(verdict.wrong) and not shown and verdict.problem is not Problem.BREAKS_A_RULE
    if verdict.seen.breach and verdict.problem is Problem.WRONG:
        rule = constructs.in_words(verdict.seen.breach.rule)
        made = replace(made, _lines=[*made._lines, Line("It must also use", rule.replace("`", ""))])
    return with_points(verdict, replace(made, _is_hidden=is_hidden))


def only_for_marking(exercise: Exercise) -> Report:
    says = "This worksheet has no check for it. It is tried when your teacher marks your work."
    return report(exercise, Status.CANNOT_TELL, says)


def _on_a_rule(verdict: Verdict, breach: Breach) -> Report:
    exercise, rule = verdict.exercise, constructs.in_words(breach.rule)
    if breach.is_unread:
        says = f"The text of your code cannot be found, to see whether it uses {rule}."
        return report(exercise, Status.CANNOT_TELL, says)
    if breach.place:
        says = f"Your {exercise.noun} uses {rule}, and this exercise is to be done without."
    elif breach.rule == constructs.RECURSION:
        says = (
            "This exercise asks for recursion, but in our cases no function of yours called itself."
        )
    else:
        says = f"This exercise asks for {rule}, but in our cases none was run."
    made = report(exercise, Status.FAILED, says, Problem.BREAKS_A_RULE)
    return _pointing_at(breach.place, made, verdict.seen.source.home)


def _in_words(verdict: Verdict) -> Report:
    exercise, source = verdict.exercise, verdict.seen.source
    if verdict.passed:
        count = len(exercise.fault)
        few = {1: "the faulty version", 2: "both faulty versions"}
        caught = f"It catches {few.get(count, f'all {count} faulty versions')}." if count else ""
        return noting_overwritten(report(exercise, Status.PASSED, caught), verdict.seen.overwrote)
    if exercise.kind == "choice":
        return _on_a_choice(verdict)
    if verdict.problem is Problem.BREAKS_A_RULE and verdict.seen.breach:
        return _on_a_rule(verdict, verdict.seen.breach)
    if (made := _on_the_untried(verdict)) is not None:
        return made
    if verdict.problem is Problem.BAD_TEST:
        flaw = flaw_in(verdict)
        made = report(exercise, Status.FAILED, flaw.says, flaw.id, flaw.lines)
        return _pointing_at(flaw.place, made, source.home)
    mistake, lines = _mistake(verdict)
    mistake = mistake and in_terms_of(exercise.noun, mistake)
    found = _overwriting(verdict) or diagnose(verdict, mistake)
    otherwise = "That is not what the code gives." if exercise.kind == "predict" else NO_CAUSE
    made = report(
        exercise, Status.FAILED, found.says or otherwise, found.id, runnable(verdict, lines)
    )
    is_here = found.place and found.place.filename == source.home
    return _pointing_at(found.place if is_here else None, made, source.home)


def _pointing_at(place: Place | None, made: Report, home: str) -> Report:
    if not place or not place.text:
        return made
    if place.filename != home:
        return replace(made, _quoted=(f"line {place.line} of another cell", place.text))
    return replace(made, line=place.line, _quoted=(f"line {place.line}", place.text))


def _overwriting(verdict: Verdict) -> Diagnosis | None:
    if not (names := verdict.seen.overwrote):
        return None
    advice = (
        "An `=` after a library's name replaces what is there. To use a function, call it, "
        "with brackets."
    )
    places = evidence.found(rf"\.{re.escape(names[0].rpartition('.')[2])} = ", verdict.seen.source)
    place = places[0] if len(places) == 1 else None
    return Diagnosis("overwrote-a-library", f"{libraries.in_words(names)} {advice}", place)


def noting_overwritten(made: Report, names: Sequence[str]) -> Report:
    """With a note of whatever the learner rebound in a library, unless it says so already."""
    if unsaid := [name for name in names if f"`{name}`" not in made.message]:
        return replace(made, message=f"{made.message} {libraries.in_words(unsaid)}".strip())
    return made


def _on_the_untried(verdict: Verdict) -> Report | None:
    exercise, noun = verdict.exercise, verdict.exercise.noun
    match verdict.problem:
        case Problem.NOT_STARTED:
            return report(
                exercise, Status.NOT_STARTED, _TO_START[exercise.kind].replace("function", noun)
            )
        case Problem.UNREADABLE:
            says = f"Python could not read your program. {verdict.seen.detail}"
            made = report(exercise, Status.FAILED, says, Problem.UNREADABLE)
            place = verdict.seen.unreadable
            return _pointing_at(place, made, place.filename if place else "")
        case problem if problem in _NOT_AN_ANSWER:
            word, id = "class" if exercise.is_class else "def", _IDS.get(problem, problem)
            says = _NOT_AN_ANSWER[problem].format(exercise.name, noun, verdict.seen.detail, word)
            return report(exercise, Status.FAILED, says, id or "")
        case Problem.ENDED_PYTHON:
            known = in_terms_of(noun, COMMON.get(verdict.seen.detail, COMMON["never-ends"]))
            return report(exercise, Status.FAILED, known.says, known.id)
    return None


def _mistake(verdict: Verdict) -> tuple[Mistake | None, list[Line]]:
    exercise, home = verdict.exercise, verdict.seen.source.home
    known = COMMON | {mistake.id: mistake for mistake in exercise.mistake}
    if fault := verdict.unfair:
        error = fault.trial and fault.trial.error
        slip = fault.id or (error_kind(error) if error else "")
        return known.get(slip), shuffle_example(verdict.key, fault, home)
    match verdict.problem:
        case Problem.WRONG_PARAMETERS:
            called = exercise.name + verdict.key.signature
            return COMMON["wrong-parameters"], [Line("It is called as", called)]
        case Problem.BORROWED:
            module, _, name = verdict.seen.detail.rpartition(".")
            return known["borrowed"], [Line("It calls", f"{module.partition('.')[0]}'s {name}")]
        case Problem.KEEPS_STATE if verdict.wrong[0].got.is_shared:
            again = Line("Called twice", "it gave the very same list both times")
            return COMMON["keeps-state"], [*example(verdict.wrong[0], home), again]
        case Problem.KEEPS_STATE:
            when = "With a later object" if exercise.is_class else "On a later call"
            return COMMON["keeps-state"], [Line(when, ""), *example(verdict.wrong[0], home)]
    mistake, last = cause(verdict), verdict.wrong[-1]
    if last.got.halted and mistake is None:
        return COMMON[last.got.halted], example(last, home)
    return mistake, example(verdict.wrong[0], home)


def missing(exercise: Exercise, functions: Iterable[str]) -> Report:
    """The report for an exercise with no function, which may only have been misspelt."""
    if exercise.kind == "written":
        return for_the_teacher(exercise)
    if exercise.kind == "choice":
        message = f"Nothing is called `{exercise.name}` yet. Run the cell that holds your choice."
        return report(exercise, Status.NOT_STARTED, message)
    if exercise.is_program:
        message = (
            f"No program for `{exercise.name}` was found. Its cell must start with the line "
            f"`{first_line(exercise.name)}`, and in Jupyter it must have been run."
        )
        return report(exercise, Status.NOT_STARTED, message)
    exercises = Catalogue([exercise.sheet]).exercises
    strays = {name.lower(): name for name in functions if name not in exercises}
    close = get_close_matches(exercise.name.lower(), strays, n=1, cutoff=0.75)
    message = f"There is no {exercise.noun} called `{exercise.name}`."
    message += f" You have `{strays[close[0]]}`: should that be renamed?" if close else ""
    return report(exercise, Status.FAILED if close else Status.NOT_STARTED, message)
