"""A jammed button cannot vote, and the press that jammed it may have cast a vote by itself."""

from wolftable.scenes.vote.tally import MOST_MENDS
from wolftable.storage.journal import Match
from wolftable.storage.journal.entries import Disputed
from wolftable.table import Table


def note_jams(table: Table, match: Match) -> None:
    """Has each voter whose button is stuck asked once, on another button."""
    poll = match.poll
    for seat in match.present:
        pod = match.pods[seat]
        may_mend = seat not in poll.disputes and poll.mends[seat] < MOST_MENDS
        if may_mend and table.is_stuck(pod) and pod not in table.borrowers:
            match.write(Disputed(seat))
