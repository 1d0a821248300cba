"""Helpers for whoever maintains the book. `tasks.py` runs them."""
