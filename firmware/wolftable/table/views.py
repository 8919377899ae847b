"""What everybody may know, and what each seat may know and do, as plain values.

Whoever plays by these views cannot cheat: no other path leads from a game to a player.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from wolftable.storage.journal import Match
from wolftable.storage.journal.match import Fact, News
from wolftable.table.layout import move_made
from wolftable.table.status import Activity
from wolftable.table.table import Table
from wolftable_engine.asks import Call, Talk, Turn
from wolftable_engine.choice import Choice, Picks
from wolftable_engine.decks import RULEBOOKS
from wolftable_engine.facts import PublicFacts, public_facts
from wolftable_engine.game import night_calls
from wolftable_engine.moves import Move, Verb
from wolftable_engine.places import Place, Seat
from wolftable_engine.roles import Role
from wolftable_engine.secrets import Look


@dataclass(frozen=True)
class PublicGame:
    """What everybody knows of the game in play."""

    facts: PublicFacts
    with_cards: bool
    pods: Mapping[Place, int]
    round: int
    present: tuple[Seat, ...]
    calls: tuple[Call, ...]
    """Tonight's, while it is night."""
    call: Call | None
    turn: Turn | None
    trial: Talk | None
    """The accusation that is being tried."""
    votes: Mapping[Seat, Seat]
    news: tuple[News, ...]
    faces: Mapping[Place, Role]
    """The cards that have been turned over."""
    winners: tuple[Seat, ...] | None
    retold: int | None


@dataclass(frozen=True)
class PublicView:
    """What everybody at the table may know."""

    activity: Activity
    since: int
    subject: Seat | None
    game: PublicGame | None


class Ability(Enum):
    """What a seat may do."""

    CHOOSE = auto()
    PEEK = auto()
    CALL_THE_VOTE = auto()
    VOTE = auto()
    ACCUSE = auto()
    SECOND = auto()
    REST_THE_CASE = auto()
    RAISE_A_HAND = auto()


@dataclass(frozen=True)
class SeatView:
    """What one seat may know and do, beyond what is public."""

    seat: Seat
    card: Role
    """As dealt."""
    memory: tuple[Fact, ...]
    """The news, and its own secrets and night moves, in the order in which it learned them."""
    awake: tuple[Seat, ...] = ()
    """Those who have woken to this call, if it is one of them."""
    seen: Mapping[Place, Role] = field(default_factory=dict)
    """The cards that this call has shown it."""
    may: Ability | None = None
    targets: Picks = ()
    """What it may pick next."""
    choice: Choice | None = None
    picked: Picks = ()


def public_view(table: Table) -> PublicView:
    status, match = table.status, table.match
    game = _game(table, match) if match else None
    return PublicView(status.activity, status.since, status.subject, game)


def seat_view(table: Table, seat: Seat) -> SeatView | None:
    """None between games."""
    if (match := table.match) is None:
        return None
    card, memory = match.setup.deal.seats[seat - 1], match.known_to(seat)
    ask, status = match.game.ask, table.status
    choice = ask if isinstance(ask, Choice) and seat in ask.seats else None
    secrets = [secret for secret in match.secrets if secret.seat == seat]
    if choice and (move := move_made(table.readers, match)):
        # Real cards have moved, and the game will hear of it when the call ends.
        looks = match.game.preview(choice.effects_of(move))
        choice, memory, secrets = None, (*memory, move, *looks), [*secrets, *looks]
    if not (status.call and match.wake and seat in match.wake.seats):
        may, targets = _open_to(table, match, seat)
        return SeatView(seat, card, memory, may=may, targets=targets)
    seen = {look.place: look.card for look in secrets if isinstance(look, Look)}
    seen |= {place: match.game.card_at(place) for place in match.looked}
    if not (choice and status.turn and status.turn.name == choice.turn):
        return SeatView(seat, card, memory, match.wake.seats, seen)
    targets = choice.after(status.picked)
    return SeatView(
        seat, card, memory, match.wake.seats, seen, Ability.CHOOSE, targets, choice, status.picked
    )


def _game(table: Table, match: Match) -> PublicGame:
    game, status, deal = match.game, table.status, match.setup.deal
    is_night, is_over = status.activity is Activity.NIGHT, status.activity is Activity.VERDICT
    is_on_trial = isinstance(game.ask, Talk) and game.ask.accused and not match.lapsed
    return PublicGame(
        facts=public_facts(deal.game, deal.deck, deal.options),
        with_cards=match.with_cards,
        pods=dict(match.pods),
        round=game.round,
        present=match.present,
        calls=night_calls(deal, game.round, len(game.living)) if is_night else (),
        call=status.call,
        turn=status.turn,
        trial=game.ask if isinstance(game.ask, Talk) and is_on_trial else None,
        votes=dict(match.votes),
        news=tuple(fact for seats, fact in match.facts if seats is None and isinstance(fact, News)),
        faces={at: game.card_at(at) for at in (deal.places if is_over else status.turned_over)},
        winners=game.verdict().winners if is_over else None,
        retold=status.retold,
    )


def _open_to(table: Table, match: Match, seat: Seat) -> tuple[Ability | None, Picks]:
    """What a seat may do while it is not called. The engine says which moves are legal."""

    def targets(verb: Verb) -> Picks:
        return tuple(at for at in match.seats if match.game.allows(Move(seat, verb, (at,))))

    status = table.status
    is_subject = status.subject == seat
    match status.activity if seat in match.present else None:
        case Activity.NIGHT if status.call and status.call.watched:
            peeks = RULEBOOKS[match.variant].roles[match.setup.deal.seats[seat - 1]].peeks
            return Ability.PEEK if peeks else None, ()
        case Activity.TALK:
            return Ability.CALL_THE_VOTE, ()
        case Activity.COUNTDOWN | Activity.POINTING | Activity.ROLL_CALL if seat not in match.votes:
            return Ability.VOTE, targets(Verb.VOTES)
        case Activity.OPEN_FLOOR:
            return Ability.ACCUSE, targets(Verb.ACCUSES)
        case Activity.ACCUSING if is_subject:
            return Ability.ACCUSE, targets(Verb.ACCUSES)
        case Activity.SECONDING if match.game.allows(Move(seat, Verb.SECONDS)):
            return Ability.SECOND, ()
        case Activity.DEFENCE if is_subject:
            return Ability.REST_THE_CASE, ()
        case Activity.HANDS:
            return Ability.RAISE_A_HAND, ()
    return None, ()
