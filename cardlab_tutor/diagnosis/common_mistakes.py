"""What to say about the mistakes that can be made in any exercise."""

from dataclasses import replace

from cardlab_tutor.exercises import Mistake
from cardlab_tutor.runner.observations import Failure

_SAYS = {
    "wrong-parameters": "Your function does not take the right number of arguments. Compare your "
    "`def` line with the starter's.",
    "borrowed": "Your function hands the work to a ready-made one. That is sensible in a real "
    "program, but here the exercise is to write it yourself.",
    "never-ends": "Your function did not finish within the limit, so it was stopped. Either it "
    "is very slow, or it has a loop that never ends: what is meant to end it?",
    "recursion": "Your function keeps calling itself, and never reaches a case where it stops.",
    "runaway-memory": "Your function used up all the memory. Does a list grow without limit?",
    "crashes-python": "Python itself crashed or quit while it was running your code.",
    "asks-for-input": "Your function calls `input()`, but nobody is there to type. Everything "
    "that it needs arrives in its parameters.",
    "out-of-input": "Your function asks for another line after all the lines for this case have "
    "been typed. Does it call `input()` too often, or miss the line that should stop it?",
    "end-of-input": "Your function stops with an error when the input ends. Here it is meant to "
    "end, so catch the `EOFError` that `input()` raises.",
    "misdraws": "Your function draws from the wrong values.",
    "wrong-file": "Your function does not leave the right text in its file.",
    "wrong-error": "Your function raises the right kind of error, with the wrong words in it.",
    "by-chance": "Over many tries, your function does not give what a fair one would.",
    "wrong-prompts": "Your function does not ask with the words that the exercise gives. Look at "
    "the text inside each `input(...)`.",
    "exits": "Your function exits, which ends the whole program. To leave only the "
    "function, use `return`.",
    "keeps-state": "Your function does not start afresh at each call. Does it add to a list that "
    "is made outside the `def`? A list as a default argument, or chance, can do the same.",
    "returns-a-picture": "Your function returns a picture, which is only for looking at. Return "
    "the cards themselves.",
    "prints-instead": "Your function prints, but returns nothing. `print` shows a value to a "
    "person; `return` hands it to the code that made the call.",
    "returns-instead": "Your function returns something, and prints nothing. This exercise asks "
    "for the text to be shown with `print`.",
    "no-return": "Your function gives back `None` every time, which is Python's word for nothing.",
    "returns-in-loop": "Your loop never goes round a second time: it leaves on its first trip.",
    "returns-iterator": "Your function returns an iterator, which can be read only once. Collect "
    "its items with `list(...)`.",
    "not-lazy": "Your function does all its work before it returns. It should give an iterator, "
    "which works only when it is asked for an item.",
    "should-return-nothing": "Here your function should give back nothing, which Python calls "
    "`None`.",
    "wrong-kind": "Your function returns a different kind of value from the one that is asked "
    "for. Look at the brackets and quotes around yours.",
    "not-a-bool": "Your function gives a number, where the question asks for `True` or `False`. "
    "Python lets 1 and 0 stand in for those, but the words say what you mean.",
    "same-list": "Your function returns the very list that it was given. It should make a new "
    "one, even when the contents are the same.",
    "one-list-repeated": "Your result holds the same list several times over, so a change to one "
    "is a change to all.",
    "changes-argument": "Your function changes a list that it was given, which the caller still "
    "needs. Work on a copy, or build a new list.",
    "changes-too-much": "In this example nothing should change, but your function changes what "
    "it was given.",
    "argument-unchanged": "Your function should change the list that it was given, but leaves it "
    "as it was.",
    "no-error": "Your function should refuse this request by raising an error, but carries on.",
    "no-exit": "Your function should refuse this request. Call `sys.exit` with a message, or with "
    "a number that is not 0.",
    "pair-has-no-names": "Your function asks for the `.rank` or `.suit` of something that is not "
    "one of the cards that it was given. A pair that you make yourself has neither: use an index.",
    "list-is-not-a-pile": "Here a pile is a plain list, with no `draw` or `move`. Use `pop(0)`, "
    "`append`, `extend` and `clear`.",
    "assigned-inside": "Your function reads one of its own variables before giving it a value.",
    "unknown-name": "Your function uses a name that has no value yet. Check its spelling, and "
    "that it is imported or assigned before that line.",
    "index-out-of-range": "Your function asks for a position that is not there. The last index "
    "is one less than the length, and an empty list has none.",
    "missing-key": "Your function looks up a key that is not in its dictionary.",
    "float-index": "Your function uses a float where a whole number is needed.",
    "missing-repr": "Your class has no `__repr__`, so Python uses its own. The name has two "
    "underscores at each end.",
    "raises-an-error": "Your function stops with an error.",
}
FROM_ERRORS = (
    "assigned-inside",
    "unknown-name",
    "index-out-of-range",
    "missing-key",
    "float-index",
)
"""Those that say no more than an explanation of the error would."""
_SECTIONS = {
    "returns-iterator": "04-cutting#cards-that-arrive-one-at-a-time",
    "one-list-repeated": "06-piles#three-players-one-hand",
    "same-list": "06-piles#two-names-one-pile",
    "changes-argument": "06-piles#two-names-one-pile",
    "argument-unchanged": "06-piles#moving-the-tag-or-changing-the-pile",
    "no-error": "02-naming#reading-a-typed-card",
    "pair-has-no-names": "01-deck#one-card",
    "missing-key": "02-naming#looking-it-up",
    "float-index": "04-cutting#two-piles",
}

COMMON = {
    id: Mistake(id=id, says=says, section=_SECTIONS.get(id, "")) for id, says in _SAYS.items()
}


_FOR_A_CLASS = {
    "keeps-state": "One object of your class is affected by those made before it. Are its lists "
    "made inside `__init__`, and not straight under the `class` line or as a default argument? "
    "If it has a parent class, look there too.",
}
_BY_ERROR = {
    "UnboundLocalError": "assigned-inside",
    "NameError": "unknown-name",
    "IndexError": "index-out-of-range",
    "KeyError": "missing-key",
}
_BY_ATTRIBUTE = dict.fromkeys(["draw", "move"], "list-is-not-a-pile")
_BY_ATTRIBUTE |= dict.fromkeys(["rank", "suit"], "pair-has-no-names")


def in_terms_of(noun: str, mistake: Mistake) -> Mistake:
    """For a class or a program."""
    if mistake is not COMMON.get(mistake.id) or noun == "function":
        return mistake
    says = mistake.says.replace("Your function", "Your code" if noun == "class" else f"Your {noun}")
    return replace(mistake, says=_FOR_A_CLASS.get(mistake.id, says) if noun == "class" else says)


def error_kind(error: Failure) -> str:
    """The id of the common mistake that an error gives away, if any."""
    if "AttributeError" in error.kinds:
        return "" if error.is_home_made else _BY_ATTRIBUTE.get(error.name, "")
    if "TypeError" in error.kinds:
        is_float = "slice indices" in error.message or "'float' object cannot" in error.message
        return "float-index" if is_float else ""
    return next((_BY_ERROR[kind] for kind in error.kinds if kind in _BY_ERROR), "")
