"""A sound card's own volume controls, which ALSA sets to -20 dB on a card that is new to it."""

import logging
import subprocess

from wolftable.hardware.board import SoundCard

_log = logging.getLogger(__name__)

_OUTPUTS = ("Master", "PCM", "Speaker", "Headphone")
"""Not every playback control: a headset's "Mic" would play the room back through the speaker."""
_PATIENCE_SECONDS = 5


def turn_up(card: SoundCard) -> None:
    """Unmutes the card and sets it to 0 dB, so that only the table's volume decides."""
    try:
        controls = _amixer(card, "scontrols")
        for control in (name for name in _OUTPUTS if f"'{name}',0" in controls):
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


def _amixer(card: SoundCard, *words: str) -> str:
    return subprocess.run(
        ["amixer", "-D", f"hw:CARD={card.name}", *words],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=_PATIENCE_SECONDS,
    ).stdout
