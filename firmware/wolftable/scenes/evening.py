"""The whole evening, from power-on until the table is shut down."""

import logging
from enum import Enum, auto

from wolftable.core.clock import SECOND
from wolftable.core.deck_names import whole_box
from wolftable.core.script import race
from wolftable.hardware.events import TABLE_BUTTON, Fault
from wolftable.output.screen.frames import Icon, Notice, PointerItem
from wolftable.output.voice.lines import Announcer, Line, line
from wolftable.scenes import menu
from wolftable.scenes.asking import Question, ask_anyone, is_sure, table_tap
from wolftable.scenes.game import play
from wolftable.scenes.introduction import introduce
from wolftable.scenes.lobby import Dealing, lobby
from wolftable.scenes.silence import (
    does_without_speaker,
    has_fallen_silent,
    speaker_lost,
    wait_for_speaker,
)
from wolftable.scenes.teaching import teach
from wolftable.scenes.troubles import tell_troubles
from wolftable.storage.journal import Match
from wolftable.table import Activity, Hold, Phase, Table
from wolftable.table.outputs import RunSelfTest

log = logging.getLogger(__name__)

_CARRY_ON = PointerItem("carry-on", "Carry on")
_NEW_GAME = PointerItem("new-game", "New game")


class _Outcome(Enum):
    """How a stretch of a game ends."""

    PLAYED_OUT = auto()
    TAKEN_BACK = auto()
    INTERRUPTED = auto()


async def evening(table: Table) -> None:
    """Ends only when the table button is held."""
    table.switched_on = table.now
    await race(_games(table), _table_hold(table))
    table.begin(Activity.GOODBYE)
    table.watch(())
    table.light({})
    table.draw(Notice(id="goodbye", title="Good night", text="Shutting down", picture=Icon.PLUG))
    await table.cut_in(line("menu.goodbye"))


async def _table_hold(table: Table) -> None:
    while True:
        event = await table.event()
        if isinstance(event, Hold) and event.button == TABLE_BUTTON:
            return


async def _games(table: Table) -> None:
    table.outputs.commands.append(RunSelfTest())
    dealing, greeting = Dealing(table), None
    if match := table.storage.journal.interrupted():
        if await race(_wants_to_carry_on(table), tell_troubles(table)):
            greeting = await _host(table, match, dealing)
        else:
            table.storage.journal.end(match)
            dealing.keep_seats(match)
    elif not table.storage.cards:
        await race(_teach_first_cards(table), table_tap(table), tell_troubles(table))
        dealing.gather()
    while True:
        match = await race(lobby(table, dealing, greeting), table_tap(table))
        if match is None:
            greeting = None
            table.begin(Activity.MENU)
            await menu.in_lobby(table, dealing)
            continue
        log.info("A game begins: %s, %d players.", match.variant, len(match.seats))
        greeting = await _host(table, match, dealing)


async def _teach_first_cards(table: Table) -> None:
    table.draw(
        Notice(id="teach.first", title="Hello", text="Teach me the cards", picture=Icon.CARDS)
    )
    await table.say(line("teach.first"))
    await teach(table, whole_box(), set())


async def _wants_to_carry_on(table: Table) -> bool:
    table.begin(Activity.RESUMING)
    table.announce(line("resume.offer"))
    question = Question("resume.offer", "Game interrupted", [_CARRY_ON, _NEW_GAME])
    while (item := await ask_anyone(table, question)) == _NEW_GAME:
        if await is_sure(table, "resume.new-game", item):
            break
    table.hush()
    table.go_dark()
    return item == _CARRY_ON


async def _host(table: Table, match: Match, dealing: Dealing) -> Line | None:
    """Sees a game through and keeps its seats. Gives the lobby's greeting, if not the usual one."""
    table.match = match
    table.announcer = Announcer(match.setup.pace, match.setup.moves, match.setup.seed)
    if does_without_speaker(table):
        table.health.heed(Fault.NO_SPEAKER)
    outcome = await _play_with_pauses(table, match)
    table.match, table.has_a_cover_on = None, False
    if outcome is _Outcome.TAKEN_BACK:
        await _take_back(table)
        dealing.reopen(match)
        return line("lobby.back")
    table.storage.journal.end(match)
    if outcome is _Outcome.INTERRUPTED:
        await table.say(line("end.abandoned"))
    dealing.keep_seats(match)
    return None


async def _play_with_pauses(table: Table, match: Match) -> _Outcome:
    """A pause, a fault and a power cut share one path: drop the scene, and enter it again."""
    while True:
        outcome = await race(_play_out(table, match), _interruption(table, match))
        if outcome is not _Outcome.INTERRUPTED or not await _pause(table, match):
            return outcome


async def _pause(table: Table, match: Match) -> bool:
    """Whether the game goes on."""
    if has_fallen_silent(table):
        await race(wait_for_speaker(table, match), table_tap(table))
        if not has_fallen_silent(table):
            return True
    return await menu.in_game(table, match)


async def _play_out(table: Table, match: Match) -> _Outcome:
    if not (match.entries or await introduce(table, match)):
        return _Outcome.TAKEN_BACK
    await play(table, match)
    return _Outcome.PLAYED_OUT


async def _take_back(table: Table) -> None:
    log.info("The deal is taken back.")
    table.storage.journal.discard()
    table.begin(Activity.DEALING)
    table.hush()
    table.draw(Notice(id="lobby.back", title="Back to dealing", picture=Icon.CARDS))
    await table.wait(SECOND)  # Others are pressing too, and in the lobby a tap gives up a seat.


async def _interruption(table: Table, match: Match) -> _Outcome:
    await race(table_tap(table), _screen_lost(table, match), speaker_lost(table))
    return _Outcome.INTERRUPTED


async def _screen_lost(table: Table, match: Match) -> None:
    """With cards the night needs no screen. With buttons, every answer comes on it."""
    while match.with_cards or table.outputs.phase is not Phase.NIGHT or table.has_screen:
        await table.event(table.now + SECOND)
