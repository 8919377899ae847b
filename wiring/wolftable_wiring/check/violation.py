"""What the checker reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Violation:
    rule: str
    message: str
    """The cause, and then the cure."""
    is_warning: bool = False
    signals: tuple[str, ...] = ()
    """The keys of `Build.pins` that are involved."""


def refusal(rule: str, cause: str, cure: str, signals: tuple[str, ...] = ()) -> Violation:
    return Violation(rule, f"{cause}. {cure}.", False, signals)


def warning(rule: str, cause: str, cure: str, signals: tuple[str, ...] = ()) -> Violation:
    return Violation(rule, f"{cause}. {cure}.", True, signals)


def capital(name: object) -> str:
    """The name of a part or a terminal, capitalised to begin a sentence."""
    text = str(name)
    return text[0].upper() + text[1:]
