"""Reads a learner's code. Nothing here runs it."""
