"""JSON replies that are already made, or that are too long to hold in memory."""

from collections.abc import AsyncIterator, Generator, Iterable, Iterator, Mapping

from fastapi import Response
from fastapi.responses import StreamingResponse
from pydantic_core import to_json


def json_reply(body: bytes, response: Response) -> Response:
    """With the headers that the route's dependencies have set."""
    return Response(body, headers=response.headers, media_type="application/json")


async def streamed(chunks: AsyncIterator[bytes], response: Response) -> Response:
    """Sends the JSON of `Jobs.stream` as it is made. A failure at the start is refused as usual. A
    later one breaks the connection, so that a part is never taken for the whole."""
    first = await anext(chunks)

    async def body() -> AsyncIterator[bytes]:
        yield first
        async for chunk in chunks:
            yield chunk

    return StreamingResponse(body(), headers=response.headers, media_type="application/json")


def json_array(items: Iterable[object]) -> Generator[bytes, None, None]:
    """An item at a time. A None is left out: it only marks where the work can be set aside."""
    before = b"["
    for item in items:
        if item is None:
            yield b""
        else:
            yield before + to_json(item)
            before = b","
    yield b"[]" if before == b"[" else b"]"


def json_object(fields: Mapping[str, object]) -> Generator[bytes, None, None]:
    """Each value that is an iterator is written as `json_array` does."""
    yield b"{"
    for place, (name, value) in enumerate(fields.items()):
        yield b"," * bool(place) + to_json(name) + b":"
        yield from json_array(value) if isinstance(value, Iterator) else [to_json(value)]
    yield b"}"
