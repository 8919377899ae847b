"""False stories of One Night, made to fit what the liar knows and has heard."""

from collections import Counter
from collections.abc import Iterable, Mapping
from random import Random

from wolftable_engine.bots.remarks import Remark, RemarkKind
from wolftable_engine.bots.stories import Story, told
from wolftable_engine.facts import PublicFacts
from wolftable_engine.values import Center, Place, Role, Seat

_CONTESTING = 0.03  # The pull of a role whose cards are all spoken for, beside 1 for a free card.
_EASE = {Role.MASON: 0.15, Role.DOPPELGANGER: 0.3, Role.SEER: 0.6, Role.TROUBLEMAKER: 2.5}
"""Of faking a role. The fewer cards that its story has to name, the less can give it away."""
_SEEN_IN_CENTER = 6


class Bluff:
    """Makes up a story for one seat, from the village cards that nobody has claimed."""

    def __init__(
        self, public: PublicFacts, truth: Story, stories: Mapping[Seat, Story], rng: Random
    ) -> None:
        self._public, self._truth, self._rng = public, truth, rng
        self._seat = truth.seat
        self._stories = {seat: story for seat, story in stories.items() if seat != truth.seat}
        self._heard = [report for story in self._stories.values() for report in story.reports]
        meetings = (report for report in truth.reports if report.kind is RemarkKind.MEETING)
        met = {seat for each in meetings if each.role is Role.WEREWOLF for seat in each.places}
        self._pack = [seat for seat in public.seats if seat in met]
        self._spare = self._spare_cards()

    def story(self) -> Story:
        role = self._role()
        return told(self._seat, role, self._reports(role, role))

    def playing_along(self) -> Story | None:
        """If a packmate pretends to have swapped this wolf, he owns up as a swapped one would."""
        swaps = (
            report
            for seat in self._pack
            for report in self._stories[seat].reports
            if report.kind is RemarkKind.SWAP and self._seat in report.places
        )
        if self._truth.role and self._truth.role in self._public.wolves and any(swaps):
            alone = Remark(self._seat, RemarkKind.MEETING, (), Role.WEREWOLF)
            return told(self._seat, self._truth.role, [alone])
        return None

    def _spare_cards(self) -> dict[Role, float]:
        """For each village role, about how many of its cards nobody else can lay claim to."""
        claims = Counter(story.role for story in self._stories.values())
        spare: dict[Role, float] = {
            role: max(copies - claims[role], _CONTESTING)
            for role, copies in self._public.copies.items()
            if role not in self._public.shady
        }
        for card in _seen_in_center(self._heard):
            if card in spare:
                spare[card] = max(spare[card] - 1, _CONTESTING)
        return spare

    def _role(self) -> Role:
        truth = self._truth
        pull = {role: spare * _EASE.get(role, 1) for role, spare in self._spare.items()}
        if truth.last_held is Role.TANNER or (truth.last_held is Role.MINION and self._pack):
            # Both want the votes, and nothing draws them like a quarrel over one card.
            pull = {role: 1 / self._spare[role] ** 0.5 for role in pull}
            if Role.SEER in pull and self._pack:
                pull[Role.SEER] *= 3
        elif seen_as := self._seen_as():
            return seen_as
        elif truth.role in pull:
            pull[truth.role] *= 10  # The card it was dealt is the one that nobody else can claim.
        for card in _seen_in_center(truth.reports):
            if card in pull:
                pull[card] *= _SEEN_IN_CENTER
        return self._rng.choices(list(pull), list(pull.values()))[0]

    def _seen_as(self) -> Role | None:
        """The village card that somebody has already said this seat had."""
        looks = (each for each in self._heard if each.kind in (RemarkKind.LOOK, RemarkKind.ROBBERY))
        named = (each.card for each in looks if self._seat in each.places)
        return next((card for card in named if card in self._spare), None)

    def _reports(self, role: Role, card: Role) -> list[Remark]:
        rng, others = self._rng, list(self._stories)
        match role:
            case Role.SEER if self._pack and rng.random() < 0.5:
                friend = rng.choice(self._pack)
                return [self._report(RemarkKind.LOOK, friend, self._passes_for(friend, role))]
            case Role.SEER:
                return self._center_looks()
            case Role.ROBBER:
                victim = self._witness(role)
                return [self._report(RemarkKind.ROBBERY, victim, self._passes_for(victim, role))]
            case Role.DOPPELGANGER:
                model = self._witness(role)
                copied = self._passes_for(model, role)
                return [self._report(RemarkKind.COPY, model, copied), *self._reports(copied, card)]
            case Role.TROUBLEMAKER:
                return [Remark(self._seat, RemarkKind.SWAP, tuple(sorted(rng.sample(others, 2))))]
            case Role.DRUNK:
                return [Remark(self._seat, RemarkKind.TAKE, (rng.choice(self._public.center),))]
            case Role.INSOMNIAC:
                return [self._report(RemarkKind.LOOK, self._seat, card)]
            case Role.MASON:
                partners = [seat for seat in self._pack if self._stories[seat].role is role]
                return [Remark(self._seat, RemarkKind.MEETING, tuple(partners), role)]
        return []

    def _center_looks(self) -> list[Remark]:
        """A werewolf in the centre is one fewer to look for at the table."""
        known = {r.places[0]: r.card for r in self._truth.reports if r.kind is RemarkKind.LOOK}
        hidden = [role for role in self._public.deck if role in self._public.wolves]
        hidden += [
            role
            for role, spare in self._spare.items()
            if role is not Role.SEER
            for _ in range(int(spare))
        ]
        hidden = self._rng.sample(hidden if len(hidden) > 1 else self._public.deck, 2)
        places: list[Center] = sorted(self._rng.sample(self._public.center, 2))
        return [
            self._report(RemarkKind.LOOK, place, known.get(place, card))
            for place, card in zip(places, hidden, strict=True)
        ]

    def _witness(self, posing_as: Role) -> Seat:
        """A seat that will not contradict a tale about its card."""
        safe = [
            seat
            for seat, story in self._stories.items()
            if story.role in self._spare and story.role is not posing_as
        ]
        return self._rng.choice(safe or self._pack or list(self._stories))

    def _passes_for(self, seat: Seat, posing_as: Role) -> Role:
        claimed = self._stories[seat].role
        if claimed and claimed in self._spare and claimed is not posing_as:
            return claimed
        spare = {role: cards for role, cards in self._spare.items() if role is not posing_as}
        return self._rng.choices(list(spare), list(spare.values()))[0]

    def _report(self, kind: RemarkKind, place: Place, card: Role) -> Remark:
        return Remark(self._seat, kind, (place,), card)


def _seen_in_center(reports: Iterable[Remark]) -> list[Role]:
    looks = (report for report in reports if report.kind is RemarkKind.LOOK)
    return [look.card for look in looks if isinstance(look.places[0], Center)]
