"""The `Idempotency-Key` header, as a route's dependency."""

import json
from typing import Annotated

from fastapi import Depends, Header, Request

from sheepshead.server.store.replies import RequestKey


async def _key_of(
    request: Request, idempotency_key: Annotated[str | None, Header(max_length=255)] = None
) -> RequestKey | None:
    if not idempotency_key:
        return None
    body = json.dumps(await request.json(), sort_keys=True)
    return RequestKey(f"{request.scope['path']} {idempotency_key}", body)


Key = Annotated[RequestKey | None, Depends(_key_of)]
"""What tells a request that is sent again from a new one, if the caller gave it."""
