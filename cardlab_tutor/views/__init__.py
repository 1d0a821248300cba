"""What a learner sees: reports, the step-through and the line puzzle."""
