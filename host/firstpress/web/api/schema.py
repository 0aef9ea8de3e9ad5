"""The interface in OpenAPI 3.1."""

from typing import Any

import msgspec

from firstpress.activities.catalogue import GAMES
from firstpress.web.api.types import Command, Event, Fault, State
from firstpress.web.site import API


def openapi() -> dict[str, Any]:
    (state, event, command, fault), types = msgspec.json.schema_components(
        (State, Event, Command, Fault), ref_template="#/components/schemas/{name}"
    )
    types["Start"]["properties"]["game"]["enum"] = list(GAMES)

    def body(text: str, schema: object, media: str = "application/json") -> dict[str, object]:
        return {"description": text, "content": {media: {"schema": schema}}}

    stream = body("Server-sent events, each with one of these.", event, "text/event-stream")
    last_id = {"name": "Last-Event-ID", "in": "header", "schema": {"type": "integer"}}
    answers = {
        "200": body("It is done.", state),
        "400": body("The command is malformed.", fault),
        "409": body("It isn't possible now.", fault),
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "First Press", "version": "1"},
        "paths": {
            f"{API}/state": {"get": {"responses": {"200": body("The table now.", state)}}},
            f"{API}/events": {"get": {"parameters": [last_id], "responses": {"200": stream}}},
            f"{API}/commands": {
                "post": {"requestBody": body("What to do.", command), "responses": answers}
            },
        },
        "components": {"schemas": types},
    }
