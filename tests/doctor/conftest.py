import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from wolftable.cli import main


class Doctor:
    """The command, on a small table so that the walk is short."""

    def __init__(self):
        self.home = Path(os.environ["WOLFTABLE_HOME"])
        self.home.mkdir()
        self.wire("pods = 3")

    def wire(self, *lines):
        (self.home / "settings.toml").write_text("\n".join(["[wiring]", *lines]))
        return self

    def run(self, arguments=""):
        return CliRunner().invoke(main, ["doctor", *arguments.split()], catch_exceptions=False)

    def report(self, arguments=""):
        result = self.run(f"--emulated --json {arguments}")
        report = json.loads(result.stdout)
        assert result.exit_code == (1 if report["wrong"] else 0)
        assert report["ok"] == (not report["wrong"])
        return report

    def wrong(self, arguments=""):
        found = self.report(arguments)["wrong"]
        return [(each["fault"], each["pods"], each["wires"]) for each in found]


@pytest.fixture
def doctor():
    return Doctor()
