"""What would be right in another language, in mathematics or in English."""

from cardlab_tutor.errors.syntax.tables import slips

HABITS = slips(r"""
lambda: (?:(?<=[(=])|(?<== ))\(?(\w+)\)?\s*=>(?=\s*\1\b) => `lambda:`
    A small function is written `lambda {1}: …`.
dictionary-colon: (?<=")\s*=>(?=.*[,}]) => `:`
    In a dictionary, a colon follows each key.
comment: ^\s*(?=.*\w'[a-z])[A-Z][A-Za-z']*(?:,? [A-Za-z']+){2,}[.!?:]?$ => ``
    Python tries to read line {line} as code. If it is a note, start it with `#`.
else-if: \b(else\s+if|elseif|elsif)\b => `elif`
and-or: (&&) => ` and `
and-or: (\|\|) => ` or `
for-loop: \b(for ?each)\b => `for`
except: \b(catch)\b.* => `except:`
raise: \b(throw)\s+(?:new\s+)? => `raise `
comparison: \b(equals|is equal to)\b => `==`
    Python writes `{1}` as `{mended}`.
comparison: === => `==`
    Python compares with two equals signs, `==`, not three.
comparison: !==|<>|=/=|=!|≠|\bnot\s*==? => `!=`
    Python writes “is not equal to” as `!=`.
comparison: =<|≤|<\s+= => `<=`
    Python writes “at most” as `<=`, not `{0}`.
comparison: =>|≥|>\s+= => `>=`
    To say “at least”, write `>=`, not `{0}`.
comparison: ([=!])\s+= => `\1=`
assignment: ([-+*/])\s+= => `\1=`
    `{1}=` is one sign, with no space inside it.
comparison: \bis\s+(not\s+)?in\b => `in`
    Write `in` or `not in`, with no `is`.
comparison: \bis\s*(?=[<>=!]) => ``
    A comparison needs only its sign, with no `is`.
not: (?<=[\w\s(])!(?=[\w(])(?<!\s\s!)(?<!^\s!) => ` not `
    Python writes `!` as the word `not`.
increment: ([\w.\[\]]+)\s*([+-])\2(?=\s*;?$) => `\1 \2= 1`
    Python has no `{2}{2}`. Write `{1} {2}= 1`.
comment: ^\s*(//|/\*|<!--).* => ``
comment: \s(//|/\*)\s*[A-Za-z]+\s+[A-Za-z].* => ``
    A comment in Python starts with `#`, not `{1}`.
print-brackets: \bprint\s+([^=(\s].*) => `print(\1)`
print-brackets: \bprint(".*) => `print(\1)`
    `print` is a function, so what it prints goes in round brackets: `print(…)`.
declaration: (?<![^\s])(<DECLARES>)\s+(?=\w+\s*=) => ``
    Python needs no `{1}` to make a variable. Start with the name.
def: (?<![^\s])(<DEFINES>)\s+(\w+)\s*\(.*\)\s*[:{]?$ => `def \2():`
    Python starts a function with `def`, not `{1}`, and ends that line with a colon.
declaration: (?<=[(, ])(<DECLARES>)\s+(?=\w+\s*[,)]) => ``
    A parameter needs only its name, with no `{1}` before it.
new: \bnew\s+(?=[A-Z]\w*\() => ``
    Python has no `new`. Call the class by its name.
for-loop: \bfor\s*\(.*;.*;.* => `for _ in ():`
    Python has no loop with semicolons. To count, write `for i in range(…):`.
for-loop: \bfor\s+(\w+)\s*(?:=|from|in)\s*\S+?\s*(?:\bto\b|\.\.).* => `for \1 in ():`
    To count, Python uses `range`: `for {1} in range(start, stop):`.
for-loop: \b(?:for ?each|for)\s*\(?(?:\w+\s+)?(\w+)\s*(?:\bof\b|:(?!$)).* => `for \1 in ():`
    A loop is written `for {1} in …:`.
for-loop: \bfor\s*\((\w+ in .*)\)\s*:?$ => `for \1:`
    A `for` line has no brackets around it.
for-loop: ^(\s*)(?:repeat|loop|do|until)\b[^=]*[:{]$ => `\1while 1:`
    Python's loops are `for` and `while`. To repeat, write `for i in range(…):`.
braces: \s*\{$ => `:`
    Python marks a block with a colon, `:`, and indented lines, not with `{{` and `}}`.
then: \s+(then|do)\s*:?$ => `:`
    Python has no `{1}`. End the line with a colon (`:`).
end: ^\s*(end\s+(?:if|for|while|def|function))$ => ``
    Python needs no `{1}`. A block ends where its indentation does.
conditional: \?[^:?]+: => ` or `
    Python writes `test ? a : b` as `a if test else b`.
lambda: (?:\(\w*(?:, *\w+)*\)|\w+)\s*-> => `lambda:`
    A small function is written `lambda x: …`.
except: \bexcept\s+(\w+),\s*\w+ => `except \1`
    To name the error, write `except {1} as …:`.
switch: ^(\s*)switch\b.* => `\1if 1:`
    Python has no `switch`. Use `if` and `elif`.
extends: \s+extends\s+(\w+) => `(\1)`
    The parent class goes in round brackets: `({1})`.
import: \bimport\s+(\w+)\s+from\s+([\w.]+) => `from \2 import \1`
    The module comes first: `from {2} import {1}`.
assignment: (?<=\w)\s*:= => `=`
    To give a variable a value, write a plain `=`.
operator-word: \smod\s => ` % `
    Python writes a remainder with `%`.
operator-word: × => ` * `
    To multiply, write `*`.
dollar: \$(?=\w) => ``
    `$` means nothing in Python. Leave it out, or put it in a string.
""")
