"""The desk's marking Pythons have none of the book's files, so a request must hold everything."""

import pytest

from cardlab_tutor.batch import Batch
from cardlab_tutor.exercises import built_in, examples
from cardlab_tutor.job import Job
from cardlab_tutor.runner.notebook import MarkingHost
from cardlab_tutor.worker import perform
from cardlab_tutor.worksheets.notebooks import worksheet
from live.deskkernel import views
from tests.practice.teacher import cells_of, loaded


@pytest.mark.slow
@pytest.mark.parametrize("name", examples())
def test_marking_never_opens_the_book(name):
    sheet = loaded(examples()[name])
    batch = Batch([Job(cells_of(worksheet(sheet, solved=True)), sheet.exercise)])
    while not batch.markings:
        request, before = batch.request(0), built_in.cache_info()
        reply = perform(request, MarkingHost())
        assert built_in.cache_info() == before
        batch.record_attempt(0, reply, "", "")
    assert len(batch.markings[0].reports) == len(sheet.exercise)


def test_the_desk_rewords_its_progress_and_not_a_refusal():
    refusal = "Nothing was marked. Marking is done in an empty folder."
    assert views.for_the_desk(refusal) == views.when_done(refusal) == refusal
    assert views.when_done("Marking Marking cards.") == "Marked: Marking cards."
