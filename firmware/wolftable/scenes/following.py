"""Following the real cards. Whatever the rules say, the cards on the table are the truth."""

from wolftable.storage.journal import Match
from wolftable.storage.journal.entries import Doubted, Entry, Played, Slipped
from wolftable.table import Table
from wolftable.table.layout import explain, move_made, sightings
from wolftable_engine.choice import Choice
from wolftable_engine.effects import Exchanged, rearranged
from wolftable_engine.places import Place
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
    """Writes down how the cards have moved: as the called role's move if it is one, or as slips."""
    seen = sightings(table.readers, match)
    believed = match.uids
    entries: list[Entry] = []
    if isinstance(choice := match.game.ask, Choice):
        move = move_made(table.readers, match) or choice.passing
        # A look binds. If another card was moved instead of the one seen, that is a slip.
        move = choice.move(match.looked + move.targets[len(match.looked) :]) or move
        entries.append(Played(str(move)))
        believed = rearranged(believed, choice.effects_of(move))
    _write(match, entries, explain(believed, seen), [at for at in believed if at not in seen])


def settle_doubt(table: Table, match: Match) -> None:
    """By day, only a card that was out of sight at dawn can tell the table anything."""
    lost = {match.uids[place] for place in match.doubt}
    in_sight = sightings(table.readers, match).items()
    seen = {place: uid for place, uid in in_sight if place in match.doubt and uid in lost}
    _write(match, [], explain(match.uids, seen), [at for at in match.doubt if at not in seen])


def _write(match: Match, entries: list[Entry], slips: list[Exchanged], unseen: list[Place]) -> None:
    entries += [Slipped(each.one, each.other) for each in slips]
    # One unseen place holds the one card that is left over.
    if (doubt := tuple(unseen) if len(unseen) > 1 else ()) != match.doubt:
        entries.append(Doubted(doubt))
    if entries:
        match.write(*entries)
