"""A finished game with every card on the table: who won, the night again, and who lied."""

from collections.abc import Iterator, Sequence
from typing import Any

from wolftable.simulator.words import Words, a_card
from wolftable_engine.bots.remarks import Kind, Remark
from wolftable_engine.bots.stories import TELLING, true_reports
from wolftable_engine.cards import Place, Role, Seat
from wolftable_engine.game import Game
from wolftable_engine.moves import Move, Slip
from wolftable_engine.secrets import Meeting


def hindsight(game: Game, remarks: Sequence[Remark], words: Words) -> dict[str, Any]:
    verdict = game.verdict()
    return {
        "teams": verdict.teams,
        "winners": verdict.winners,
        "replay": list(_replay(game, words)),
        "players": [
            {
                "seat": seat,
                "story": _story(dealt, game.card_at(seat)),
                "spoke": any(remark.by == seat and remark.kind in TELLING for remark in remarks),
                "lies": [words.remark(lie) for lie in lies(game, seat, remarks)],
            }
            for seat, dealt in enumerate(game.deal.seats, start=1)
        ],
    }


def lies(game: Game, seat: Seat, remarks: Sequence[Remark]) -> list[Remark]:
    """What a seat told of its card and its nights that it knew to be false."""
    dealt = game.deal.seats
    secrets = [secret for secret in game.learned if secret.seat == seat]
    moves = [
        deed.move for deed in game.deeds if isinstance(deed.move, Move) and deed.move.by == seat
    ]
    truths = list(true_reports(seat, secrets, moves))

    def is_true(remark: Remark) -> bool:
        if remark.kind in (Kind.CLAIM, Kind.RECANT):
            return remark.role is dealt[seat - 1]
        if remark.kind is Kind.GLIMPSE:
            return (dealt[seat - 1], dealt[remark.seat - 1]) == (Role.LITTLE_GIRL, Role.WEREWOLF)
        return remark in truths

    told = (remark for remark in remarks if remark.by == seat and remark.kind in TELLING)
    return [remark for remark in dict.fromkeys(told) if not is_true(remark)]


def _story(dealt: Role, final: Role) -> str:
    ending = "" if final is dealt else f", and ended up {a_card(final)}"
    return f"was dealt {a_card(dealt)}{ending}"


def _replay(game: Game, words: Words) -> Iterator[dict[str, Any]]:
    """The deal, and then each deed with the cards as it left them."""
    cards = dict(Game(game.deal).verdict().cards)
    yield _beat("The cards as they were dealt.", cards)
    for deed in game.deeds:
        met = [seat for seen in deed.learned if isinstance(seen, Meeting) for seat in seen.seats]
        targets: Sequence[Place] = met
        exchanged = None
        if isinstance(deed.move, Slip):
            exchanged = deed.move.one, deed.move.other
        elif deed.move:
            targets, exchanged = deed.move.targets, deed.move.exchanged
        if exchanged:
            one, other = exchanged
            cards[one], cards[other] = cards[other], cards[one]
        night = f"Night {deed.round}. " if game.round > 1 else ""
        yield _beat(night + words.deed(deed), cards, deed.seats, targets, exchanged or ())


def _beat(
    text: str,
    cards: dict[Place, Role],
    actors: Sequence[Place] = (),
    targets: Sequence[Place] = (),
    exchanged: Sequence[Place] = (),
) -> dict[str, Any]:
    return {
        "text": text,
        "cards": {str(place): role for place, role in cards.items()},
        "actors": [*map(str, actors)],
        "targets": [*map(str, targets)],
        "exchanged": [*map(str, exchanged)],
    }
