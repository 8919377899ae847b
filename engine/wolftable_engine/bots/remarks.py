"""What can be said at the table, by bots and by people alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from string import Formatter
from typing import Any

from wolftable_engine.errors import RuleError
from wolftable_engine.facts import PublicFacts
from wolftable_engine.text import listed
from wolftable_engine.values import Center, Option, Place, Role, Seat, Variant


class RemarkKind(StrEnum):
    CLAIM = "claim"
    COPY = "copy"
    LOOK = "look"
    MEETING = "meeting"
    ANSWER = "answer"
    GLIMPSE = "glimpse"
    ROBBERY = "robbery"
    SWAP = "swap"
    TAKE = "take"
    QUESTION = "question"
    ACCUSE = "accuse"
    VOUCH = "vouch"
    TRUCE = "truce"
    PLEA = "plea"
    RECANT = "recant"


TEMPLATES = {
    RemarkKind.CLAIM: "I was dealt the {role}.",
    RemarkKind.COPY: "I copied {seat}, the {role}.",
    RemarkKind.LOOK: "I looked at {place} and saw the {role}.",
    RemarkKind.MEETING: "At the {role} call I saw {seats}.",
    RemarkKind.ANSWER: "I asked if {seat} is the {role}: {answer}.",
    RemarkKind.GLIMPSE: "I peeked, and saw {seat} among the wolves.",
    RemarkKind.ROBBERY: "I robbed {seat} and got the {role}.",
    RemarkKind.SWAP: "I swapped {seat} and {other}.",
    RemarkKind.TAKE: "I took {place}.",
    RemarkKind.QUESTION: "{seat}, what have you to say?",
    RemarkKind.ACCUSE: "I think {seat} is a werewolf.",
    RemarkKind.VOUCH: "I trust {seat}.",
    RemarkKind.TRUCE: "There is no werewolf. Everybody vote for the next seat.",
    RemarkKind.PLEA: "I am no werewolf.",
    RemarkKind.RECANT: "I take it back. I was dealt the {role}.",
}
_SLOTS = {
    kind: [slot for _, slot, _, _ in Formatter().parse(template) if slot]
    for kind, template in TEMPLATES.items()
}
_PLACE_SLOTS = ("seat", "other", "place")

FAMILIAR = frozenset(
    {
        *(Role.VILLAGER, Role.WEREWOLF, Role.SEER, Role.ROBBER, Role.TROUBLEMAKER, Role.TANNER),
        *(Role.DRUNK, Role.HUNTER, Role.MASON, Role.INSOMNIAC, Role.MINION, Role.DOPPELGANGER),
        *(Role.HEALER, Role.LITTLE_GIRL, Role.CUPID, Role.MAGICIAN),
    }
)
"""The roles whose nights the bots know. Any other may have seen any card."""


@dataclass(frozen=True, slots=True)
class Remark:
    """One thing that a seat says, which need not be true."""

    by: Seat
    kind: RemarkKind
    places: tuple[Place, ...] = ()
    """Whom or what it is about. Several seats stand in order."""
    role: Role | None = None
    answer: bool | None = None

    @property
    def seat(self) -> Seat:
        """The seat it is about, for a remark about one seat."""
        seat = self.places[0]
        assert isinstance(seat, int)
        return seat

    @property
    def card(self) -> Role:
        """The role it names, for a remark that names one."""
        assert self.role
        return self.role

    def as_json(self) -> dict[str, Any]:
        """The speaker, the kind, and a value for each slot of its template."""
        places = [str(place) if isinstance(place, Center) else place for place in self.places]
        values: dict[str, Any] = {"role": str(self.role), "seats": places, "answer": self.answer}
        slots = _SLOTS[self.kind]
        values.update(zip((slot for slot in slots if slot in _PLACE_SLOTS), places, strict=False))
        return {"by": self.by, "kind": str(self.kind), **{slot: values[slot] for slot in slots}}

    @staticmethod
    def from_json(
        data: object, public: PublicFacts, seat: Seat, living: Sequence[Seat]
    ) -> "Remark":
        """Reads what a seat says, which must be on its palette. It need not be true."""
        if seat not in living:
            raise RuleError("Only the living may speak.")
        offers = _offers(public, seat, living)
        if not isinstance(data, dict) or not _among(data.get("kind"), [*map(str, offers)]):
            raise RuleError(f"A remark needs a kind: {listed(offers, 'or')}.")
        if not _among(data.get("by", seat), [seat]):
            raise RuleError(f"Seat {seat} speaks only for itself.")
        kind = RemarkKind(data["kind"])
        if data.keys() - {"by", "kind"} != offers[kind].keys():
            raise RuleError(
                f'A remark of the kind "{kind}" takes {listed(["kind", *_SLOTS[kind]])}.'
            )
        named = [data[slot] for slot in _SLOTS[kind] if slot in _PLACE_SLOTS]
        for slot, values in offers[kind].items():
            _check(slot, data[slot], values)
        named += data.get("seats", [])
        if len(set(named)) < len(named):
            raise RuleError("A remark names each seat once. Choose different seats.")
        places = tuple(
            Center(place) if place in public.center else place for place in sorted(named)
        )
        role = Role(data["role"]) if "role" in data else None
        return Remark(seat, kind, places, role, data.get("answer"))


def palette(public: PublicFacts, seat: Seat, living: Sequence[Seat]) -> list[dict[str, Any]]:
    """What a seat may say: templates, and the values that each slot takes.

    It follows from public facts alone, so it offers every lie too. The slot `seats` takes a list
    of its values, perhaps empty; every other slot takes one.
    """
    offers = _offers(public, seat, living) if seat in living else {}
    return [
        {"kind": str(kind), "template": TEMPLATES[kind], "slots": slots}
        for kind, slots in offers.items()
    ]


def _offers(
    public: PublicFacts, seat: Seat, living: Sequence[Seat]
) -> dict[RemarkKind, dict[str, list[Any]]]:
    def dealt(*roles: Role) -> list[str]:
        return [str(role) for role in roles if role in public.copies]

    def given(role: Role, values: Sequence[Any]) -> list[Any]:
        return list(values) if role in public.copies else []

    cards = dealt(*public.copies)
    others = [other for other in public.seats if other != seat]
    listeners = {"seat": [other for other in living if other != seat]}
    center = [str(place) for place in public.center]
    offers: dict[RemarkKind, dict[str, list[Any]]] = {RemarkKind.CLAIM: {"role": cards}}
    if public.game is Variant.ONE_NIGHT:
        pack = [str(Role.WEREWOLF)] if public.wolves or dealt(Role.MINION) else []
        offers |= {
            RemarkKind.COPY: {"seat": given(Role.DOPPELGANGER, others), "role": cards},
            RemarkKind.LOOK: {"place": _in_sight(public, seat), "role": cards},
            RemarkKind.MEETING: {"role": dealt(Role.MASON) + pack, "seats": others},
            RemarkKind.ROBBERY: {"seat": given(Role.ROBBER, others), "role": cards},
            RemarkKind.SWAP: {"seat": given(Role.TROUBLEMAKER, others), "other": others},
            RemarkKind.TAKE: {"place": given(Role.DRUNK, center)},
            RemarkKind.TRUCE: {},
        }
    else:
        asked = given(Role.SEER, [str(Role.WEREWOLF)]) + given(Role.MAGICIAN, [str(Role.SEER)])
        offers |= {
            RemarkKind.MEETING: {"role": dealt(Role.HEALER, Role.WEREWOLF), "seats": others},
            RemarkKind.ANSWER: {"seat": others, "role": asked, "answer": [True, False]},
            RemarkKind.GLIMPSE: {"seat": given(Role.LITTLE_GIRL, others)},
        }
    offers |= dict.fromkeys((RemarkKind.QUESTION, RemarkKind.ACCUSE, RemarkKind.VOUCH), listeners)
    offers |= {RemarkKind.PLEA: {}, RemarkKind.RECANT: {"role": cards}}
    return {
        kind: offers[kind] for kind in RemarkKind if kind in offers and all(offers[kind].values())
    }


def _in_sight(public: PublicFacts, seat: Seat) -> list[Seat | str]:
    """The places whose cards some role of the deck gets to know."""

    def seen_by(*roles: Role) -> bool:
        return any(role in roles or role not in FAMILIAR for role in public.copies)

    lone_wolf = [Role.WEREWOLF] if Option.LONE_WOLF in public.options else []
    places: list[Seat | str] = [seat] if seen_by(Role.INSOMNIAC, Role.ROBBER) else []
    if seen_by(Role.SEER, Role.ROBBER, Role.DOPPELGANGER, Role.MASON, Role.WEREWOLF):
        places += [other for other in public.seats if other != seat]
    return [*places, *map(str, public.center)] if seen_by(Role.SEER, *lone_wolf) else places


def _check(slot: str, given: object, values: list[Any]) -> None:
    if slot != "seats":
        if not _among(given, values):
            raise RuleError(f'"{slot}" must be {listed(values, "or")}.')
    elif not isinstance(given, list) or not all(_among(seat, values) for seat in given):
        raise RuleError(f'"seats" must be a list of seats, out of {listed(values)}.')


def _among(given: object, values: Sequence[object]) -> bool:
    """Stricter than `in`, which takes true and 1.0 for seat 1."""
    return any(type(given) is type(value) and given == value for value in values)
