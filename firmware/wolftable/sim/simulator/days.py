"""The log of a classic game's days. It is made of the public news, so it tells no secret."""

from collections.abc import Iterator
from typing import Any

from wolftable.table.views import Deaths, PublicGame
from wolftable.web.words import Words
from wolftable_engine.values import Move, Seat, Variant, Verb


def days_of(game: PublicGame, words: Words) -> list[dict[str, Any]]:
    days: list[list[str]] = []
    log = _DayLog(game.facts.players, words)
    for news in game.news if game.facts.game is Variant.CLASSIC else ():
        if isinstance(news, Deaths) and news.overnight:
            days.append([])
        days[-1] += log.tell(news)
    if days and game.trial is None:
        days[-1] += log.lapse()
    return [{"round": number, "events": day} for number, day in enumerate(days, start=1)]


class _DayLog:
    """Words each piece of news, knowing the trial that it belongs to."""

    def __init__(self, players: int, words: Words) -> None:
        self._words = words
        self._living = players
        self._doomed: Seat | None = None
        """Whoever is accused or leaving. Anybody else who dies by day dies of grief."""
        self._awaits_a_second = False

    def tell(self, news: Move | Deaths) -> Iterator[str]:
        return self._deaths(news) if isinstance(news, Deaths) else self._move(news)

    def lapse(self) -> Iterator[str]:
        if self._awaits_a_second:
            yield "Nobody seconded."

    def _move(self, move: Move) -> Iterator[str]:
        name = self._words.place
        match move.verb:
            case Verb.ACCUSES:
                yield from self.lapse()
                self._doomed = move.target
                yield f"{name(move.seat)} accused {name(move.target)}."
            case Verb.SECONDS:
                yield f"{name(move.seat)} seconded."
            case Verb.LEAVES:
                self._doomed = move.seat
                yield f"{name(move.seat)} went home."
            case Verb.HANDS if self._doomed:
                hands = move.targets
                whose = f": {self._words.places(hands)}" if hands else ""
                yield f"{len(hands)} of {self._living} hands went up{whose}."
                fate = "cast out" if 2 * len(hands) > self._living else "spared"
                yield f"{name(self._doomed)} was {fate}."
        self._awaits_a_second = move.verb is Verb.ACCUSES

    def _deaths(self, deaths: Deaths) -> Iterator[str]:
        self._living -= len(deaths.seats)
        if deaths.overnight:
            who = self._words.places(deaths.seats) if deaths.seats else "Nobody"
            yield f"{who} died in the night."
        elif bereaved := [seat for seat in deaths.seats if seat != self._doomed]:
            yield f"{self._words.places(bereaved)} died of grief."
