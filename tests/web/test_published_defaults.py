"""Every default in `/openapi.json` is a value that a request could send."""

import jsonschema_rs


def schemas_with_a_default(part):
    if isinstance(part, dict) and "default" in part:
        yield part
    for inner in part.values() if isinstance(part, dict) else part:
        if isinstance(inner, dict | list):
            yield from schemas_with_a_default(inner)


def test_every_default_is_valid_under_its_own_schema(sqlite_server):
    description = sqlite_server.client().get("/openapi.json").json()
    found, components = list(schemas_with_a_default(description)), description["components"]
    assert {"points": 10} in [schema["default"] for schema in found]
    for schema in found:
        jsonschema_rs.validate({**schema, "components": components}, schema["default"])


def test_the_default_settings_can_be_sent_back(sqlite_server):
    client = sqlite_server.client()
    fields = client.get("/openapi.json").json()["components"]["schemas"]["Profile"]["properties"]
    defaults = {name: field["default"] for name, field in fields.items() if "default" in field}
    assert client.post("/api/me", json=defaults).json().items() >= defaults.items()
