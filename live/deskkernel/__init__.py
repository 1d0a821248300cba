"""The Python behind the teacher's desk. All of it runs in sandboxes, and calls `cardlab_classroom`.

`office` lasts as long as the page, and runs nobody's code. `setting` runs an exercise file's,
each time in a fresh Python.
"""
