"""A role's card as a page shows it."""

import tomllib
from functools import cache

from wolftable.output import pictures
from wolftable.output.titles import role_title
from wolftable.web.json import Json
from wolftable_engine.facts import PublicFacts
from wolftable_engine.values import Role


def card_json(role: Role, facts: PublicFacts) -> Json:
    does = _printed().get(role, {}).get(facts.game, "")
    return {"role": role, "title": role_title(role), "team": facts.teams[role], "does": does}


def deck_json(facts: PublicFacts) -> list[Json]:
    return [card_json(role, facts) | {"count": count} for role, count in facts.copies.items()]


@cache
def _printed() -> Json:
    roles: Json = tomllib.loads((pictures.FOLDER / "pictures.toml").read_text("utf-8"))["roles"]
    return roles
