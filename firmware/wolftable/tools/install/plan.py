"""Works out the steps of an installation or of its undoing, and changes nothing itself."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from wolftable.core.errors import InputError
from wolftable.storage.files import spare_name
from wolftable.storage.settings import SettingsFile
from wolftable.tools.install import command_link, edits, texts
from wolftable.tools.install.clashes import clashes
from wolftable.tools.install.ledger import BACKUPS, FOLDER, LEDGER, Ledger, backup_of
from wolftable.tools.install.steps import InstallStep, Remove, Run, Symlink, Write, link_path
from wolftable.tools.install.system import System, User
from wolftable_wiring.boot import config_lines
from wolftable_wiring.build import Build
from wolftable_wiring.check import check

GROUPS = ("audio", "gpio", "i2c", "spi")
_GROUP_FILES = ("/etc/group", "/etc/gshadow")
_OWN_FILES = {
    texts.MODULES: "load i2c-dev at boot",
    texts.POLKIT_RULE: "let the table button shut the Pi down",
    texts.UNIT: "the table's service",
}
_RELOAD = Run(("systemctl", "daemon-reload"))


@dataclass(frozen=True)
class InstallPlan:
    steps: tuple[InstallStep, ...]
    notes: tuple[str, ...] = ()


def plan_install(system: System, user_name: str | None) -> InstallPlan:
    config, user, ledger = system.config_txt(), system.user(user_name), Ledger.of(system)
    home = system.environment.get("WOLFTABLE_HOME")
    home = home and os.path.abspath(home)  # noqa: PTH100
    build = _build_in(system, home or f"{user.home}/.config/wolftable")
    own_texts = {
        texts.MODULES: texts.MODULES_TEXT,
        texts.POLKIT_RULE: texts.polkit_rule(user.name),
        texts.UNIT: texts.unit(user.name, system.python, home),
    }
    # Planning these fills in the ledger.
    changes = [
        *_enable_buses(system, ledger, config, build),
        *_join_groups(system, ledger, user),
        *(step for name, text in own_texts.items() for step in _add(system, ledger, name, text)),
        *command_link.add(system, ledger),
        *_start_at_power_on(system),
    ]
    notes = (*_notes(system, ledger, config, build), *command_link.notes(system, ledger))
    if not changes:
        return InstallPlan((), notes)
    ledger.folders += _missing_folders(system, ledger)
    write_ledger = Write(LEDGER, ledger.to_text())
    return InstallPlan((_trial(system, user), write_ledger, *changes, _RELOAD), notes)


def plan_undo(system: System) -> InstallPlan:
    config, ledger = system.config_txt(), Ledger.of(system)
    if system.read(LEDGER) is None:
        return InstallPlan(())
    steps = [
        *_stop(system),
        *command_link.take_away(system, ledger),
        *(step for name in _OWN_FILES for step in _take_away(system, ledger, name)),
        *_leave_groups(system, ledger),
        *_disable_buses(system, ledger, config),
        *(Remove(backup_of(name)) for name in (config, *_GROUP_FILES, *_OWN_FILES)),
        Remove(LEDGER),
        *(Remove(name) for name in reversed(_needed_folders()) if name in ledger.folders),
        _RELOAD,
    ]
    return InstallPlan(tuple(steps))


def _trial(system: System, user: User) -> InstallStep:
    """A trial run as the user, so that an unreadable program fails now and not at boot."""
    command = ("runuser", "-u", user.name, "--", system.python, "-m", "wolftable", "--version")
    return Run(command, f"Install wolftable in a folder that {user.name} can read.")


def _build_in(system: System, folder: str) -> Build:
    file = SettingsFile(system.path(f"{folder}/settings.toml"))
    file.refuse_mistakes()
    return file.settings.build


def _enable_buses(
    system: System, ledger: Ledger, config: str, build: Build
) -> Iterator[InstallStep]:
    lines = config_lines(build)
    ledger.boot_lines = list(dict.fromkeys(ledger.boot_lines + lines))
    text = edits.with_block(system.read(config) or "", lines, ledger.boot_lines)
    yield from _edit(system, config, text, f"switch on the {build.kind} build's buses")


def _disable_buses(system: System, ledger: Ledger, config: str) -> Iterator[InstallStep]:
    text = system.read(config) or ""
    restored = edits.without_block(text, ledger.boot_lines, system.read(backup_of(config)))
    if restored != text:
        yield Write(config, restored, f"edit {config}: take the table's block out")


def _join_groups(system: System, ledger: Ledger, user: User) -> Iterator[InstallStep]:
    for name in _GROUP_FILES:
        text, joined = system.read(name) or "", []
        for group in GROUPS:
            members = edits.members(text, group)
            if members is not None and user.name not in members:
                text = edits.with_members(text, group, [*members, user.name])
                joined.append(group)
                ledger.memberships.append([name, group, user.name])
        if joined:
            yield from _edit(system, name, text, f"add {user.name} to {', '.join(joined)}")


def _leave_groups(system: System, ledger: Ledger) -> Iterator[InstallStep]:
    for name in _GROUP_FILES:
        text = before = system.read(name) or ""
        for file, group, user in ledger.memberships:
            if file == name and (members := edits.members(text, group)):
                text = edits.with_members(text, group, [one for one in members if one != user])
        if text != before:
            yield Write(name, text, f"edit {name}: take back the groups that were given")


def _edit(system: System, name: str, text: str, why: str) -> Iterator[InstallStep]:
    before = system.read(name) or ""
    if text != before:
        yield from _back_up(system, name, before)
        yield Write(name, text, f"edit {name}: {why}")


def _back_up(system: System, name: str, text: str) -> Iterator[InstallStep]:
    """Backs a file up only once, since the first backup is the system as it was."""
    if system.read(backup_of(name)) is None:
        yield Write(backup_of(name), text, f"back up {name} in {BACKUPS}")


def _add(system: System, ledger: Ledger, name: str, text: str) -> Iterator[InstallStep]:
    if link_path(system, name).is_symlink():
        raise InputError(f"{name} is a link, as a masked service is. Remove it, and try again.")
    before = system.read(name)
    if before != text:
        if name in ledger.files:
            yield from _keep_edited(system, ledger, name)
        elif before is not None:
            yield from _back_up(system, name, before)
        yield Write(name, text, f"write {name}: {_OWN_FILES[name]}")
    ledger.files[name] = text


def _take_away(system: System, ledger: Ledger, name: str) -> Iterator[InstallStep]:
    if link_path(system, name).is_symlink() or (text := system.read(name)) is None:
        return
    original = system.read(backup_of(name))
    if text != original:
        yield from _keep_edited(system, ledger, name)
        if original is None:
            yield Remove(name, f"remove {name}")
        else:
            yield Write(name, original, f"put back the earlier {name}")


def _keep_edited(system: System, ledger: Ledger, name: str) -> Iterator[InstallStep]:
    text = system.read(name)
    if text is not None and text != ledger.files.get(name):
        copy = str(
            PurePosixPath(name).with_name(spare_name(f"{link_path(system, name)}.edited").name)
        )
        yield Write(copy, text, f"keep your edits in {copy}")


def _start_at_power_on(system: System) -> Iterator[InstallStep]:
    if not os.path.lexists(link_path(system, texts.START_LINK)):
        yield Symlink(texts.START_LINK, texts.UNIT, "start the table at power-on")


def _stop(system: System) -> Iterator[InstallStep]:
    if link_path(system, texts.UNIT).is_file():
        yield Run(("systemctl", "stop", texts.SERVICE))
    if os.path.lexists(link_path(system, texts.START_LINK)):
        yield Remove(texts.START_LINK, "stop starting the table at power-on")


def _needed_folders() -> list[str]:
    """The folders that hold the installer's files, each after its parent."""
    names = (*_OWN_FILES, texts.START_LINK, texts.COMMAND_LINK, backup_of(FOLDER))
    return sorted({str(folder) for name in names for folder in PurePosixPath(name).parents})


def _missing_folders(system: System, ledger: Ledger) -> list[str]:
    unlisted = (name for name in _needed_folders() if name not in ledger.folders)
    return [name for name in unlisted if not system.path(name).exists()]


def _notes(system: System, ledger: Ledger, config: str, build: Build) -> Iterator[str]:
    installed = edits.with_block(system.read(config) or "", config_lines(build), ledger.boot_lines)
    yield from clashes(system, config, installed, build)
    groups = system.read("/etc/group") or ""
    if missing := [group for group in GROUPS if edits.members(groups, group) is None]:
        yield (
            f"These groups are missing, so the table may be refused its parts: {', '.join(missing)}"
            ". Raspberry Pi OS has them from the package raspberrypi-sys-mods."
        )
    if not system.path("/usr/lib/polkit-1/polkitd").exists():
        yield "The table button cannot shut the Pi down until you run: sudo apt install polkitd"
    yield from (finding.message for finding in check(build))
