"""A game whose speaker falls silent waits for it, since people go by the voice."""

from wolftable.core.script import race
from wolftable.hardware.events import Fault
from wolftable.output.screen.frames import Icon, Notice
from wolftable.output.voice.lines import line
from wolftable.scenes import pacing
from wolftable.storage.journal import Match
from wolftable.table import Activity, Phase, Table
from wolftable_engine.asks import Ballot

_WAITING = Notice(
    id="silence.waiting", title="No sound", text="Paused. Check the speaker", picture=Icon.WRENCH
)
_OFFER = Notice(
    id="silence.offer", title="No sound", text="Hold to go on with captions", picture=Icon.WRENCH
)
_JUST_AFTER_DAWN = 5
"""For so many seconds of talk, "wake up" may not have been heard."""


def has_fallen_silent(table: Table) -> bool:
    return bool(table.health.unheeded(Fault.NO_SPEAKER))


def does_without_speaker(table: Table) -> bool:
    """Whether it has never worked, or has been silent for longer than a dropout lasts."""
    if not has_fallen_silent(table):
        return False
    since = table.onsets[Fault.NO_SPEAKER]
    never_worked = since - table.switched_on < pacing.SPEAKER_STARTS
    return never_worked or table.now - since >= pacing.SPEAKER_MAY_RETURN


async def speaker_lost(table: Table) -> None:
    while not has_fallen_silent(table):
        await table.event()


async def wait_for_speaker(table: Table, match: Match) -> None:
    """Ends when the speaker is back and has said why it stopped, or captions are chosen."""
    table.begin(Activity.PAUSED)
    table.hush()
    table.light({})
    table.draw(_WAITING)
    await race(speaker_back(table), _offer_captions(table) if table.health.pods else table.idle())
    table.go_dark()
    if not table.health.suffers(Fault.NO_SPEAKER):
        await table.say(line("trouble.speaker-dropout"))
        table.health.heed(Fault.SPEAKER_DROPOUT)
    is_talk = table.outputs.phase is Phase.DAY and isinstance(match.game.ask, Ballot)
    if is_talk and match.seconds_talked < _JUST_AFTER_DAWN:
        await table.say(line("night.dawn"))


async def speaker_back(table: Table) -> None:
    while has_fallen_silent(table):
        await table.event()


async def _offer_captions(table: Table) -> None:
    """Not at once, or a hold meant for a choice would send the night on with every eye closed."""
    await table.wait(pacing.SPEAKER_MAY_RETURN)
    table.begin(Activity.RESUMING)
    table.draw(_OFFER)
    await table.hold(table.health.pods)
    table.health.heed(Fault.NO_SPEAKER)
