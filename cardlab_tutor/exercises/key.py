"""What compiling an exercise gives: its cases, and what the model answer does on them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cardlab_tutor.exercises.definitions import Exercise
from cardlab_tutor.runner.observations import Observation, Trial
from cardlab_tutor.runner.tasks import Case, Task


@dataclass(eq=False)
class Key:
    """Plain data, which can be sent to another Python. Only its `task` goes to a student's."""

    task: Task
    signature: str = ""
    expected: list[Trial] = field(default_factory=list)
    """One for each case."""
    mistakes: Mapping[str, Observation] = field(default_factory=dict)
    """By id, what each known mistake that has code does."""
    changes: dict[str, bool] = field(default_factory=dict)
    """Each parameter that can be changed in place, and whether the model answer ever does so."""
    only_prints: bool = False
    support: str = ""
    """The exercise file's code that its conditions use."""
    defines: list[str] = field(default_factory=list)
    """The names that the task's own code makes, which may be other exercises' model answers."""
    words: list[str] = field(default_factory=list)
    """The strings in the model answer, which a repair may need."""
    spare_cases: list[Case] = field(default_factory=list)
    spare_expected: list[Trial] = field(default_factory=list)
    """To try a repair on, if there is no model answer to ask."""
    exercise: Exercise = field(init=False)
    """Its settings and words. The judge never reads the answers in it."""

    @property
    def is_for_marking_only(self) -> bool:
        """Whether all that could check its code has been kept from this worksheet."""
        exercise = self.exercise
        can_check = self.task.cases or self.task.shuffle or self.task.subject
        return exercise.is_code and not can_check
