"""Runs a function so that it cannot hang, ask, quit or print. Tournaments and the tutor use it."""
