import socket
import sys
import uuid
from contextlib import suppress

import pytest

from wolftable.app.watchdog import Watchdog

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")


@pytest.fixture(params=["path", "abstract"])
def systemd(request, tmp_path, monkeypatch):
    address = str(tmp_path / "notify") if request.param == "path" else f"@{uuid.uuid4()}"
    monkeypatch.setenv("NOTIFY_SOCKET", address)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(address.replace("@", "\0"))
        listener.setblocking(False)
        yield listener


def heard(listener):
    messages = []
    with suppress(BlockingIOError):
        while True:
            messages.append(listener.recv(99))
    return messages


def test_systemd_hears_ready_and_then_one_beat_a_second(systemd):
    watchdog = Watchdog()
    watchdog.ready()
    for now_us in range(0, 3_000_000, 10_000):
        watchdog.beat(now_us)
    assert heard(systemd) == [b"READY=1", *[b"WATCHDOG=1"] * 3]


def test_a_systemd_that_stops_listening_does_not_hold_up_the_game(systemd):
    watchdog = Watchdog()
    for second in range(1000):
        watchdog.beat(second * 1_000_000)
    heard(systemd)
    watchdog.beat(1000 * 1_000_000)
    assert heard(systemd) == [b"WATCHDOG=1"]
    systemd.close()
    watchdog.ready()


def test_started_by_hand_it_says_nothing(systemd, monkeypatch):
    monkeypatch.delenv("NOTIFY_SOCKET")
    watchdog = Watchdog()
    watchdog.ready()
    watchdog.beat(0)
    assert heard(systemd) == []
