"""On paper, a worksheet leaves room to write each answer by hand."""

from cardlab_tutor.exercises import Catalogue

_MILLIMETRES_A_LINE = 7
_SPARE_LINES = 4
_MOST_LINES = 32  # a page holds no more


def room_to_write(page: str) -> str:
    """A style sheet for the page of that name, which is empty unless it is a worksheet."""
    folder, _, name = page.rpartition("/")
    sheet = Catalogue().worksheets.get(name)
    if folder != "exercises" or not sheet:
        return ""
    rules = ""
    for exercise in sheet.exercise:
        lines = min(len(exercise.answer.splitlines()) + _SPARE_LINES, _MOST_LINES)
        rules += f"#cell-answer-{exercise.name}{{--room:{lines * _MILLIMETRES_A_LINE}mm}}"
    return f"<style>{rules}</style>"
