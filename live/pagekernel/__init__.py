"""Runs the reader's cells inside Pyodide, in place of a Jupyter kernel.

A real kernel and IPython's shell would double the wait for the first result, so this does the
small part of their work that the book needs. `requests.handle` is the way in.
"""
