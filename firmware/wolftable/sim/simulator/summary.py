"""A finished game with every card on the table: who won, the night again, and who lied."""

from collections.abc import Sequence
from typing import Any

from wolftable.sim.simulator.words import Words
from wolftable_engine.beats import Beat
from wolftable_engine.bots.lies import lies
from wolftable_engine.bots.remarks import Remark
from wolftable_engine.bots.stories import TELLING
from wolftable_engine.effects import exchanges, touched
from wolftable_engine.game import Game
from wolftable_engine.names import with_article
from wolftable_engine.values import Role


def summary_of(game: Game, talk: Sequence[tuple[Remark, str]], words: Words) -> dict[str, Any]:
    verdict, said = game.verdict(), dict(reversed(talk))
    told = lies(game, [remark for remark, _ in talk])
    return {
        "teams": verdict.teams,
        "winners": verdict.winners,
        "dealt": {str(place): card for place, card in game.deal.layout().items()},
        "replay": [_step(game, beat, words) for beat in game.beats],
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


def _step(game: Game, beat: Beat, words: Words) -> dict[str, Any]:
    """A beat, with the cards as it left them."""
    night = f"Night {beat.round}. " if game.round > 1 else ""
    return {
        "text": night + words.beat(beat),
        "cards": {str(place): card for place, card in beat.after.items()},
        "actors": [*map(str, beat.seats)],
        "targets": [*map(str, beat.targets)],
        "exchanged": [str(at) for each in exchanges(beat.effects)[:1] for at in touched(each)],
    }
