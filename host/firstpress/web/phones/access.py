"""Who on the network is let in, and how much they may ask. docs/network.md states the limits."""

import hashlib
import re
import secrets
from collections import OrderedDict
from collections.abc import Callable

from firstpress.units import SECOND

_REMEMBERED = 1024


def new_code(digits: int) -> str:
    return f"{secrets.randbelow(10**digits):0{digits}}"


def matches(given: str, code: str) -> bool:
    return bool(code) and secrets.compare_digest(
        "".join(given.split()).encode(errors="replace"), code.encode()
    )


def new_token() -> str:
    return secrets.token_hex(16)


def own_token(given: str) -> str:
    """Return the token that a browser has, if it is one, so that two taps on Join are one."""
    return given if re.fullmatch("[0-9a-f]{32}", given) else new_token()


def device_of(token: str) -> str:
    """Return a phone's name: its token's digest, so that the journal can let nobody in."""
    return f"phone:{hashlib.sha256(token.encode(errors='replace')).hexdigest()[:24]}"


class Allowance:
    """Token buckets, one for each name."""

    def __init__(self, a_second: float, burst: int, now_ns: Callable[[], int]) -> None:
        self._a_second = a_second
        self._burst = burst
        self._now_ns = now_ns
        self._buckets: OrderedDict[str, tuple[float, int]] = OrderedDict()

    def left(self, name: str) -> float:
        left, then_ns = self._buckets.get(name, (self._burst, 0))
        return min(left + (self._now_ns() - then_ns) / SECOND * self._a_second, self._burst)

    def take(self, name: str) -> bool:
        left = self.left(name)
        if left < 1:
            return False
        self._buckets[name] = (left - 1, self._now_ns())
        self._buckets.move_to_end(name)
        if len(self._buckets) > _REMEMBERED:
            self._buckets.popitem(last=False)
        return True
