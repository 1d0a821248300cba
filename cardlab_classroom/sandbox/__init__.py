"""Gives each hand-in a Python that can reach nothing. The desk and the command share `scripts/`."""
