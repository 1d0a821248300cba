"""Which form of a question a hand-in answers."""

from cardlab_classroom.handins.handin_file import File
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.exercises.catalogue import as_set, varying_with
from cardlab_tutor.worksheets.notebooks import asked


def as_asked_in(file: File, exercise: Exercise) -> Exercise | None:
    """The exercise in that file's form, or None if the file does not show which that is."""
    form = {each.name: _form(file, each) for each in varying_with(exercise)}
    return as_set(exercise, form) if all(form.values()) else None


def _form(file: File, exercise: Exercise) -> str:
    """By its stamp; or if that is gone, or the values have changed since, by its whole prompt."""
    if file.stamp and (id := file.stamp.forms.get(exercise.name, "")) in exercise.forms:
        return id
    texts = [text.split() for _, text in file.prompts]
    prompts = (
        (id, asked(as_set(exercise, {exercise.name: id})).split())
        for id in (exercise.forms if texts else [])
    )
    fitting = [id for id, words in prompts if any(text[: len(words)] == words for text in texts)]
    return fitting[0] if len(fitting) == 1 else ""
