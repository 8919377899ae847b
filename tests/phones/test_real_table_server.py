"""The phones' server as a real child process, on real sockets."""

import asyncio
import os
import select
import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import Mock

import aiohttp
import pytest
from click.testing import CliRunner

from support.mixed_table import MixedTable
from wolftable.cli import main
from wolftable.phones.real_table.child import TableLine, join_modules
from wolftable.phones.real_table.process import ChildProcess
from wolftable.storage.home import find_home
from wolftable.storage.settings import SettingsFile
from wolftable.table.usher import Hitch
from wolftable_wiring.build import starter

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It looks into /proc.")

PATIENCE = 60


class ServedTable(MixedTable):
    """Emulated chips and a real child. Time stands still while the child is waited for."""

    def __init__(self, folder):
        super().__init__(folder, chips=True, build=starter(3))

    @property
    def relay(self):
        return self.table.usher._relay

    def listen_until(self, condition):
        for _ in range(PATIENCE):
            self.wait(0.02)
            if condition():
                return
            if child := self.relay.child:
                select.select([child._socket], [], [], PATIENCE)
        raise AssertionError("The child never said it.")

    def still_answers_pod(self, pod):
        self.tap(pod)
        return str(pod) in [tile["key"] for tile in self.shows["marks"]]


async def sent(line, key):
    while True:
        message = await line.receive_json(timeout=PATIENCE)
        if found := [each[key] for each in message["events"] if key in each]:
            return found[0]


async def misuse_the_server(table, session):
    table.wait(1)
    table.menu("add-phone")
    table.listen_until(lambda: table.table.usher.code is not Hitch.NOT_YET)
    table.wait(0.5)
    port, code = table.relay.last_port, table.relay._code
    assert table.shows["modules"] == join_modules("127.0.0.1", port, code)
    site = f"http://127.0.0.1:{port}"
    async with session.get(f"{site}/J/{code}", allow_redirects=False) as response:
        assert response.headers["Location"] == f"/?code={code}"
    line = await session.ws_connect(f"{site}/line")
    await line.send_json({"do": "hello", "code": code})
    await line.send_json({"do": "join", "name": "Ann"})
    table.listen_until(lambda: table.table.can_reach(4))
    key = await sent(line, "key")
    table.tap("table")

    for number in range(80):
        await line.send_json({"do": "rename", "name": f"Ann {number}"})
    assert table.still_answers_pod(1)

    stopped = table.relay.child
    os.kill(stopped.pid, signal.SIGSTOP)
    assert table.still_answers_pod(2)
    table.until(lambda: table.relay.child is not stopped, patience=6)
    table.wait(0.1)
    assert not table.table.can_reach(4)
    stopped._process.wait(PATIENCE)
    table.wait(1)
    table.listen_until(lambda: table.table.usher.code is not Hitch.NO_SERVER)
    line = await session.ws_connect(f"{site}/line")
    await line.send_json({"do": "hello", "key": key})
    table.listen_until(lambda: table.table.can_reach(4))

    os.kill(table.relay.child.pid, signal.SIGKILL)
    table.listen_until(lambda: not table.table.can_reach(4))
    assert table.still_answers_pod(3)


def test_the_table_plays_on_while_its_server_is_flooded_stopped_and_killed(tmp_path):
    async def story():
        async with aiohttp.ClientSession() as session:
            await misuse_the_server(table, session)

    with closing((table := ServedTable(tmp_path)).rehearsal):
        asyncio.run(story())


def test_a_child_that_reads_nothing_is_given_up_and_never_waited_for(tmp_path, monkeypatch):
    (tmp_path / "deaf.py").write_text("import signal; signal.pause()")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with closing(ChildProcess("deaf", [])) as child:
        for _ in range(40):  # More than the socket holds.
            child.send("x" * 20_000)
            child.trade()
        child.send("x" * 1_000_000)
        with pytest.raises(OSError, match="not listen"):
            child.trade()


def test_a_backlog_shuts_out_only_the_page_that_floods():
    written, flooder, player = bytearray(), Mock(), Mock()
    writer = Mock(write=written.extend, transport=Mock(get_write_buffer_size=written.__len__))
    line = TableLine(writer, "127.0.0.1", 1)
    for _ in range(100):
        line.received(flooder, {"do": "x" * 2000})
    line.received(player, {"do": "leave"})
    assert (flooder.hang_up.called, player.hang_up.called) == (True, False)
    assert written.endswith(b'{"do": "leave"}]\n')
    assert len(written) < 20_000


def test_a_port_that_is_taken_leaves_the_pods_playing(tmp_path):
    table = ServedTable(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as squatter, closing(table.rehearsal):
        table.port = squatter.getsockname()[1]
        table.wait(0.1)
        assert table.relay.child._process.wait(PATIENCE) == 1
        table.wait(0.1)
        assert table.table.usher.code is Hitch.NO_SERVER
        assert table.still_answers_pod(1)


def test_the_longest_address_fits_the_screen():
    assert len(join_modules("192.168.200.200", 65535, "A" * 10)) == 25


@contextmanager
def playing(last_word):
    """The real command, and all that it has written up to this word."""
    command = "-X importtime -m wolftable play --emulated --host 127.0.0.1 --port 0"
    with subprocess.Popen(
        [sys.executable, *command.split()], stderr=subprocess.PIPE, text=True
    ) as table:
        try:
            log = ""
            while last_word not in log:
                log += (line := table.stderr.readline())
                assert line, log
            yield table, log
        finally:
            table.kill()


def children_of(process):
    return Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()


def test_without_the_setting_nothing_listens_and_nothing_of_the_server_is_loaded():
    with playing("The table is up") as (table, log):
        files = [each for each in Path(f"/proc/{table.pid}/fd").iterdir() if int(each.name) > 2]
        assert [file for file in files if file.is_socket()] == []
        assert children_of(table) == []
    assert "wolftable.scenes.evening" in log
    loaded = [name for name in ("aiohttp", "segno", "real_table", "wolftable.web") if name in log]
    assert loaded == []


def test_even_a_stopped_server_goes_when_its_table_is_killed():
    SettingsFile(find_home().settings).change(phones=True)
    with playing("Phones are served at 127.0.0.1:") as (table, log):
        assert "aiohttp" not in log
        [child] = map(int, children_of(table))
        with os.fdopen(os.pidfd_open(child)) as ending:
            os.kill(child, signal.SIGSTOP)
            table.kill()
            assert select.select([ending], [], [], PATIENCE)[0]


def test_a_host_that_is_no_address_is_refused():
    result = CliRunner().invoke(main, ["play", "--emulated", "--host", "kitchen"])
    assert (result.exit_code, "is no IPv4 address" in result.stderr) == (2, True)
