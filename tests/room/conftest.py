import pytest

from tools.room import RunningRoom, bare_site


@pytest.fixture(scope="session")
def bare(tmp_path_factory):
    return bare_site(tmp_path_factory.mktemp("site"))


@pytest.fixture
def own_room(bare, tmp_path):
    """One that a test may kill, or wear out."""
    with RunningRoom(bare, tmp_path / "data") as room:
        yield room


@pytest.fixture(scope="module")
def running(bare, tmp_path_factory):
    with RunningRoom(bare, tmp_path_factory.mktemp("data")) as room:
        yield room


@pytest.fixture
def room(running):
    """With one new class, whose id is `room.home`."""
    earlier = running.teacher("board", chosen="")["classes"]
    running.teacher("add_class", title="9B")
    running.home = running.teacher("board", chosen="")["class"]["id"]
    for each in earlier:
        running.teacher("delete_class", class_id=each["id"])
    return running
