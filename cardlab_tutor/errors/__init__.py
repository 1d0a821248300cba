"""Errors in a beginner's words. Nothing here runs the learner's code, or says what it cannot show.

`scene` and `suspects` find the expression that failed, and `peeking` reads its values. `bindings`,
`origins` and `returning` find what gave them, and `words` describes them. `syntax` tries small
changes to code that Python cannot read. `explaining` names the modules of rules, one for each kind.
"""

from cardlab_tutor.errors.explaining import explain
from cardlab_tutor.errors.explanation import Explanation

__all__ = ["Explanation", "explain"]
