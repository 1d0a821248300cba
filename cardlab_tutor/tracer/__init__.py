"""Records a learner's code step by step, as plain data.

`recorder` follows the code, `outline` reads its source, and `camera` copies its values into the
records of `steps`, asking `iterators` where each iterator has got to.
"""
