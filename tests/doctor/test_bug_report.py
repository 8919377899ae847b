import json
import re
import shutil
from pathlib import Path

import pytest

from wolftable.hardware import pi
from wolftable.sim.emulator import Emulator
from wolftable_engine.roles import Role
from wolftable_wiring.build import full

RELEASED = Path(__file__).parents[1] / "samples" / "home-1"
SETTINGS = """speaker = "Zelda's USB"
Quentin = 3
[names]
1 = "Xavier"
Yvonne = 2
[wiring]
pods = 3
"""


def test_it_has_the_versions_settings_findings_and_timings(doctor, tmp_path):
    printed = doctor.report(f"--fault reader-absent:2 --report {tmp_path}/bug.json")
    kept = json.loads((tmp_path / "bug.json").read_text())
    assert printed.items() <= kept.items()
    assert (kept["settings"]["wiring.pods"], kept["emulated"]) == (3, True)
    assert all(kept["versions"][name] for name in ("wolftable", "python", "system", "gpiozero"))
    assert kept["sweep_ms"] > 0


def test_it_has_no_name_card_role_or_path_from_a_table_that_is_in_use(
    doctor, tmp_path, monkeypatch
):
    shutil.copytree(RELEASED, doctor.home, dirs_exist_ok=True)
    (doctor.home / "settings.toml").write_text(SETTINGS)
    uids = re.findall(r"\b[0-9a-f]{8,}\b", (doctor.home / "cards.toml").read_text())
    assert len(uids) > 3
    emulator = Emulator(full(3))
    for pod in (1, 2, 3):
        emulator.put(pod, bytes.fromhex(uids[pod]))
    monkeypatch.setattr(pi, "is_a_pi", lambda: True)
    monkeypatch.setattr(pi, "open_board", emulator.connect)
    assert "quentin" in doctor.run(f"--json --report {tmp_path}/bug.json").stdout
    text = (tmp_path / "bug.json").read_text().lower()
    assert "settings line 2" in text
    roles = [role for role in Role if role != "magician"]  # A rule option is named after him.
    secrets = ["zelda", "quentin", "xavier", "yvonne", str(tmp_path).lower(), *uids, *roles]
    assert [secret for secret in secrets if secret in text] == []


def test_it_replaces_an_older_report_and_no_other_file(doctor, tmp_path):
    for _ in range(2):
        assert doctor.run(f"--emulated --quick --report {tmp_path}/bug.json").exit_code == 0
    settings = doctor.home / "settings.toml"
    before = settings.read_text()
    for path in (settings, tmp_path, settings / "bug.json"):
        result = doctor.run(f"--emulated --report {path}")
        assert (result.exit_code, result.stdout) == (2, "")
        assert str(path) in result.stderr
    assert settings.read_text() == before


def test_it_says_that_it_wrote_the_file_and_keeps_that_out_of_the_json(doctor, tmp_path):
    result = doctor.run(f"--emulated --quick --json --report {tmp_path}/bug.json")
    assert json.loads(result.stdout)["ok"]
    assert result.stderr == f"Wrote the report to {tmp_path}/bug.json.\n"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("-", "a file's name"), ("--json", "a file's name"), ("new/", "a folder"), (".", "a folder")],
)
def test_what_is_no_files_name_is_refused_and_nothing_is_made(
    doctor, tmp_path, monkeypatch, name, cause
):
    monkeypatch.chdir(tmp_path)
    before = set(tmp_path.iterdir())
    result = doctor.run(f"--emulated --quick --report {name}")
    assert (result.exit_code, set(tmp_path.iterdir())) == (2, before)
    assert cause in result.stderr
