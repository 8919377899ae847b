"""Playing a night of One Night again, with one move that was learned of afterwards."""

from collections.abc import Sequence

from wolftable_engine.asks import Ballot, Sleep, Wake
from wolftable_engine.beats import Beat
from wolftable_engine.choice import Choice, Way
from wolftable_engine.effects import Exchanged, exchanges, rearranged
from wolftable_engine.game import Game
from wolftable_engine.moves import Move
from wolftable_engine.record import Record
from wolftable_engine.records.replaying import replay


def amended(record: Record, move: Move) -> Game:
    """The game at its vote, with `move` as the first choice of that seat that allows it.

    Every call leaves the cards as it did before: by a move if that is legal, or else by slips.
    """
    beats, game = replay(record).beats, Game(record.deal)
    news: Move | None = move
    done: list[Beat] = []
    moved: list[Exchanged] = []
    while not isinstance(ask := game.ask, Ballot):
        if isinstance(ask, Choice):
            if news and ask.allows(news):
                answer, news = news, None
            else:
                answer = _as_before(game, ask, done, moved)
            moved = [] if exchanges(ask.effects_of(answer)) else moved
            game.play(answer)
            continue
        if isinstance(ask, Wake):
            done = [beat for beat in beats if beat.call == ask.call]
            moved = [each for beat in done for each in exchanges(beat.effects)]
        for each in moved if isinstance(ask, Sleep) else ():
            game.slip(each.one, each.other)
        game.go_on()
    return game


def _as_before(game: Game, choice: Choice, done: Sequence[Beat], moved: list[Exchanged]) -> Move:
    if choice.way is Way.MOVE_CARDS:
        places = {place: place for place in game.deal.places}
        return choice.giving(places, rearranged(places, moved)) or choice.passing
    moves = (beat.move for beat in done if isinstance(beat.move, Move))
    return next(filter(choice.allows, moves), choice.passing)
