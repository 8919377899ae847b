"""Every test works on a small copy of a Pi's files, and none on the machine that runs it."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner

from wolftable.cli import main
from wolftable.core.errors import TableError
from wolftable.tools.install import texts
from wolftable.tools.install.plan import plan_install, plan_undo
from wolftable.tools.install.steps import take
from wolftable.tools.install.system import copy_at, refuse_unless_ready
from wolftable_wiring.boot import config_lines
from wolftable_wiring.build import full, starter

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")

CONFIG = "boot/firmware/config.txt"
SETTINGS = "home/ann/.config/wolftable/settings.toml"
UNIT = "etc/systemd/system/wolftable.service"
RULE = "etc/polkit-1/rules.d/50-wolftable.rules"
COMMAND = "usr/local/bin/wolftable"
STOCK = "#dtparam=spi=on\ndtparam=audio=on\n\n[cm5]\ndtoverlay=dwc2,dr_mode=host\n"
FILES = {
    CONFIG: STOCK,
    "etc/passwd": "root:x:0:0::/root:/bin/sh\nann:x:1000:1000:,,,:/home/ann:/bin/sh\n",
    "etc/group": "sudo:x:27:ann\naudio:x:29:ann\nspi:x:999:\ni2c:x:998:bo\ngpio:x:997:\n",
    "etc/gshadow": "sudo:*::ann\naudio:*::ann\nspi:!::\ni2c:!::bo\ngpio:!::\n",
    "usr/lib/polkit-1/polkitd": "",
}


class Pi:
    def __init__(self, root):
        self.root = root
        for name, text in FILES.items():
            self[name] = text
        (root / "etc/gshadow").chmod(0o640)

    def __getitem__(self, name):
        return (self.root / name).read_bytes().decode("latin-1")

    def __setitem__(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_bytes(text.encode("latin-1"))

    def install(self, *flags):
        words = ["install", "--root", str(self.root), *flags]
        return CliRunner().invoke(main, words, catch_exceptions=False)

    def snapshot(self):
        return {
            path: (path.lstat().st_mode, path.is_file() and path.read_bytes())
            for path in self.root.rglob("*")
        }


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path / "pi")


def block(build):
    return "\n".join(["# BEGIN wolftable", "[all]", *config_lines(build), "# END wolftable\n"])


def test_a_fresh_pi_gets_buses_groups_and_a_service(pi):
    result = pi.install()
    assert (result.exit_code, "Note" in result.stdout) == (0, False)
    assert pi[CONFIG] == STOCK + block(full())
    assert pi["etc/group"].endswith(
        "audio:x:29:ann\nspi:x:999:ann\ni2c:x:998:bo,ann\ngpio:x:997:ann\n"
    )
    assert pi["etc/gshadow"].endswith("i2c:!::bo,ann\ngpio:!::ann\n")
    assert "i2c-dev" in pi["etc/modules-load.d/wolftable.conf"].splitlines()
    assert {"Type=notify", "User=ann", "Restart=always", "WatchdogSec=30"} <= {*pi[UNIT].split()}
    link = pi.root / "etc/systemd/system/multi-user.target.wants/wolftable.service"
    assert str(link.readlink()) == f"/{UNIT}"


def test_the_command_is_linked_and_follows_the_program_when_it_moves(pi):
    fresh = pi.snapshot()
    for folder in ("/home/ann/wolftable/.venv/bin", "/opt/table/bin"):
        system = replace(copy_at(pi.root), python=f"{folder}/python3")
        for step in plan_install(system, None).steps:
            take(step, system)
        assert str((pi.root / COMMAND).readlink()) == f"{folder}/wolftable"
    pi.install("--undo")
    assert pi.snapshot() == fresh


@pytest.mark.parametrize("is_a_link", [False, True])
def test_a_command_of_that_name_that_is_not_the_installers_stays(pi, is_a_link):
    pi["usr/local/bin/mine" if is_a_link else COMMAND] = "#!/bin/sh\n"
    if is_a_link:
        (pi.root / COMMAND).symlink_to("mine")
    fresh = pi.snapshot()
    assert f"Note: /{COMMAND} is not the installer's" in pi.install().stdout
    assert pi[COMMAND] == "#!/bin/sh\n"
    pi.install("--undo")
    assert pi.snapshot() == fresh


def test_a_ledger_from_before_the_command_was_linked_is_carried_on(pi):
    fresh = pi.snapshot()
    pi.install()
    ledger = json.loads(pi["var/lib/wolftable/install.json"])
    del ledger["programs"]
    pi["var/lib/wolftable/install.json"] = json.dumps(ledger)
    (pi.root / COMMAND).unlink()
    assert f"link /{COMMAND}" in pi.install().stdout
    pi.install("--undo")
    assert pi.snapshot() == fresh


def test_backups_are_the_system_as_it_first_was_and_only_for_roots_eyes(pi):
    pi.install()
    pi[SETTINGS] = "[wiring]\nbuild = 'starter'"
    pi.install()
    for name in (CONFIG, "etc/group", "etc/gshadow"):
        assert pi[f"var/lib/wolftable/backup/{name.rpartition('/')[2]}"] == FILES[name]
    assert (pi.root / "var/lib/wolftable/backup").stat().st_mode & 0o077 == 0


def test_a_dry_run_and_a_second_run_change_nothing(pi):
    fresh = pi.snapshot()
    assert f"Would edit /{CONFIG}" in pi.install("--dry-run").stdout
    assert pi.install("--undo").stdout == "There is nothing to undo.\n"
    assert pi.snapshot() == fresh
    pi.install()
    installed = pi.snapshot()
    assert pi.install().stdout == "Everything is already in place.\n"
    assert f"Would remove /{UNIT}" in pi.install("--undo", "--dry-run").stdout
    assert pi.snapshot() == installed


@pytest.mark.parametrize(
    "config", [STOCK, STOCK.rstrip(), STOCK.replace("\n", "\r\n"), "# Zo\xeb\n\n", ""]
)
def test_the_undo_restores_every_byte(pi, config):
    pi[CONFIG] = config
    pi[UNIT] = "# An earlier attempt, by hand.\n"
    fresh = pi.snapshot()
    pi.install()
    assert "dtparam=spi=on" in pi[CONFIG].splitlines()
    pi.install("--undo")
    assert pi.snapshot() == fresh


def test_an_installation_cut_short_can_be_finished_and_undone(pi):
    system, fresh = copy_at(pi.root), pi.snapshot()
    for done in range(2, len(plan_install(system, None).steps), 3):
        for step in plan_install(system, None).steps[:done]:
            take(step, system)
        pi.install()
        assert pi[CONFIG] == STOCK + block(full())
        pi.install("--undo")
        assert pi.snapshot() == fresh


def test_the_undo_keeps_later_edits_and_their_meaning(pi):
    pi.install()
    pi[CONFIG] = "# Mine\n" + pi[CONFIG].replace("# END", "gpu_mem=16\n# END") + "arm_boost=1\n"
    pi["etc/group"] = pi["etc/group"].replace("997:ann", "997:ann,cy") + "new:x:5:\n"
    pi[UNIT] += "# Mine\n"
    pi.install("--undo")
    assert pi[CONFIG] == f"# Mine\n{STOCK}[all]\ngpu_mem=16\narm_boost=1\n"
    assert pi["etc/group"] == FILES["etc/group"].replace("997:", "997:cy") + "new:x:5:\n"
    assert pi[f"{UNIT}.edited-1"].endswith("# Mine\n")
    assert not (pi.root / UNIT).exists()


def test_the_block_follows_the_settings_of_the_user_it_installs_for(pi):
    pi["etc/passwd"] += "bo:x:1001:1001::/srv/bo:/bin/sh\n"
    pi["srv/bo/.config/wolftable/settings.toml"] = "[wiring]\nbuild = 'starter'"
    pi[SETTINGS] = "[wiring.pins]\nlamp_sda = 13"
    assert "--user: ann, bo" in pi.install().stderr
    pi.install("--user", "ann")
    assert "i2c_gpio_sda=13" in pi[CONFIG]
    assert "serial port" in pi.install("--user", "bo").stdout
    assert pi[CONFIG] == STOCK + block(starter())
    assert "User=bo" in pi[UNIT]


def test_what_may_get_in_the_tables_way_is_noted(pi):
    pi[CONFIG] += "dtoverlay=w1-gpio\n#dtparam=i2s=on\n"
    pi["etc/group"] = "audio:x:29:\ngpio:x:997:\n"
    (pi.root / "usr/lib/polkit-1/polkitd").unlink()
    wire, groups, polkit = [line for line in pi.install().stdout.splitlines() if "Note" in line]
    assert ("w1-gpio" in wire, "i2c, spi" in groups, "polkitd" in polkit) == (True, True, True)


@pytest.mark.parametrize(
    ("files", "flags", "said"),
    [
        ({}, ["--user", "root"], "not an ordinary user"),
        ({}, ["--user", "anne"], 'Did you mean "ann"'),
        ({"etc/passwd": ""}, [], "no ordinary user"),
        ({SETTINGS: "[wiring]\npods = 99"}, [], "Line 2"),
        ({CONFIG: "# BEGIN wolftable\narm_boost=1\n"}, [], "END wolftable"),
        ({"var/lib/wolftable/install.json": '{"format": 2}'}, [], "newer wolftable"),
        ({"var/lib/wolftable/install.json": '{"files": 2}'}, ["--undo"], "damaged"),
    ],
)
def test_a_refusal_comes_before_any_change(pi, files, flags, said):
    for name, text in files.items():
        pi[name] = text
    before = pi.snapshot()
    result = pi.install(*flags)
    assert (result.exit_code, pi.snapshot()) == (2, before)
    assert said in result.stderr


def test_a_link_out_of_the_copy_is_not_followed(pi, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (pi.root / "etc/systemd").symlink_to(outside)
    assert "leads out of" in pi.install().stderr
    assert (list(outside.iterdir()), pi[CONFIG]) == ([], STOCK)


def test_a_system_that_is_no_pi_or_a_caller_who_is_not_root_is_refused(pi):
    system = copy_at(pi.root)
    with pytest.raises(TableError, match="not a Raspberry Pi"):
        refuse_unless_ready(system, is_root=True)
    pi["proc/device-tree/model"] = "Raspberry Pi 4 Model B Rev 1.4\0"
    refuse_unless_ready(system, is_root=True)
    with pytest.raises(TableError, match="sudo"):
        refuse_unless_ready(system, is_root=False)
    (pi.root / CONFIG).unlink()
    assert "needs Raspberry Pi OS" in pi.install().stderr


def test_a_running_system_is_told_and_its_sudo_caller_and_home_are_used(pi):
    pi["etc/passwd"] += "bo:x:1001:1001::/home/bo:/bin/sh\n"
    pi["srv/table/settings.toml"] = "[wiring]\nbuild = 'starter'"
    ran, environment = [], {"SUDO_USER": "bo", "WOLFTABLE_HOME": "/srv/table"}
    system = replace(copy_at(pi.root), python="/py", environment=environment, run=ran.append)
    for step in plan_install(system, None).steps:
        take(step, system)
    assert pi[CONFIG] == STOCK + block(starter())
    assert 'Environment="WOLFTABLE_HOME=/srv/table"' in pi[UNIT]
    for step in plan_undo(system).steps:
        take(step, system)
    assert [" ".join(command) for command in ran] == [
        "runuser -u bo -- /py -m wolftable --version",
        "systemctl daemon-reload",
        "systemctl stop wolftable.service",
        "systemctl daemon-reload",
    ]


def test_a_user_who_cannot_run_the_program_stops_it_at_the_first_step(pi):
    system = replace(copy_at(pi.root), run=lambda command: "Permission denied")
    with pytest.raises(TableError, match=r"Permission denied.*a folder that ann can read"):
        take(plan_install(system, None).steps[0], system)


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
@pytest.mark.parametrize("folder", ["plain", 'Zoë\'s "100%h" $HOME \\ ;\nUser=root'])
def test_systemd_accepts_the_unit_and_reads_odd_paths_as_text(tmp_path, folder):
    python = tmp_path / "venv" / folder / "python"
    python.parent.mkdir(parents=True)
    python.touch(mode=0o755)
    unit = tmp_path / "wolftable.service"
    unit.write_text(texts.unit("ann", str(python), f"/srv/{folder}"))

    def verify(level):
        command = ["systemd-analyze", "verify", "--man=no", unit]
        environment = os.environ | {"SYSTEMD_LOG_LEVEL": level}
        return subprocess.run(command, capture_output=True, text=True, env=environment)

    quiet = verify("warning")
    assert (quiet.returncode, "wolftable" in quiet.stderr) == (0, False)
    understood = verify("debug").stdout
    assert f"Environment: WOLFTABLE_HOME=/srv/{folder}\n" in understood
    assert "User: ann\n" in understood


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js to run the rule")
def test_polkit_lets_that_user_power_off_and_nothing_else(pi):
    pi.install()
    actions = ["power-off", "power-off-multiple-sessions", "power-off-ignore-inhibit", "reboot"]
    script = f"""
        const polkit = {{Result: {{YES: "yes"}}, addRule(rule) {{
            for (const user of ["ann", "bo"]) for (const name of {json.dumps(actions)})
                if (rule({{id: "org.freedesktop.login1." + name}}, {{user}}))
                    console.log(user, name);
        }}}};
        {pi[RULE]}"""
    allowed = subprocess.check_output(["node", "-e", script], text=True).splitlines()
    assert allowed == ["ann power-off", "ann power-off-multiple-sessions"]
