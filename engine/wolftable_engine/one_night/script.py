"""A game of One Night, from dusk to the winners."""

from collections.abc import Mapping
from functools import cache

from wolftable_engine.asks import Ballot, Dawn
from wolftable_engine.deal import Option
from wolftable_engine.moves import Move, Verb
from wolftable_engine.night import nightfall
from wolftable_engine.one_night.roles import ROLES
from wolftable_engine.places import CENTER, Seat
from wolftable_engine.roles import Role, Team
from wolftable_engine.rulebook import Rulebook, Winners
from wolftable_engine.verdict import Cause
from wolftable_engine.village import Village, without

_ballot = cache(Ballot)  # Finding a frozen value is quicker than making it.


async def one_night(village: Village) -> Winners:
    village.copied[Role.DOPPELGANGER] = Role.VILLAGER  # Until she copies somebody.
    await nightfall(village, ONE_NIGHT)
    await Dawn(village.round, deaths=())
    votes: dict[Seat, Seat] = {}
    waiting = village.seats
    while waiting:
        move = await _ballot(waiting)
        waiting = without(waiting, voter := move.seat)
        if move.targets:
            votes[voter] = move.target
    village.kill(_victims(village, votes))
    return _winners(village)


def _objection(village: Village, ballot: Ballot, move: Move) -> str | None:
    if move.by in ballot.waiting:
        if move.verb is Verb.VOTES:
            is_legal = move.names_one_of(village.seats) and move.by not in move.targets
            return None if is_legal else "A vote is for one other seat."
        if move.verb is Verb.PASSES and not move.targets:
            return None
    elif move.by in village.seats and move.verb in (Verb.VOTES, Verb.PASSES):
        return f"Seat {move.by} has voted already, and gets no second vote."
    return 'By day in One Night each seat only votes, as in "1 votes 2" or "1 passes".'


def _victims(village: Village, votes: Mapping[Seat, Seat]) -> dict[Seat, Cause]:
    tally = dict.fromkeys(village.seats, 0)
    for seat in votes.values():
        tally[seat] += 1
    deadly = max([2, *tally.values()])
    fallen = [seat for seat, count in tally.items() if count == deadly]
    victims = dict.fromkeys(fallen, Cause.VOTE)
    for seat in fallen:  # The list grows as we go, since one hunter may shoot the other.
        if ROLES[village.role_of(seat)].shoots and seat in votes and votes[seat] not in victims:
            victims[votes[seat]] = Cause.HUNTER
            fallen.append(votes[seat])
    return victims


def _winners(village: Village) -> Winners:
    roles = {seat: village.role_of(seat) for seat in village.seats}
    teams = {seat: ROLES[role].team_with(village.options) for seat, role in roles.items()}
    dead = [death.seat for death in village.deaths]
    dead_teams = {teams[seat] for seat in dead}
    if Role.WEREWOLF in roles.values():
        village_wins = Role.WEREWOLF in [roles[seat] for seat in dead]
        pack_wins = not village_wins and Team.TANNER not in dead_teams
    else:
        village_wins = not dead
        pack_wins = dead_teams == {Team.VILLAGE}  # Of the pack, only minions can be at the table.
    won = {Team.VILLAGE: village_wins, Team.WEREWOLF: pack_wins}
    return {seat: team for seat, team in teams.items() if won.get(team, seat in dead)}


ONE_NIGHT = Rulebook(
    title="One Night",
    players=range(3, 11),
    center_cards=len(CENTER),
    options=(Option.LONE_WOLF,),
    roles=ROLES,
    script=one_night,
    objection=_objection,
)
