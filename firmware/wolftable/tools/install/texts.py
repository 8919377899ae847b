"""The files that the installer adds."""

import json
import re

SERVICE = "wolftable.service"
UNIT = f"/etc/systemd/system/{SERVICE}"
START_LINK = f"/etc/systemd/system/multi-user.target.wants/{SERVICE}"
COMMAND_LINK = "/usr/local/bin/wolftable"
MODULES = "/etc/modules-load.d/wolftable.conf"
POLKIT_RULE = "/etc/polkit-1/rules.d/50-wolftable.rules"

MODULES_TEXT = """\
# Written by "wolftable install". The screen and the lamps are reached through /dev/i2c-*.
i2c-dev
"""


def unit(user: str, python: str, wolftable_home: str | None) -> str:
    home = f"Environment={_word(f'WOLFTABLE_HOME={wolftable_home}')}\n" if wolftable_home else ""
    return f"""\
# Written by "wolftable install". To adjust it: sudo systemctl edit wolftable
[Unit]
Description=Werewolf table
After=sound.target
# Nobody is there to start it by hand, so never give up.
StartLimitIntervalSec=0

[Service]
Type=notify
User={user}
ExecStart={_program(python)} -m wolftable play
# If it was killed, a werewolf's lamp or the seer's answer may still be lit.
ExecStopPost=-{_program(python)} -m wolftable play --blank
{home}\
NoNewPrivileges=yes
# lgpio makes files in the working directory. This one is in memory, so it is always writable.
RuntimeDirectory=wolftable
WorkingDirectory=/run/wolftable
WatchdogSec=30
# A stray SIGTERM ends it with status 0, which on-failure would take for a job well done.
Restart=always
RestartSec=3
TimeoutStartSec=120
TimeoutStopSec=15

[Install]
WantedBy=multi-user.target
"""


def polkit_rule(user: str) -> str:
    return f"""\
// Written by "wolftable install". Holding the table button shuts the Pi down.
polkit.addRule(function (action, subject) {{
    if (subject.user === {json.dumps(user)} &&
        (action.id === "org.freedesktop.login1.power-off" ||
         action.id === "org.freedesktop.login1.power-off-multiple-sessions")) {{
        return polkit.Result.YES;
    }}
}});
"""


def _program(path: str) -> str:
    if re.fullmatch(r"[\w/.+-]+", path, re.ASCII):
        return path
    # systemd refuses a quote or a backslash in a program's name, but takes any in an argument.
    return f"/bin/sh -c 'exec \"$$@\"' sh {_word(path).replace('$', '$$')}"


def _word(text: str) -> str:
    """Text that systemd reads as one word, with no specifier or escape in it."""
    raw = text.encode(errors="surrogateescape").replace(b"%", b"%%")
    plain = set(range(0x20, 0x7F)) - set(b'"\\')
    return '"' + "".join(chr(byte) if byte in plain else f"\\x{byte:02x}" for byte in raw) + '"'
