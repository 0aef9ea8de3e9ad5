"""The schema keeps all that was released, and the manual explains all of it."""

from pathlib import Path

from firstpress.web.api.schema import openapi
from tests.needs import ROOT

RELEASED = Path(__file__).with_name("released.txt")


def offered():
    """Return each route, key and value of the schema as a line, with no name of a class in it."""
    schema = openapi()

    def walk(path, node):
        if "$ref" in node:
            node = schema["components"]["schemas"][node["$ref"].rpartition("/")[2]]
        keys = node.get("properties", {})
        if tag := next((it for it in ("type", "do") if it in keys), None):
            path += f"({keys[tag]['enum'][0]})"
        if path.startswith("POST"):  # A key that becomes required would break a program too.
            yield from (f"{path} needs {' '.join(node['required'])}" for _ in keys.keys() & {"do"})
        yield from (f"{path} = {value}" for value in node.get("enum", ()))
        if "type" in node:
            yield f"{path}: {node['type']}"
        for each in node.get("anyOf", ()):
            yield from walk(path, each)
        if "items" in node:
            yield from walk(f"{path}[]", node["items"])
        for key, each in keys.items():
            if key == "state":  # which has its own route
                yield f"{path}.state: {each['$ref'].rpartition('/')[2].lower()}"
            elif key != tag:
                yield from walk(f"{path}.{key}", each)

    for route, methods in schema["paths"].items():
        for method, about in methods.items():
            (body,) = (about.get("requestBody") or about["responses"]["200"])["content"].values()
            yield from walk(f"{method.upper()} {route} ", body["schema"])


def test_no_released_key_goes_away():
    assert sorted({*RELEASED.read_text("utf-8").splitlines()} - {*offered()}) == []


def test_a_new_key_is_listed_as_released():
    new = sorted({*offered()} - {*RELEASED.read_text("utf-8").splitlines()})
    assert new == [], "add these lines to tests/web/api/released.txt"


def test_the_manual_names_every_key_event_and_command():
    manual = (ROOT / "docs/programs.md").read_text("utf-8")
    keys = [each["properties"] for each in openapi()["components"]["schemas"].values()]
    tags = {each[tag]["enum"][0] for each in keys for tag in each.keys() & {"type", "do"}}
    assert [name for name in tags.union(*keys) if f"`{name}`" not in manual] == []
