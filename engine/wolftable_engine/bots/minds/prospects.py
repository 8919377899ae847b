"""What the likely worlds of One Night mean for one seat: who is what, and whose death would win."""

from collections.abc import Sequence

from wolftable_engine.bots.minds.worlds import World
from wolftable_engine.facts import PublicFacts
from wolftable_engine.places import Seat
from wolftable_engine.roles import Role, Team


class Prospects:
    """One seat's chances over all the likely worlds, each from 0 to 1."""

    def __init__(self, public: PublicFacts, seat: Seat, worlds: Sequence[World]) -> None:
        self.team = dict.fromkeys(Team, 0.0)
        """That this seat is on each team by now."""
        self.honest = dict.fromkeys(public.seats, 0.0)
        self.wins: dict[Seat | None, float] = dict.fromkeys((*public.seats, None), 0.0)
        """That this seat wins if just that one dies, or nobody."""
        total = sum(world.weight for world in worlds)
        for weight, accounts, roles in worlds:
            chance = weight / total
            for account in accounts:
                if account.true:
                    self.honest[account.story.seat] += chance
            team = public.teams.get(roles[seat], Team.VILLAGE)
            self.team[team] += chance
            for death in _winning_deaths(public, seat, team, [roles[s] for s in public.seats]):
                self.wins[death] += chance


def _winning_deaths(
    public: PublicFacts, seat: Seat, team: Team, roles: list[Role]
) -> list[Seat | None]:
    if team is Team.TANNER:
        return [seat]
    if team is Team.VILLAGE:
        return [each for each, role in enumerate(roles, 1) if role in public.wolves] or [None]
    if not public.wolves.isdisjoint(roles):
        spared = (*public.wolves, Role.TANNER)
        return [None, *(each for each, role in enumerate(roles, 1) if role not in spared)]
    return [each for each, role in enumerate(roles, 1) if role not in public.shady]
