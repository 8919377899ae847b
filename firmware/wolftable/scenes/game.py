"""A game from the deck's announcement to the end, entered wherever its journal stands."""

from dataclasses import replace

from wolftable.core.clock import SECOND
from wolftable.output.screen.frames import Icon, Lobby, Notice
from wolftable.output.voice.lines import line
from wolftable.scenes import pacing, trial
from wolftable.scenes.day import day
from wolftable.scenes.ending import ending
from wolftable.scenes.morning import morning, mourn
from wolftable.scenes.night import night
from wolftable.storage.journal import Match
from wolftable.table import Activity, Phase, Table
from wolftable_engine.asks import Ballot, Dawn, Talk
from wolftable_engine.deal import Variant
from wolftable_engine.decks import in_wake_order


async def play(table: Table, match: Match) -> None:
    if not match.entries:
        await _introduce(table, match)
    while (ask := match.game.ask) is not None:
        table.announcer = replace(table.announcer, round=match.game.round)
        match ask:
            case Dawn() if match.variant is Variant.CLASSIC:
                await morning(table, match, ask)
            case Ballot():
                await day(table, match)
            case _ if match.unmourned:
                table.outputs.phase = Phase.DAY
                table.begin(Activity.NEWS)
                await mourn(table, match)
            case Talk():
                await trial.next_step(table, match, ask)
            case _:
                await night(table, match)
                if match.variant is Variant.ONE_NIGHT:
                    await day(table, match)
    await ending(table, match)


async def _introduce(table: Table, match: Match) -> None:
    deal = match.setup.deal
    deck = in_wake_order(deal.game, deal.deck)
    table.outputs.phase = Phase.LOBBY
    table.begin(Activity.DECK)
    table.watch(())
    table.draw(Lobby(id="lobby.deck", title="The deck", suggestion=deck))
    await table.cut_in(line("lobby.deck", deck=deck))
    if not match.with_cards:
        table.draw(Notice(id="lobby.put-away", title="Cards away", picture=Icon.BUTTON))
        await table.say(line("lobby.put-away"))
        await table.wait(pacing.GLANCE)
    await table.wait(SECOND // 2)
