"""Marks a class's hand-ins. `cardlab grade` is the way in; nothing here is public."""
