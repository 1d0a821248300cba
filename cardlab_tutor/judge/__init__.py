"""A key and some observations in, a verdict out. It runs nothing of a learner's."""
