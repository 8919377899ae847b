"""After the game: what was said that was not so, and whether the speaker knew."""

from collections.abc import Sequence
from dataclasses import dataclass

from wolftable_engine.bots.phrases import called
from wolftable_engine.bots.remarks import Remark, RemarkKind
from wolftable_engine.bots.stories import TELLING, Story, after, told, true_reports, untold
from wolftable_engine.deal import Variant
from wolftable_engine.decks import team_of
from wolftable_engine.errors import RuleError
from wolftable_engine.game import Game
from wolftable_engine.moves import Move
from wolftable_engine.names import with_article
from wolftable_engine.places import Seat
from wolftable_engine.roles import Role, Team
from wolftable_engine.text import listed


@dataclass(frozen=True)
class Untruth:
    remark: Remark
    lie: bool
    """The speaker knew better, or was out to mislead. Otherwise it was an honest mistake."""
    truth: str
    """What was so, as a sentence of plain text."""


def lies(game: Game, remarks: Sequence[Remark]) -> list[Untruth]:
    """Each false remark once, in the order they were made. Seats go by the deal's names."""
    if game.ask is not None:
        raise RuleError("Who lied is a secret until the game has ended.")
    hindsight = _Hindsight(game)
    found: dict[Remark, Untruth] = {}
    for remark in remarks:
        if untruth := hindsight.judge(remark):
            found.setdefault(remark, untruth)
    return list(found.values())


class _Hindsight:
    def __init__(self, game: Game) -> None:
        self._game = game
        seats = range(1, len(game.deal.seats) + 1)
        self._true = {seat: self._true_story(seat) for seat in seats}
        self._told = {seat: untold(seat) for seat in seats}
        self._wolves = [seat for seat in seats if game.is_wolf(seat)]

    def judge(self, remark: Remark) -> Untruth | None:
        if remark.kind in TELLING:
            self._told[remark.by] = after(self._told[remark.by], remark)
            truth = self._correction(remark)
            return Untruth(remark, True, truth) if truth else None
        if remark.kind is RemarkKind.TRUCE and self._wolves:
            return Untruth(remark, self._is_hiding(remark.by), self._ended_as(self._wolves[0]))
        if remark.kind is RemarkKind.PLEA and remark.by in self._wolves:
            knew = self._true[remark.by].last_held is Role.WEREWOLF
            return Untruth(remark, knew, self._ended_as(remark.by))
        if remark.kind in (RemarkKind.ACCUSE, RemarkKind.VOUCH):
            is_wolf = remark.seat in self._wolves
            if is_wolf != (remark.kind is RemarkKind.ACCUSE):
                return Untruth(remark, self._meant_it(remark, is_wolf), self._ended_as(remark.seat))
        return None

    def _true_story(self, seat: Seat) -> Story:
        game = self._game
        secrets = [secret for secret in game.learned if secret.seat == seat]
        moves = [d.move for d in game.beats if isinstance(d.move, Move) and d.move.by == seat]
        return told(seat, game.deal.seats[seat - 1], true_reports(seat, secrets, moves))

    def _correction(self, remark: Remark) -> str | None:
        """What really happened, if a seat's account of its own night is false."""
        true, speaker = self._true[remark.by], self._name(remark.by)
        assert true.role
        dealt = f"{speaker} was dealt {with_article(true.role)}."
        if remark.kind in (RemarkKind.CLAIM, RemarkKind.RECANT):
            return None if remark.role is true.role else dealt
        if remark.kind is RemarkKind.GLIMPSE:  # A peek leaves no trace in the game.
            if true.role is not Role.LITTLE_GIRL:
                return dealt
            return None if remark.seat in self._wolves else self._ended_as(remark.seat)
        if remark in true.reports:
            return None
        if alike := [report for report in true.reports if report.kind is remark.kind]:
            same = [report for report in alike if report.places == remark.places]
            return f"{speaker} {listed(map(self._deed, same or alike))}."
        return f"{dealt[:-1]}, and did no such thing."

    def _deed(self, report: Remark) -> str:
        who = listed(
            [called(place, self._game.deal.names) for place in report.places] or ["nobody"]
        )
        card = with_article(report.role) if report.role else ""
        return {
            RemarkKind.COPY: f"copied {who}, {card}",
            RemarkKind.LOOK: f"saw that {who} was {card}",
            RemarkKind.MEETING: f"saw {who} at the {report.role} call",
            RemarkKind.ANSWER: f"learned that {who} was {'' if report.answer else 'not '}{card}",
            RemarkKind.ROBBERY: f"robbed {who} and got {card}",
            RemarkKind.SWAP: f"swapped {who}",
            RemarkKind.TAKE: f"took {who}",
        }[report.kind]

    def _meant_it(self, remark: Remark, is_wolf: bool) -> bool:
        """Whether a wrong word about another seat went against what the speaker had seen."""
        true = self._true[remark.by]
        if self._game.deal.game is Variant.CLASSIC:
            answer = Remark(remark.by, RemarkKind.ANSWER, remark.places, Role.WEREWOLF, is_wolf)
            knew = answer in true.reports and answer in self._told[remark.by].reports
            return knew or remark.by in self._wolves
        seen_as_wolf = any(
            report.role is Role.WEREWOLF and remark.seat in report.places
            for report in true.reports
            if report.kind is not RemarkKind.ROBBERY
        )
        return self._is_hiding(remark.by) and seen_as_wolf == is_wolf

    def _is_hiding(self, seat: Seat) -> bool:
        """It last knew itself to be against the village, and has not owned up."""
        true, said = self._true[seat], self._told[seat]
        assert true.last_held
        return team_of(true.last_held) is not Team.VILLAGE and said.last_held is not true.last_held

    def _ended_as(self, seat: Seat) -> str:
        return f"{self._name(seat)} ended as {with_article(self._game.acting_role(seat))}."

    def _name(self, seat: Seat) -> str:
        names = self._game.deal.names
        return names[seat - 1] if names else f"Seat {seat}"
