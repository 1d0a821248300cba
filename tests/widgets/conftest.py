import pytest


@pytest.fixture(autouse=True)
def callbacks_must_not_raise(caplog):
    """Outside a kernel, ipywidgets only logs an exception from a button's callback."""
    yield
    assert not [record.getMessage() for record in caplog.get_records("call")]
