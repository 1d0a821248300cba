"""Where what a program said first differs from what the model answer said."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cardlab_tutor.exercises.key import Key
from cardlab_tutor.judge.likeness import in_parts, same, unmatched
from cardlab_tutor.runner.observations import Trial, Turn
from cardlab_tutor.runner.printing import as_compared

_Said = tuple[int, Any, bool]
"""A turn's place, its text as it is compared, and whether it may be only a prompt."""


def first_difference(
    key: Key, mine: Sequence[Turn], theirs: Sequence[Turn]
) -> tuple[int, int] | None:
    """Its place in each, which may be just past the end. None if they agree.

    A prompt's wording is free, and so is a line that is printed in place of one.
    """
    exercise, said = key.exercise, _said(key, mine)
    is_strict = exercise.compare_prompts
    wanted = [each for each in _said(key, theirs) if is_strict or not theirs[each[0]].asks]
    said = [(place, text, is_free and not is_strict) for place, text, is_free in said]
    if exercise.compare == "any-order":
        return _in_any_order(said, wanted, exercise.tolerance, (len(mine), len(theirs)))
    places = [*(place for place, _, _ in wanted), len(theirs)]
    matched = {0}  # each count of the wanted lines that could have been said so far
    for place, text, is_free in said:
        now = {
            n + 1 for n in matched if wanted[n:] and same(text, wanted[n][1], exercise.tolerance)
        }
        if not (now := now | (matched if is_free else set())):
            return place, places[max(matched)]
        matched = now
    if len(wanted) in matched:
        return None
    return _where_it_is_missing(mine, theirs, places[max(matched)]), places[max(matched)]


def other_ways_to_exit(mine: Trial, theirs: Trial) -> list[Trial]:
    """`exit("Why")` does the same for a user as `print("Why")` and then `exit(1)`."""
    if not (mine.error and theirs.error and mine.error.kind == theirs.error.kind == "SystemExit"):
        return []
    is_mine_a_status, is_theirs = (
        e.message.lstrip("-").isdigit() for e in (mine.error, theirs.error)
    )
    if is_theirs and not is_mine_a_status:
        talk = [*mine.talk, *map(Turn, mine.error.message.splitlines())]
        return [replace(mine, talk=talk, error=theirs.error)]
    if is_mine_a_status and not is_theirs and mine.talk and not mine.talk[-1].asks:
        error = replace(mine.error, message=mine.talk[-1].text)
        return [replace(mine, talk=mine.talk[:-1], error=error)]
    return []


def _where_it_is_missing(mine: Sequence[Turn], theirs: Sequence[Turn], place: int) -> int:
    """Just before it next asks, once as many lines have been typed."""
    typed = sum(turn.typed is not None for turn in theirs[:place])
    asks = [place for place, turn in enumerate(mine) if turn.typed is not None]
    return asks[typed] if typed < len(asks) else len(mine)


def _said(key: Key, turns: Sequence[Turn]) -> list[_Said]:
    match, tolerance, found = key.exercise.matching, key.exercise.tolerance, []
    for place, turn in enumerate(turns):
        text = as_compared(turn.text, match)
        if not text and (turn.asks or match != "exact"):
            continue
        following = turns[place + 1 : place + 2]
        # A prompt such as "> " is no question by itself.
        leads = any(each.asks and not any(map(str.isalnum, each.text)) for each in following)
        # Anything that a right answer prints is a result, wherever it comes.
        is_free = turn.asks or (leads and text not in _printed_by(key))
        found.append((place, in_parts(text, tolerance), is_free))
    return found


def _printed_by(key: Key) -> set[str]:
    turns = (turn for trial in key.expected for turn in trial.talk if not turn.asks)
    return {as_compared(turn.text, key.exercise.matching) for turn in turns}


def _in_any_order(
    said: list[_Said], wanted: list[_Said], tolerance: float, ends: tuple[int, int]
) -> tuple[int, int] | None:
    mine = [text for _, text, is_free in said if not is_free]
    theirs = [text for _, text, _ in wanted]
    extra, _ = unmatched(mine, theirs, tolerance)
    _, lacking = unmatched([text for _, text, _ in said], theirs, tolerance)
    if not extra and not lacking:
        return None
    mine_at = next((place for place, text, _ in reversed(said) if text in extra), ends[0])
    return mine_at, next((place for place, text, _ in wanted if text in lacking), ends[1])
