"""Where Python's own message already names the cause, the same in plainer words."""

import re

from cardlab_tutor.errors.explanation import Explanation, say
from cardlab_tutor.errors.syntax import tables
from cardlab_tutor.errors.syntax.draft import Draft

_MISPLACED = tables.slips(r"""
outside-function: '(return|yield)' outside function
    `{1}` works only inside a function, and this one is not in any. It must be indented under a
    `def`.
outside-loop: '(break|continue)' (?:outside|not properly in) loop
    `{1}` works only inside a `for` or `while` loop, and this one is not in any. Check its
    indentation.
late-global: name '(\w+)' is .* (global|nonlocal) declaration
    `{2} {1}` must come before the function first uses `{1}`.
late-global: name '(\w+)' is parameter and global
    `{1}` is a parameter, so it cannot be `global` too.
repeated-name: duplicate argument '(\w+)'
    Two parameters are both called `{1}`. Each needs its own name.
repeated-name: keyword argument repeated: (\w+)
    This call gives `{1}=` twice.
parameter-order: (?:non-default argument|parameter without a default) follows
    Parameters with a default, written with `=`, must come after all those without one.
leading-zero: leading zeros
    A whole number cannot start with `0`. Leave the zero off, or use quotes if it is text.
backslash: unicodeescape
    In a string, a backslash starts a special code. For a backslash itself, write two.
f-string: f-string: (?:expecting '}'|single '}')
    In an f-string, each `{{` needs a `}}`, with one expression between them.
f-string: f-string: (?:empty expression|valid expression required)
    In an f-string, the curly brackets need a name or a sum between them.
f-string: ^f-string
    In an f-string, what is between `{{` and `}}` is read as code, and Python cannot read it. Check
    its brackets, and use the other kind of quote there.
""")
_REWORDED = tables.slips(r"""
argument-order: positional argument follows keyword
    In a call, an argument with a name and `=` must come after all those without. If you meant to
    compare, write `==`.
assignment-target: cannot assign to function call
    The left of `=` must be the name that gets the value, and here it is a call. To change an item
    of a list, use square brackets. To compare, write `==`.
assignment-target: cannot assign to (True|False|None)
    `{1}` is one of Python's own values, so it cannot be given another.
assignment-target: cannot assign to (?:literal|expression|operator|comparison|f-string)\
|illegal expression for augmented
    The left of `=` must be the name that gets the value, and the value goes on the right. To
    compare, write `==`.
equals-for-comparison: Maybe you meant '==' or ':='|expression cannot contain assignment
    One `=` gives a variable a value, which cannot be done here. To compare, write two: `==`.
try-alone: expected 'except' or 'finally'
    A `try` block must be followed by an `except` that lines up with it.
conditional: expected 'else' after 'if'
    A value chosen with `if` needs an `else` too: `a if test else b`.
dictionary-colon: ':' expected after dictionary key|expected after dictionary key and ':'
    Each entry in a dictionary is a key, a colon and a value.
backslash: after line continuation character
    Outside a string, a backslash can only end a line. To divide, write `/`. A `\n` goes inside the
    quotes.
missing-comma: Perhaps you forgot a comma
    Two values stand side by side with nothing to join them. Is a comma missing after one on line
    {line}?
generator-brackets: Generator expression must be parenthesized
    Beside other arguments, `… for … in …` needs brackets of its own.
comprehension: parentheses around the comprehension target
    To make a pair for each item, put the pair in round brackets: `[(a, b) for …]`.
""")


def misplaced(draft: Draft) -> Explanation | None:
    if re.match(r"\s*(?:(?:pip3?|conda) +install|python3? +\S+\.py)\b", draft.bare_line):
        return say("shell-command", "This is a command for a terminal, not a line of Python.")
    return tables.reworded(_MISPLACED, draft.message, draft.number)


def reworded(draft: Draft) -> Explanation | None:
    if re.match(r"\s*def\s+\w+\s*\((?:.*,)?\s*[\d\"(\[]", draft.bare_line) and draft.mends(
        re.sub(r"\(.*\)", "()", draft.bare_line)
    ):
        advice = "Values go in the call."
        return say(
            "value-as-parameter",
            "The brackets of a `def` hold only names for its parameters.",
            advice,
        )
    if "cannot assign" in draft.message and re.search(r"\bfor\s+[\d\"]", draft.bare_line):
        return say("for-loop", "After `for` comes a name, which the loop gives each item in turn.")
    found = tables.reworded(_REWORDED, draft.message, draft.number)
    return None if found and found.id == "assignment-target" and "=" not in draft.line else found
