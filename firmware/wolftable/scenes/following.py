"""Following the real cards. Whatever the rules say, the cards on the table are the truth."""

from typing import NoReturn

from wolftable.hardware.events import Reading
from wolftable.scenes import pacing
from wolftable.storage.journal import Match
from wolftable.storage.journal.entries import (
    Doubted,
    Entry,
    Missed,
    Played,
    Slipped,
    Traced,
    Unseen,
)
from wolftable.table import Table
from wolftable.table.layout import explain, move_made, sightings
from wolftable_engine.asks import Ballot
from wolftable_engine.choice import Choice
from wolftable_engine.effects import Exchanged, rearranged, touched
from wolftable_engine.moves import Move
from wolftable_engine.places import Place
from wolftable_engine.records.amending import moved_since
from wolftable_engine.roles import Role


def watch_cards(table: Table, match: Match, patience: int | None = None) -> None:
    table.watch(match.pods.values() if match.with_cards else (), patience, in_play=True)


def missing_cards(table: Table, match: Match) -> list[int]:
    """The pods of this game that have no card on them."""
    return [pod for pod in match.pods.values() if table.readers.is_empty(pod)]


def card_seen_at(table: Table, match: Match, place: Place) -> Role | None:
    """What lies there now, which the game hears of only when the cards next settle."""
    believed = {uid: place for place, uid in match.uids.items()}
    uid = sightings(table.readers, match).get(place)
    return match.game.card_at(believed[uid]) if uid else None


def settle(table: Table, match: Match) -> None:
    """Writes down how the cards have moved: as the called role's move if it is one, or as slips.

    Where the readers cannot tell, the choice is noted as missed, until the cards show more.
    """
    if match.missed and not isinstance(match.game.ask, Choice):
        _settle_doubt(table, match)  # The readers may have come back only this moment.
    seen = sightings(table.readers, match)
    unseen = [place for place in match.uids if place not in seen]
    exchanges = explain(match.uids, seen)
    is_clouded = _are_clouded(match, exchanges)
    entries: list[Entry] = []
    if isinstance(choice := match.game.ask, Choice):
        move = (None if is_clouded else move_made(table.readers, match)) or choice.passing
        # A look binds. If another card was moved instead of the one seen, that is a slip.
        move = choice.move(match.looked + move.targets[len(match.looked) :]) or move
        entries.append(Played(str(move)))
        exchanges = explain(rearranged(match.uids, choice.effects_of(move)), seen)
        hidden = {*unseen, *_places(exchanges)} if is_clouded else unseen
        if move == choice.passing and choice.can_exchange(hidden):
            entries.append(Missed())
            is_clouded = is_clouded or not _places(exchanges).isdisjoint(unseen)
    kind = Unseen if is_clouded else Slipped
    _write(match, [*entries, *(kind(each.one, each.other) for each in exchanges)], unseen)


async def find_lost_cards(table: Table, match: Match) -> NoReturn:
    """Runs beside the night and the day, and takes note when cards in doubt come back in sight."""
    while True:
        if isinstance(await table.event(), Reading) and match.doubt:
            await table.wait(pacing.READERS_RETURN)
            _settle_doubt(table, match)


def _settle_doubt(table: Table, match: Match) -> None:
    """Only a card that was out of sight when the cards last settled can tell the table anything."""
    lost = {match.uids[place] for place in match.doubt}
    in_sight = sightings(table.readers, match).items()
    seen = {place: uid for place, uid in in_sight if place in match.doubt and uid in lost}
    exchanges = explain(match.uids, seen)
    entries: list[Entry]
    if move := _missed_move(table, match, exchanges):
        entries = [Traced(str(move))]
    elif match.missed:
        entries = [Unseen(each.one, each.other) for each in exchanges]
    elif exchanges and not isinstance(match.game.ask, Ballot):
        return  # The end of this call will explain them.
    else:
        entries = [Slipped(each.one, each.other) for each in exchanges]
    _write(match, entries, [place for place in match.doubt if place not in seen])


def _missed_move(table: Table, match: Match, exchanges: list[Exchanged]) -> Move | None:
    """The move that these exchanges amount to, if just one choice can have made them."""
    places, ask = _places(exchanges), match.game.ask
    has_had_time = table.now - table.status.since > pacing.QUICKEST_SWAP + pacing.READERS_RETURN
    rivals = [*match.missed, *([ask] if isinstance(ask, Choice) and has_had_time else [])]
    able = [choice for choice in rivals if choice.can_exchange(places)]
    if len(able) != 1 or able[0] not in match.missed:
        return None
    if not places.isdisjoint(moved_since(match.game, able[0])):
        return None
    return able[0].giving(match.uids, rearranged(match.uids, exchanges))


def _are_clouded(match: Match, exchanges: list[Exchanged]) -> bool:
    """Whether a choice that was missed may have had a part in them."""
    return bool(match.missed) and not _places(exchanges).isdisjoint(match.doubt)


def _places(exchanges: list[Exchanged]) -> set[Place]:
    return {place for each in exchanges for place in touched(each)}


def _write(match: Match, entries: list[Entry], unseen: list[Place]) -> None:
    # One unseen place holds the one card that is left over.
    if (doubt := tuple(unseen) if len(unseen) > 1 else ()) != match.doubt:
        entries.append(Doubted(doubt))
    if entries:
        match.write(*entries)
