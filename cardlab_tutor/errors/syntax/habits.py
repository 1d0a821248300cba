"""What would be right in another language, in mathematics or in English."""

from cardlab_tutor.errors.syntax.draft import Slip

_DECLARES = "var|let|const|int|float|double|char|bool|boolean|[Ss]tring|str|list|[Dd]im|local|set"
_DEFINES = "function|func|fun|fn|define|procedure|sub|void|int|(?:public |private |static )+\\w+"

HABITS = [
    Slip(
        "lambda",
        r"(?:(?<=[(=])|(?<== ))\(?(\w+)\)?\s*=>(?=\s*\1\b)",
        "lambda:",
        "A small function is written `lambda {1}: …`.",
    ),
    Slip(
        "dictionary-colon",
        r'(?<=")\s*=>(?=.*[,}])',
        ":",
        "In a dictionary, a colon follows each key.",
    ),
    Slip(
        "comment",
        r"^\s*(?=.*\w'[a-z])[A-Z][A-Za-z']*(?:,? [A-Za-z']+){2,}[.!?:]?$",
        "",
        "Python tries to read line {line} as code. If it is a note, start it with `#`.",
    ),
    Slip("else-if", r"\b(else\s+if|elseif|elsif)\b", "elif", "Python writes `{1}` as `elif`."),
    Slip("and-or", r"&&", " and ", "Python writes `&&` as the word `and`."),
    Slip("and-or", r"\|\|", " or ", "Python writes `||` as the word `or`."),
    Slip("comparison", r"===", "==", "Python compares with two equals signs, `==`, not three."),
    Slip(
        "comparison",
        r"!==|<>|=/=|=!|≠|\bnot\s*==?",
        "!=",
        "Python writes “is not equal to” as `!=`.",
    ),
    Slip("comparison", r"=<|≤|<\s+=", "<=", "Python writes “at most” as `<=`, not `{0}`."),
    Slip("comparison", r"=>|≥|>\s+=", ">=", "To say “at least”, write `>=`, not `{0}`."),
    Slip("comparison", r"([=!])\s+=", r"\1=", "`{1}=` is one sign, with no space inside it."),
    Slip("comparison", r"\bis\s+(not\s+)?in\b", "in", "Write `in` or `not in`, with no `is`."),
    Slip("comparison", r"\bis\s*(?=[<>=!])", "", "A comparison needs only its sign, with no `is`."),
    Slip("comparison", r"\b(?:equals|is equal to)\b", "==", "Python writes `{0}` as `==`."),
    Slip(
        "not",
        r"(?<=[\w\s(])!(?=[\w(])(?<!\s\s!)(?<!^\s!)",
        " not ",
        "Python writes `!` as the word `not`.",
    ),
    Slip(
        "increment",
        r"([\w.\[\]]+)\s*([+-])\2(?=\s*;?$)",
        r"\1 \2= 1",
        "Python has no `{2}{2}`. Write `{1} {2}= 1`.",
    ),
    Slip("comment", r"^\s*(//|/\*|<!--).*", "", "A comment in Python starts with `#`, not `{1}`."),
    Slip(
        "comment",
        r"\s(//|/\*)\s*[A-Za-z]+\s+[A-Za-z].*",
        "",
        "A comment in Python starts with `#`, not `{1}`.",
    ),
    Slip(
        "print-brackets",
        r"\bprint\s+([^=(\s].*)",
        r"print(\1)",
        "`print` is a function, so what it prints goes in round brackets: `print(…)`.",
    ),
    Slip(
        "print-brackets",
        r'\bprint(".*)',
        r"print(\1)",
        "`print` is a function, so what it prints goes in round brackets: `print(…)`.",
    ),
    Slip(
        "declaration",
        rf"(?<![^\s])({_DECLARES})\s+(?=\w+\s*=)",
        "",
        "Python needs no `{1}` to make a variable. Start with the name.",
    ),
    Slip(
        "def",
        rf"(?<![^\s])({_DEFINES})\s+(\w+)\s*\(.*\)\s*[:{{]?$",
        r"def \2():",
        "Python starts a function with `def`, not `{1}`, and ends that line with a colon.",
    ),
    Slip(
        "declaration",
        rf"(?<=[(, ])({_DECLARES})\s+(?=\w+\s*[,)])",
        "",
        "A parameter needs only its name, with no `{1}` before it.",
    ),
    Slip("new", r"\bnew\s+(?=[A-Z]\w*\()", "", "Python has no `new`. Call the class by its name."),
    Slip(
        "for-loop",
        r"\bfor\s*\(.*;.*;.*",
        "for _ in ():",
        "Python has no loop with semicolons. To count, write `for i in range(…):`.",
    ),
    Slip(
        "for-loop",
        r"\bfor\s+(\w+)\s*(?:=|from|in)\s*\S+?\s*(?:\bto\b|\.\.).*",
        r"for \1 in ():",
        "To count, Python uses `range`: `for {1} in range(start, stop):`.",
    ),
    Slip(
        "for-loop",
        r"\b(?:for ?each|for)\s*\(?(?:\w+\s+)?(\w+)\s*(?:\bof\b|:(?!$)).*",
        r"for \1 in ():",
        "A loop is written `for {1} in …:`.",
    ),
    Slip("for-loop", r"\b(for ?each)\b", "for", "Python writes `{1}` as `for`."),
    Slip(
        "for-loop",
        r"\bfor\s*\((\w+ in .*)\)\s*:?$",
        r"for \1:",
        "A `for` line has no brackets around it.",
    ),
    Slip(
        "for-loop",
        r"^(\s*)(?:repeat|loop|do|until)\b[^=]*[:{]$",
        r"\1while 1:",
        "Python's loops are `for` and `while`. To repeat, write `for i in range(…):`.",
    ),
    Slip(
        "braces",
        r"\s*\{$",
        ":",
        "Python marks a block with a colon, `:`, and indented lines, not with `{{` and `}}`.",
    ),
    Slip(
        "then", r"\s+(then|do)\s*:?$", ":", "Python has no `{1}`. End the line with a colon (`:`)."
    ),
    Slip(
        "end",
        r"^\s*(end\s+(?:if|for|while|def|function))$",
        "",
        "Python needs no `{1}`. A block ends where its indentation does.",
    ),
    Slip(
        "conditional", r"\?[^:?]+:", " or ", "Python writes `test ? a : b` as `a if test else b`."
    ),
    Slip(
        "lambda",
        r"(?:\(\w*(?:, *\w+)*\)|\w+)\s*->",
        "lambda:",
        "A small function is written `lambda x: …`.",
    ),
    Slip("except", r"\bcatch\b.*", "except:", "Python writes `catch` as `except`."),
    Slip(
        "except",
        r"\bexcept\s+(\w+),\s*\w+",
        r"except \1",
        "To name the error, write `except {1} as …:`.",
    ),
    Slip("raise", r"\bthrow\s+(new\s+)?", "raise ", "Python writes `throw` as `raise`."),
    Slip("switch", r"^(\s*)switch\b.*", r"\1if 1:", "Python has no `switch`. Use `if` and `elif`."),
    Slip(
        "extends",
        r"\s+extends\s+(\w+)",
        r"(\1)",
        "The parent class goes in round brackets: `({1})`.",
    ),
    Slip(
        "import",
        r"\bimport\s+(\w+)\s+from\s+([\w.]+)",
        r"from \2 import \1",
        "The module comes first: `from {2} import {1}`.",
    ),
    Slip("assignment", r"(?<=\w)\s*:=", "=", "To give a variable a value, write a plain `=`."),
    Slip("assignment", r"([-+*/])\s+=", r"\1=", "`{1}=` is one sign, with no space inside it."),
    Slip("operator-word", r"\smod\s", " % ", "Python writes a remainder with `%`."),
    Slip("operator-word", "×", " * ", "To multiply, write `*`."),
    Slip(
        "dollar",
        r"\$(?=\w)",
        "",
        "`$` means nothing in Python. Leave it out, or put it in a string.",
    ),
]
