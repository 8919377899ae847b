"""The bots' night moves, which leave every call as long as it would have been."""

from wolftable.core.clock import NEVER, SECOND
from wolftable.core.script import Wait
from wolftable.party.bots.circle import Bot, Circle
from wolftable.sim.players.bots.guarded_mind import GuardedMind

_PAUSE = SECOND, 2 * SECOND
"""From a turn's first word. The shortest turn leaves more time than this."""
_LAST_SECONDS = 2
"""A pack that decides in deliberation is given so long to see it, so the call ends no later."""


async def take_turn(circle: Circle) -> None:
    """One of the bots that are awake chooses, unless a person who is awake does."""
    if circle.game.turn is None:
        return
    await circle.wait(circle.rng.randrange(*_PAUSE))  # Drawn whoever is awake.
    bot = next((bot for bot in circle.bots if bot.view.awake), None)
    if bot is None:
        return
    await circle.until(lambda: bot.ask)
    mind = await bot.think()
    await _leave_it_to_people(circle, bot)
    await _choose(bot, mind)


async def _leave_it_to_people(circle: Circle, bot: Bot) -> None:
    """Until the last moment. The wolves get a longer one, while a person can make use of it."""
    turn, view = circle.game.turn, bot.view
    people = [seat for seat in view.awake if seat in circle.people]
    may_get_longer = bool(turn and turn.always_awake)
    is_deliberating, before = False, view.seconds or 0
    while people:
        seconds, is_anybody_there = bot.view.seconds or 0, any(map(circle.can_reach, people))
        is_deliberating, before = is_deliberating or seconds > before, seconds
        is_late = seconds <= _LAST_SECONDS
        if is_deliberating and (is_late or not is_anybody_there):
            return
        if is_late and not (may_get_longer and is_anybody_there):
            return
        await Wait(NEVER)


async def _choose(bot: Bot, mind: GuardedMind) -> None:
    view = bot.view
    if view.choice is None:
        return
    legal = [each.move.targets for each in view.choice.going_on_from(view.picked)]
    left = [place for place in mind.choose(view.choice.verb, legal) if place not in view.picked]
    while ask := bot.ask:
        picks, left = left[: ask.count], left[ask.count :]
        await bot.pick(picks)
        if not picks:
            return
