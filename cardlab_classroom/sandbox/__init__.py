"""Gives each hand-in a Python of its own, for the command. A browser supplies its own."""
