"""Code that Python cannot read. A slip is named only if mending it lets Python read further."""

from cardlab_tutor.errors.explanation import Explanation
from cardlab_tutor.errors.syntax import messages
from cardlab_tutor.errors.syntax.draft import draft_of
from cardlab_tutor.errors.syntax.habits import HABITS
from cardlab_tutor.errors.syntax.layout import indentation
from cardlab_tutor.errors.syntax.punctuation import brackets, characters, quotes
from cardlab_tutor.errors.syntax.slips import SLIPS, STRAY


def diagnose(error: SyntaxError) -> Explanation:
    if not (draft := draft_of(error)):
        return Explanation()
    return (
        indentation(draft)
        or messages.misplaced(draft)
        or draft.first_that_mends(HABITS)
        or characters(draft)
        or quotes(draft)
        or brackets(draft)
        or draft.first_that_mends(SLIPS)
        or messages.reworded(draft)
        or draft.first_that_mends(STRAY)
        or Explanation()
    )
