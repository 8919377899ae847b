"""How a game's script waits for an answer, with no event loop."""

from collections.abc import Generator
from typing import Generic, Self, TypeVar

T = TypeVar("T")


class Awaitable(Generic[T]):
    """A question that a script can await. `T` is the type of its answer."""

    __slots__ = ()

    def __await__(self) -> Generator[Self, T, T]:
        return (yield self)  # The script stops here until send() brings the answer.
