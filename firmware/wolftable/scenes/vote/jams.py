"""A jammed button cannot vote, and the press that jammed it may have cast a vote by itself."""

from wolftable.storage.journal import Match
from wolftable.storage.journal.entries import Disputed
from wolftable.table import Table


def note_jams(table: Table, match: Match) -> None:
    """Has each voter whose button has failed asked once, on another button or on their phone."""
    poll = match.poll
    for seat in match.present:
        pod = match.pods[seat]
        is_jammed = table.is_stuck(pod) and pod not in table.borrowers
        # A phone that took the seat over after "Point!" has no hold with which to object.
        is_new_phone = pod in table.phones and seat not in poll.chosen and not poll.mends[seat]
        if poll.may_mend(seat) and (is_jammed or is_new_phone):
            match.write(Disputed(seat))
