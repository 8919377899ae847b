"""Saying where in a record a rule was broken."""

from collections.abc import Iterator
from contextlib import contextmanager

from wolftable_engine.errors import RecordError, RuleError
from wolftable_engine.text import printable, quoted


@contextmanager
def at(spot: str) -> Iterator[None]:
    """Puts the spot before any refusal. Nested, they read `game.toml, round 2: The rule.`"""
    try:
        yield
    except RuleError as error:
        joint = "," if isinstance(error, RecordError) else ":"
        raise RecordError(f"{printable(spot)}{joint} {error}") from None


def refusal_of(move: object, rule: object) -> RecordError:
    return RecordError(f"move {quoted(str(move))}: {rule}")
