"""Following the real cards. Whatever the rules say, the cards on the table are the truth."""

from wolftable.storage.journal import Match
from wolftable.storage.journal.entries import Doubted, Entry, Played, Slipped
from wolftable.table import Phase, Table
from wolftable.table.layout import Layout, explain, move_made, sightings
from wolftable_engine.choice import Choice
from wolftable_engine.effects import Exchanged, touched
from wolftable_engine.places import Place
from wolftable_engine.roles import Role


def watch_cards(table: Table, match: Match, patience: int | None = None) -> None:
    table.watch(match.pods.values() if match.with_cards else (), patience, in_play=True)


def missing_cards(table: Table, match: Match) -> set[Place]:
    return {place for place, pod in match.pods.items() if table.readers.is_empty(pod)}


def card_seen_at(table: Table, match: Match, place: Place) -> Role | None:
    """What lies there now, which the game hears of only when the cards next settle."""
    believed = {uid: place for place, uid in match.uids.items()}
    uid = sightings(table.readers, match).get(place)
    return match.game.card_at(believed[uid]) if uid else None


def settle(table: Table, match: Match) -> None:
    """Writes down how the cards have moved: as the called role's move if it is one, or as slips."""
    seen = sightings(table.readers, match)
    exchanges = explain(match.uids, seen)
    doubt = _doubt(table, match, seen, exchanges)
    entries: list[Entry] = []
    if isinstance(choice := match.game.ask, Choice):
        move = move_made(table.readers, match)
        entries.append(Played(str(move or choice.passing)))
        exchanges = [] if move else exchanges
    entries += [Slipped(each.one, each.other) for each in exchanges]
    if doubt != match.doubt:
        entries.append(Doubted(doubt))
    if entries:
        match.write(*entries)


def _doubt(
    table: Table, match: Match, seen: Layout, exchanges: list[Exchanged]
) -> tuple[Place, ...]:
    unseen = tuple(place for place in match.uids if place not in seen)
    if table.outputs.phase is not Phase.NIGHT:
        # By day, a card in its owner's hand is still his, unless there is a sign that it is not.
        suspect = {*match.doubt, *(place for each in exchanges for place in touched(each))}
        unseen = unseen if suspect.intersection(unseen) else ()
    return unseen if len(unseen) > 1 else ()
