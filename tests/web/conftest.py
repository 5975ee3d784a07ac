import pytest

from benchmarks.sites import KINDS
from tests.web.guest import Guest


@pytest.fixture(params=KINDS)
def server(request):
    return request.getfixturevalue(f"{request.param}_server")


@pytest.fixture
def guest(server):
    guest = Guest(server)
    with guest.http:
        yield guest
