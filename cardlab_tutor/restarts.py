"""After a crash or a hang, a new Python starts the job again and leaves that step out."""

from contextlib import suppress

from cardlab_tutor.job import Job, Marking

MOST_RESTARTS = 12


class Restarts:
    """One job's tries. Give `ended` to a fresh Python, and tell `hear` what came of it."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.ended: dict[str, str] = {}

    def hear(self, said: str | bytes, step: str, how: str) -> Marking | None:
        """The marking, or None if another try is needed.

        `said` is the Python's last word, `step` the last that it began, and `how` what ended it:
        nothing if that was no fault of the step's.
        """
        job = self.job
        with suppress(ValueError):
            marking = Marking.from_json(said)
            if [each.name for each in marking.reports] == [each.name for each in job.exercises]:
                return marking
        if not how:
            return Marking.abandoned(job, "Its code was still working when it was stopped.")
        if step in ("", "reporting", *self.ended) or len(self.ended) >= MOST_RESTARTS:
            return Marking.abandoned(job, "Python could not get through it without crashing.")
        self.ended[step] = how
        return None
