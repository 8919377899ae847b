"""What each role's card says: its team and what it does, under the house rules."""

import tomllib
from collections.abc import Collection
from functools import cache

from wolftable.output import pictures
from wolftable_engine import decks
from wolftable_engine.values import Option, Role, Variant


def card_of(role: Role, game: Variant, options: Collection[Option] = ()) -> dict[str, str]:
    texts = _printed().get(role, {})
    does = next((texts[option] for option in options if option in texts), texts.get(game, ""))
    return {"team": decks.team_of(role, options), "does": does}


def changed_by(option: Option) -> Role | None:
    return next((role for role in Role if option in _printed().get(role, {})), None)


@cache
def _printed() -> dict[str, dict[str, str]]:
    return dict(tomllib.loads((pictures.FOLDER / "pictures.toml").read_text("utf-8"))["roles"])
