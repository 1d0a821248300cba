"""Where Python's own message already names the cause, the same in plainer words."""

from cardlab_tutor.errors.explanation import Explanation
from cardlab_tutor.errors.rules import on
from cardlab_tutor.errors.scene import Scene
from cardlab_tutor.errors.syntax.tables import reworded, slips

_MESSAGES = slips(r"""
starter-dots: ^TypeError .*\bellipsis\b|^AttributeError 'ellipsis' object
    Python is trying to use `...` as a value. The dots only mark the place for your code, so delete
    them and put your code there.
special-method: ^TypeError __init__\(\) should return None
    `__init__` fills in `self`. It must not `return` a value.
not-called: ^TypeError descriptor '(\w+)' (?:of|requires a) 'super' object
    `super` needs brackets of its own: `super().{1}(…)`.
argument-twice: ^TypeError .*?([\w.]+)\(\) got multiple values for argument '(\w+)'
    `{1}` gets `{2}` twice: once by its place in the call, and once as `{2}=`.
argument-type: ^TypeError isinstance\(\) arg 2 must be
    The second argument of `isinstance` must be a type, such as `int`, with no quotes.
argument-type: ^TraitError The '(\w+)' trait of .* expected a unicode string, not the Picture
    This widget's `{1}` must be a string. A picture keeps its text in `.svg`.
argument-type: ^TraitError The '(\w+)' trait of .* expected a unicode string
    This widget's `{1}` must be a string. Use `str(…)`.
changed-while-looping: ^RuntimeError (?:dictionary|Set|deque) (?:keys )?(?:changed|mutated)
    A dictionary, set or deque gained or lost items while a loop was going through it. Loop over a
    copy, made with `list(…)`.
zero-step: ^ValueError (?:range\(\) arg 3 must not be zero|slice step cannot be zero)
    The third number is the step, and a step of 0 would never move on.
empty-separator: ^ValueError empty separator
    A string cannot be split at an empty string. To get the characters of a string, use `list(…)`.
format: ^IndexError Replacement index
    `format` needs a value for each `{{}}` in the string, and has too few.
format: ^ValueError Unknown format code '(\w)' for object of type 'str'
    The format `{1}` does not suit a `str` value. If it holds digits, make a number of it first.
format: ^ValueError Unknown format code '(\w)' for object of type '(\w+)'
    The format `{1}` does not suit a `{2}` value.
file-mode: ^UnsupportedOperation not readable
    This file was opened for writing. To read it, open it again.
file-mode: ^UnsupportedOperation not writable
    This file was opened only for reading. To write, give `open` a second argument: `"w"` starts
    afresh, and `"a"` adds to the end.
closed-file: ^ValueError I/O operation on closed file
    The file has been closed. `with` closes it when its block ends.
""")


@on(Exception)
def _in_plainer_words(scene: Scene) -> Explanation | None:
    return reworded(_MESSAGES, f"{type(scene.error).__name__} {scene.message}", scene.line)
