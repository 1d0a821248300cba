"""Holds `casekit`, which worksheets import by this path."""
