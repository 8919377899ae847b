"""What the screen tells a waking role to do, by the name of its turn."""

_INSTRUCTIONS = {
    "meet": "Look round",
    "wait": "Nothing to do",
    "copy": "Copy a player",
    "act": "Play your new role",
    "look": "Look at a card",
    "rob": "Rob a player",
    "swap": "Swap two others",
    "take": "Take from the centre",
    "check": "Check your card",
    "bind": "Choose two lovers",
    "kill": "Choose a victim",
    "catch": "Who peeked?",
    "heal": "Protect a player",
    "ask": "Ask about a player",
}
_ANSWERS = {"copy": "Your new role", "rob": "Your new card", "check": "Your card now"}


def answer_note(turn: str) -> str:
    """What a card on the screen means, where it is more than a look."""
    return _ANSWERS.get(turn, "")


def instruction(turn: str) -> str:
    return _INSTRUCTIONS.get(turn, turn.capitalize())
