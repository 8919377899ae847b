"""Scripts: coroutines that are stepped by hand, with no event loop.

A script stops at `await Wait(until)`. Whoever steps it sends the next event, or None once the
time has come. It may also be woken early with None, so it waits in a loop.
"""

from collections.abc import Coroutine, Generator
from dataclasses import dataclass
from typing import Any, Self, TypeVar

T = TypeVar("T")


@dataclass(slots=True)
class Wait:
    until: int

    def __await__(self) -> Generator[Self, Any, Any]:
        return (yield self)


Script = Coroutine[Wait, Any, T]


async def race(*scripts: Script[T]) -> T:
    """Runs scripts side by side. The first to end gives the result, and the rest are dropped."""
    try:
        waits = [script.send(None) for script in scripts]
        while True:
            event = await Wait(min(wait.until for wait in waits))
            waits = [script.send(event) for script in scripts]
    except StopIteration as ended:
        result: T = ended.value
        return result
    finally:
        for script in scripts:
            script.close()
