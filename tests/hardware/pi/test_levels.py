"""A script stands in for amixer. It logs its words, and answers as amixer does."""

import os

import pytest

from wolftable.hardware.board import SoundCard
from wolftable.hardware.pi.levels import turn_up

pytestmark = pytest.mark.skipif(os.name != "posix", reason="The stand-in amixer is a script.")

HEADSET = SoundCard("Device", "USB-Audio - USB Audio Device")
AT_0_DB = "  Mono: Playback 30 [100%] [0.00dB] [on]"
AMIXER = """#!/bin/sh
echo "$*" >> "$0.log"
case $3 in
scontrols) printf "Simple mixer control '%s',0\\n" {controls} ;;
sset) echo "{state}" ;;
esac
"""


@pytest.fixture
def settings_made(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    def settings_made(state=AT_0_DB, controls="Speaker Mic"):
        amixer = tmp_path / "amixer"
        amixer.write_text(AMIXER.format(state=state, controls=controls))
        amixer.chmod(0o755)
        turn_up(HEADSET)
        calls = (tmp_path / "amixer.log").read_text().splitlines()
        return [call.removeprefix("-D hw:CARD=Device sset ") for call in calls[1:]]

    return settings_made


def test_the_speaker_goes_to_0_db_and_the_microphone_is_left_alone(settings_made):
    assert settings_made() == ["Speaker playback 0dB unmute"]


def test_a_cards_only_control_is_set_whatever_its_name(settings_made):
    assert settings_made(controls="'Boom Box'") == ["Boom Box playback 0dB unmute"]


@pytest.mark.parametrize("state", ["", "  Mono: Playback 0 [0%] [0.00dB] [on]"])
def test_a_card_whose_decibels_are_missing_or_wrong_goes_to_full(settings_made, state):
    assert settings_made(state)[-1] == "Speaker playback 100% unmute"


def test_without_amixer_the_log_says_what_to_install(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("PATH", str(tmp_path))
    turn_up(HEADSET)
    assert "alsa-utils" in caplog.text
