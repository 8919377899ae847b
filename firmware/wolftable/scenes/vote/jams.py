"""A jammed button cannot vote, and the press that jammed it may have cast a vote by itself."""

from wolftable.storage.journal import Match
from wolftable.storage.journal.entries import Disputed
from wolftable.table import Table


def note_jams(table: Table, match: Match) -> None:
    """Has each voter whose button is stuck asked once, on another button."""
    for seat in match.present:
        pod = match.pods[seat]
        if match.poll.may_mend(seat) and table.is_stuck(pod) and pod not in table.borrowers:
            match.write(Disputed(seat))
