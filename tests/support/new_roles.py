"""Roles that the box does not have, written into a copy of the source as the manual says."""

import shutil
from pathlib import Path

import wolftable
import wolftable_engine

NAMES = """    SENTINEL = "sentinel"
    ALPHA_WOLF = "alpha-wolf"
    MYSTIC_WOLF = "mystic-wolf"
    DREAM_WOLF = "dream-wolf"
    WITCH = "witch"
"""
VERBS = """    SHIELDS = "shields"
    TURNS = "turns"
    GIVES = "gives"
"""
RULES = """
from wolftable_engine.effects import Mark, Marked

class Sentinel(OneNightRole):
    role, wakes = Role.SENTINEL, 0.5
    def turns(self, night):
        return (Turn("shield", (night.living - 1,)),)
    async def act(self, village, seat):
        await self.may(village, seat, Verb.SHIELDS, one_of(village.others(seat)))
    def effects(self, move):
        return (Marked(move.target, Mark("shield", locks=True)),)

class AlphaWolf(OneNightRole):
    role, team, is_wolf, wakes_with = Role.ALPHA_WOLF, Team.WEREWOLF, True, Role.WEREWOLF
    wakes, center_cards = 3.1, 1
    def turns(self, night):
        return (Turn("turn", (night.living - 1,), moves_cards=True),)
    async def act(self, village, seat):
        await self.may(village, seat, Verb.TURNS, one_of(village.others(seat)), must=True)
    def effects(self, move):
        return (Exchanged("c4", move.target),)

class MysticWolf(OneNightRole):
    role, team, is_wolf, wakes_with = Role.MYSTIC_WOLF, Team.WEREWOLF, True, Role.WEREWOLF
    wakes = 3.2
    def turns(self, night):
        return (Turn("look", (night.living - 1,), looks=True),)
    async def act(self, village, seat):
        await self.may(village, seat, Verb.VIEWS, one_of(village.others(seat)))

class DreamWolf(OneNightRole):
    role, team, is_wolf = Role.DREAM_WOLF, Team.WEREWOLF, True

class Witch(OneNightRole):
    role, wakes = Role.WITCH, 7.5
    def turns(self, night):
        return (Turn("give", (night.center, night.living), moves_cards=True),)
    async def act(self, village, seat):
        await self.may(village, seat, Verb.GIVES, (village.center, village.seats))
    def effects(self, move):
        return Shown(move.seat, move.targets[0]), Exchanged(*move.targets)
"""
LINES = """
[sentinel]
wake = "Sentinel, wake up."
shield = "You may shield another player."
sleep = "Sentinel, close your eyes."

[mystic-wolf]
wake = "Mystic wolf, wake up."
look = "You may see another player's card."
sleep = "Mystic wolf, close your eyes."

[witch]
wake = "Witch, wake up."
give = "You may see a centre card, and must then give it to a player."
sleep = "Witch, close your eyes."

[retell]
shields = "The {role}, | {seat}, | shielded | {other}."
gives = "The {role}, | {seat}, | gave | {place} | to {other}."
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


def add_lines(folder):
    firmware = shutil.copytree(Path(wolftable.__file__).parent, folder / "wolftable")
    (firmware / "output/voice/catalogue/new.toml").write_text(LINES, "utf-8")
