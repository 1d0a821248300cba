"""Records how a call went wrong, while the error and its variables are still there to be read."""

import traceback
from contextlib import suppress
from typing import Any

from cardlab._guard.watch import Watch, is_learners
from cardlab_tutor.errors import explain
from cardlab_tutor.runner.files import is_meant_to_be_missing
from cardlab_tutor.runner.observations import Failure, Trial
from cardlab_tutor.runner.running import FILE, MODULE, Ending
from cardlab_tutor.source.source_lookup import home, place_in

_MOST_PLACES = 20


def record_failure(
    trial: Trial, answer: Any, watch: Watch, ending: Ending, explained: bool = False
) -> None:
    error = ending.error
    assert error is not None
    frames = [(f, line) for f, line in traceback.walk_tb(error.__traceback__) if is_learners(f)]
    places = [*((frame.f_code.co_filename, line) for frame, line in frames), watch.halted_at]
    own = [each for each in places if each and each[0] != FILE and each[1]]
    # Runaway recursion has hundreds, most of them the same.
    trial.places = [place_in(*each) for each in dict.fromkeys(reversed(own))][:_MOST_PLACES][::-1]
    trial.halted, trial.error = ending.halted, None if ending.halted else _failure(error)
    if trial.error and explained and own and not is_meant_to_be_missing(error):
        trial.error.explanation = explain(error)
    if own and home(answer) not in ("", filename := own[-1][0]):
        codes = [frame.f_code for frame, _ in frames if frame.f_code.co_filename == filename]
        name = codes[-1].co_qualname.partition(".")[0] if codes else ""
        trial.inside = name if name.isidentifier() else ""
    error.__traceback__ = None  # its frames may hold a great deal of memory


def _failure(error: BaseException) -> Failure:
    made = Failure([kind.__name__ for kind in type(error).__mro__[:-1]], "")
    with suppress(Exception):  # a learner's own error may have a faulty __str__
        made.message, made.needs = str(error)[:500], needs(error)
        if isinstance(error, NameError | AttributeError):
            made.name = str(error.name or "")
        if isinstance(error, AttributeError):
            made.attributes = [*dir(type(error.obj)), *getattr(error.obj, "__dict__", ())][:200]
            made.is_home_made = type(error.obj).__module__ in ("__main__", MODULE)
    return made


def needs(error: BaseException) -> str:
    """What this Python lacks, if the code may work in another."""
    if isinstance(error, ModuleNotFoundError):
        return f"the module {error.name}, which is not installed here"
    return ""
