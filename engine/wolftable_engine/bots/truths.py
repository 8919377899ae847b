"""What a seat can say without lying, ready to be offered to a person."""

from collections.abc import Collection, Sequence

from wolftable_engine.bots.remarks import Remark, RemarkKind
from wolftable_engine.bots.stories import true_story
from wolftable_engine.errors import RuleError
from wolftable_engine.facts import PublicFacts
from wolftable_engine.values import Move, Role, Seat, Secret


def truths(
    public: PublicFacts,
    seat: Seat,
    card: Role,
    living: Sequence[Seat],
    secrets: Sequence[Secret],
    moves: Sequence[Move],
    glimpses: Collection[Seat] = (),
) -> list[Remark]:
    """A seat's true claim, and then its true reports, as far as its palette has words for them."""
    story = true_story(seat, card, secrets, moves, glimpses)
    remarks = Remark(seat, RemarkKind.CLAIM, (), card), *story.reports
    return [remark for remark in remarks if _is_offered(remark, public, living)]


def _is_offered(remark: Remark, public: PublicFacts, living: Sequence[Seat]) -> bool:
    try:
        Remark.from_json(remark.as_json(), public, remark.by, living)
    except RuleError:
        return False
    return True
