"""The lobby: people join and deal, and the cards are the whole set-up."""

from dataclasses import replace

from wolftable.core.clock import NEVER, SECOND
from wolftable.core.script import race
from wolftable.hardware.events import Edge, Fault, Reading, Trouble
from wolftable.output.voice.lines import line
from wolftable.scenes.lobby.dealing import Dealing, Stranger
from wolftable.scenes.lobby.opening import open_game, pace_of, refuse_stranger
from wolftable.scenes.lobby.prompts import prompt_players
from wolftable.scenes.troubles import tell_troubles
from wolftable.storage.journal import Match
from wolftable.table import Event, Hold, Phase, Table, Tap
from wolftable.table.gestures import HOLD
from wolftable.table.prompt import DEAF, Prompt

__all__ = ["Dealing", "lobby"]

_TIME_TO_TAP_A_CARD = 2 * SECOND


async def lobby(table: Table, dealing: Dealing) -> Match:
    table.outputs.phase = Phase.LOBBY
    table.announcer = replace(table.announcer, pace=pace_of(table), moves=table.settings.moves)
    table.watch(table.health.readers)
    table.announce(line("end.next" if dealing.seats else f"lobby.{dealing.game}"))
    while True:
        stranger = await race(
            _deal(table, dealing), prompt_players(table, dealing), tell_troubles(table)
        )
        if stranger:
            await refuse_stranger(table, dealing, stranger)
        elif match := await open_game(table, dealing):
            return match


async def _deal(table: Table, dealing: Dealing) -> Stranger | None:
    """Ends when somebody holds to begin, or with a card that the table does not know."""
    for reading in list(table.readers.readings.values()):
        if stranger := dealing.read(reading):
            return stranger
    ready_from = NEVER
    with table.prompt(table.health.seat_pods(dealing.game)) as prompt:
        prompt.opens = table.now  # Nothing came before that a late press could have been meant for.
        while True:
            ready_from = min(ready_from, table.now + DEAF) if all(dealing.uids) else NEVER
            event = await table.event()
            assert event is not None
            if isinstance(event, Reading) and (stranger := dealing.read(event)):
                return stranger
            if not isinstance(event, Hold) or event.button not in dealing.seats:
                _seat(table, dealing, prompt, event)
            elif event.began >= ready_from and await _is_only_a_hold(table, dealing, event):
                return None


def _seat(table: Table, dealing: Dealing, prompt: Prompt, event: Event) -> None:
    match event:
        case Tap(pod, began) | Hold(pod, began) if prompt.counts(pod, began):
            # With a card dealt, a slow tap is a hold that was let go too soon.
            is_failed_hold = dealing.card_of(pod) and table.now - began > HOLD / 2
            if pod not in dealing.seats:
                dealing.join(pod)
            elif not is_failed_hold:
                dealing.leave(pod)
        case Trouble(Fault.BUTTON_STUCK, pods, mended=False):
            for pod in pods:  # It joined by itself.
                dealing.leave(pod)


async def _is_only_a_hold(table: Table, dealing: Dealing, hold: Hold) -> bool:
    """A seat with no reader may be keeping its button down to deal, so its hold has to wait."""
    until = table.now if table.health.reads(hold.button) else table.now + _TIME_TO_TAP_A_CARD
    while event := await table.event(until):
        if isinstance(event, Reading) and event.uid:
            dealing.read(event)
            return False
        if isinstance(event, Edge) and event.button == hold.button:
            break
    return True
