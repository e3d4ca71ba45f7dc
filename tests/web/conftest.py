import pytest

from referee.web.phones import Phones
from referee.web.roles import Role
from tests.ui.conftest import driver as driver
from tests.web.client import Client


@pytest.fixture
def phones():
    """With a camera that waits, and the remote on."""
    with Phones() as phones, phones.open_camera("phone"):
        phones.open_remote()
        yield phones


@pytest.fixture
def client(phones):
    return lambda role=Role.REMOTE: Client(phones.address(role), phones.update)
