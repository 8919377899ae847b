"""WebKit, which is what iPhones run: a small client for Debian's `webkit2gtk-driver`."""

import base64
import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from support.browsers import PATIENCE, do_without

_SCREEN = "1920x1400x24"
_SLIM_TOOLBAR = "* { min-width: 0; margin: 0; padding: 0; border-width: 0; font-size: 4px; }"
"""The window is never narrower than its toolbar, which is wider than a phone."""
_KEEP_ERRORS = """
    window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""
_MIDDLE = """
    const element = document.querySelector(arguments[0]);
    if (!element?.getClientRects().length) return null;
    element.scrollIntoView({block: "nearest", behavior: "instant"});
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
"""


class WebDriverError(Exception):
    """The driver refused a command."""


class WebKit:
    """One window. Elements are named by CSS selectors, and waited for until they show."""

    def __init__(self, port):
        self._port, self._path = port, "/session"
        self._path += "/" + self._command("", {"capabilities": {}})["sessionId"]

    def open(self, url, size=(1000, 700)):
        """The size is the page's own, without the window's frame."""
        self._command("/url", {"url": url})
        self.run(_KEEP_ERRORS)
        frame = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        width, height = map(sum, zip(size, frame, strict=True))
        self._command("/window/rect", {"width": width, "height": height})
        self.wait_until("return `${[innerWidth, innerHeight]}` === `${arguments[0]}`", size)

    def run(self, script, *arguments):
        """Runs the body of a function, and gives what it returns or promises."""
        return self._command("/execute/sync", {"script": script, "args": arguments})

    def wait_until(self, script, *arguments):
        return _eventually(lambda: self.run(script, *arguments), f"{script} {arguments}")

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0]).innerText", selector)

    def errors(self):
        """What scripts have thrown, and the page's policy has refused, since it had loaded."""
        return self.run("return errors")

    def click(self, selector):
        self._mouse(self._move_to(selector), _button("pointerDown"), _button("pointerUp"))

    def press(self, selector):
        self._mouse(self._move_to(selector), _button("pointerDown"))

    def move(self, selector):
        self._mouse(self._move_to(selector))

    def release(self):
        self._mouse(_button("pointerUp"))

    def fill(self, selector, value):
        """Sets a field or a list, whose own pop-up is no part of the page."""
        script = """
            const field = document.querySelector(arguments[0]);
            field.value = arguments[1];
            for (const kind of ["input", "change"]) {
              field.dispatchEvent(new Event(kind, {bubbles: true}));
            }
        """
        self.run(script, selector, value)

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self._command("/screenshot", method="GET")))

    def close(self):
        self._command("", method="DELETE")

    def _move_to(self, selector):
        x, y = self.wait_until(_MIDDLE, selector)
        return {"type": "pointerMove", "x": x, "y": y, "duration": 0}

    def _mouse(self, *actions):
        self._command("/actions", {"actions": [{"type": "pointer", "id": "m", "actions": actions}]})

    def _command(self, path, body=None, method="POST"):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE)
        try:
            connection.request(method, self._path + path, body and json.dumps(body))
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        if response.status != 200:
            raise WebDriverError(f"{path}: {value['error']}: {value['message']}")
        return value


@contextmanager
def webkit():
    """Starts a screen, the driver and its browser, and ends them all."""
    for program, package in (("WebKitWebDriver", "webkit2gtk-driver"), ("Xvfb", "xvfb")):
        if not shutil.which(program):
            do_without(package)
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        (style := Path(home, ".config/gtk-3.0/gtk.css")).parent.mkdir(parents=True)
        style.write_text(_SLIM_TOOLBAR)
        screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", _SCREEN]
        display = stack.enter_context(_running(screen, stdout=subprocess.PIPE)).stdout.readline()
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": home,
            "DISPLAY": f":{int(display)}",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # It would be OpenGL, done by the processor.
        }
        port = _free_port()
        driver = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
        stack.enter_context(_running(driver, env=environment))
        _eventually(lambda: _is_listening(port), "WebKitWebDriver listens")
        window = WebKit(port)
        stack.callback(window.close)
        yield window


@contextmanager
def _running(command, **options):
    """In a process group of its own, so that its children end with it."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def _button(kind):
    return {"type": kind, "button": 0}


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _eventually(attempt, claim):
    deadline = time.monotonic() + PATIENCE
    while not (result := attempt()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"It never came true: {claim}")
        time.sleep(0.05)
    return result
