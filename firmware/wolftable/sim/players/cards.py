"""The cards that come with an emulated table, by the names that acts give them."""

import zlib

from wolftable_engine.deal import Variant
from wolftable_engine.decks import box
from wolftable_engine.roles import Role

_ANY_NUMBER = 15
"""Enough for any deck that sixteen seats can play."""

PHONE, BANK_CARD = "phone", "bank-card"


def _copies(role: Role) -> int:
    return max(box(game).get(role, 1) or _ANY_NUMBER for game in Variant)


def card_name(role: Role, copy: int = 1) -> str:
    return f"{role}.{copy}" if _copies(role) > 1 else str(role)


def _sticker(name: str) -> bytes:
    """Like stickers from one roll, they differ only after their first three bytes."""
    return b"\x04\xa2\x3b\x1a" + zlib.crc32(name.encode()).to_bytes(4)[:3]


ROLES = {card_name(role, n + 1): role for role in Role for n in range(_copies(role))}
UIDS = {name: _sticker(name) for name in (*ROLES, "stranger", "stranger.2", "stranger.3")} | {
    PHONE: b"\x08\x00\x00\x00",
    BANK_CARD: b"\x5f\x21\x7c\x90",
}
TAUGHT = {UIDS[name].hex(): role for name, role in ROLES.items()}


def names_of(deck: tuple[Role, ...]) -> list[str]:
    """A card of its own for each role of a deck."""
    return [card_name(role, deck[: index + 1].count(role)) for index, role in enumerate(deck)]
