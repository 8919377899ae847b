"""Following the real cards. Whatever the rules say, the cards on the table are the truth."""

from collections import Counter
from collections.abc import Iterator, Mapping

from wolftable.storage.journal import Match
from wolftable.storage.journal.entries import Doubted, Entry, Played, Slipped
from wolftable.table import Phase, Table
from wolftable_engine.asks import Choice
from wolftable_engine.places import Place
from wolftable_engine.roles import Role

Layout = Mapping[Place, str]


def watch_cards(table: Table, match: Match, patience: int | None = None) -> None:
    table.watch(match.pods.values() if match.with_cards else (), patience, in_play=True)


def missing_cards(table: Table, match: Match) -> set[Place]:
    return {place for place, pod in match.pods.items() if table.readers.is_empty(pod)}


def card_seen_at(table: Table, match: Match, place: Place) -> Role | None:
    """What lies there now, which the game hears of only when the cards next settle."""
    believed = {uid: place for place, uid in match.uids.items()}
    uid = _sightings(table, match).get(place)
    return match.game.card_at(believed[uid]) if uid else None


def settle(table: Table, match: Match) -> None:
    """Writes down how the cards have moved: as the called role's move if it is one, or as slips."""
    seen = _sightings(table, match)
    exchanges = list(_exchanges(match.uids, seen))
    doubt = _doubt(table, match, seen, exchanges)
    entries: list[Entry] = []
    if isinstance(choice := match.game.ask, Choice):
        move = choice.exchanging(*exchanges[0]) if len(exchanges) == 1 else None
        entries.append(Played(str(move or choice.passing)))
        exchanges = [] if move else exchanges
    entries += [Slipped(*places) for places in exchanges]
    if doubt != match.doubt:
        entries.append(Doubted(doubt))
    if entries:
        match.write(*entries)


def _sightings(table: Table, match: Match) -> Layout:
    """The places that clearly hold one of this game's cards."""
    read = {place: table.readers.uid_on(pod) for place, pod in match.pods.items()}
    times = Counter(read.values())
    deck = set(match.uids.values())
    return {place: uid for place, uid in read.items() if uid and uid in deck and times[uid] == 1}


def _exchanges(believed: Layout, seen: Layout) -> Iterator[tuple[Place, Place]]:
    """The fewest exchanges that explain what is seen. One unseen place gets what is left over."""
    layout = dict(believed)
    for place, uid in seen.items():
        if layout[place] != uid:
            source = next(other for other in layout if layout[other] == uid)
            layout[place], layout[source] = uid, layout[place]
            yield place, source


def _doubt(
    table: Table, match: Match, seen: Layout, exchanges: list[tuple[Place, Place]]
) -> tuple[Place, ...]:
    unseen = tuple(place for place in match.uids if place not in seen)
    if table.outputs.phase is not Phase.NIGHT:
        # By day, a card in its owner's hand is still his, unless there is a sign that it is not.
        suspect = {*match.doubt, *(place for pair in exchanges for place in pair)}
        unseen = unseen if suspect.intersection(unseen) else ()
    return unseen if len(unseen) > 1 else ()
