import pytest

from tests.web.guest import Guest


@pytest.fixture
def guest(server):
    guest = Guest(server)
    with guest.http:
        yield guest
