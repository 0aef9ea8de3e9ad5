"""Libraries with compiled parts. They load when needed, so that a table starts without them."""

import importlib
from typing import Any

from firstpress.errors import Refusal


def library(module: str, needed_for: str) -> Any:
    try:
        return importlib.import_module(module)
    # An AttributeError is for a function that a DLL lacks.
    except (ImportError, OSError, AttributeError) as error:
        raise Refusal(
            "%(name)s needs the library %(library)s, which can't be loaded: %(why)s",
            name=needed_for,
            library=module,
            why=error,
        ) from error
