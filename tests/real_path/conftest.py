"""The real clock runs here, so tests check what comes about, and never when."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing
from ctypes.util import find_library
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from wolftable.sim.players.cards import ROLES, UIDS
from wolftable.storage.home import find_home
from wolftable.storage.taught_cards import TaughtCards

CARDS = ("werewolf.1", "robber", "villager.1", "villager.2", "tanner", "hunter")


@pytest.fixture(scope="session")
def shim(tmp_path_factory):
    needs = {
        "Linux": sys.platform == "linux",
        "a C compiler": shutil.which("cc"),
        "the ALSA library": find_library("asound"),
        "uv sync --group real-path": find_spec("lgpio") and find_spec("spidev"),
    }
    if lacking := [need for need, is_met in needs.items() if not is_met]:
        is_required = os.environ.get("WOLFTABLE_REQUIRE_REAL_PATH") == "1"
        (pytest.fail if is_required else pytest.skip)(f"needs {', '.join(lacking)}")
    source = Path(__file__).with_name("shim.c")
    library = tmp_path_factory.mktemp("shim") / "shim.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
    return library


@pytest.fixture
def build_pi(shim):
    """Makes a `Pi` whose table has its settings and knows its cards."""
    from real_path.pi import Pi  # It imports what only Linux has.

    def build_pi(build, header_chip=15):
        home = find_home()
        home.settings.parent.mkdir()
        wiring = f'[wiring]\nbuild = "{build.kind}"\npods = {build.pods}\n'
        home.settings.write_text(f'pace = "brisk"\n{wiring}')
        cards = TaughtCards(home.cards)
        for name in CARDS:
            cards.teach(UIDS[name].hex(), ROLES[name])
        root = Path(stack.enter_context(TemporaryDirectory()))  # A socket's path must be short.
        return stack.enter_context(closing(Pi(root, shim, build, header_chip)))

    with ExitStack() as stack:
        yield build_pi
