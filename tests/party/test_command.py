"""`wolftable party` itself, always on loopback."""

import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

import pytest
from click.testing import CliRunner

from wolftable.cli import main

PRINTED = re.compile(
    r"The table's page is (http://127\.0\.0\.1:(\d+)/table/#[\w-]{22}) \(Ctrl-C stops it\)\n"
    r"Phones join at http://127\.0\.0\.1:\2/\?code=\w+\n"
)


def refusal(*arguments):
    result = CliRunner().invoke(main, ["party", "--no-browser", *arguments])
    assert result.exit_code != 0
    return result.stderr


@contextmanager
def party(*arguments):
    """Its browser only prints the address. It is stopped with Ctrl-C, and must go quietly."""
    command = [sys.executable, "-m", "wolftable", "party", "--host", "127.0.0.1", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | {"BROWSER": "echo"}, **pipes) as process:
        try:
            printed = PRINTED.fullmatch(process.stdout.readline() + process.stdout.readline())
            yield process.stdout, printed[1]
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.stdout.read(), process.stderr.read(), process.wait()) == ("", "", 0)


def test_a_party_opens_its_page_keeps_a_second_one_out_and_comes_back_at_the_same_address():
    with party("--port", "0") as (output, address):
        assert output.readline() == f"{address}\n"
        with build_opener(ProxyHandler({})).open(address) as page:
            assert b"Scan to join" in page.read()
        assert "Another wolftable is using" in refusal("--host", "127.0.0.1", "--port", "0")
    with party("--no-browser") as (_, again):
        assert again == address


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"Port {port} is in use." in refusal("--host", "127.0.0.1", "--port", port)


@pytest.mark.parametrize("port", ["65536", "-1", "eighty"])
def test_what_is_no_port_is_refused(port):
    assert "--port" in refusal("--host", "127.0.0.1", "--port", port)


@pytest.mark.parametrize("host", ["my laptop", "127.0.0.256", "127.0.0.1:80"])
def test_what_is_no_address_is_refused(host):
    assert "is no IPv4 address" in refusal("--host", host, "--port", "0")
