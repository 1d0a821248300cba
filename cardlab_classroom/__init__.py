"""Marks a class. The `cardlab` command and the desk are the ways in; nothing here is public."""
