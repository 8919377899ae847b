"""Made-up roles, written into a copy of the source as the manual says.

Their names and verbs are no published role's, so that adding a real one cannot clash with them.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import wolftable
import wolftable_engine

NAMES = """    WARDEN = "warden"
    GREY_WOLF = "grey-wolf"
    SLY_WOLF = "sly-wolf"
    LAZY_WOLF = "lazy-wolf"
    PEDLAR = "pedlar"
"""
VERBS = """    GUARDS = "guards"
    BITES = "bites"
    SELLS = "sells"
"""
RULES = """
from wolftable_engine.effects import Mark, Marked

class Warden(OneNightRole):
    role, wakes = Role.WARDEN, 0.5
    def turns(self, night):
        return (Turn("shield", (night.living - 1,)),)
    async def act(self, village, seat):
        await self.may(village, seat, Verb.GUARDS, one_of(village.others(seat)))
    def effects(self, move):
        return (Marked(move.target, Mark("shield", locks=True)),)

class GreyWolf(OneNightRole):
    role, team, is_wolf, wakes_with = Role.GREY_WOLF, Team.WEREWOLF, True, Role.WEREWOLF
    wakes, center_cards = 3.1, 1
    def turns(self, night):
        return (Turn("turn", (night.living - 1,), moves_cards=True),)
    async def act(self, village, seat):
        await self.may(village, seat, Verb.BITES, one_of(village.others(seat)), must=True)
    def effects(self, move):
        return (Exchanged("c4", move.target),)

class SlyWolf(OneNightRole):
    role, team, is_wolf, wakes_with = Role.SLY_WOLF, Team.WEREWOLF, True, Role.WEREWOLF
    wakes, rule = 3.2, "The sly wolf may view one other seat's card."
    def turns(self, night):
        return (Turn("look", (night.living - 1,), looks=True),)
    async def act(self, village, seat):
        await self.may(village, seat, Verb.VIEWS, one_of(village.others(seat)))

class LazyWolf(OneNightRole):
    role, team, is_wolf = Role.LAZY_WOLF, Team.WEREWOLF, True

class Pedlar(OneNightRole):
    role, wakes, moves_others = Role.PEDLAR, 7.5, True
    def turns(self, night):
        return (Turn("give", (night.center, night.living), moves_cards=True),)
    async def act(self, village, seat):
        await self.may(village, seat, Verb.SELLS, (village.center, village.seats))
    def effects(self, move):
        return Shown(move.seat, move.targets[0]), Exchanged(*move.targets)
"""
LINES = """
[warden]
wake = "Warden, wake up."
shield = "You may shield another player."
sleep = "Warden, close your eyes."

[sly-wolf]
wake = "Sly wolf, wake up."
look = "You may see another player's card."
sleep = "Sly wolf, close your eyes."

[pedlar]
wake = "Pedlar, wake up."
give.any = "You may see a centre card, and must then give it to a player."
give.more = "Give it to"
sleep = "Pedlar, close your eyes."

[retell]
guards = "The {role}, | {seat}, | shielded | {other}."
sells = "The {role}, | {seat}, | gave | {place} | to {other}."
"""


def add_rules(folder):
    engine = shutil.copytree(Path(wolftable_engine.__file__).parent, folder / "wolftable_engine")
    for file, before, new in [
        ("roles.py", "    HUNTER = ", NAMES),
        ("moves.py", "    BINDS = ", VERBS),
        ("one_night/roles.py", "\nROLES = ", RULES),
    ]:
        text = (engine / file).read_text("utf-8")
        (engine / file).write_text(text.replace(before, new + before), "utf-8")


def run_stories(folder, stories):
    """Runs a file of tests on a copy that has the roles' rules and lines, and nothing else."""
    add_rules(folder)
    _add_lines(folder)
    command = [sys.executable, "-m", "pytest", "-n0", "-q", "--tb=short", stories]
    env = {**os.environ, "PYTHONPATH": str(folder)}
    return subprocess.run(command, env=env, capture_output=True, text=True, check=False)


def _add_lines(folder):
    firmware = shutil.copytree(Path(wolftable.__file__).parent, folder / "wolftable")
    (firmware / "output/voice/catalogue/new.toml").write_text(LINES, "utf-8")
