import re
import subprocess
import sys
from contextlib import contextmanager
from math import inf
from random import Random

import pytest

from support.served import serving
from wolftable.sim.simulator.host import Host
from wolftable.sim.simulator.plan import GamePlan
from wolftable.sim.simulator.taps import DOUBLE_TAP
from wolftable.storage.home import find_home
from wolftable_engine.records import read_record
from wolftable_engine.values import Deal, Role, Variant

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gil")


class Visitor:
    """Somebody at the page, without the page."""

    def __init__(self, host):
        self.host = host
        self.reports = []

    @property
    def view(self):
        return self.host.report()[0]

    @property
    def actions(self):
        return [action["id"] for action in self.view["hint"]["actions"]]

    def order(self, do, **details):
        self.host.obey({"do": do, **details})

    def play(self, **plan):
        self.order("play", plan=plan)
        self.order("speed", speed=5)
        self.until(lambda view: "Hold your button" in view["hint"]["text"])

    def begin(self, **plan):
        self.play(**plan)
        self.choose("hold")
        self.until(lambda view: view["hour"]["name"] == "night")

    def choose(self, action):
        self.until(lambda view: action in [each["id"] for each in view["hint"]["actions"]])
        self.order("choose", action=action)

    def tap(self, spot=0):
        """Whichever button is in that spot, as a finger would."""
        hint = self.view["hint"]
        self.order("choose", action=hint["actions"][spot]["id"], hint=hint["id"])

    def tell(self, truth):
        """With a breath after it, so that the next is no double tap."""
        self.order("truth", id=truth["id"])
        self.order("away", on=True)
        self.host.pass_time(DOUBLE_TAP + 0.1)
        self.order("away", on=False)

    def drag(self, source, target=None):
        self.order("drag", **{"from": source, "to": target})

    def until_told(self, words):
        return self.until(lambda view: words in view["hint"]["text"])

    def until_asked(self):
        return self.until(lambda view: view["clock"] == "waiting")

    def pause(self):
        self.act("press table", "release table")
        self.until_told("menu")

    def send_home(self, name):
        self.pause()
        for item in ("A player leaves", name):
            self.wait(1)
            while item not in self.view["screen"]["text"]:
                self.choose("tap")
                self.wait(0.6)
            self.choose("hold")
        self.wait(2)
        self.choose("table-button")

    def moves(self):
        """All that the table has on record. It opens the workshop."""
        self.order("see-all", on=True)
        rounds = read_record(self.host.record()).rounds
        return [str(move) for each in rounds for move in (*each.night, *each.day)]

    def point(self, place):
        self.until(lambda view: place in view["hint"]["targets"])
        self.order("point", at=place)

    def act(self, *acts):
        for act in acts:
            self.order("act", act=act)

    def wait(self, seconds):
        """In table time, unless the clock stops first."""
        session = self.host.session
        end = session.rehearsal.now() + seconds * 1e6
        self.until(lambda _: session.rehearsal.now() >= end or session.is_waiting())

    def until(self, condition):
        for _ in range(5000):
            self.reports.append(self.host.report())
            if condition(view := self.reports[-1][0]):
                return view
            self.host.pass_time(0.04)
        raise AssertionError(f"It never came. The hint is: {view['hint']}")


@pytest.fixture
def arrive(tmp_path):
    hosts = []

    def arrive(seed=0, games=tmp_path / "games.sqlite"):
        hosts.append(Host(games, Random(seed), longest_stretch=inf))
        return Visitor(hosts[-1])

    yield arrive
    for host in hosts:
        host.close()


@pytest.fixture
def visitor(arrive):
    return arrive()


@pytest.fixture
def dealt(visitor, monkeypatch):
    """Begins a brisk game with just these cards, seat 1 first. With no centre it is classic."""

    def dealt(seats, center="", **plan):
        game = Variant.ONE_NIGHT if center else Variant.CLASSIC
        cards = tuple(map(Role, seats.split())), tuple(map(Role, center.split()))
        names = NAMES[: len(cards[0])]
        for way in ("deal", "first_deal"):
            monkeypatch.setattr(GamePlan, way, lambda it, _: Deal(game, *cards, it.options, names))
        visitor.begin(game=game, deck=f"{seats} {center}".split(), pace="brisk", **plan)
        visitor.order("speed", speed=20)
        return visitor

    return dealt


@pytest.fixture
def address():
    """Of a seeded simulator that keeps its own time. It starts faster than the command."""
    with serving(Host(find_home(emulated=True).games, Random(0))) as (address, _):
        yield address


@pytest.fixture
def simulate():
    """Runs the command itself, and gives its process and the address that it prints."""

    @contextmanager
    def simulate(*arguments):
        command = [sys.executable, "-m", "wolftable", "simulate", "--no-browser", *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, **pipes) as process:
            try:
                address = re.search(r"http://\S+", process.stdout.readline())
                yield process, address and address[0]
            finally:
                process.terminate()

    return simulate
