import json
import re

import pytest

from wolftable.hardware.events import Fault
from wolftable.sim.players.acts import Press, Put
from wolftable.tools.install import texts
from wolftable_wiring.build import full, starter


def report(pi):
    return json.loads(pi.output.splitlines()[-1])


@pytest.mark.parametrize("header_chip", [0, 4, 15])
@pytest.mark.parametrize(
    ("build", "readers"), [(full(), 16), (starter(), 1)], ids=["full", "starter"]
)
def test_the_doctor_finds_every_part_wherever_the_header_is(build_pi, build, readers, header_chip):
    pi = build_pi(build, header_chip)
    assert pi.run("doctor", "--quick", "--json") == 0, pi.output
    assert [reader["version"] for reader in report(pi)["readers"]] == [0x92] * readers
    assert pi.is_dark


def test_the_doctor_feels_a_sagging_supply_and_overhears_a_held_miso(build_pi):
    from real_path.kernel import VOLTAGE_ALARM

    pi = build_pi(starter())
    pi.kernel.write(VOLTAGE_ALARM, "1\n")
    pi.table.strike(Fault.MISO_HELD)
    pi.run("doctor", "--json")
    found = {finding["fault"] for finding in report(pi)["wrong"] + report(pi)["notes"]}
    assert found >= {Fault.UNDERVOLTAGE, Fault.MISO_HELD}


@pytest.mark.parametrize(
    ("build", "header_chip", "act"),
    [(full(), 4, Put(1, "werewolf.1")), (starter(), 0, Press(1))],
    ids=["full", "starter"],
)
def test_the_service_blanks_what_a_killed_table_left_lit(build_pi, build, header_chip, act):
    pi = build_pi(build, header_chip)
    pi.start("play")
    pi.wait_for(lambda: "The table is up" in pi.output)
    pi.act(act)
    pi.wait_for(lambda: pi.is_lit and any(pi.table.screen_pixels()))
    pi.kill()
    assert pi.is_lit
    assert any(pi.table.screen_pixels())
    [words] = re.findall("ExecStopPost=-/py -m wolftable (.*)", texts.unit("ann", "/py", None))
    assert (pi.run(*words.split()), pi.output) == (0, "")
    assert pi.is_dark
    assert not any(any(board.duties()) for board in pi.table.lamp_boards.values())  # OE aside.


def test_each_device_that_will_not_open_is_named_with_its_cure(build_pi):
    def refusal():
        assert pi.run("play", "--blank") == 1
        return pi.output

    pi = build_pi(full())
    devices = pi.kernel.root / "dev"
    pi.kernel.forbidden.add("gpiochip11")  # Not the header's, so it does not matter.
    (devices / "i2c-3").unlink()
    assert re.match("/dev/i2c-3 is missing.*dtoverlay=i2c-gpio,bus=3", refusal())
    pi.table.header.busy.add(4)
    assert refusal().startswith("GPIO4 (oled_reset) cannot be opened: 'GPIO busy'")
    (devices / "spidev0.0").unlink()
    assert re.match("/dev/spidev0.0 is missing.*dtparam=spi=on", refusal())
    pi.kernel.forbidden = {"gpiochip15"}
    assert re.match("This user may not open /dev/gpiochip15.*usermod -aG gpio", refusal())
    (devices / "gpiochip15").unlink()
    assert refusal().startswith("No /dev/gpiochip* is the header's")


def test_a_pi_5_without_lgpio_says_what_to_install(build_pi):
    pi = build_pi(full())
    pi.kernel.write("lgpio.py", "raise ImportError")  # In the working folder, so it is found first.
    assert pi.run("play") == 1
    assert re.search("apt install python3-lgpio.*on a Pi 5", pi.output)
