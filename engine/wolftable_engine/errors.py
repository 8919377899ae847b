"""The two ways in which the engine says no, and where in a record it said so."""

from collections.abc import Iterator
from contextlib import contextmanager

from wolftable_engine.text import printable, quoted


class RuleError(ValueError):
    """A deck or a move breaks a rule. The message states the rule."""


class RecordError(RuleError):
    """A record is refused. The message names the file, the spot in it and the rule."""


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
