"""What the scenes are told when the lamps or the screen freeze in a real night."""

import pytest

from wolftable.hardware.events import Light
from wolftable.storage.settings import InputMode, Pace
from wolftable_wiring.build import full


@pytest.mark.parametrize("is_wired", [True, False])
def test_a_werewolfs_lamp_and_picture_go_dark_or_are_known_to_show(set_table, is_wired):
    evening = set_table(chips=True, build=full(6), pace=Pace.BRISK, moves=InputMode.BUTTONS)
    table = evening.backend.emulator
    table.wire_blanking(is_wired)
    evening.deal("werewolf werewolf robber", "villager seer villager")
    evening.hear_out("werewolf.wake")
    evening.wait(1)
    assert any(map(any, table.lamps()))
    assert any(table.screen_pixels())
    evening.do("fault lamps-frozen, fault oled-no-ack, wait 1.3")
    assert any(map(any, table.lamps())) == any(table.screen_pixels()) == (not is_wired)
    health = evening.rehearsal.loop.table.health
    assert health.may_show_a_secret == (set() if is_wired else set(Light))
