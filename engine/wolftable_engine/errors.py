"""The two ways in which the engine says no."""


class RuleError(ValueError):
    """A deck or a move breaks a rule. The message states the rule."""


class RecordError(RuleError):
    """A record is refused. The message names the file, the spot in it and the rule."""
