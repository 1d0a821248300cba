"""Slips of the fingers: colons, commas, signs, names and spellings."""

import keyword

from cardlab_tutor.errors.syntax.draft import Slip
from cardlab_tutor.errors.words import nearest

_KEYWORD = "|".join(keyword.kwlist)
_WORD = rf"\b(?!(?:{_KEYWORD})\b)[A-Za-z_]\w*"
_VALUE_ENDS = rf'(?:(?![fr]"){_WORD}\b|\b\d+\b|"_*"|[\])])'
_VALUE_STARTS = rf'f?"_*"|{_WORD}|\d+'
_OPENS = "if|elif|else|for|while|def|class|try|except|finally|with"
_SPELT = (
    *_OPENS.split("|"),
    "return",
    "import",
    "from",
    "in",
    "and",
    "or",
    "not",
    "lambda",
    "global",
)

_DOTS = "The dots only mark the place for your code. Delete them, and keep what you typed."

SLIPS = [
    Slip("starter-dots", r"^(\s*)\.{2,}+\s*(?=\S)", r"\1", _DOTS),
    Slip("starter-dots", r"(\b(?:return|if|elif|while|in)|[=(])\s*\.{2,}+", r"\1 ", _DOTS),
    Slip("starter-dots", r"(?<=\S)\s*\.{3,}(?=:?$)", "", _DOTS),
    Slip(
        "after-return",
        r"^(\s*return)\s*(==?|:)(?=\s*\S)",
        r"\1 ",
        "The value comes straight after `return`, so take out the `{2}`.",
    ),
    Slip(
        "after-return",
        r"^(\s*return\s+[\w.\[\]]+\s*)([-+*/])=",
        r"\1\2",
        "`{2}=` changes a variable, and needs a line of its own. Here, write only `{2}`.",
    ),
    Slip(
        "semicolon", r";(?=[^(\[]*[)\]])", ",", "Values in brackets are parted by a comma, not `;`."
    ),
    Slip(
        "for-loop",
        r"^(\s*)for\b(?!.*\bin\b)(?=.*(?:[<>]|[=!]=))",
        r"\1while",
        "`for` goes through items. To repeat as long as a test is true, write `while`.",
    ),
    Slip(
        "operator-word",
        rf'(?!")({_VALUE_ENDS})\s+(?:(?:[xX]|times)\s+(?={_WORD}|[\d(])|[xX](?=\d))',
        r"\1 * ",
        "To multiply, write `*`.",
    ),
    Slip(
        "no-colon",
        rf"^\s*({_OPENS})\b.*(?<![:;])$",
        r"\g<0>:",
        "Line {line} starts with `{1}`, so it must end with a colon (`:`).",
    ),
    Slip(
        "no-colon",
        r";$",
        ":",
        "Line {line} ends with a semicolon (`;`) where it needs a colon (`:`).",
    ),
    Slip(
        "else-condition",
        r"^(\s*)else\b(?=\s*[^\s:][^:]*:?$)(?=.*(?:[:<>]|[=!]=))",
        r"\1elif ",
        "`else` takes no condition. To test another one, write `elif`.",
    ),
    Slip(
        "no-condition",
        r"\b(elif|if|while)\s*:",
        r"\1 1:",
        "`{1}` needs a condition before its colon.",
    ),
    Slip(
        "equals-for-comparison",
        r"(?<=[\w\s\])\"])(?<![=!<>])=(?!=)(?=.*(?::|\]$|\belse\b))",
        "==",
        "One `=` gives a variable a value. To compare, write two: `==`.",
    ),
    Slip(
        "equals-for-comparison",
        r"^(\s*return\s+)\w+\s*=(?!=)",
        r"\1",
        "`return` takes just a value, with no `=`. If you meant to compare, write two: `==`.",
    ),
    Slip(
        "and-or",
        r"^(\s*(?:if|elif|while)\b.*?)==([^,()\[\]]+(?:,[^,()\[\]]+)+):$",
        r"\1 in [\2]:",
        "`==` compares with one value. For several, write each test in full, with `or` between.",
    ),
    Slip(
        "equals-for-comparison",
        r"^(\s*(?:if|elif|while|return|assert)\b.*?[^=!<>])=(?!=)",
        r"\1==",
        "One `=` gives a variable a value. To compare, write two: `==`.",
    ),
    Slip(
        "def-brackets",
        r"\bdef\s+(\w+)\s*:?$",
        r"def \1():",
        "A `def` needs round brackets, even with no parameters: `def {1}():`.",
    ),
    Slip(
        "no-def",
        rf"^(\s*)({_WORD}\(.*\)):$",
        r"\1def \2:",
        "If this line starts a function, it needs `def` in front. "
        "If it calls one, it needs no colon.",
    ),
    Slip(
        "keyword-as-name",
        rf"(?:^\s*|(?<=[(,.])\s*|\b(?:for|def)\s+)({_KEYWORD})\b(?=\s*(?:[-+]?=(?!=)|[,)(]|in\b))(?<!\bnot)",
        lambda found: found[0] + "_",
        "`{1}` is one of Python's own words, so it cannot be a name. Choose another.",
    ),
    Slip(
        "name-with-digit",
        r"(?<![\w.])\d+[A-Za-z_]\w*(?=\s*=[^=]|\(.*:$)",
        "name",
        "A name cannot start with a digit, as `{0}` does.",
    ),
    Slip(
        "missing-operator",
        r"(?<![\w.])(\d+)([A-Za-z_]\w*)",
        r"\1*\2",
        "`{0}` is neither a number nor a name. To multiply, write `*`. Text needs quotes.",
    ),
    Slip(
        "name-with-hyphen",
        r"(?:^\s*|def )([A-Za-z_]\w*(?:-[A-Za-z]\w*)+)(?=\s*(?:=[^=]|\())",
        lambda found: found[0].replace("-", "_"),
        "Python reads the `-` in `{1}` as a minus. In a name, use an underscore, `_`.",
    ),
    Slip(
        "half-comparison",
        r"\b(and|or)\s*(?=[<>]|[=!]=)",
        r"\1 x ",
        "Each side of `{1}` must be a whole comparison, so name the value again after it.",
    ),
    Slip(
        "for-loop",
        rf"\bfor\s+({_WORD})\s+(?={_WORD})",
        r"for \1 in ",
        "A loop needs the word `in`: `for {1} in …:`.",
    ),
    Slip(
        "for-loop",
        r"\bfor\s+(?:in\s+)?(?=[\w.]+(?:\(.*\))?:$)",
        "for _ in ",
        "A loop needs a name for each item, and then `in`: `for item in …:`.",
    ),
    Slip(
        "keyword-spelling",
        r"\b[A-Za-z]{2,8}\b",
        lambda found: _keyword_like(found[0]),
        "Python does not know `{0}`. Its word is `{mended}`, spelt just so and in small letters.",
    ),
    Slip(
        "name-with-space",
        rf"(?:^\s*|\b(?:def|class|for) )({_WORD}(?: {_WORD})+)(?=\s*(?:[-+]?=[^=]|\(.*:$|:$| in ))",
        lambda found: found[0].replace(found[1], "name"),
        "A name cannot have a space in it, as `{1}` does. Join the words with an underscore, `_`.",
    ),
    Slip(
        "no-keyword",
        rf"^(\s*)(?={_WORD}.*(?:[<>]|[=!]=).*:$)",
        r"\1if ",
        "A condition with a colon needs `if`, `elif` or `while` in front of it.",
    ),
    Slip(
        "comment",
        rf"^\s*(?={_WORD})[A-Za-z]+(?:,? [A-Za-z]+){{2,}}[.!?:]?$",
        "",
        "Python tries to read line {line} as code. If it is a note, start it with `#`.",
    ),
    Slip(
        "one-line-else",
        r"(?<=\S)\s+el(?:se|if\b.*?)\s*:.*",
        "",
        "`else` and `elif` must start a line of their own, lined up with their `if`.",
    ),
    Slip(
        "comprehension",
        r"(\bfor\b.*\bif\b.*)\belse\b",
        r"\1 or ",
        "An `if` after the `for` only filters, and has no `else`. "
        "To choose between two values, write `a if test else b` before the `for`.",
    ),
    Slip(
        "lambda",
        r"(\blambda\b[^:]*:)\s*return\b",
        r"\1",
        "A `lambda` gives its value by itself, with no `return`.",
    ),
    Slip(
        "comparison",
        r"(?<=[\w)\]\"])\s+not\s+(?!in\b)",
        " != ",
        "`not` cannot stand between two values. For “is not equal to”, write `!=`.",
    ),
    Slip(
        "extra-colon",
        r":$",
        "",
        "Line {line} does not start a block, so it needs no colon at its end.",
    ),
    Slip(
        "dictionary-colon",
        r'(?<=["\d])\s*=(?!=)(?=.*[,}])',
        ":",
        "In a dictionary, a colon goes between each key and its value, not `=`.",
    ),
    Slip(
        "no-quotes",
        r"(?<=[(=])(?!.* if )\s*"
        r"([A-Za-z]+(?:,? [A-Za-z]+){2,}[.!?]?|[A-Za-z]+(?:,? [A-Za-z]+)?[.!?])(?=\)*$)",
        '""',
        "If `{1}` is text, it needs quotes around it.",
    ),
    Slip(
        "no-quotes",
        rf"(?:(?<=\breturn )|(?<== ))((?:\d+|{_WORD})(?: {_WORD}){{2,}})(?=:?$)",
        '""',
        "If `{1}` is text, it needs quotes around it. If not, is a sign such as `+` missing?",
    ),
    Slip(
        "missing-comma",
        rf'({_VALUE_ENDS})(?:\s+|(?<=")|(?="))(?=({_VALUE_STARTS}))(?=.*[\])}},])',
        r"\1, ",
        "Nothing joins `{1}` to `{2}`. Is a comma, `,`, missing between them, or a sign like `+`?",
    ),
    Slip(
        "call-brackets",
        r"\b(len|range|input|int|str|sum|max|min|sorted)\s+([\w.\"]+)",
        r"\1(\2)",
        "`{1}` is a function, so its argument goes in round brackets: `{1}({2})`.",
    ),
    Slip(
        "missing-operator",
        rf"({_VALUE_ENDS})\s+(?=({_VALUE_STARTS}))",
        r"\1 + ",
        "Nothing joins `{1}` to `{2}`. Is a sign missing, such as `=`, `==`, `+` or `*`? "
        "If this is text, it needs quotes around it.",
    ),
    Slip("extra-comma", r"(?<=[,(\[])\s*,", "", "There is a comma with no value before it."),
    Slip(
        "dot-number",
        r"(?<=[A-Za-z\])])\.(\d+)",
        r"[\1]",
        "To pick an item by number, use square brackets: `[{1}]`.",
    ),
    Slip(
        "stray-dot",
        r"\.(?=\s*(?:$|[()\[]))",
        "",
        "A dot must be followed by a name, and this one is not.",
    ),
    Slip(
        "round-for-square",
        r"(?<=\w)\((-?\w*:-?[\w:]*)\)",
        r"[\1]",
        "A slice goes in square brackets: `[{1}]`.",
    ),
    Slip(
        "empty-brackets",
        r"(?<=\w)\[\]",
        "[0]",
        "Square brackets after a name need a position inside them.",
    ),
    Slip(
        "unfinished",
        r"(==|[-+*/%<>!]?=|[-+*/%<>]|\b(?:and|or|in|not))(?=\s*(?::?$|[)\]]))",
        r"\1 x",
        "`{1}` needs a value after it.",
    ),
    Slip(
        "name-with-space",
        rf"({_WORD}) (?=({_WORD}))",
        r"\1_",
        "A name cannot have a space in it. Did you mean `{1}_{2}`?",
    ),
]
STRAY = [
    Slip(
        "stray-sign", r"[^\w\s\"]", "", "Python can read the line without one `{0}`. Is it a slip?"
    )
]


def _keyword_like(word: str) -> str:
    if word.lower() in _SPELT:
        return word.lower()
    if keyword.iskeyword(word):
        return word
    # A short word is near to too many names: `hand` is no misspelling of `and`.
    jumbled = [known for known in _SPELT if set(known) == set(word)]
    return jumbled[0] if jumbled else nearest(word, [w for w in _SPELT if len(w) > 3]) or word
