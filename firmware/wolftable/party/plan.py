"""The host's choices for the next game."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from wolftable.core.deck_names import named_role
from wolftable.core.errors import InputError
from wolftable.storage.settings import Settings
from wolftable_engine import decks
from wolftable_engine.values import Deal, Role, Variant
from wolftable_seeds import suggested_deck

_MOST_CARDS = 40


@dataclass(frozen=True)
class DeckPlan:
    """The host's own deck for each game, where there is one. Otherwise one is suggested."""

    own: Mapping[Variant, tuple[Role, ...]]

    def with_deck(self, game: Variant, roles: object) -> Self:
        """None goes back to the suggested deck. A deck may be wrong while it is being made."""
        others = {its: deck for its, deck in self.own.items() if its is not game}
        if roles is None:
            return replace(self, own=others)
        is_list = isinstance(roles, list) and all(isinstance(role, str) for role in roles)
        if not (isinstance(roles, list) and is_list and len(roles) <= _MOST_CARDS):
            raise InputError(f"A deck is a list of up to {_MOST_CARDS} roles.")
        return replace(self, own={**others, game: tuple(map(named_role, roles))})

    def deck(self, game: Variant, players: int) -> tuple[Role, ...]:
        if game in self.own:
            return decks.in_wake_order(game, self.own[game])
        counts = sorted(decks.players(game), key=lambda count: abs(count - players))
        nearest = next(filter(None, (suggested_deck(game, count) for count in counts)))
        return decks.in_wake_order(game, map(Role, nearest.roles))

    def fault(self, game: Variant, players: int) -> str:
        """Why so many players cannot begin, if they cannot."""
        fault = decks.broken_rule(game, self.deck(game, players), players)
        return fault.message if fault else ""

    def deal(self, settings: Settings, names: tuple[str, ...], rng: Random) -> Deal:
        game, players = settings.game, len(names)
        if fault := self.fault(game, players):
            raise InputError(fault)
        deck = self.deck(game, players)
        cards = tuple(rng.sample(deck, len(deck)))
        options = settings.options.intersection(decks.options_of(game))
        return Deal(game, cards[:players], cards[players:], options, names)
