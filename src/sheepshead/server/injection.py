"""How a route gets its use cases."""

from collections.abc import Callable

from fastapi import params
from starlette.requests import HTTPConnection

from sheepshead.server.services import Services


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.state.services
    return services


def use(make: Callable[[Services], object]) -> params.Depends:
    """A dependency that gives `make(services)`, as in `Annotated[PadUseCases, use(PadUseCases)]`.
    It is called on the event loop for each request, so it must not block."""

    async def made(connection: HTTPConnection) -> object:
        return make(services_of(connection))

    return params.Depends(made)
