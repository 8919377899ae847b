"""Which cards and options each game takes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import inf

from wolftable_engine.classic.script import CLASSIC
from wolftable_engine.errors import RuleError
from wolftable_engine.one_night.script import ONE_NIGHT
from wolftable_engine.rulebook import DeckFault as DeckFault
from wolftable_engine.rulebook import Rulebook
from wolftable_engine.text import plain, quoted, suggestion
from wolftable_engine.values import Deal, Option, Role, Team, Variant

RULEBOOKS = {Variant.ONE_NIGHT: ONE_NIGHT, Variant.CLASSIC: CLASSIC}

_SPELLINGS = {role.value: role for role in Role} | {"town-drunk": Role.DRUNK}


def players(game: Variant) -> range:
    return RULEBOOKS[game].players


def seats_for(game: Variant, deck: Sequence[Role]) -> int:
    """How many players a deck is for: all its cards but the centre's."""
    return len(deck) - RULEBOOKS[game].center_size(deck)


def options_of(game: Variant) -> tuple[Option, ...]:
    return RULEBOOKS[game].options


def box(game: Variant) -> Mapping[Role, int | None]:
    """How many cards of each role a deck may hold. None is any number."""
    return {role: rules.box for role, rules in RULEBOOKS[game].roles.items()}


def team_of(role: Role, options: Iterable[Option] = ()) -> Team:
    rules = next(book.roles[role] for book in RULEBOOKS.values() if role in book.roles)
    return rules.team_with(frozenset(options))


def in_wake_order(game: Variant, deck: Iterable[Role]) -> tuple[Role, ...]:
    """Every card of the deck, the sleepers last. The order says nothing of the deal."""
    wakes = {role: rules.wakes for role, rules in RULEBOOKS[game].roles.items()}
    return tuple(sorted(deck, key=lambda role: (wakes.get(role) or inf, role)))


def parse_role(text: str) -> Role:
    if role := _SPELLINGS.get(plain(text)):
        return role
    raise RuleError(f"{quoted(text)} is an unknown role. {suggestion(text, Role)}")


def broken_rule(game: Variant, deck: Sequence[Role], players: int) -> DeckFault | None:
    """The first rule that the deck breaks. It is the same however the cards were dealt."""
    return _first_fault(RULEBOOKS[game], tuple(sorted(deck)), players)


def check_deal(deal: Deal) -> None:
    book = RULEBOOKS[deal.game]
    if fault := broken_rule(deal.game, deal.deck, len(deal.seats)):
        raise RuleError(fault.message)
    if foreign := deal.options.difference(book.options):
        raise RuleError(f"{min(foreign)} is not an option of {book.title}. Leave it out.")
    if deal.names and len(deal.names) != len(deal.seats):
        raise RuleError(f"Give {len(deal.seats)} names, one for each seat, or none.")


@lru_cache(maxsize=64)
def _first_fault(book: Rulebook, deck: tuple[Role, ...], players: int) -> DeckFault | None:
    return next(filter(None, _faults(book, deck, players)), None)


def _faults(book: Rulebook, deck: tuple[Role, ...], players: int) -> Iterator[DeckFault | None]:
    yield _in_numbers(book, len(deck), players, book.center_size(deck))
    counts = Counter(deck)
    yield from (_beyond_the_box(book, role, count) for role, count in counts.items())
    yield from (book.roles[role].fault_in(deck) for role in counts)
    yield book.fault_in(deck)


def _in_numbers(book: Rulebook, cards: int, players: int, center: int) -> DeckFault | None:
    if players not in book.players:
        rule = "too-few-players" if players < book.players[0] else "too-many-players"
        span = f"{book.players[0]} to {book.players[-1]}"
        return DeckFault(rule, None, f"A game of {book.title} takes {span} players, not {players}.")
    if cards != (needed := players + center):
        message = (
            f"{players} players need {needed} cards, not {cards}: "
            f"one each, and {center or 'none'} in the centre."
        )
        return DeckFault("card-count", None, message)
    return None


def _beyond_the_box(book: Rulebook, role: Role, count: int) -> DeckFault | None:
    if role not in book.roles:
        message = f"The {role} is not a role of {book.title}. Leave it out."
        return DeckFault("not-in-game", role, message)
    limit = book.roles[role].box
    if limit is not None and count > limit:
        return DeckFault("too-many", role, f"There are {count} {role} cards. Use at most {limit}.")
    return None
