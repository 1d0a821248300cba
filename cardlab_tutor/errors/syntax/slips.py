"""Slips of the fingers: colons, commas, signs, names and spellings."""

from cardlab_tutor.errors.syntax.tables import slips

SLIPS = slips(r"""
starter-dots: ^(\s*)\.{2,}+\s*(?=\S) => `\1`
starter-dots: (\b(?:return|if|elif|while|in)|[=(])\s*\.{2,}+ => `\1 `
starter-dots: (?<=\S)\s*\.{3,}(?=:?$) => ``
    The dots only mark the place for your code. Delete them, and keep what you typed.
after-return: ^(\s*return)\s*(==?|:)(?=\s*\S) => `\1 `
    The value comes straight after `return`, so take out the `{2}`.
after-return: ^(\s*return\s+[\w.\[\]]+\s*)([-+*/])= => `\1\2`
    `{2}=` changes a variable, and needs a line of its own. Here, write only `{2}`.
semicolon: ;(?=[^(\[]*[)\]]) => `,`
    Values in brackets are parted by a comma, not `;`.
for-loop: ^(\s*)for\b(?!.*\bin\b)(?=.*(?:[<>]|[=!]=)) => `\1while`
    `for` goes through items. To repeat as long as a test is true, write `while`.
operator-word: (?!")(<ENDS>)\s+(?:(?:[xX]|times)\s+(?=<WORD>|[\d(])|[xX](?=\d)) => `\1 * `
    To multiply, write `*`.
no-colon: ^\s*(<OPENS>)\b.*(?<![:;])$ => `\g<0>:`
    Line {line} starts with `{1}`, so it must end with a colon (`:`).
no-colon: ;$ => `:`
    Line {line} ends with a semicolon (`;`) where it needs a colon (`:`).
else-condition: ^(\s*)else\b(?=\s*[^\s:][^:]*:?$)(?=.*(?:[:<>]|[=!]=)) => `\1elif `
    `else` takes no condition. To test another one, write `elif`.
no-condition: \b(elif|if|while)\s*: => `\1 1:`
    `{1}` needs a condition before its colon.
equals-for-comparison: (?<=[\w\s\])\"])(?<![=!<>])=(?!=)(?=.*(?::|\]$|\belse\b)) => `==`
    One `=` gives a variable a value. To compare, write two: `==`.
equals-for-comparison: ^(\s*return\s+)\w+\s*=(?!=) => `\1`
    `return` takes just a value, with no `=`. If you meant to compare, write two: `==`.
and-or: ^(\s*(?:if|elif|while)\b.*?)==([^,()\[\]]+(?:,[^,()\[\]]+)+):$ => `\1 in [\2]:`
    `==` compares with one value. For several, write each test in full, with `or` between.
equals-for-comparison: ^(\s*(?:if|elif|while|return|assert)\b.*?[^=!<>])=(?!=) => `\1==`
    One `=` gives a variable a value. To compare, write two: `==`.
def-brackets: \bdef\s+(\w+)\s*:?$ => `def \1():`
    A `def` needs round brackets, even with no parameters: `def {1}():`.
no-def: ^(\s*)(<WORD>\(.*\)):$ => `\1def \2:`
    If this line starts a function, it needs `def` in front. If it calls one, it needs no colon.
keyword-as-name: (?:^\s*|(?<=[(,.])\s*|\b(?:for|def)\s+)(<KEYWORD>)\b\
(?=\s*(?:[-+]?=(?!=)|[,)(]|in\b))(?<!\bnot) => `\g<0>_`
    `{1}` is one of Python's own words, so it cannot be a name. Choose another.
name-with-digit: (?<![\w.])\d+[A-Za-z_]\w*(?=\s*=[^=]|\(.*:$) => `name`
    A name cannot start with a digit, as `{0}` does.
missing-operator: (?<![\w.])(\d+)([A-Za-z_]\w*) => `\1*\2`
    `{0}` is neither a number nor a name. To multiply, write `*`. Text needs quotes.
name-with-hyphen: (^\s*|def )([A-Za-z_]\w*(?:-[A-Za-z]\w*)+)(?=\s*(?:=[^=]|\()) => `\1name`
    Python reads the `-` in `{2}` as a minus. In a name, use an underscore, `_`.
half-comparison: \b(and|or)\s*(?=[<>]|[=!]=) => `\1 x `
    Each side of `{1}` must be a whole comparison, so name the value again after it.
for-loop: \bfor\s+(<WORD>)\s+(?=<WORD>) => `for \1 in `
    A loop needs the word `in`: `for {1} in …:`.
for-loop: \bfor\s+(?:in\s+)?(?=[\w.]+(?:\(.*\))?:$) => `for _ in `
    A loop needs a name for each item, and then `in`: `for item in …:`.
keyword-spelling: \b[A-Za-z]{2,8}\b => `<KEYWORD>`
    Python does not know `{0}`. Its word is `{mended}`, spelt just so and in small letters.
name-with-space: (^\s*|\b(?:def|class|for) )(<WORD>(?: <WORD>)+)\
(?=\s*(?:[-+]?=[^=]|\(.*:$|:$| in )) => `\1name`
    A name cannot have a space in it, as `{2}` does. Join the words with an underscore, `_`.
no-keyword: ^(\s*)(?=<WORD>.*(?:[<>]|[=!]=).*:$) => `\1if `
    A condition with a colon needs `if`, `elif` or `while` in front of it.
comment: ^\s*(?=<WORD>)[A-Za-z]+(?:,? [A-Za-z]+){2,}[.!?:]?$ => ``
    Python tries to read line {line} as code. If it is a note, start it with `#`.
one-line-else: (?<=\S)\s+el(?:se|if\b.*?)\s*:.* => ``
    `else` and `elif` must start a line of their own, lined up with their `if`.
comprehension: (\bfor\b.*\bif\b.*)\belse\b => `\1 or `
    An `if` after the `for` only filters, and has no `else`. To choose between two values, write `a
    if test else b` before the `for`.
lambda: (\blambda\b[^:]*:)\s*return\b => `\1`
    A `lambda` gives its value by itself, with no `return`.
comparison: (?<=[\w)\]\"])\s+not\s+(?!in\b) => ` != `
    `not` cannot stand between two values. For “is not equal to”, write `!=`.
extra-colon: :$ => ``
    Line {line} does not start a block, so it needs no colon at its end.
dictionary-colon: (?<=["\d])\s*=(?!=)(?=.*[,}]) => `:`
    In a dictionary, a colon goes between each key and its value, not `=`.
no-quotes: (?<=[(=])(?!.* if )\s*\
([A-Za-z]+(?:,? [A-Za-z]+){2,}[.!?]?|[A-Za-z]+(?:,? [A-Za-z]+)?[.!?])(?=\)*$) => `""`
    If `{1}` is text, it needs quotes around it.
no-quotes: (?:(?<=\breturn )|(?<== ))((?:\d+|<WORD>)(?: <WORD>){2,})(?=:?$) => `""`
    If `{1}` is text, it needs quotes around it. If not, is a sign such as `+` missing?
missing-comma: (<ENDS>)(?:\s+|(?<=")|(?="))(?=(<STARTS>))(?=.*[\])},]) => `\1, `
    Nothing joins `{1}` to `{2}`. Is a comma, `,`, missing between them, or a sign like `+`?
call-brackets: \b(len|range|input|int|str|sum|max|min|sorted)\s+([\w.\"]+) => `\1(\2)`
    `{1}` is a function, so its argument goes in round brackets: `{1}({2})`.
missing-operator: (<ENDS>)\s+(?=(<STARTS>)) => `\1 + `
    Nothing joins `{1}` to `{2}`. Is a sign missing, such as `=`, `==`, `+` or `*`? If this is text,
    it needs quotes around it.
extra-comma: (?<=[,(\[])\s*, => ``
    There is a comma with no value before it.
dot-number: (?<=[A-Za-z\])])\.(\d+) => `[\1]`
    To pick an item by number, use square brackets: `[{1}]`.
stray-dot: \.(?=\s*(?:$|[()\[])) => ``
    A dot must be followed by a name, and this one is not.
round-for-square: (?<=\w)\((-?\w*:-?[\w:]*)\) => `[\1]`
    A slice goes in square brackets: `[{1}]`.
empty-brackets: (?<=\w)\[\] => `[0]`
    Square brackets after a name need a position inside them.
unfinished: (==|[-+*/%<>!]?=|[-+*/%<>]|\b(?:and|or|in|not))(?=\s*(?::?$|[)\]])) => `\1 x`
    `{1}` needs a value after it.
name-with-space: (<WORD>) (?=(<WORD>)) => `\1_`
    A name cannot have a space in it. Did you mean `{1}_{2}`?
""")
STRAY = slips(r"""
stray-sign: [^\w\s\"] => ``
    Python can read the line without one `{0}`. Is it a slip?
""")
