"""A classic game, from the first dusk to the winners."""

from collections.abc import Mapping, Sequence

from wolftable_engine.asks import Dawn, Talk
from wolftable_engine.classic.roles import LOVER, ROLES
from wolftable_engine.rulebook import DeckFault, Rulebook, Winners, nightfall
from wolftable_engine.values import Move, Option, Role, Seat, Team, Verb
from wolftable_engine.verdict import Cause
from wolftable_engine.village import PACK, Village


async def classic(village: Village) -> Winners:
    while True:
        await nightfall(village, CLASSIC)
        await _daybreak(village)
        await _day(village)
        if winning := _winning_team(village):
            return CLASSIC.winners(village, (winning,))
        village.begin_next_round()


async def _daybreak(village: Village) -> None:
    at_dusk = village.living
    victims: dict[Seat, Cause] = {}
    for rules in ROLES.values():  # Where two causes fit, the earlier role's is given.
        victims |= {**rules.at_dawn(village), **victims}
    _kill(village, victims)
    await Dawn(village.round, tuple(seat for seat in at_dusk if seat not in village.living))


async def _day(village: Village) -> None:
    """The living talk until they lynch somebody, or until one team has won."""
    talk = Talk()
    while not _winning_team(village):
        move = await talk
        if move.verb is Verb.ACCUSES:
            talk = Talk(move.seat, move.target)
        elif move.verb is Verb.SECONDS:
            talk = Talk(talk.accuser, talk.accused, move.seat)
        elif move.verb is Verb.LEAVES:
            _kill(village, {move.seat: Cause.LEFT})
            talk = Talk()
        elif talk.accused and 2 * len(move.targets) > len(village.living):
            _kill(village, {talk.accused: Cause.VOTE})
            return
        else:
            talk = Talk()


def _kill(village: Village, victims: Mapping[Seat, Cause]) -> None:
    """The victims die together, and then any lover who is left behind."""
    CLASSIC.kill(village, victims)
    if victims and len(bereaved := village.marked(LOVER)) == 1:
        CLASSIC.kill(village, {bereaved[0]: Cause.GRIEF})


def _winning_team(village: Village) -> Team | None:
    werewolves = len(village.circle(PACK))
    if not werewolves:
        return Team.VILLAGE
    return Team.WEREWOLF if werewolves >= len(village.living) - werewolves else None


def _objection(village: Village, talk: Talk, move: Move) -> str | None:
    match move:
        case Move(None, Verb.HANDS):
            return _to_hands(village, talk, move)
        case Move(seat, Verb.ACCUSES) if seat in village.living:
            return _to_accusing(village, talk, move)
        case Move(seat, Verb.SECONDS, ()) if seat in village.living:
            return _to_seconding(talk, move)
        case Move(seat, Verb.LEAVES, ()) if seat in village.living:
            return None
    return 'The moves of a classic day are "accuses", "seconds", "hands" and "leaves".'


def _to_accusing(village: Village, talk: Talk, move: Move) -> str | None:
    if talk.seconder:
        return "A seconded accusation goes to its vote (hands) before another is made."
    if not move.names_one_of(village.others(move.seat)):
        return "A seat accuses one other living seat."
    return None


def _to_seconding(talk: Talk, move: Move) -> str | None:
    if not talk.accused:
        return "There is no open accusation to second."
    if talk.seconder:
        return "The accusation has been seconded already. Its vote (hands) comes next."
    if move.by in (talk.accuser, talk.accused):
        return "Neither the accuser nor the accused may second an accusation."
    return None


def _to_hands(village: Village, talk: Talk, move: Move) -> str | None:
    if not talk.seconder:
        return "Hands are shown only after an accusation has been seconded."
    if len(set(move.targets).intersection(village.living)) < len(move.targets):
        return "Only living seats raise their hands, each once."
    return None


def _fault_in(deck: Sequence[Role]) -> DeckFault | None:
    werewolves = sum(ROLES[role].is_wolf for role in deck)
    if not werewolves:
        return DeckFault("no-werewolf", Role.WEREWOLF, "There is no werewolf. Use at least one.")
    if werewolves >= len(deck) - werewolves:
        cure = f"Use at most {(len(deck) - 1) // 2} among {len(deck)} players."
        message = f"There must be fewer werewolves than other players. {cure}"
        return DeckFault("too-many-werewolves", Role.WEREWOLF, message)
    return None


CLASSIC = Rulebook(
    title="classic Werewolf",
    players=range(4, 31),
    center_cards=0,
    options=(Option.PEACEFUL_FIRST_NIGHT, Option.SELF_HEAL, Option.EVIL_MAGICIAN),
    roles=ROLES,
    script=classic,
    objection=_objection,
    fault_in=_fault_in,
)
