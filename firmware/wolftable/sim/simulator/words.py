"""Remarks, secrets and deeds as sentences, with people's names in them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from wolftable.output.titles import plural_title
from wolftable.sim.players.bots.eyes import Eyes, Glimpse
from wolftable_engine.beats import Beat
from wolftable_engine.bots.phrases import called
from wolftable_engine.bots.remarks import TEMPLATES, Remark
from wolftable_engine.moves import Move, Slip, Verb
from wolftable_engine.names import role_name, with_article
from wolftable_engine.places import Place
from wolftable_engine.roles import Role
from wolftable_engine.secrets import Answer, Look, Meeting, Secret
from wolftable_engine.text import listed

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


@dataclass(frozen=True)
class Words:
    names: Sequence[str]
    """Seat 1 first."""

    def place(self, place: Place) -> str:
        return called(place, self.names)

    def places(self, places: Iterable[Place]) -> str:
        return listed([*map(self.place, places)] or ["nobody"])

    def remark(self, remark: Remark) -> str:
        """Word for word as the palette has it."""
        first, last = remark.places[:1], remark.places[-1:]
        return TEMPLATES[remark.kind].format(
            role=role_name(remark.role) if remark.role else "",
            seat=self.places(first),
            place="my own card" if first == (remark.by,) else self.places(first),
            other=self.places(last),
            seats=self.places(remark.places),
            answer="yes" if remark.answer else "no",
        )

    def notes(self, eyes: Eyes, only_tonight: bool = False) -> Iterator[str]:
        """What a seat has done and seen at night, as it would remember it."""
        for memory in eyes.since_morning if only_tonight else eyes.memory:
            match memory:
                case Move(verb=verb, targets=targets) if verb in _DONE:
                    yield f"You {_DONE[verb].format(self.places(targets))}."
                case Look() | Meeting() | Answer():
                    yield f"You {self._learned(memory, 'your', eyes.copied or eyes.card)}."
                case Glimpse(seat) if eyes.card is Role.LITTLE_GIRL:
                    yield f"You saw {self.place(seat)} among the wolves."
                case Glimpse(seat):
                    yield f"You caught {self.place(seat)} peeking."

    def deed(self, deed: Beat) -> str:
        move = deed.move
        if isinstance(move, Slip):
            return f"A hand slipped, and mixed up {self.places((move.one, move.other))}."
        together = len(deed.seats) > 1
        role = plural_title(deed.role).lower() if together else deed.role
        who = f"{self.places(deed.seats)}, the {role},"
        if together and not move:
            return f"{who} met."
        done = (
            [_DONE[move.verb].format(self.places(move.targets))]
            if move and move.verb in _DONE
            else []
        )
        learned = [self._learned(secret, "their", deed.role) for secret in deed.learned]
        return f"{who} {listed(done + learned)}."

    def _learned(self, secret: Secret, whose: str, own_role: Role) -> str:
        match secret:
            case Look(seat=seat, place=place, card=card) if place == seat:
                when = "still" if card is own_role is Role.INSOMNIAC else "now"
                return f"saw that {whose} card was {when} {with_article(card)}"
            case Look(place=place, card=card):
                return f"saw that {self.place(place)} was {with_article(card)}"
            case Meeting(role=role, seats=()):
                return f"woke and found no {'other ' * (role is own_role)}{role}"
            case Meeting(role=role, seats=seats):
                what = (
                    f"were {plural_title(role).lower()}"
                    if len(seats) > 1
                    else f"was {with_article(role)}"
                )
                return f"saw that {self.places(seats)} {what}"
            case Answer(asked=asked, role=role, answer=answer):
                verb = "is" if answer else "is not"
                return f"learned that {self.place(asked)} {verb} {with_article(role)}"
        raise AssertionError(secret)
