"""Taking things back."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from firstpress.errors import Refusal

_T = TypeVar("_T")


class Undos(list[_T]):
    """How an activity stood before each thing that can be undone, the latest last."""

    def __init__(self, restore: Callable[[_T], object], earlier: Iterable[_T] = ()) -> None:
        super().__init__(earlier)
        self._restore = restore
        self.then: Undos[Any] | None = None  # where undoing goes on when these have run out

    @property
    def possible(self) -> bool:
        return bool(self or self.then)

    def undo(self) -> None:
        undos = self or self.then
        if not undos:
            raise Refusal("There is nothing to undo.")
        undos._restore(undos.pop())
