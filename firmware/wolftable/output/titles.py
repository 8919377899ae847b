"""What the roles are called on the screen and in print."""

from wolftable_engine.names import plural, role_name
from wolftable_engine.roles import Role

_SPELLINGS = {Role.DOPPELGANGER: "Doppelgänger"}


def role_title(role: Role) -> str:
    """The role's name as it starts a sentence: "Little girl"."""
    return _SPELLINGS.get(role) or role_name(role).capitalize()


def plural_title(role: Role) -> str:
    return plural(role_title(role))
