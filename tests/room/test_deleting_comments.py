"""Deleting a student takes their superseded comments, and nobody else's."""

from cardlab_classroom.handins.which_work import Work
from cardlab_classroom.marks import class_file
from cardlab_classroom.marks.assignment import Assignment


def test_a_name_inside_another_name_or_a_comment_is_not_that_student():
    others = [
        "An earlier comment on Alice, cut: “Good.”",
        "An earlier comment on Bo, cut: “Almost.”",
    ]
    group = Assignment("id", "Cutting", Work("Cutting", [], [], []), [])
    group.superseded = ["An earlier comment on Al, cut: “Try again.”", *others]
    left = class_file.without(class_file.saved(group), {"1": "Al"})
    assert class_file.opened("class.json", left).superseded == others
