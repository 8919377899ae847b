"""What the person may say, and which of it is the truth."""

from collections.abc import Mapping
from typing import Any

from wolftable.core.errors import InputError
from wolftable.sim.players.bots.party import Bot, Glimpse, Party
from wolftable.sim.players.bots.talk import TALKING
from wolftable.table.views import Activity, PublicGame
from wolftable_engine.bots.remarks import Remark, RemarkKind, palette
from wolftable_engine.bots.stories import true_reports
from wolftable_engine.errors import RuleError
from wolftable_engine.values import Seat, Secret, Variant

_AT_A_TRIAL = (Activity.ACCUSING, Activity.CHARGE, Activity.SECONDING, Activity.HANDS)
_MOST_REMARKS = 1000


def may_speak(party: Party) -> bool:
    is_time = party.views.activity in (*TALKING, *_AT_A_TRIAL)
    return is_time and party.has_person and not party.views.is_over


def offers(party: Party, player: Bot) -> list[dict[str, Any]]:
    return palette(party.views.game.facts, player.seat, _in_play(party.views.game))


def untold_truths(party: Party, player: Bot) -> list[Remark]:
    """What a seat knows and has not said yet, as far as the palette has words for it."""
    view, memory, game = player.hands.view, player.memory, party.views.game
    secrets = [fact for fact in memory if isinstance(fact, Secret)]
    wolves = [fact.seat for fact in memory if isinstance(fact, Glimpse) and fact.is_wolf]
    truths = [
        Remark(view.seat, RemarkKind.CLAIM, (), view.card),
        *true_reports(view.seat, secrets, [*view.effects]),
        *(Remark(view.seat, RemarkKind.GLIMPSE, (wolf,)) for wolf in wolves),
    ]
    untold = (truth for truth in dict.fromkeys(truths) if truth not in party.remarks)
    return [truth for truth in untold if _is_sayable(truth, game)]


def read_remark(party: Party, player: Bot, said: Mapping[str, Any]) -> Remark:
    game = party.views.game
    if not may_speak(party):
        raise InputError("Only the living may talk, and only by day.")
    if len(party.remarks) >= _MOST_REMARKS:
        raise InputError("Enough has been said for one game. Go on to the vote.")
    try:
        return Remark.from_json(said, game.facts, player.seat, _in_play(game))
    except RuleError as error:
        raise InputError(str(error)) from None


def _in_play(game: PublicGame) -> tuple[Seat, ...]:
    """In One Night a player who goes home leaves a card behind, which can still be accused."""
    return game.facts.seats if game.facts.game is Variant.ONE_NIGHT else game.present


def _is_sayable(remark: Remark, game: PublicGame) -> bool:
    try:
        Remark.from_json(remark.as_json(), game.facts, remark.by, _in_play(game))
    except RuleError:
        return False
    return True
