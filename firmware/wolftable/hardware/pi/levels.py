"""A sound card's own volume controls, which ALSA sets to -20 dB on a card that is new to it."""

import logging
import re
import subprocess

from wolftable.hardware.board import SoundCard

_log = logging.getLogger(__name__)

_OUTPUTS = ("Master", "PCM", "Speaker", "Headphone")
"""Not every playback control: a headset's "Mic" would play the room back through the speaker."""
_PATIENCE_SECONDS = 5


def turn_up(card: SoundCard) -> None:
    """Unmutes the card and sets it to 0 dB, so that only the table's volume decides."""
    try:
        for control in _outputs(card):
            state = _amixer(card, "sset", control, "playback", "0dB", "unmute")
            # Some cards have no scale in decibels, and some call their lowest level 0 dB.
            if "dB]" not in state or "[0%]" in state:
                _amixer(card, "sset", control, "playback", "100%", "unmute")
    except (OSError, subprocess.TimeoutExpired) as error:
        _log.warning(
            "The sound card %s may be quiet, since amixer (from alsa-utils) failed: %s",
            card.name,
            error,
        )


def _outputs(card: SoundCard) -> list[str]:
    """The controls that set the speaker's level. A card's only one may have any name."""
    controls = re.findall("'(.*)',0", _amixer(card, "scontrols"))
    return [name for name in controls if name in _OUTPUTS or len(controls) == 1]


def _amixer(card: SoundCard, *words: str) -> str:
    return subprocess.run(
        ["amixer", "-D", f"hw:CARD={card.name}", *words],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=_PATIENCE_SECONDS,
    ).stdout
