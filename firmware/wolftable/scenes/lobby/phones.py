"""A phone has a seat from when it joins until it goes, with no tap to say so."""

from typing import NoReturn

from wolftable.scenes.lobby.dealing import Dealing
from wolftable.table import Activity, Table
from wolftable.table.phones import Lineup


async def follow_phones(table: Table, dealing: Dealing) -> NoReturn:
    """Runs beside the whole evening, so that no phone inherits the card of one that has gone."""
    known: set[int] = set()
    while True:
        if isinstance(await table.event(), Lineup):
            before, known = known, {*table.phones}
            for pod in sorted(before - known):
                is_given_back = pod in table.health.pods and table.status.activity is Activity.MENU
                if not is_given_back:
                    dealing.leave(pod)
            for pod in sorted(known - before):
                dealing.join(pod)
