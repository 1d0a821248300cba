from importlib import import_module

import pytest


@pytest.fixture(autouse=True)
def searches_are_limited_only_by_steps(monkeypatch):
    """So that a slow computer finds the same repairs."""
    monkeypatch.setattr(import_module("cardlab_tutor.diagnosis.repair.search"), "MOST_SECONDS", 600)
