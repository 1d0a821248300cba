"""Reading and running a learner's code. It needs only the standard library.

`source` makes plain Python of a cell, `statements` divides that up, and `names` says what each part
uses. `guard` and `stand_ins` run it so that it cannot hang, and `state` undoes what it changed.
"""
