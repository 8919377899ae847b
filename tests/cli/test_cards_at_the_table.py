import os
import subprocess
import sys
from pathlib import Path

import pytest

from wolftable.storage.home import find_home
from wolftable.storage.taught_cards import TaughtCards

STORY = """
import sys
from pathlib import Path
from support.stand_ins import become_a_pi
from wolftable.cli import main
from wolftable.core.clock import SECOND, VirtualClock
from wolftable.sim.emulator import Emulator
from wolftable_wiring.build import full

class Waiting(VirtualClock):
    def sleep_until(self, moment):
        if tags and moment >= 3 * SECOND * (len(sys.argv) - len(tags)):
            table.put(len(tags), bytes.fromhex(tags.pop(0)))
        super().sleep_until(moment)

tags = sys.argv[1:]
table = Emulator(full(), clock=Waiting())
become_a_pi(table, Path("."))
main(["cards", "teach", "seer"])
"""


pytestmark = pytest.mark.skipif(os.name != "posix", reason="The stand-in Pi has a shell script.")


def teach_the_seer(folder, *uids):
    """The tags are laid three seconds apart, each on a pod of its own."""
    env = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[1])}
    command = [sys.executable, "-c", STORY, *uids]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, timeout=120)


def test_a_card_tapped_on_any_reader_is_taught(tmp_path):
    assert teach_the_seer(tmp_path, "04112233445566").stdout == b"Taught 1 card.\n"
    assert dict(TaughtCards(find_home().cards)) == {"04112233445566": "seer"}


def test_a_phone_is_refused_with_the_reason_and_a_short_uid_is_warned_of(tmp_path):
    said = teach_the_seer(tmp_path, "08010203", "8804a23b").stderr.decode()
    assert "Pod 2: A phone or a bank card." in said
    assert "8804a23b looks cut short" in said
    assert dict(TaughtCards(find_home().cards)) == {"8804a23b": "seer"}
