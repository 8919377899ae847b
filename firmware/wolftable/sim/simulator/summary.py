"""A finished game with every card on the table: who won, the night again, and who lied."""

from collections.abc import Iterator, Sequence
from typing import Any

from wolftable.sim.simulator.words import Words
from wolftable_engine.bots.lies import lies
from wolftable_engine.bots.remarks import Remark
from wolftable_engine.bots.stories import TELLING
from wolftable_engine.effects import exchanges, touched
from wolftable_engine.game import Game
from wolftable_engine.names import with_article
from wolftable_engine.places import Place
from wolftable_engine.roles import Role


def summary_of(game: Game, talk: Sequence[tuple[Remark, str]], words: Words) -> dict[str, Any]:
    verdict, said = game.verdict(), dict(reversed(talk))
    told = [untruth.remark for untruth in lies(game, [remark for remark, _ in talk]) if untruth.lie]
    return {
        "teams": verdict.teams,
        "winners": verdict.winners,
        "replay": list(_replay(game, words)),
        "players": [
            {
                "seat": seat,
                "story": _story(dealt, game.card_at(seat)),
                "spoke": any(remark.by == seat and remark.kind in TELLING for remark in said),
                "lies": [said[lie] for lie in told if lie.by == seat],
            }
            for seat, dealt in enumerate(game.deal.seats, start=1)
        ],
    }


def _story(dealt: Role, final: Role) -> str:
    ending = "" if final is dealt else f", and ended up {with_article(final)}"
    return f"was dealt {with_article(dealt)}{ending}"


def _replay(game: Game, words: Words) -> Iterator[dict[str, Any]]:
    """The deal, and then each beat with the cards as it left them."""
    yield _step("The cards as they were dealt.", game.deal.layout())
    for beat in game.beats:
        night = f"Night {beat.round}. " if game.round > 1 else ""
        exchanged = [place for each in exchanges(beat.effects)[:1] for place in touched(each)]
        yield _step(night + words.beat(beat), dict(beat.after), beat.seats, beat.targets, exchanged)


def _step(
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
