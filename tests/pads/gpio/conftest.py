import pytest
from gpiozero.pins.mock import MockFactory

from firstpress.pads.gpio import pins


@pytest.fixture
def factory(monkeypatch):
    """Mock pins in place of a Pi's. They outlive their factory, and so are reset on both sides."""
    factory = MockFactory()
    factory.reset()
    monkeypatch.setattr(pins, "_lgpio_factory", lambda: factory)
    yield factory
    factory.reset()
