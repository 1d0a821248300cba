"""The step-through.

`runs` makes a recording. `labels` names the objects in it, `drawing` and `words` show one step, and
`widget` pages through them.
"""
