"""How a lower floor asks a higher one a question without importing it."""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Handler(Generic[P, T]):
    """Calls the one function that a feature has registered. `matches.apps` loads them all."""

    def register(self, function: Callable[P, T]) -> Callable[P, T]:
        self._function = function
        return function

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._function(*args, **kwargs)
