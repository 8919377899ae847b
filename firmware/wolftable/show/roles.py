"""What the roles are called in writing."""

import re

from wolftable_engine.cards import Role

_SPELLINGS = {Role.DOPPELGANGER: "Doppelgänger"}


def role_title(role: Role) -> str:
    """The role's name as it starts a sentence: "Little girl"."""
    return _SPELLINGS.get(role) or role.value.replace("-", " ").capitalize()


def plural_title(role: Role) -> str:
    return re.sub("f$", "ve", role_title(role)) + "s"
