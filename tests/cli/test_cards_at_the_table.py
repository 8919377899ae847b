import os
import subprocess
import sys
from pathlib import Path

import pytest

from wolftable.storage.home import find_home
from wolftable.storage.taught_cards import TaughtCards

STORY = """
from pathlib import Path
from support.stand_ins import become_a_pi
from wolftable.cli import main
from wolftable.core.clock import SECOND, VirtualClock
from wolftable.sim.emulator import Emulator
from wolftable_wiring.build import full

class Waiting(VirtualClock):
    def sleep_until(self, moment):
        if moment >= 3 * SECOND and not table.tags(5):
            table.put(5, bytes.fromhex("04112233445566"))
        super().sleep_until(moment)

table = Emulator(full(), clock=Waiting())
become_a_pi(table, Path("."))
main(["cards", "teach", "seer"])
"""


@pytest.mark.skipif(os.name != "posix", reason="The stand-in Pi has a shell script.")
def test_a_card_tapped_on_any_reader_is_taught(tmp_path):
    env = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[1])}
    command = [sys.executable, "-c", STORY]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, timeout=120)
    assert done.stdout == b"Taught 1 card.\n"
    assert dict(TaughtCards(find_home().cards)) == {"04112233445566": "seer"}
