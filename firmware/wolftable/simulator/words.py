"""Remarks, secrets and deeds as sentences, with people's names in them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from wolftable.hands.bots.eyes import Eyes, Glimpse
from wolftable.show.roles import role_title
from wolftable_engine.bots.remarks import TEMPLATES, Remark
from wolftable_engine.cards import Center, Place, Role, Seat
from wolftable_engine.history import Deed
from wolftable_engine.moves import Move, Slip, Verb
from wolftable_engine.secrets import Answer, Look, Meeting, Secret
from wolftable_engine.text import listed

_CENTRE_CARDS = {Center.C1: "first", Center.C2: "second", Center.C3: "third"}
_DONE = {
    Verb.COPIES: "copied {}",
    Verb.ROBS: "robbed {}",
    Verb.SWAPS: "swapped the cards of {}",
    Verb.TAKES: "took {}",
    Verb.BINDS: "made lovers of {}",
    Verb.KILL: "attacked {}",
    Verb.CATCH: "cried that {} was peeking",
    Verb.HEAL: "protected {}",
}
_PLURALS = {Role.WEREWOLF: "werewolves", Role.MASON: "masons", Role.HEALER: "healers"}


def a_card(role: Role) -> str:
    article = "a" if role in (*_PLURALS, Role.VILLAGER) else "the"
    return f"{article} {role_title(role).lower()}"


@dataclass(frozen=True)
class Words:
    names: Mapping[Seat, str]

    def place(self, place: Place) -> str:
        if isinstance(place, Center):
            return f"the {_CENTRE_CARDS[place]} centre card"
        return self.names[place]

    def places(self, places: Iterable[Place]) -> str:
        return listed([*map(self.place, places)] or ["nobody"])

    def remark(self, remark: Remark) -> str:
        first, last = remark.places[:1], remark.places[-1:]
        return TEMPLATES[remark.kind].format(
            role=role_title(remark.role).lower() if remark.role else "",
            seat=self.places(first),
            place="my own card" if first == (remark.by,) else self.places(first),
            other=self.places(last),
            seats=self.places(remark.places),
            answer="yes" if remark.answer else "no",
        )

    def notes(self, eyes: Eyes) -> Iterator[str]:
        """What a seat has done and seen at night, as it would remember it."""
        for memory in eyes.memory:
            match memory:
                case Move(verb=verb, targets=targets) if verb in _DONE:
                    yield f"You {_DONE[verb].format(self.places(targets))}."
                case Look() | Meeting() | Answer():
                    yield f"You {self._learned(memory, 'your')}."
                case Glimpse(seat) if eyes.card is Role.LITTLE_GIRL:
                    yield f"You saw {self.names[seat]} among the wolves."
                case Glimpse(seat):
                    yield f"You caught {self.names[seat]} peeking."

    def deed(self, deed: Deed) -> str:
        move = deed.move
        if isinstance(move, Slip):
            return f"A hand slipped, and mixed up {self.places((move.one, move.other))}."
        assert deed.role is not None
        together = len(deed.seats) > 1
        role = _PLURALS.get(deed.role, deed.role) if together else role_title(deed.role).lower()
        who = f"{self.places(deed.seats)}, the {role},"
        if together and not move:
            return f"{who} met."
        done = (
            [_DONE[move.verb].format(self.places(move.targets))]
            if move and move.verb in _DONE
            else []
        )
        learned = [self._learned(secret, "their") for secret in deed.learned]
        return f"{who} {listed(done + learned)}."

    def _learned(self, secret: Secret, whose: str) -> str:
        match secret:
            case Look(seat=seat, place=place, card=card) if place == seat:
                return f"saw that {whose} card was now {a_card(card)}"
            case Look(place=place, card=card):
                return f"saw that {self.place(place)} was {a_card(card)}"
            case Meeting(role=role, seats=()):
                return f"woke and found no other {role}"
            case Meeting(role=role, seats=seats):
                what = f"were {_PLURALS[role]}" if len(seats) > 1 else f"was {a_card(role)}"
                return f"saw that {self.places(seats)} {what}"
            case Answer(asked=asked, role=role, answer=answer):
                return f"learned that {self.names[asked]} is{' not' * (not answer)} {a_card(role)}"
        raise AssertionError(secret)
