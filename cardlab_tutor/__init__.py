"""One learner, one answer: compile, run, judge, explain, show. `cardlab.practice` is the way in."""
