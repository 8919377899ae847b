"""Real threads on the real clock. Each test waits for work to be done, never for time to pass."""

import threading
from contextlib import closing

import pytest

from wolftable.app.startup import running
from wolftable.app.understudy import Understudy
from wolftable.core.clock import SECOND, WallClock
from wolftable.hardware.events import TABLE_BUTTON, Edge
from wolftable.output.lamps.patterns import Pattern
from wolftable.sim.emulator import Emulator
from wolftable.storage.settings import Settings, SettingsFile
from wolftable_wiring.build import full

PATIENCE = 20


def test_a_tap_made_while_the_scene_waits_for_the_disk_is_sensed_and_nothing_is_shown_early():
    emulator = Emulator(full(2), clock=WallClock())
    levels, is_saved, edges = [], threading.Event(), []

    def table_button():
        if len(levels) == 1:
            is_saved.set()
        return levels.pop() if levels else True

    async def scene(table):
        await table.wait(SECOND // 5)
        table.light({1: Pattern.POINTER})
        levels.extend([True] * 6 + [False] * 10)
        assert is_saved.wait(PATIENCE)  # As a commit would block.
        assert not any(run.panel.hardware._lamps._wanted[1])
        while len(edges) < 2 and (event := await table.event(table.now + SECOND)):
            edges.extend([(event.button, event.down)] if isinstance(event, Edge) else [])

    emulator.header.sensors[emulator.build.pins["table_button"]] = table_button
    settings = SettingsFile(None, Settings(build=emulator.build))
    with closing(emulator.connect()) as board, running(board, settings, None) as run:
        run.perform(scene(run.table))
    assert edges == [(TABLE_BUTTON, True), (TABLE_BUTTON, False)]


def test_the_loop_gets_the_panel_back_only_once_the_thread_has_let_go():
    has_begun, may_end, steps = threading.Event(), threading.Event(), []

    def work():
        has_begun.set()
        may_end.wait(PATIENCE)
        steps.append("worked")
        return 0

    with closing(Understudy(work, WallClock())) as understudy:
        with understudy.covering():
            assert has_begun.wait(PATIENCE)
            threading.Timer(0.01, may_end.set).start()
        steps.append("back")
    assert steps[-2:] == ["worked", "back"]


def test_an_error_in_the_thread_is_raised_in_the_loop():
    has_failed = threading.Event()

    def work():
        has_failed.set()
        raise KeyError("a bug")

    understudy = Understudy(work, WallClock())
    with closing(understudy), pytest.raises(KeyError, match="a bug"), understudy.covering():
        has_failed.wait(PATIENCE)
