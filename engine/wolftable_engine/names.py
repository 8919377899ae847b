"""What roles and centre cards are called in the middle of a sentence."""

from wolftable_engine.values import Center, Role

SEVERAL = (Role.VILLAGER, Role.WEREWOLF, Role.MASON, Role.HEALER)
"""The roles that a deck often has more than one of."""

ORDINALS = dict(zip(Center, ("first", "second", "third", "fourth"), strict=True))


def role_name(role: Role) -> str:
    return role.replace("-", " ")


def with_article(role: Role) -> str:
    return f"{'a' if role in SEVERAL else 'the'} {role_name(role)}"


def plural(name: str) -> str:
    if name.endswith("f"):
        return f"{name[:-1]}ves"
    return f"{name}es" if name.endswith(("ch", "s")) else f"{name}s"


def center_name(place: Center) -> str:
    return f"the {ORDINALS[place]} centre card"
