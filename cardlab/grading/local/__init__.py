"""Processes and folders, for the command. A browser supplies its own."""
