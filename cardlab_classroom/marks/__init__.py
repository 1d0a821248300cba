"""A class that has been marked: its hand-ins, what they earned, and what the teacher decided."""
