"""The roles of a deck, explained to a newcomer. It is told nothing of who holds which."""

from collections.abc import Collection, Iterable

from wolftable.output.screen.frames import Notice
from wolftable.output.titles import role_title
from wolftable.output.voice.lines import line
from wolftable.scenes import pacing
from wolftable.table import Table
from wolftable.table.prompt import Prompt
from wolftable_engine.deal import Option, Variant
from wolftable_engine.decks import in_wake_order, options_of
from wolftable_engine.roles import Role

_CHANGES = {
    Option.LONE_WOLF: Role.WEREWOLF,
    Option.PEACEFUL_FIRST_NIGHT: Role.WEREWOLF,
    Option.SELF_HEAL: Role.HEALER,
    Option.EVIL_MAGICIAN: Role.MAGICIAN,
}
"""The role whose explanation tells of each option."""


async def explain_roles(
    table: Table, game: Variant, deck: Iterable[Role], options: Collection[Option]
) -> None:
    """Each role once, in waking order. A tap skips to the next, and a hold skips them all."""
    variants = {_CHANGES[option]: option for option in options_of(game) if option in options}
    try:
        with table.prompt(table.any_button) as prompt:
            for role in in_wake_order(game, set(deck)):
                words = line(f"explain.{role}").worded(variants.get(role, game))
                text = "Tap: next. Hold: stop"
                table.draw(Notice(id="explain", title=role_title(role), text=text, picture=role))
                if not await _hears_more(table, prompt, table.announce(words) + pacing.COUNT):
                    return
    finally:
        table.hush()


async def _hears_more(table: Table, prompt: Prompt, until: int) -> bool:
    while (event := await table.event(until)) and not prompt.tapped(event):
        if prompt.held(event):
            return False
    return True
