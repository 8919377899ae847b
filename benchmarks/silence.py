"""How often bots vote out a person whom they never hear, beside a bot in the same seat.

The person sits in seat 1, moves and votes as a bot would, and says nothing. Each way of playing
gets the same deals. "Innocent" counts the games that the seat ends with a village card.
"""

import sys
from random import Random

from wolftable.core.deck_names import named_deck
from wolftable_engine.bots.minds import ClassicMind, Mind, OneNightMind, make_mind
from wolftable_engine.bots.referee import Referee, shuffled
from wolftable_engine.bots.remarks import Remark, RemarkKind
from wolftable_engine.facts import PublicFacts, public_facts
from wolftable_engine.values import Role, Seat, Variant
from wolftable_engine.verdict import Cause

GAMES = {
    "one-night-3": 1000,
    "one-night-5": 1000,
    "one-night-8": 200,
    "classic-8": 500,
    "classic-12": 200,
}
PERSON = 1


class SilentForOneNight(OneNightMind):
    def speak(self) -> None:
        return None


class SilentInClassic(ClassicMind):
    def speak(self) -> None:
        return None

    def defend(self) -> Remark:
        return Remark(self.seat, RemarkKind.PLEA)  # It weighs nothing.


def unexcused(seat: Seat, card: Role, public: PublicFacts, rng: Random) -> Mind:
    silent = SilentForOneNight if public.game is Variant.ONE_NIGHT else SilentInClassic
    return (silent if seat == PERSON else make_mind)(seat, card, public, rng)


def excused(seat: Seat, card: Role, public: PublicFacts, rng: Random) -> Mind:
    mind = unexcused(seat, card, public, rng)
    if seat != PERSON:
        mind.excuse(PERSON)
    return mind


WAYS = {"a bot": make_mind, "silent, taken for a bot": unexcused, "silent, at a party": excused}


def measure(deck: str, way: str, games: int) -> None:
    public, dealer, rng = public_facts(*named_deck(deck)), Random(1), Random(2)
    out: dict[bool, list[bool]] = {True: [], False: []}
    for _ in range(games):
        game = Referee(shuffled(public, dealer), rng, WAYS[way]).play()
        is_out = any(it.seat == PERSON and it.cause is Cause.VOTE for it in game.deaths)
        out[game.card_at(PERSON) not in public.shady].append(is_out)
    cases = {"voted out": out[True] + out[False], "innocent": out[True], "shady": out[False]}
    rates = (f"{label} {sum(each) / len(each):6.1%}" for label, each in cases.items())
    print(f"{deck:<13}{games:>5} games  {way:<25}", *rates, sep="  ", flush=True)


if __name__ == "__main__":
    for deck in sys.argv[1:] or GAMES:
        for way in WAYS:
            measure(deck, way, GAMES[deck])
