"""After the game: which remarks were false, and meant to be."""

from collections.abc import Sequence

from wolftable_engine.bots.remarks import Remark, RemarkKind
from wolftable_engine.bots.stories import TELLING, Story, after, told, true_reports, untold
from wolftable_engine.decks import team_of
from wolftable_engine.errors import RuleError
from wolftable_engine.facts import public_facts
from wolftable_engine.game import Game
from wolftable_engine.values import Move, Role, Seat, Team, Variant


def lies(game: Game, remarks: Sequence[Remark]) -> list[Remark]:
    """Each lie once, in the order in which they were told. An honest mistake is no lie."""
    if game.ask is not None:
        raise RuleError("Who lied is a secret until the game has ended.")
    return list(dict.fromkeys(filter(_Judge(game).is_lie, remarks)))


class _Judge:
    """Holds remarks against a finished game, in the order in which they were made."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._public = public_facts(game.deal.game, game.deal.deck, game.deal.options)
        self._true = {seat: self._true_story(seat) for seat in self._public.seats}
        self._told = {seat: untold(seat) for seat in self._public.seats}
        self._wolves = [seat for seat in self._public.seats if game.is_wolf(seat)]

    def is_lie(self, remark: Remark) -> bool:
        if remark.kind in TELLING:
            self._told[remark.by] = after(self._told[remark.by], remark)
            return not self._is_true(remark)
        if remark.kind is RemarkKind.TRUCE and self._wolves:
            return self._is_hiding(remark.by)
        if remark.kind is RemarkKind.PLEA and remark.by in self._wolves:
            return self._true[remark.by].last_held in self._public.wolves
        if remark.kind in (RemarkKind.ACCUSE, RemarkKind.VOUCH):
            is_wolf = remark.seat in self._wolves
            return is_wolf != (remark.kind is RemarkKind.ACCUSE) and self._meant_it(remark, is_wolf)
        return False

    def _true_story(self, seat: Seat) -> Story:
        game = self._game
        secrets = [secret for secret in game.learned if secret.seat == seat]
        moves = [d.move for d in game.beats if isinstance(d.move, Move) and d.move.by == seat]
        return told(seat, game.deal.seats[seat - 1], true_reports(seat, secrets, moves))

    def _is_true(self, remark: Remark) -> bool:
        """Whether a seat's account of its own card or night is so."""
        true = self._true[remark.by]
        if remark.kind in (RemarkKind.CLAIM, RemarkKind.RECANT):
            return remark.role is true.role
        if remark.kind is RemarkKind.GLIMPSE:  # A peek leaves no trace in the game.
            return true.role is Role.LITTLE_GIRL and remark.seat in self._wolves
        return remark in true.reports

    def _meant_it(self, remark: Remark, is_wolf: bool) -> bool:
        """Whether a wrong word about another seat went against what the speaker had seen."""
        true = self._true[remark.by]
        if self._game.deal.game is Variant.CLASSIC:
            answer = Remark(remark.by, RemarkKind.ANSWER, remark.places, Role.WEREWOLF, is_wolf)
            knew = answer in true.reports and answer in self._told[remark.by].reports
            return knew or remark.by in self._wolves
        seen_as_wolf = any(
            report.role in (Role.WEREWOLF, *self._public.wolves) and remark.seat in report.places
            for report in true.reports
            if report.kind is not RemarkKind.ROBBERY
        )
        return self._is_hiding(remark.by) and seen_as_wolf == is_wolf

    def _is_hiding(self, seat: Seat) -> bool:
        """It last knew itself to be against the village, and has not owned up."""
        true, said = self._true[seat], self._told[seat]
        assert true.last_held
        return team_of(true.last_held) is not Team.VILLAGE and said.last_held is not true.last_held
