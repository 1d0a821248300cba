"""Errors in a beginner's words. Nothing here runs the learner's code, or says what it cannot show.

`scene` finds the expression that failed, `peeking` reads its values, `origins` finds the line that
gave them, and `words` describes them. `syntax` tries small changes to code that Python cannot read.
The other modules each hold the rules for one kind of error.
"""

from cardlab._running.errors.explaining import explain
from cardlab._running.errors.explanation import Explanation

__all__ = ["Explanation", "explain"]
