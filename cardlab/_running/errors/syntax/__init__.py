"""Code that Python cannot read. A slip is named only if mending it lets Python read further."""

from cardlab._running.errors.explanation import Explanation
from cardlab._running.errors.syntax import messages
from cardlab._running.errors.syntax.draft import draft_of
from cardlab._running.errors.syntax.habits import HABITS
from cardlab._running.errors.syntax.layout import indentation
from cardlab._running.errors.syntax.punctuation import brackets, characters, quotes
from cardlab._running.errors.syntax.slips import SLIPS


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
        or Explanation()
    )
